//! The one table of the models' features.

use plainly_stats::Sign::{self, Free, Negative, Positive};

/// What a writer would call a group of features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Factor {
    pub const NAMES: [(&str, &str); 9] = [
        ("sentence_length", "Sentence length"),
        ("word_familiarity", "How familiar the words are"),
        ("word_length", "Word length"),
        ("concreteness", "How concrete the words are"),
        ("phrasing", "How usual the phrasing is"),
        ("repetition", "How often key words return"),
        ("names_and_numbers", "Names and numbers"),
        ("punctuation", "Clauses and asides"),
        ("topic_and_style", "Topic and style"),
    ];

    pub fn name(self) -> &'static str {
        Factor::NAMES[self as usize].0
    }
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
    pub meaning: &'static str,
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
    ($($index:ident $name:literal $per:ident $sign:ident $factor:ident $meaning:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($index),* }
        $(pub(crate) const $index: usize = Index::$index as usize;)*
        pub const FEATURES: &[Feature] =
            &[$(Feature { name: $name, per: Per::$per, sign: $sign, factor: Factor::$factor, meaning: $meaning }),*];
    };
}

features! {
    LOG_LENGTH      "log_sentence_length"     SentenceWord Positive SentenceLength       "Log of the sentence's length, averaged by words";
    LENGTH          "sentence_length"         SentenceWord Positive SentenceLength       "The sentence's length up to 80 words, averaged by words";
    CLAUSES         "commas_in_sentence"      SentenceWord Free     Punctuation          "Commas in the sentence, averaged by words";
    QUOTED          "sentence_has_quote"      SentenceWord Free     Punctuation          "Share of words in sentences with a quotation mark";
    LOAD            "late_words_in_sentence"  SentenceWord Positive WordFamiliarity      "Log of the years past seven at which a sentence's words are learned, summed";
    RAREST          "rarest_in_sentence"      SentenceWord Negative WordFamiliarity      "Frequency of the sentence's rarest word";
    LATEST          "latest_in_sentence"      SentenceWord Positive WordFamiliarity      "Age of the sentence's latest-learned word";
    HARDEST         "hardest_in_sentence"     SentenceWord Positive WordFamiliarity      "Complexity of the sentence's hardest word";
    BELOW_3         "zipf_below_3"            PlainWord    Positive WordFamiliarity      "How far words fall below Zipf 3";
    BELOW_4         "zipf_below_4"            PlainWord    Positive WordFamiliarity      "How far words fall below Zipf 4";
    BELOW_5         "zipf_below_5"            PlainWord    Positive WordFamiliarity      "How far words fall below Zipf 5";
    BELOW_6         "zipf_below_6"            PlainWord    Free     WordFamiliarity      "How far words fall below Zipf 6";
    HARDNESS        "hardness"                PlainWord    Positive WordFamiliarity      "Predicted complexity of the words";
    HARD            "hardness_above_2.5"      PlainWord    Positive WordFamiliarity      "How far words' complexity is above 2.5";
    AGE             "age"                     PlainWord    Positive WordFamiliarity      "Predicted age at which the words are learned";
    AFTER_7         "age_above_7"             PlainWord    Positive WordFamiliarity      "How far words' age of learning is above seven";
    UNFAMILIAR      "unfamiliar"              PlainWord    Positive WordFamiliarity      "Share of words off the Dale-Chall list";
    ADVANCED        "advanced"                PlainWord    Positive WordFamiliarity      "Share of words off the Spache list";
    FUNCTION_WORDS  "zipf_above_6"            PlainWord    Free     Phrasing             "Share of words above Zipf 6";
    SYLLABLES       "syllables"               PlainWord    Positive WordLength           "Syllables per word, without numbers and code";
    CHARACTERS      "characters"              PlainWord    Positive WordLength           "Characters per word, without numbers and code";
    CONCRETENESS    "concreteness"            PlainWord    Negative Concreteness         "Predicted concreteness of the words";
    CONCRETE        "concreteness_above_3.5"  PlainWord    Negative Concreteness         "How far words' concreteness is above 3.5";
    NAMES           "names"                   PlainWord    Free     NamesAndNumbers      "Share of names";
    RARE_NAMES      "name_zipf_below_5"       PlainWord    Positive NamesAndNumbers      "How far names fall below Zipf 5";
    LIKELIHOOD      "pair_likelihood"         PlainWord    Free     Phrasing             "Log chance of each token after the one before";
    CORPUS_LEVEL    "corpus_frequency"        PlainWord    Free     Phrasing             "Log count of each token in the reference corpus";
    PAIR_LEVEL      "pair_frequency"          PlainWord    Free     Phrasing             "Log count of each pair of neighbours";
    UNSEEN_PAIRS    "unseen_pairs"            PlainWord    Free     Phrasing             "Pairs of neighbours that the corpus lacks, per word";
    AFFINITY        "pair_affinity"           PlainWord    Free     Phrasing             "How much commoner pairs are than by chance";
    AVERSION        "pair_aversion"           PlainWord    Free     Phrasing             "How much rarer pairs are than by chance";
    SET_PHRASES     "set_phrases"             PlainWord    Free     Phrasing             "How far pairs are over eight times commoner than by chance";
    REPEATS         "repeated_words"          PlainWord    Negative Repetition           "How much content words return within a few sentences";
    HARD_REPEATS    "repeated_word_age"       PlainWord    Negative Repetition           "How much late-learned words return";
    NUMBERS         "numbers"                 Word         Positive NamesAndNumbers      "Numbers per word";
    COMMAS          "commas"                  Word         Free     Punctuation          "Commas per word";
    COLONS          "colons"                  Word         Free     Punctuation          "Colons, semicolons and dashes per word";
    BRACKETS        "brackets"                Word         Free     Punctuation          "Brackets per word";
    EXCLAMATIONS    "exclamations"            Word         Free     Punctuation          "Questions and exclamations per word";
    FRESH_ZIPF      "fresh_zipf"              FreshWord    Negative WordFamiliarity      "Frequency of content words, with repeats counting less";
    FRESH_HARDNESS  "fresh_hardness"          FreshWord    Positive WordFamiliarity      "Complexity of content words, with repeats counting less";
    FRESH_AGE       "fresh_age"               FreshWord    Positive WordFamiliarity      "Age of content words, with repeats counting less";
    FRESH_CONCRETE  "fresh_concreteness"      FreshWord    Negative Concreteness         "Concreteness of content words, with repeats counting less";
}

/// Changes whenever a feature's meaning does, so that an older model is refused and not misread.
pub const VERSION: u32 = 1;
pub const COUNT: usize = FEATURES.len();
