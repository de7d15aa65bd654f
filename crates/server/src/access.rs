//! Who may use the editor and the API.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use plainly::study::digest;

use crate::analyser::Shared;
use crate::{Problem, editor, guard};

#[derive(Clone, Default)]
pub enum Access {
    /// Anybody while the server listens only on loopback with no proxy, and otherwise nobody.
    #[default]
    Local,
    Open,
    Token(String),
}

pub async fn admit(State(analyser): State<Shared>, jar: CookieJar, request: Request, next: Next) -> Response {
    let given = guard::bearer(request.headers())
        .map(digest)
        .or(jar.get(editor::COOKIE).map(|cookie| cookie.value().into()));
    match &analyser.writing.access {
        _ if analyser.is_closed => Problem::new(
            StatusCode::FORBIDDEN,
            "the editor and the API are closed; their owner opens them with --token or --public",
        )
        .into_response(),
        // Hashing again hides where the two first differ.
        Access::Token(token) if given.as_deref().map(digest) != Some(digest(&digest(token))) => {
            match request.uri().path() {
                "/" => (StatusCode::UNAUTHORIZED, editor::sign_in_page()).into_response(),
                _ => Problem::new(StatusCode::UNAUTHORIZED, "send the server's token as a bearer token")
                    .into_response(),
            }
        }
        _ => {
            let _place = analyser.admitted.acquire().await;
            next.run(request).await
        }
    }
}
