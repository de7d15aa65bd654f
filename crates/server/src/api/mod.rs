//! `/api/v1`. Each operation takes one request, a batch of them, or for documents an upload.

mod openapi;
mod operations;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
pub use openapi::document as openapi;
use operations::{Check, Compare, Operation, ReadsDocuments, Score, Suggest};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Problem;
use crate::analyser::{Choices, Shared};
use crate::problem::Body;
use crate::problem::invalid;
use crate::upload::Upload;

const LARGEST_BATCH: usize = 1000;

pub fn routes() -> Router<Shared> {
    fn of<O: Operation>() -> Router<Shared> {
        Router::new()
            .route(&format!("/api/v1/{}", O::NAME), post(one::<O>))
            .route(&format!("/api/v1/{}/batch", O::NAME), post(batch::<O>))
    }
    let files = Router::new()
        .route("/api/v1/score/file", post(file::<Score>))
        .route("/api/v1/check/file", post(file::<Check>));
    files.merge(of::<Score>()).merge(of::<Check>()).merge(of::<Suggest>()).merge(of::<Compare>())
}

/// Long results are written out on the thread that made them.
pub fn json(value: &impl Serialize) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], serde_json::to_vec(value).expect("records are plain data"))
        .into_response()
}

async fn one<O: Operation>(
    State(analyser): State<Shared>,
    Body(request): Body<O::Request>,
) -> Result<Response, Problem> {
    // Scoring a page takes less time than handing it to another thread does.
    let is_here = O::is_quick(&request) && analyser.may_work_inline;
    let work = |analyser: &_| Ok(json(&O::run(analyser, request)?));
    if is_here { work(&analyser) } else { analyser.run(work).await }
}

#[derive(Deserialize)]
struct Batch {
    items: Vec<Box<RawValue>>,
}

/// A request that fails spoils only its own place.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome<T> {
    Result(T),
    Error(Problem),
}

async fn batch<O: Operation>(
    State(analyser): State<Shared>,
    Body(Batch { items }): Body<Batch>,
) -> Result<Response, Problem> {
    if items.len() > LARGEST_BATCH {
        return Err(Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a batch may hold at most {LARGEST_BATCH} items"),
        ));
    }
    let outcome = |analyser: &_, item: Box<RawValue>| {
        let request = serde_json::from_str(item.get()).map_err(invalid);
        request.and_then(|request| O::run(analyser, request)).map_or_else(Outcome::Error, Outcome::Result)
    };
    analyser
        .run(move |analyser| {
            Ok(json(&items.into_iter().map(|request| outcome(analyser, request)).collect::<Vec<_>>()))
        })
        .await
}

async fn file<O: ReadsDocuments>(
    State(analyser): State<Shared>,
    upload: Upload,
) -> Result<Response, Problem> {
    let field = |(name, value): (&String, &String)| match &**name {
        "targets" | "known_words" => {
            (name.clone(), value.split(',').map(str::trim).filter(|item| !item.is_empty()).collect())
        }
        _ => (name.clone(), serde_json::Value::from(&**value)),
    };
    let choices: Choices =
        serde_json::from_value(upload.fields.iter().map(field).collect()).map_err(invalid)?;
    analyser
        .run(move |analyser| Ok(json(&O::of_file(analyser, &upload.name, &upload.document()?, &choices)?)))
        .await
}
