//! `/api/v1/admin`.

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse};
use axum::routing::{delete, get, put};
use axum::{Json, Router};
use plainly::study::{self, Action, Invitation, Screen, Status, Visit};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::problem::Body;
use crate::{Problem, Studies};

pub fn routes() -> Router<Studies> {
    Router::new()
        .route("/studies", get(studies))
        .route("/studies/{name}", get(progress))
        .route("/studies/{name}/status", put(set_status))
        .route("/studies/{name}/invitations", get(invitations).post(invite))
        .route("/studies/{name}/invitations/{id}", delete(revoke))
        .route("/studies/{name}/participants/{id}", delete(erase))
        .route("/studies/{name}/export", get(export))
        .route("/studies/{name}/payments", get(payments))
        .route("/studies/{name}/report", get(report))
}

type Reply<T> = Result<T, Problem>;

fn summary(study: &study::Study) -> Value {
    json!({ "name": study.name, "version": study.version, "status": study.status.name() })
}

async fn studies(State(studies): State<Studies>) -> Reply<Json<Value>> {
    let (all, durability) = (studies.store.studies().await?, studies.store.durability().await?);
    Ok(Json(json!({ "studies": all.iter().map(summary).collect::<Vec<_>>(), "durability": durability })))
}

async fn progress(State(studies): State<Studies>, Path(name): Path<String>) -> Reply<Json<Value>> {
    let results = studies.store.results(&name, false).await?;
    let mut found = summary(&results.study);
    found["participants"] = json!(results.progress());
    Ok(Json(found))
}

#[derive(Deserialize)]
struct NewStatus {
    status: String,
}

async fn set_status(
    State(studies): State<Studies>,
    Path(name): Path<String>,
    Body(sent): Body<NewStatus>,
) -> Reply<StatusCode> {
    let status = Status::ALL.into_iter().find(|status| status.name() == sent.status);
    let status = status.ok_or_else(|| {
        Problem::new(StatusCode::UNPROCESSABLE_ENTITY, "the status is open, paused or closed")
    })?;
    studies.store.set_status(&name, status).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn invitations(
    State(studies): State<Studies>,
    Path(name): Path<String>,
) -> Reply<Json<Vec<Invitation>>> {
    Ok(Json(studies.store.invitations(&studies.store.study(&name).await?.name).await?))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NewInvitation {
    label: String,
    preview: bool,
}

async fn invite(
    State(studies): State<Studies>,
    Path(name): Path<String>,
    Body(sent): Body<NewInvitation>,
) -> Reply<impl IntoResponse> {
    let (id, path) = studies.store.invite(&name, &sent.label, sent.preview).await?;
    let link = studies.public_url.map(|url| url.to_string()).unwrap_or_default() + &path;
    Ok((StatusCode::CREATED, Json(json!({ "id": id, "link": link }))))
}

fn done(was_found: bool, what: &str) -> Reply<StatusCode> {
    was_found
        .then_some(StatusCode::NO_CONTENT)
        .ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, format!("there is no such {what}")))
}

async fn revoke(
    State(studies): State<Studies>,
    Path((name, id)): Path<(String, String)>,
) -> Reply<StatusCode> {
    done(studies.store.revoke(&name, &id).await?, "invitation")
}

async fn erase(
    State(studies): State<Studies>,
    Path((study, id)): Path<(String, String)>,
) -> Reply<StatusCode> {
    let visit = Visit {
        study,
        secret: String::new(),
        is_invited: false,
        parameters: Default::default(),
        action: Action::Erase(id),
    };
    done(matches!(studies.engine.visit(visit).await?.0, Screen::Erased { was_found: true }), "participant")
}

/// The name is that of a study which exists, and so is plain.
fn download(kind: &str, name: String, bytes: Vec<u8>) -> impl IntoResponse + use<> {
    (
        [
            (header::CONTENT_TYPE, kind.into()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        ],
        bytes,
    )
}

async fn export(State(studies): State<Studies>, Path(name): Path<String>) -> Reply<impl IntoResponse> {
    let archive = studies.with_results(&name, |results| plainly::zipped(results.tables())).await?;
    Ok(download("application/zip", format!("{name}.zip"), archive))
}

async fn payments(State(studies): State<Studies>, Path(name): Path<String>) -> Reply<impl IntoResponse> {
    let table = studies.store.results(&name, false).await?.payments();
    Ok(download("text/csv; charset=utf-8", format!("{name}-payments.csv"), table))
}

async fn report(State(studies): State<Studies>, Path(name): Path<String>) -> Reply<impl IntoResponse> {
    let policy = [(
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    )];
    Ok((policy, Html(studies.with_results(&name, study::report).await?)))
}
