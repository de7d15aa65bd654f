//! Files into the editor and out again. The browser keeps the original, and sends it along to have it changed.

use axum::extract::State;
use axum::response::Response;
use plainly::DocumentFormat::{Markdown, Mdx, Text};
use serde_json::json;

use crate::Problem;
use crate::analyser::Shared;
use crate::api::json;
use crate::problem::invalid;
use crate::upload::{LONGEST_TEXT, Upload, too_long};

/// Text and Markdown are edited as they are written, and other formats as their prose.
pub async fn open(State(analyser): State<Shared>, upload: Upload) -> Result<Response, Problem> {
    let read = move |_: &_| {
        let (document, format) = (upload.document()?, upload.format()?);
        let own = [(Text, "txt"), (Markdown, "md"), (Mdx, "mdx")]
            .into_iter()
            .find(|(own, _)| *own == format)
            .map(|(_, name)| name);
        let text = own
            .and(document.source())
            .map_or_else(|| document.prose(), |source| source.replace("\r\n", "\n").replace('\r', "\n"));
        let takes_edits = own.is_none() && plainly::Original::takes(format);
        Ok(json(
            &json!({ "text": text, "format": own.unwrap_or("txt"), "takesEdits": takes_edits, "warnings": document.warnings() }),
        ))
    };
    analyser.run(read).await
}

/// The original with the field `text` as its prose.
pub async fn save(State(analyser): State<Shared>, upload: Upload) -> Result<Vec<u8>, Problem> {
    let change = move |_: &_| {
        let (format, text) =
            (upload.format()?, upload.fields.get("text").ok_or_else(|| invalid("the form has no text"))?);
        if text.len() > LONGEST_TEXT {
            return Err(too_long());
        }
        let original = plainly::read_original(upload.bytes, format).map_err(invalid)?;
        Ok(original.edited(&original.document.edits_to(text)).map_err(invalid)?.0)
    };
    analyser.run(change).await
}
