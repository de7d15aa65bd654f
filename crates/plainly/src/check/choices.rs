//! Settings as a program or a form gives them.

use serde::Deserialize;

use super::{Audience, KnownWords, Settings, Target};
use crate::{chosen, language_code};

/// How to judge a text. What is left out is as `plainly.toml` has it.
#[derive(Clone, Default, PartialEq, Deserialize, utoipa::ToSchema)]
pub struct Choices {
    /// `en`, `nl` or `ja`. Without it, the language is detected.
    pub lang: Option<String>,
    /// `basic`, `public` or `expert`.
    pub audience: Option<String>,
    /// The language of the messages.
    pub messages: Option<String>,
    pub known_words: Option<Vec<String>>,
    /// Such as `grade=8`.
    pub targets: Option<Vec<String>>,
}

impl Settings {
    /// The error names what is wrong with a choice.
    pub fn with(mut self, choices: &Choices) -> Result<Settings, String> {
        self.lang = choices.lang.clone().or(self.lang);
        if let Some(name) = &choices.audience {
            self.demands.audience = chosen(name, "audience", &Audience::ALL, Audience::name)?;
        }
        if let Some(code) = &choices.messages {
            self.demands.messages = Some(language_code(code).map_err(|error| error.to_string())?);
        }
        self.demands.known_words.add(&KnownWords::of(choices.known_words.iter().flatten()));
        for target in choices.targets.iter().flatten() {
            self.set_target(Target::parse(target)?);
        }
        Ok(self)
    }
}
