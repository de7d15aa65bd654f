//! The features that the shipped models read. Each is a ratio of two sums over sentences, so a
//! passage's value comes from adding up its sentences', and repeating a text changes nothing.

mod repetition;
mod sums;
mod table;

use plainly_lang::{Bigrams, Facts, Flags, Kind, Token};
use repetition::{add_fresh_words, breadth};
use sums::DIVISORS;
pub(crate) use sums::{Sums, WIDTH, WORD_WEIGHTS};
pub use table::*;

use crate::Passage;

/// No sentence in the training data is much longer, so nothing is known beyond it.
const LONGEST_SENTENCE: u32 = 80;

/// A passage's features, as models read them.
pub struct Profile {
    pub(crate) sentences: Vec<Sums>,
    pub(crate) features: Sums,
    /// How much of a passage it is: 0 for what one sentence could hold, 1 for enough different words
    /// to show a topic and a style.
    pub(crate) breadth: f32,
}

impl Profile {
    pub fn words(&self) -> f32 {
        self.features.divisor(Per::Word)
    }

    pub fn features(&self) -> &[f32] {
        &self.features.0[..COUNT]
    }
}

/// Reads profiles.
pub struct Profiler<'a> {
    bigrams: Bigrams<'a>,
}

impl<'a> Profiler<'a> {
    pub fn new(bigrams: Bigrams<'a>) -> Self {
        Profiler { bigrams }
    }

    /// The passage must hold a word.
    pub fn profile(&self, passage: Passage) -> Profile {
        self.profile_with(passage, |_| [0; 2])
    }

    pub(crate) fn profile_with(
        &self,
        passage: Passage,
        word_weights: impl Fn(&Token) -> [i16; 2],
    ) -> Profile {
        let only_fragments = passage.has_only_fragments();
        // Where there is nothing else, numbers and code stand in for words.
        let last_plain =
            if passage.words().any(|word| word.kind == Kind::Word) { Kind::Word } else { Kind::Code };
        let sums_of = |sentence: &plainly_lang::Sentence| {
            self.sums(
                passage.doc.tokens_of(sentence),
                only_fragments || !sentence.is_fragment,
                last_plain,
                &word_weights,
            )
        };
        let mut sentences: Vec<Sums> = passage.sentences.iter().map(sums_of).collect();
        let breadth = breadth(passage);
        if breadth > 0.0 {
            add_fresh_words(passage, &mut sentences);
        }
        let mut neutral = Sums::ZERO;
        let Facts { zipf, hardness, age, concreteness, .. } = Facts::NEUTRAL;
        neutral.0[FRESH_ZIPF..COUNT].copy_from_slice(&[zipf, hardness, age, concreteness].map(f32::from));
        Profile { features: Sums::total(&sentences).ratios(&neutral), sentences, breadth }
    }

    #[inline]
    fn sums(
        &self,
        tokens: &[Token],
        is_rated: bool,
        last_plain: Kind,
        word_weights: impl Fn(&Token) -> [i16; 2],
    ) -> Sums {
        let mut sums = [0i64; WIDTH];
        let mut kinds = [0i64; Kind::COUNT];
        let (mut rarest, mut latest, mut hardest) = (Facts::NEUTRAL.zipf, 0, 0);
        for token in tokens {
            kinds[token.kind as usize] += 1;
            if token.kind > last_plain {
                continue;
            }
            let is_name = token.has(Flags::NAME);
            // Readers pass over a name without knowing it, so it is not a hard word.
            let facts = if is_name { Facts::NEUTRAL } else { token.facts };
            let mut add = |index: usize, value: u8| sums[index] += i64::from(value);
            add(DIVISORS + Per::PlainWord as usize, 1);
            add(BELOW_3, Facts::steps(3.0).saturating_sub(facts.zipf));
            add(BELOW_4, Facts::steps(4.0).saturating_sub(facts.zipf));
            add(BELOW_5, Facts::steps(5.0).saturating_sub(facts.zipf));
            add(BELOW_6, Facts::steps(6.0).saturating_sub(facts.zipf));
            add(HARDNESS, facts.hardness);
            add(HARD, facts.hardness.saturating_sub(Facts::steps(2.5)));
            add(AGE, facts.age);
            add(AFTER_7, facts.age.saturating_sub(70));
            add(UNFAMILIAR, u8::from(!facts.flags.has(Flags::FAMILIAR)));
            add(ADVANCED, u8::from(!facts.flags.has(Flags::EARLY)));
            add(FUNCTION_WORDS, u8::from(facts.zipf > Facts::steps(6.0)));
            add(SYLLABLES, token.facts.syllables.min(8));
            add(CHARACTERS, token.characters.min(24) as u8);
            add(CONCRETENESS, facts.concreteness);
            add(CONCRETE, facts.concreteness.saturating_sub(Facts::steps(3.5)));
            add(NAMES, u8::from(is_name));
            add(RARE_NAMES, Facts::steps(5.0).saturating_sub(token.facts.zipf) * u8::from(is_name));
            (rarest, latest, hardest) =
                (rarest.min(facts.zipf), latest.max(facts.age), hardest.max(facts.hardness));
            let weights = word_weights(token);
            sums[WORD_WEIGHTS] += i64::from(weights[0]);
            sums[WORD_WEIGHTS + 1] += i64::from(weights[1]);
        }
        for pair in Bigrams::pairs(tokens).filter(|pair| !pair.iter().any(|&id| Token::is_neutral(id))) {
            let level = i64::from(self.bigrams.pair_level(pair));
            let [first, second] = pair.map(|id| i64::from(self.bigrams.single_level(id)));
            let corpus = i64::from(self.bigrams.corpus_level());
            let affinity = if level > 0 { level } else { -8 } - (first + second - corpus).max(-8);
            // The chance of the second after the first, with 50 imaginary uses of the first spread by frequency.
            const PRIOR: i64 = 45;
            let seen = if level > 0 { level } else { second + PRIOR - corpus };
            sums[LIKELIHOOD] += seen - first.max(PRIOR);
            sums[CORPUS_LEVEL] += second;
            sums[PAIR_LEVEL] += level;
            sums[UNSEEN_PAIRS] += i64::from(level == 0);
            sums[AFFINITY] += affinity;
            sums[AVERSION] += (-affinity).max(0);
            sums[SET_PHRASES] += (affinity - 24).max(0);
        }
        let count = |kind: Kind| kinds[kind as usize];
        let words = count(Kind::Word) + count(Kind::Number) + count(Kind::Code);
        // Prose never has more than this, and a straight line must not be followed into a table of figures.
        let most = (words + 1) / 3;
        sums[NUMBERS] = count(Kind::Number).min(most);
        sums[COMMAS] = count(Kind::Comma).min(most);
        sums[COLONS] = (count(Kind::Colon) + count(Kind::Dash)).min(most);
        sums[BRACKETS] = count(Kind::OpeningBracket).min(most);
        sums[EXCLAMATIONS] = count(Kind::Exclamation).min(1);
        sums[DIVISORS + Per::Word as usize] = words;
        let mut sums = Sums(sums.map(|sum| sum as f32));
        if is_rated {
            let length = words.min(LONGEST_SENTENCE.into()) as f32;
            let mut set = |index: usize, value: f32| sums.0[index] = value * words as f32;
            set(LOG_LENGTH, length.ln());
            set(LENGTH, length);
            set(CLAUSES, count(Kind::Comma).min(8) as f32);
            set(QUOTED, count(Kind::Quote).min(1) as f32);
            set(RAREST, rarest.into());
            set(LATEST, latest.into());
            set(HARDEST, hardest.into());
            set(DIVISORS + Per::SentenceWord as usize, 1.0);
            sums.0[LOAD] = (sums.0[AFTER_7] * length / words as f32 / 10.0).ln_1p() * words as f32;
        }
        sums
    }
}
