//! Errors as problem details (RFC 9457).

use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use plainly::study::{Refusal, StoreError};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Problem {
    title: &'static str,
    status: u16,
    pub detail: String,
    /// How long to wait before sending the request again.
    #[serde(skip_serializing_if = "Option::is_none")]
    retry_after_ms: Option<u64>,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl ToString) -> Problem {
        let title = status.canonical_reason().unwrap_or_default();
        Problem { title, status: status.as_u16(), detail: detail.to_string(), retry_after_ms: None }
    }

    pub fn retry_after(self, milliseconds: u64) -> Problem {
        Problem { retry_after_ms: Some(milliseconds), ..self }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response =
            (status, [(header::CONTENT_TYPE, "application/problem+json")], axum::Json(&self)).into_response();
        response
            .headers_mut()
            .extend(self.retry_after_ms.map(|wait| (header::RETRY_AFTER, wait.div_ceil(1000).into())));
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Problem {
        match refusal {
            Refusal::TooEarly { wait_milliseconds } => {
                Problem::new(StatusCode::TOO_EARLY, refusal).retry_after(wait_milliseconds as u64)
            }
            Refusal::Invalid => Problem::new(StatusCode::UNPROCESSABLE_ENTITY, refusal),
            Refusal::NotAssigned => Problem::new(StatusCode::CONFLICT, refusal),
            Refusal::NoStudy => Problem::new(StatusCode::NOT_FOUND, refusal),
            Refusal::Unavailable => Problem::new(StatusCode::SERVICE_UNAVAILABLE, refusal).retry_after(1000),
        }
    }
}

pub fn invalid(detail: impl ToString) -> Problem {
    Problem::new(StatusCode::UNPROCESSABLE_ENTITY, detail)
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Problem {
        match error {
            StoreError::Record(_) => Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error),
            StoreError::NoStudy(_) => Problem::new(StatusCode::NOT_FOUND, error),
            _ => Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the database cannot be reached")
                .retry_after(1000),
        }
    }
}

/// A JSON body, refused with a [`Problem`].
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        let refused = |rejection: JsonRejection| Problem::new(rejection.status(), rejection.body_text());
        axum::Json::from_request(request, state).await.map(|axum::Json(body)| Body(body)).map_err(refused)
    }
}
