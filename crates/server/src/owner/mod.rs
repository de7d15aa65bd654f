//! The owner's side of studies. The pages show, and their buttons call the same API that scripts do.

mod api;
mod pages;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::post;
use axum::{Form, Router};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use plainly::study::Results;

use crate::rates::Address;
use crate::{Problem, Studies, guard};

const COOKIE: &str = "owner";

pub fn routes(studies: &Studies) -> Router<Studies> {
    pages::routes()
        .nest("/api/v1/admin", api::routes())
        .route_layer(middleware::from_fn_with_state(studies.clone(), admit))
        .route("/admin/sign-in", post(sign_in))
        .route("/admin/sign-out", post(sign_out))
}

fn session(headers: &HeaderMap) -> Option<String> {
    CookieJar::from_headers(headers).get(COOKIE).map(|cookie| cookie.value().into())
}

async fn admit(
    State(studies): State<Studies>,
    address: Address,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let secret = guard::bearer(request.headers()).map(String::from).or_else(|| session(request.headers()));
    studies.rates.admit(&address, secret.as_deref())?;
    match secret {
        Some(secret) if studies.store.is_owner(&secret).await? => Ok(next.run(request).await),
        _ if request.uri().path().starts_with("/admin") => {
            Ok((StatusCode::UNAUTHORIZED, pages::sign_in(false)).into_response())
        }
        _ => Err(Problem::new(StatusCode::UNAUTHORIZED, "send the owner's secret as a bearer token")),
    }
}

#[derive(serde::Deserialize)]
struct SignIn {
    secret: String,
}

async fn sign_in(
    State(studies): State<Studies>,
    address: Address,
    jar: CookieJar,
    Form(sent): Form<SignIn>,
) -> Result<Response, Problem> {
    studies.rates.admit(&address, None)?;
    let Some(session) = studies.store.sign_in(sent.secret.trim()).await? else {
        return Ok((StatusCode::UNAUTHORIZED, pages::sign_in(true)).into_response());
    };
    let mut cookie = guard::cookie(COOKIE.into(), session, "/".into(), studies.public_url.as_ref());
    cookie.set_same_site(SameSite::Strict);
    Ok((jar.add(cookie), Redirect::to("/admin")).into_response())
}

async fn sign_out(
    State(studies): State<Studies>,
    address: Address,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Problem> {
    studies.rates.admit(&address, None)?;
    studies.store.sign_out(&session(&headers).unwrap_or_default()).await?;
    Ok((CookieJar::from_headers(&headers).remove(Cookie::build(COOKIE).path("/")), Redirect::to("/admin")))
}

impl Studies {
    /// Reads all of a study's answers, and works on them away from the threads that serve participants.
    async fn with_results<T: Send + 'static>(
        &self,
        name: &str,
        work: fn(&Results) -> T,
    ) -> Result<T, Problem> {
        let (permit, store, name) =
            (self.analysis.clone().acquire_owned().await, self.store.clone(), name.to_owned());
        let done = tokio::task::spawn_blocking(move || {
            let results = tokio::runtime::Handle::current().block_on(store.results(&name, true));
            (results.map(|results| work(&results)), permit).0
        });
        Ok(done
            .await
            .map_err(|_| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the analysis failed"))??)
    }
}
