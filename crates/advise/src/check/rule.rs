//! The rules, and what can be set for them.

use serde::Serialize;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::sentence::key_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Off,
    Note,
    Warning,
    Error,
}

impl Severity {
    pub const ALL: [Severity; 4] = [Severity::Off, Severity::Note, Severity::Warning, Severity::Error];

    pub fn name(self) -> &'static str {
        ["off", "note", "warning", "error"][self as usize]
    }
}

macro_rules! rules {
    ($($rule:ident $name:literal $severity:ident $about:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        pub enum Rule { $(#[doc = $about] #[serde(rename = $name)] $rule),* }

        impl Rule {
            pub const ALL: [Rule; [$($name),*].len()] = [$(Rule::$rule),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn about(self) -> &'static str {
                [$($about),*][self as usize]
            }

            pub fn usual_severity(self) -> Severity {
                [$(Severity::$severity),*][self as usize]
            }
        }
    };
}

rules! {
    Target "target" Error "The document misses a target"
    HardTerm "hard-term" Warning "A medical term, or one in a team's glossary, is not explained"
    HardWord "hard-word" Warning "A rare, hard word is not explained"
    Officialese "officialese" Warning "Official or legal wording is not explained"
    Acronym "acronym" Warning "An abbreviation is not spelled out"
    LongSentence "long-sentence" Warning "A sentence has too many words"
    HardSentence "hard-sentence" Warning "A sentence is hard, though not too long"
    LongDependency "long-dependency" Note "A subject stands far from its verb"
    Passive "passive" Note "A passive names its doer late, or hides who must act"
    NounStack "noun-stack" Note "Too many nouns stand in a row"
    Nominalisation "nominalisation" Note "A Dutch action is written as a noun"
    SplitVerb "split-verb" Note "The parts of a Dutch verb stand far apart"
    RareKanji "rare-kanji" Warning "A kanji outside the jōyō list has no reading"
    DoubleNegative "double-negative" Warning "Japanese says something by negating twice"
    Honorifics "honorifics" Note "A Japanese sentence piles up honorifics"
}

impl utoipa::PartialSchema for Rule {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        let text = utoipa::openapi::ObjectBuilder::new().schema_type(utoipa::openapi::Type::String);
        text.enum_values(Some(Rule::ALL.map(Rule::name))).into()
    }
}

impl utoipa::ToSchema for Rule {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// People who find reading hard, or who are learning the language.
    Basic,
    #[default]
    Public,
    /// People who know the field's terms.
    Expert,
}

impl Audience {
    pub const ALL: [Audience; 3] = [Audience::Basic, Audience::Public, Audience::Expert];

    pub fn name(self) -> &'static str {
        ["basic", "public", "expert"][self as usize]
    }
}

macro_rules! limits {
    ($($limit:ident $name:literal $values:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Limit { $($limit),* }

        impl Limit {
            pub const ALL: [Limit; [$($name),*].len()] = [$(Limit::$limit),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn usual(self, audience: Audience) -> u32 {
                [$($values),*][self as usize][audience as usize]
            }
        }
    };
}

// For a basic, a public and an expert audience.
limits! {
    SentenceWords "sentence_words" [20, 30, 40];
    SentenceCharacters "sentence_characters" [50, 80, 120];
    SentenceDifficulty "sentence_difficulty" [70, 85, 97];
    DependencyWords "dependency_words" [8, 12, 18];
    StackedNouns "stacked_nouns" [2, 3, 4];
    FamiliarWords "familiar_words" [3000, 5000, 20_000];
}

/// What a check asks of one document.
#[derive(Clone, Debug, Default)]
pub struct Demands {
    pub audience: Audience,
    /// Later ones win.
    pub severities: Vec<(Rule, Severity)>,
    pub limits: Vec<(Limit, u32)>,
    pub known_words: KnownWords,
    /// The language of the messages, if it is not the document's.
    pub messages: Option<&'static str>,
}

impl Demands {
    pub fn severity(&self, rule: Rule) -> Severity {
        let is_known = self.audience == Audience::Expert && rule == Rule::HardTerm;
        let set = self.severities.iter().rfind(|(own, _)| *own == rule);
        set.map_or(if is_known { Severity::Off } else { rule.usual_severity() }, |(_, severity)| *severity)
    }

    pub fn limit(&self, limit: Limit) -> usize {
        self.limits
            .iter()
            .rfind(|(own, _)| *own == limit)
            .map_or(limit.usual(self.audience), |(_, value)| *value) as usize
    }
}

/// Words that the readers know. Copies share their lists, which can be long.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KnownWords(Vec<Arc<FxHashSet<String>>>);

impl KnownWords {
    pub fn of<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> KnownWords {
        KnownWords(vec![Arc::new(words.into_iter().map(|word| key_of(word.as_ref().trim())).collect())])
    }

    pub fn add(&mut self, more: &KnownWords) {
        self.0.extend_from_slice(&more.0);
    }

    pub(super) fn contains(&self, key: &str) -> bool {
        self.0.iter().any(|words| words.contains(key))
    }
}
