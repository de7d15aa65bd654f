//! Scripts and style sheets, which are part of the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! assets {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../assets/", $name))),)* ("report.css", plainly::REPORT_STYLE)] };
}

pub fn routes() -> Router {
    let all = assets![
        "base.css",
        "study.css",
        "owner.css",
        "icon.svg",
        "dom.js",
        "study.js",
        "tasks.js",
        "owner.js",
        "editor.css",
        "editor.js",
        "advice.js",
        "draft.js",
        "marks.js",
        "panel.js",
        "wording.js"
    ];
    all.into_iter().fold(Router::new(), |router, (name, content)| {
        let kind = match name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        router.route(&format!("/assets/{name}"), get(([(header::CONTENT_TYPE, kind)], content)))
    })
}
