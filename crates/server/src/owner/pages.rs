//! `/admin`.

use axum::Router;
use axum::extract::{Path, State};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use maud::{Markup, html};
use plainly::study::{self, Results, Status, export::timestamp};

use crate::page::page;
use crate::{Problem, Studies};

const PARTICIPANTS_SHOWN: usize = 200;

pub fn routes() -> Router<Studies> {
    Router::new()
        .route("/admin", get(studies))
        .route("/admin/studies/{name}", get(study))
        .route("/admin/studies/{name}/results", get(results))
}

fn owner_page(title: &str, is_signed_in: bool, content: Markup) -> Markup {
    let body = html! {
        header {
            p { "Plainly" }
            @if is_signed_in { form method="post" action="/admin/sign-out" { button.quiet { "Sign out" } } }
        }
        main { h1 { (title) } (content) }
    };
    page("en", title, &["report.css", "base.css", "owner.css", "owner.js"], body)
}

pub fn sign_in(has_failed: bool) -> Markup {
    let form = html! {
        form method="post" action="/admin/sign-in" {
            p { "The server printed the owner’s secret when it first started. " code { "plainly serve --new-secret" } " replaces a lost one." }
            @if has_failed { p #fault role="alert" { "That is not the secret." } }
            label.field { span { "Secret" } input type="password" name="secret" autocomplete="current-password" required; }
            button.primary { "Sign in" }
        }
    };
    owner_page("Sign in", false, form)
}

async fn studies(State(studies): State<Studies>) -> Result<Response, Problem> {
    let all = studies.store.studies().await?;
    if let [only] = &all[..] {
        return Ok(Redirect::to(&format!("/admin/studies/{}", only.name)).into_response());
    }
    let list = html! {
        @if all.is_empty() { p { "There are none yet. " code { "plainly study publish" } " adds one." } }
        @for own in &all { p { a href={ "/admin/studies/" (own.name) } { (own.name) } " (" (own.status.name()) ")" } }
    };
    Ok(owner_page("Studies", true, list).into_response())
}

async fn results(State(studies): State<Studies>, Path(name): Path<String>) -> Result<Html<String>, Problem> {
    studies.with_results(&name, study::results_section).await.map(Html)
}

async fn study(State(studies): State<Studies>, Path(name): Path<String>) -> Result<Markup, Problem> {
    let results = studies.store.results(&name, false).await?;
    let (api, progress, status) =
        (format!("/api/v1/admin/studies/{name}"), results.progress(), results.study.status);
    let tiles = [
        ("started", progress.started),
        ("active", progress.active),
        ("completed", progress.completed),
        ("analysed", progress.analysed),
    ];
    let content = html! {
        div #study data-api=(api) {
            p { "Version " (results.study.version) " is " strong { (status.name()) } " at " a href={ "/s/" (name) } { "/s/" (name) } "." }
            dl.tiles { @for (stage, count) in tiles { div { dt { (stage) } dd data-stage=(stage) { (count) } } } }
            p.actions {
                @for (other, verb) in Status::ALL.into_iter().zip(["Open", "Pause", "Close"]).filter(|(other, _)| *other != status) {
                    button data-status=(other.name()) { (verb) }
                }
                button #preview { "Preview" }
                a.button href={ (api) "/report" } { "Report" }
                a.button href={ (api) "/export" } { "Export tables" }
                a.button href={ (api) "/payments" } { "Payment file" }
            }
            p.soft { "While the study is paused nobody can start, and those under way can finish. Once it is closed nobody can answer." }
            p #fault role="alert" {}
            (invitations(&results))
            (participants(&results))
            div #results data-source={ "/admin/studies/" (name) "/results" } { p { "Working out the results…" } }
        }
    };
    Ok(owner_page(&results.definition().title, true, content))
}

fn table(name: &str, columns: &[&str], rows: Markup) -> Markup {
    html! {
        div.scroll tabindex="0" role="region" aria-label=(name) {
            table { thead { tr { @for column in columns { th scope="col" { (column) } } } } tbody { (rows) } }
        }
    }
}

fn invitations(results: &Results) -> Markup {
    let holders: rustc_hash::FxHashMap<_, _> =
        results.participants.iter().map(|own| (&own.invitation, own)).collect();
    let rows = html! { @for own in &results.invitations {
        @let holder = holders.get(&own.id);
        tr {
            th scope="row" { @if own.label.is_empty() { (own.id) } @else { (own.label) } }
            td { (holder.map_or("not used", |holder| &holder.pseudonym)) }
            td { @if own.is_revoked { "revoked" } @else { button.danger data-revoke=(own.id) aria-label={ "Revoke " (own.label) } { "Revoke" } } }
        }
    } };
    html! {
        details open[results.definition().is_by_invitation] {
            summary { "Invitations (" (results.invitations.len()) ")" }
            form #invite { label.inline { "For whom" input name="label" maxlength="200" required; button { "Make a link" } } }
            div #links role="status" {}
            @if !results.invitations.is_empty() { (table("Invitations", &["For", "Participant", "Link"], rows)) }
        }
    }
}

fn participants(results: &Results) -> Markup {
    let rows = html! { @for own in results.participants.iter().rev().take(PARTICIPANTS_SHOWN) {
        tr {
            th scope="row" { (own.pseudonym) }
            td { (timestamp(own.started_at)[..16].replace('T', " ")) }
            td { (results.status(own)) }
            td { (own.place.step) }
            td { (results.exclusion(own).unwrap_or_default()) }
            td { button.danger data-erase=(own.pseudonym) aria-label={ "Erase " (own.pseudonym) } { "Erase" } }
        }
    } };
    html! {
        details {
            summary { "Participants (" (results.participants.len()) ")" }
            form #erase { label.inline { "Pseudonym or panel id" input name="id" required; button.danger { "Erase" } } }
            (table("The latest participants", &["Participant", "Started (UTC)", "Status", "Pages", "Excluded", "Data"], rows))
        }
    }
}
