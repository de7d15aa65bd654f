//! What the editor and the API share: their settings, and the threads that they run on.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::http::StatusCode;
use plainly::check::{Checker, Settings, SettingsFile};
use plainly::{Model, Suggester};
use serde::Deserialize;
use tokio::sync::Semaphore;

use crate::problem::invalid;
use crate::{Access, Problem, editor};

/// Requests past this many wait before their bodies are read.
const MOST_ADMITTED: usize = 32;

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
    pub admitted: Semaphore,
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
    #[serde(flatten)]
    #[schema(ignore)]
    pub unknown: BTreeMap<String, serde_json::Value>,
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
        // A misspelt target must not look like one that was met.
        for own in ["targets", "known_words", "audience", "messages", "model", "lang"] {
            let plain = |name: &str| {
                name.to_lowercase().replace(['-', '_'], "").trim_end_matches('s').replace("language", "lang")
            };
            if let Some(near) = choices.unknown.keys().find(|name| plain(name) == plain(own)) {
                return Err(invalid(format!("there is no field \"{near:.40}\"; did you mean \"{own}\"?")));
            }
        }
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
