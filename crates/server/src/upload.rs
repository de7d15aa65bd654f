//! The texts and files that requests bring.

use std::collections::BTreeMap;
use std::path::Path;

use axum::extract::{Multipart, Request};
use axum::http::StatusCode;
use plainly::{DocumentFormat, Format, ReadError};

use crate::Problem;
use crate::problem::invalid;

pub const LARGEST_REQUEST: usize = 32 << 20;
pub const LONGEST_TEXT: usize = 2 << 20;

pub fn too_long() -> Problem {
    Problem::new(
        StatusCode::PAYLOAD_TOO_LARGE,
        format!("a text may be at most {} MB here; the command line takes more", LONGEST_TEXT >> 20),
    )
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Problem {
        match error {
            ReadError::TooLarge { .. } => Problem::new(StatusCode::PAYLOAD_TOO_LARGE, error),
            ReadError::Unsupported { .. } => Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, error),
            _ => invalid(error),
        }
    }
}

/// Takes the name of a format whose files are text.
pub fn draft(text: String, format: Option<&str>) -> Result<plainly::check::Draft, Problem> {
    use DocumentFormat::*;
    match Format::from_name(format.unwrap_or("txt")) {
        _ if text.len() > LONGEST_TEXT => Err(too_long()),
        Some(Format::Document(format @ (Text | Markdown | Mdx | Html))) => {
            Ok(plainly::check::Draft::new(text, format)?)
        }
        _ => Err(invalid("the format is txt, md, mdx or html; upload other files")),
    }
}

/// A form with a file.
#[derive(Default)]
pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
    pub fields: BTreeMap<String, String>,
}

impl<S: Send + Sync> axum::extract::FromRequest<S> for Upload {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Upload, Problem> {
        let form = Multipart::from_request(request, state).await;
        let mut form = form.map_err(|error| Problem::new(error.status(), error.body_text()))?;
        let refused = |error: axum::extract::multipart::MultipartError| match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Problem::new(error.status(), format!("a file may be at most {} MB", LARGEST_REQUEST >> 20))
            }
            _ => Problem::new(StatusCode::BAD_REQUEST, error.body_text()),
        };
        let (mut fields, mut file) = (BTreeMap::new(), None);
        while let Some(field) = form.next_field().await.map_err(refused)? {
            match field.name().unwrap_or_default().to_owned() {
                name if name == "file" => {
                    file = Some((
                        field.file_name().unwrap_or_default().into(),
                        field.bytes().await.map_err(refused)?,
                    ))
                }
                // A field that is sent again adds to its list.
                name => {
                    let (value, own) = (
                        field.text().await.map_err(refused)?,
                        fields.entry(name).or_insert_with(String::new),
                    );
                    own.extend([if own.is_empty() { "" } else { "," }, &value]);
                }
            }
        }
        file.map(|(name, bytes)| Upload { name, bytes: bytes.into(), fields })
            .ok_or_else(|| invalid("the form has no field named file"))
    }
}

impl Upload {
    pub fn format(&self) -> Result<DocumentFormat, Problem> {
        match Format::of(Path::new(&self.name), &self.bytes)? {
            Format::Document(format) => Ok(format),
            _ => Err(Problem::new(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "this is a table, not a document; the command line scores tables",
            )),
        }
    }

    pub fn document(&self) -> Result<plainly::Document, Problem> {
        Some(plainly::read(self.bytes.clone(), self.format()?)?)
            .filter(|document| document.text().len() <= LONGEST_TEXT)
            .ok_or_else(too_long)
    }
}
