//! What the editor and the API share: who may use them, their settings, and the threads that they run on.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use axum::extract::{Multipart, Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use plainly::check::{Checker, Settings, SettingsFile};
use plainly::study::digest;
use plainly::{DocumentFormat, Format, Model, ReadError, Suggester};
use serde::Deserialize;
use tokio::sync::Semaphore;

use crate::{Problem, editor, guard};

pub const LARGEST_REQUEST: usize = 32 << 20;
pub const LONGEST_TEXT: usize = 2 << 20;
/// Requests past this many wait before their bodies are read.
const MOST_ADMITTED: usize = 32;

/// Who may use the editor and the API.
#[derive(Clone, Default)]
pub enum Access {
    /// Anybody while the server listens only on loopback with no proxy, and otherwise nobody.
    #[default]
    Local,
    Open,
    Token(String),
}

/// What the editor and the API start from.
#[derive(Clone, Default)]
pub struct Writing {
    pub access: Access,
    pub suggester: Suggester,
    pub settings: Arc<SettingsFile>,
    /// Trained models that requests may name, besides the built-in ones.
    pub models: BTreeMap<String, Model>,
}

pub struct Analyser {
    pub writing: Writing,
    pub is_closed: bool,
    /// Whether short work may hold up a thread that serves requests.
    pub may_work_inline: bool,
    pub public_url: Option<crate::PublicUrl>,
    pub sessions: editor::Sessions,
    admitted: Semaphore,
    cores: Arc<Semaphore>,
}

pub type Shared = Arc<Analyser>;

#[derive(Clone, Default, PartialEq, Deserialize, utoipa::ToSchema)]
#[schema(as = ModelAndChoices)]
pub struct Choices {
    /// `default`, `open`, or the name of a model that the server was started with.
    pub model: Option<String>,
    #[serde(flatten)]
    pub others: plainly::check::Choices,
}

pub fn invalid(detail: impl ToString) -> Problem {
    Problem::new(StatusCode::UNPROCESSABLE_ENTITY, detail)
}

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
                name => _ = fields.insert(name, field.text().await.map_err(refused)?),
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

impl Analyser {
    pub fn new(options: &crate::Options) -> Analyser {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Analyser {
            is_closed: options.is_closed(),
            may_work_inline: options.store.is_none()
                && !options
                    .writing
                    .models
                    .values()
                    .chain([&options.writing.settings.for_any_file().model])
                    .any(Model::is_deep),
            writing: options.writing.clone(),
            public_url: options.public_url.clone(),
            sessions: editor::Sessions::default(),
            admitted: Semaphore::new(MOST_ADMITTED),
            // Participants keep a core to themselves.
            cores: Arc::new(Semaphore::new((cores - usize::from(options.store.is_some())).max(1))),
        }
    }

    pub fn settings(&self, choices: &Choices) -> Result<Settings, Problem> {
        let mut settings = self.writing.settings.for_any_file().with(&choices.others).map_err(invalid)?;
        settings.model = match choices.model.as_deref() {
            None => settings.model,
            Some("default") => Model::Default,
            Some("open") => Model::Open,
            Some(name) => self
                .writing
                .models
                .get(name)
                .cloned()
                .ok_or_else(|| invalid(format!("the server has no model \"{name:.60}\"")))?,
        };
        Ok(settings)
    }

    pub fn checker(&self, choices: &Choices) -> Result<Checker, Problem> {
        Checker::new(self.settings(choices)?, &self.writing.suggester).map_err(invalid)
    }

    /// Runs `work` away from the threads that serve requests.
    pub async fn run<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Analyser) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let core = self.cores.clone().acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || (work(&self), core).0);
        done.await.map_err(|_| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "the analysis failed"))?
    }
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
