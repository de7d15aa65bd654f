//! The one table of the models' features.

use plainly_stats::Sign::{self, Free, Negative, Positive};

/// What a writer would call a group of features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Factor {
    SentenceLength,
    WordFamiliarity,
    WordLength,
    Concreteness,
    Phrasing,
    Repetition,
    NamesAndNumbers,
    Punctuation,
    /// The word vectors.
    TopicAndStyle,
}

/// What a feature's sum is divided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Per {
    Word,
    /// Words other than numbers and code, which are neither easy nor hard and so must not thin out those that are.
    PlainWord,
    /// The words in sentences, so that a long sentence weighs more and a fragment not at all.
    SentenceWord,
    /// Content words, where one that was used n times in the last few sentences counts 1/n.
    FreshWord,
}

pub struct Feature {
    pub name: &'static str,
    pub factor: Factor,
    /// The effect that it is known to have on difficulty.
    pub sign: Sign,
    pub(crate) per: Per,
}

impl Feature {
    /// Whether it is measured only in a text with some breadth.
    pub(crate) fn needs_breadth(&self) -> bool {
        self.per == Per::FreshWord || self.factor == Factor::Repetition
    }
}

macro_rules! features {
    ($($index:ident $name:literal $per:ident $sign:ident $factor:ident;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($index),* }
        $(pub(crate) const $index: usize = Index::$index as usize;)*
        pub const FEATURES: &[Feature] =
            &[$(Feature { name: $name, per: Per::$per, sign: $sign, factor: Factor::$factor }),*];
    };
}

features! {
    LOG_LENGTH      "log_sentence_length"     SentenceWord Positive SentenceLength;
    LENGTH          "sentence_length"         SentenceWord Positive SentenceLength;
    CLAUSES         "commas_in_sentence"      SentenceWord Free     Punctuation;
    QUOTED          "sentence_has_quote"      SentenceWord Free     Punctuation;
    LOAD            "late_words_in_sentence"  SentenceWord Positive WordFamiliarity;
    RAREST          "rarest_in_sentence"      SentenceWord Negative WordFamiliarity;
    LATEST          "latest_in_sentence"      SentenceWord Positive WordFamiliarity;
    HARDEST         "hardest_in_sentence"     SentenceWord Positive WordFamiliarity;
    BELOW_3         "zipf_below_3"            PlainWord    Positive WordFamiliarity;
    BELOW_4         "zipf_below_4"            PlainWord    Positive WordFamiliarity;
    BELOW_5         "zipf_below_5"            PlainWord    Positive WordFamiliarity;
    BELOW_6         "zipf_below_6"            PlainWord    Free     WordFamiliarity;
    HARDNESS        "hardness"                PlainWord    Positive WordFamiliarity;
    HARD            "hardness_above_2.5"      PlainWord    Positive WordFamiliarity;
    AGE             "age"                     PlainWord    Positive WordFamiliarity;
    AFTER_7         "age_above_7"             PlainWord    Positive WordFamiliarity;
    UNFAMILIAR      "unfamiliar"              PlainWord    Positive WordFamiliarity;
    ADVANCED        "advanced"                PlainWord    Positive WordFamiliarity;
    FUNCTION_WORDS  "zipf_above_6"            PlainWord    Free     Phrasing;
    SYLLABLES       "syllables"               PlainWord    Positive WordLength;
    CHARACTERS      "characters"              PlainWord    Positive WordLength;
    CONCRETENESS    "concreteness"            PlainWord    Negative Concreteness;
    CONCRETE        "concreteness_above_3.5"  PlainWord    Negative Concreteness;
    NAMES           "names"                   PlainWord    Free     NamesAndNumbers;
    RARE_NAMES      "name_zipf_below_5"       PlainWord    Positive NamesAndNumbers;
    LIKELIHOOD      "pair_likelihood"         PlainWord    Free     Phrasing;
    CORPUS_LEVEL    "corpus_frequency"        PlainWord    Free     Phrasing;
    PAIR_LEVEL      "pair_frequency"          PlainWord    Free     Phrasing;
    UNSEEN_PAIRS    "unseen_pairs"            PlainWord    Free     Phrasing;
    AFFINITY        "pair_affinity"           PlainWord    Free     Phrasing;
    AVERSION        "pair_aversion"           PlainWord    Free     Phrasing;
    SET_PHRASES     "set_phrases"             PlainWord    Free     Phrasing;
    REPEATS         "repeated_words"          PlainWord    Negative Repetition;
    HARD_REPEATS    "repeated_word_age"       PlainWord    Negative Repetition;
    NUMBERS         "numbers"                 Word         Positive NamesAndNumbers;
    COMMAS          "commas"                  Word         Free     Punctuation;
    COLONS          "colons"                  Word         Free     Punctuation;
    BRACKETS        "brackets"                Word         Free     Punctuation;
    EXCLAMATIONS    "exclamations"            Word         Free     Punctuation;
    FRESH_ZIPF      "fresh_zipf"              FreshWord    Negative WordFamiliarity;
    FRESH_HARDNESS  "fresh_hardness"          FreshWord    Positive WordFamiliarity;
    FRESH_AGE       "fresh_age"               FreshWord    Positive WordFamiliarity;
    FRESH_CONCRETE  "fresh_concreteness"      FreshWord    Negative Concreteness;
}

/// Changes whenever a feature's meaning does, so that an older model is refused and not misread.
pub const VERSION: u32 = 1;
pub const COUNT: usize = FEATURES.len();
