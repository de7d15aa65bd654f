use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranking {
    #[default]
    Context,
    /// Leroy's algorithm.
    Familiarity,
}

impl Ranking {
    pub const ALL: [Ranking; 2] = [Ranking::Context, Ranking::Familiarity];

    pub fn name(self) -> &'static str {
        ["context", "familiarity"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Stands in the word's place.
    Replacement,
    /// Goes after the word, between commas.
    Category,
    /// Is a sentence of its own.
    Definition,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["replacement", "category", "definition"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Suggestion {
    pub text: String,
    pub kind: Kind,
    pub source: String,
    /// What the word before must become, as "a" must become "an".
    pub article: Option<String>,
    /// Whether it is a guess among near words that a writer should not be shown unasked.
    #[serde(skip)]
    pub(crate) is_doubtful: bool,
    /// Whether it is a replacement that keeps the word and adds its reading.
    #[serde(skip)]
    pub(crate) is_reading: bool,
}

impl Suggestion {
    pub(crate) fn new(text: String, kind: Kind, source: &str) -> Suggestion {
        Suggestion { text, kind, source: source.into(), article: None, is_doubtful: false, is_reading: false }
    }

    /// Whether it explains the word, so that its later uses need nothing.
    pub fn explains(&self) -> bool {
        self.kind != Kind::Replacement || self.is_reading
    }
}
