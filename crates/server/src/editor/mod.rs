//! The editor at `/`, and the requests that only it makes. Their offsets are in UTF-16 code units.

mod files;
mod review;
mod sessions;

use axum::extract::State;
use axum::response::{Html, IntoResponse, Redirect};
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use axum_extra::extract::CookieJar;
use maud::{Markup, html};
use plainly::study::digest;
use serde_json::{Value, json};
pub use sessions::Sessions;

use crate::analyser::Shared;
use crate::guard;
use crate::page::page;

pub const COOKIE: &str = "editor";

pub fn routes() -> Router<Shared> {
    Router::new()
        .route("/", get(Html(include_str!("../../assets/editor.html"))))
        .route("/editor/choices", get(choices))
        .route("/editor/review", post(review::review))
        .route("/editor/alternatives", post(review::alternatives))
        .route("/editor/open", post(files::open))
        .route("/editor/save", post(files::save))
}

async fn choices(State(analyser): State<Shared>) -> Json<Value> {
    let models: Vec<&str> = analyser.writing.models.keys().map(String::as_str).collect();
    Json(
        json!({ "models": models, "audience": analyser.writing.settings.for_any_file().demands.audience.name() }),
    )
}

pub fn sign_in_page() -> Markup {
    let form = html! {
        form method="post" action="/sign-in" {
            label.field { span { "The token that this server’s owner gave you" } input type="password" name="token" required; }
            button.primary { "Open the editor" }
        }
    };
    page("en", "Plainly", &["base.css"], html! { main.narrow { h1 { "Plainly" } (form) } })
}

#[derive(serde::Deserialize)]
pub struct SignIn {
    token: String,
}

/// A wrong token leads back to the same form.
pub async fn sign_in(
    State(analyser): State<Shared>,
    jar: CookieJar,
    Form(sent): Form<SignIn>,
) -> impl IntoResponse {
    let cookie =
        guard::cookie(COOKIE.into(), digest(sent.token.trim()), "/".into(), analyser.public_url.as_ref());
    (jar.add(cookie), Redirect::to("/"))
}
