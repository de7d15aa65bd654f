use axum::Router;
use plainly_server::{Access, Options, Writing, router};
use serde_json::{Value, json};

use crate::call;

fn served(options: Options) -> Router {
    router(options, |error| panic!("{error}"))
}

async fn post(path: &str, body: Value) -> (u16, Value) {
    let reply =
        call(&served(Options::default()), &format!("POST /api/v1/{path}"), &[], body.to_string()).await;
    (reply.status, serde_json::from_str(&reply.body).unwrap())
}

#[tokio::test]
async fn each_operation_gives_its_record() {
    let text = "Treatment will commence in May.";
    let (_, mut score) = post("score", json!({ "text": text })).await;
    score.as_object_mut().unwrap().remove("id");
    assert_eq!(score, json!(plainly::score(text)));
    assert_eq!(
        post("suggest", json!({ "word": "commence", "text": text })).await.1["suggestions"][0]["text"],
        "begin"
    );
    assert!(
        post("compare", json!({ "left": "We start in May.", "right": text })).await.1["p_left_easier"]
            .as_f64()
            > Some(0.5)
    );
    let (_, batch) = post(
        "score/batch",
        json!({ "items": [{ "text": text, "lang": "fr" }, { "text": text, "id": "b" }] }),
    )
    .await;
    assert_eq!((&batch[0]["error"]["status"], &batch[1]["result"]["id"]), (&json!(422), &json!("b")));
}

#[tokio::test]
async fn offsets_are_in_the_units_that_they_name() {
    let (_, found) =
        post("check", json!({ "text": "\u{feff}😀 You have **hypertension** now.", "format": "md" })).await;
    assert_eq!(
        [&found[0]["column"], &found[0]["range_utf8"], &found[0]["range_utf16"]],
        [&json!(14), &json!([19, 31]), &json!([15, 27])]
    );
}

#[tokio::test]
async fn bad_requests_get_problem_details() {
    let cases = [
        (json!({ "text": "Prenez un comprimé chaque matin avec un grand verre d'eau." }), 422, "language"),
        (json!({ "text": 5 }), 422, "expected a string"),
        (json!({ "text": "Hello.", "model": "../../Cargo.toml" }), 422, "no model"),
        (json!({ "text": "a ".repeat(1 << 21) }), 413, "at most 2 MB"),
    ];
    for (body, status, detail) in cases {
        for operation in ["score", "check"] {
            let (found, problem) = post(operation, body.clone()).await;
            assert!(found == status && problem["detail"].as_str().unwrap().contains(detail), "{problem}");
        }
    }
    let reply = call(&served(Options::default()), "POST /api/v1/score", &[], "{").await;
    assert_eq!(
        (reply.status, reply.headers["content-type"].to_str().unwrap()),
        (400, "application/problem+json")
    );
}

#[tokio::test]
async fn a_file_can_be_uploaded() {
    let opening = "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.docx\"\r\n\r\n";
    let body = [opening.as_bytes(), include_bytes!("../../../../examples/leaflet.docx"), b"\r\n--edge--\r\n"]
        .concat();
    let headers = [("content-type", "multipart/form-data; boundary=edge")];
    let reply = call(&served(Options::default()), "POST /api/v1/score/file", &headers, body).await;
    assert!(
        reply.body.starts_with(r#"{"id":"a.docx","lang":"en""#) && reply.body.contains(r#""words":274"#),
        "{}",
        reply.body
    );
}

#[tokio::test]
async fn beyond_loopback_it_is_closed_until_it_is_opened() {
    let mut statuses = Vec::new();
    for (access, given) in [
        (Access::Local, "key"),
        (Access::Token("key".into()), "guess"),
        (Access::Token("key".into()), "key"),
        (Access::Open, ""),
    ] {
        let router = served(Options {
            is_beyond_loopback: true,
            writing: Writing { access, ..Writing::default() },
            ..Options::default()
        });
        let headers = [("authorization", &*format!("Bearer {given}"))];
        let score = call(&router, "POST /api/v1/score", &headers, r#"{"text":"Hello."}"#).await.status;
        statuses.push([call(&router, "GET /", &headers, "").await.status, score]);
    }
    assert_eq!(statuses, [[403; 2], [401; 2], [200; 2], [200; 2]]);
}

#[tokio::test]
async fn a_target_is_never_dropped_unseen() {
    assert_eq!(post("check", json!({ "text": "Go home.", "target": ["grade=6"] })).await.0, 422);
    let part = |head: &str, content: &str| {
        format!("--~\r\nContent-Disposition: form-data; {head}\r\n\r\n{content}\r\n")
    };
    let form =
        part("name=file; filename=a.txt", "Go home.") + &part("name=targets", "smog=1, lix=1") + "--~--";
    let headers = [("content-type", "multipart/form-data; boundary=~")];
    let reply = call(&served(Options::default()), "POST /api/v1/check/file", &headers, form).await;
    assert_eq!(reply.body.matches("\"rule\":\"target\"").count(), 2, "{}", reply.body);
}
