//! A study at `/s/NAME`. Loading it gives the participant's present page, and posting an answer gives the next.

mod screens;
mod tasks;

use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::Cookie;
use plainly::study::phrases::LANGUAGES;
use plainly::study::{Action, Fields, Refusal, Screen, Visit, digest, new_secret};
use screens::Shown;
use serde::{Deserialize, Serialize};

use crate::problem::Body;
use crate::rates::Address;
use crate::{Problem, Studies, guard};

pub fn routes() -> Router<Studies> {
    Router::new().route("/s/{name}", get(look).post(answer).delete(withdraw))
}

#[derive(Deserialize)]
struct Sent {
    version: i64,
    step: u32,
    fields: Fields,
}

#[derive(Serialize)]
struct Next {
    step: u32,
    html: String,
}

/// Two people whom a panel sends to one browser get a cookie each. Whatever else is in a link changes nothing.
fn cookie_name(parameters: &Fields, id_parameter: Option<&str>) -> String {
    let id =
        parameters.iter().find(|(key, _)| id_parameter.is_some_and(|name| key.eq_ignore_ascii_case(name)));
    cookie_for(id.map(|(_, id)| id))
}

fn cookie_for(id: Option<&String>) -> String {
    id.map_or("participant".into(), |id| format!("participant-{}", &digest(id)[..12]))
}

/// Only the study knows which parameter names a participant, so each is tried.
fn secret_of(parameters: &Fields, jar: &CookieJar) -> Option<String> {
    let own = parameters.values().map(Some).chain([None]).find_map(|id| jar.get(&cookie_for(id)));
    parameters
        .get("invite")
        .cloned()
        .or(own.map(|cookie| cookie.value().into()))
        .filter(|secret| secret.len() >= 20)
}

async fn visit(
    studies: &Studies,
    study: String,
    parameters: Fields,
    secret: String,
    action: Action,
) -> Result<Shown, Refusal> {
    let visit = Visit { study, secret, is_invited: parameters.contains_key("invite"), parameters, action };
    studies.engine.visit(visit).await.map(|(screen, study, version)| Shown { screen, study, version })
}

async fn look(
    State(studies): State<Studies>,
    Path(name): Path<String>,
    Query(parameters): Query<Fields>,
    address: Address,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let mut jar = CookieJar::from_headers(&headers);
    let known = secret_of(&parameters, &jar);
    let secret = known.clone().unwrap_or_else(new_secret);
    let admitted = studies.rates.admit(&address, Some(&secret)).map_err(|_| Refusal::Unavailable);
    let shown = match admitted {
        Ok(()) => visit(&studies, name.clone(), parameters.clone(), secret.clone(), Action::Look).await,
        Err(refusal) => Err(refusal),
    };
    let shown = match shown {
        Err(Refusal::Unavailable) => {
            let lang = guard::text(&headers, "accept-language")
                .and_then(|wish| LANGUAGES.into_iter().find(|code| wish.starts_with(code)));
            return Ok((
                StatusCode::SERVICE_UNAVAILABLE,
                [("refresh", "5")],
                screens::unavailable(lang.unwrap_or("en")),
            )
                .into_response());
        }
        shown => shown?,
    };
    // The secret exists before the first answer, so that sending that twice starts one participant.
    if known.is_none()
        && matches!(shown.screen, Screen::Welcome { .. } | Screen::At(_))
        && !parameters.contains_key("invite")
    {
        let own = cookie_name(&parameters, shown.study.panel.as_ref().map(|panel| &*panel.id_parameter));
        let mut cookie = guard::cookie(own, secret, format!("/s/{name}"), studies.public_url.as_ref());
        cookie.set_max_age(std::time::Duration::from_secs(90 * 86_400).try_into().ok());
        jar = jar.add(cookie);
    }
    let status = if matches!(shown.screen, Screen::BadLink) { StatusCode::FORBIDDEN } else { StatusCode::OK };
    Ok((status, jar, shown.page()).into_response())
}

async fn act(
    studies: Studies,
    name: String,
    parameters: Fields,
    address: Address,
    mut jar: CookieJar,
    action: Action,
) -> Result<Response, Problem> {
    let secret = secret_of(&parameters, &jar);
    studies.rates.admit(&address, secret.as_deref())?;
    let secret = secret.ok_or_else(|| {
        Problem::new(StatusCode::FORBIDDEN, "load the study's page first, with cookies allowed")
    })?;
    let shown = visit(&studies, name.clone(), parameters.clone(), secret, action).await?;
    if matches!(shown.screen, Screen::Refused) {
        let own = cookie_name(&parameters, shown.study.panel.as_ref().map(|panel| &*panel.id_parameter));
        jar = jar.remove(Cookie::build(own).path(format!("/s/{name}")));
    }
    Ok((jar, Json(Next { step: shown.step(), html: shown.content().into_string() })).into_response())
}

async fn answer(
    State(studies): State<Studies>,
    Path(name): Path<String>,
    Query(parameters): Query<Fields>,
    address: Address,
    jar: CookieJar,
    Body(Sent { version, step, fields }): Body<Sent>,
) -> Result<Response, Problem> {
    act(studies, name, parameters, address, jar, Action::Answer { version, step, fields }).await
}

async fn withdraw(
    State(studies): State<Studies>,
    Path(name): Path<String>,
    Query(parameters): Query<Fields>,
    address: Address,
    jar: CookieJar,
) -> Result<Response, Problem> {
    act(studies, name, parameters, address, jar, Action::Withdraw).await
}
