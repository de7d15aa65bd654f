//! What every request and response passes through.

use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::cookie::{Cookie, SameSite};

use crate::{Options, Problem};

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    // Links hold invitations and panel ids.
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// A scheme and a host, with no path.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    is_secure: bool,
    authority: Authority,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<PublicUrl, Self::Err> {
        let url = url
            .parse::<Uri>()
            .ok()
            .filter(|url| url.path() == "/" && matches!(url.scheme_str(), Some("http" | "https")));
        let own = url.and_then(|url| {
            Some(PublicUrl {
                is_secure: url.scheme_str() == Some("https"),
                authority: url.authority()?.clone(),
            })
        });
        own.ok_or("write a scheme and a host with no path, as in https://study.example.org")
    }
}

impl std::fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}://{}", if self.is_secure { "https" } else { "http" }, self.authority)
    }
}

pub fn text<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, secret) = text(headers, "authorization")?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(secret.trim())
}

/// A cookie that scripts cannot read, and that other sites' forms do not send.
pub fn cookie(name: String, value: String, path: String, public_url: Option<&PublicUrl>) -> Cookie<'static> {
    let is_secure = public_url.is_some_and(|url| url.is_secure);
    Cookie::build((name, value)).path(path).http_only(true).same_site(SameSite::Lax).secure(is_secure).build()
}

fn refusal(options: &Options, request: &Request) -> Option<Problem> {
    let (headers, public) = (request.headers(), options.public_url.as_ref());
    // A page elsewhere can point its own name at this machine, and would then count as the same site.
    let is_own = |host: Authority| {
        let name = host.host().trim_matches(['[', ']']).to_lowercase();
        name == "localhost"
            || name.parse::<std::net::IpAddr>().is_ok()
            || public.is_some_and(|url| url.authority.host().eq_ignore_ascii_case(&name))
    };
    if !options.is_beyond_loopback
        && text(headers, "host").is_some_and(|host| !host.parse().is_ok_and(is_own))
    {
        return Some(Problem::new(
            StatusCode::MISDIRECTED_REQUEST,
            "this server does not go by that name; start it with --public-url",
        ));
    }
    let is_same_origin = match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => site == "same-origin" || site == "none",
        (None, Some(origin)) => {
            origin.split_once("://").map(|(_, host)| host) == text(headers, "host")
                || public.is_some_and(|url| url.to_string() == origin)
        }
        (None, None) => true,
    };
    (!is_same_origin && !request.method().is_safe())
        .then(|| Problem::new(StatusCode::FORBIDDEN, "requests from other sites are refused"))
}

pub async fn guard(State(options): State<Arc<Options>>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&options, &request) {
        Some(problem) => problem.into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .entry(header::HeaderName::from_static(name))
            .or_insert(HeaderValue::from_static(value));
    }
    response
}
