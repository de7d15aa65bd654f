//! The server, through its router.

mod api;
mod guards;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderMap, Request};
use tower::ServiceExt;

struct Reply {
    status: u16,
    headers: HeaderMap,
    body: String,
}

/// `request` is a method and a path.
async fn call(router: &Router, request: &str, headers: &[(&str, &str)], body: impl Into<Body>) -> Reply {
    let (method, path) = request.split_once(' ').unwrap();
    let mut request = Request::builder().method(method).uri(path);
    for (name, value) in headers {
        request = request.header(*name, *value);
    }
    if headers.iter().all(|(name, _)| *name != "content-type") {
        request = request.header("content-type", "application/json");
    }
    let (parts, body) =
        router.clone().oneshot(request.body(body.into()).unwrap()).await.unwrap().into_parts();
    let body = String::from_utf8_lossy(&to_bytes(body, usize::MAX).await.unwrap()).into();
    Reply { status: parts.status.as_u16(), headers: parts.headers, body }
}
