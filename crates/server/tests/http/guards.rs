use axum::Router;
use plainly::study::templates::Template;
use plainly::study::{self, NewStudy, Store};
use plainly_server::{Options, router};
use tempfile::TempDir;

use crate::call;

const CONSENT: &str = r#"{"version":1,"step":0,"fields":{"consent":"yes"}}"#;

/// With the owner's secret.
async fn served() -> (Router, String, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("pilot");
    NewStudy { template: Template::Crowd, lang: None, from: None }.write(&own, &mut drop).unwrap();
    std::fs::write(own.join("texts.csv"), "text\n<script>alert(1)</script>\n<img src=x>\n").unwrap();
    let store = Store::open(&folder.path().join("study.db").display().to_string(), true).await.unwrap();
    store.publish(&study::read(&own).unwrap()).await.unwrap();
    let secret = store.make_owner_secret(false).await.unwrap().unwrap();
    assert_eq!(store.make_owner_secret(false).await.unwrap(), None);
    (router(Options { store: Some(store), ..Options::default() }, |error| panic!("{error}")), secret, folder)
}

async fn cookie(router: &Router) -> String {
    let set = call(router, "GET /s/pilot", &[], "").await.headers["set-cookie"].to_str().unwrap().to_owned();
    assert!(set.contains("HttpOnly") && set.contains("SameSite=Lax"), "{set}");
    set.split(';').next().unwrap().into()
}

#[tokio::test]
async fn the_owners_side_needs_the_secret() {
    let (router, secret, _folder) = served().await;
    let paths = ["", "/pilot", "/pilot/export", "/pilot/payments", "/pilot/report", "/pilot/invitations"];
    let pages = ["GET /admin/studies/pilot".into(), "GET /admin/studies/pilot/results".into()];
    for request in paths.map(|path| format!("GET /api/v1/admin/studies{path}")).into_iter().chain(pages) {
        let mut statuses = Vec::new();
        for given in ["", "wrong", &study::digest(&secret), &secret] {
            statuses.push(
                call(&router, &request, &[("authorization", &format!("Bearer {given}"))], "").await.status,
            );
        }
        assert_eq!(statuses, [401, 401, 401, 200], "{request}");
    }
    assert_eq!(call(&router, "DELETE /api/v1/admin/studies/pilot/participants/x", &[], "").await.status, 401);
}

#[tokio::test]
async fn other_sites_and_oversized_bodies_are_refused() {
    let (router, ..) = &served().await;
    let cookie = cookie(router).await;
    let post = async |header, body: String| {
        call(router, "POST /s/pilot", &[("cookie", &cookie), header], body).await.status
    };
    let statuses = [
        post(("sec-fetch-site", "cross-site"), CONSENT.into()).await,
        post(("origin", "https://elsewhere.example"), CONSENT.into()).await,
        post(("host", "elsewhere.example"), CONSENT.into()).await,
        post(("content-type", "text/plain"), CONSENT.into()).await,
        post(("host", "localhost"), " ".repeat(1 << 20)).await,
        post(("host", "localhost:8080"), CONSENT.into()).await,
    ];
    assert_eq!(statuses, [403, 403, 421, 415, 413, 200]);
    assert_eq!(call(router, "POST /s/pilot", &[], CONSENT).await.status, 403);
    assert_eq!(call(router, "GET /s/pi%00lot", &[], "").await.status, 404);
}

#[tokio::test]
async fn texts_stay_text_and_no_secret_or_address_is_stored() {
    let (router, secret, folder) = served().await;
    let cookie = cookie(&router).await;
    let headers = [("cookie", &*cookie), ("x-forwarded-for", "192.0.2.77")];
    call(&router, "POST /s/pilot", &headers, CONSENT).await;
    call(&router, "POST /s/pilot", &headers, r#"{"version":1,"step":1,"fields":{}}"#).await;
    let page = call(&router, "GET /s/pilot", &headers, "").await;
    assert!(page.body.contains("&lt;script&gt;alert") && !page.body.contains("<img"));
    assert!(page.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"));
    let stored =
        ["study.db", "study.db-wal"].map(|name| std::fs::read(folder.path().join(name)).unwrap()).concat();
    let is_stored = |text: &str| stored.windows(text.len()).any(|bytes| bytes == text.as_bytes());
    assert_eq!(
        [&secret, cookie.split_once('=').unwrap().1, "192.0.2.77", "alert(1)"].map(is_stored),
        [false, false, false, true]
    );
}
