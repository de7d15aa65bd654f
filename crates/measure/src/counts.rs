use plainly_lang::{Flags, Kind, Token, lookup_key};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::Passage;

macro_rules! counts {
    ($($(#[$meaning:meta])* $name:ident,)*) => {
        /// Every count that a formula uses. Those of a text's paragraphs, or sentences, add up to the text's.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, utoipa::ToSchema)]
        pub struct Counts {
            $($(#[$meaning])* pub $name: u32,)*
        }

        impl Counts {
            pub const NAMES: [&str; [$(stringify!($name)),*].len()] = [$(stringify!($name)),*];

            /// In the order of [`Counts::NAMES`].
            pub fn values(&self) -> [u32; Self::NAMES.len()] {
                [$(self.$name),*]
            }
        }
    };
}

counts! {
    words,
    sentences,
    syllables,
    /// Letters and digits.
    characters,
    /// Words in headings, list items and cells that are not sentences.
    fragment_words,
    monosyllables,
    /// Words of three or more syllables.
    polysyllables,
    /// Polysyllables other than names, hyphenated compounds and words that only an ending makes so long.
    complex_words,
    /// Words of seven or more characters.
    long_words,
    /// Words that are neither names nor on the list of familiar words (Dale-Chall in English).
    unfamiliar_words,
    /// Words that are neither names nor on the list for beginning readers (Spache in English).
    advanced_words,
}

impl Counts {
    #[inline]
    fn add_sentence(&mut self, tokens: &[Token]) {
        self.sentences += 1;
        for token in tokens {
            // Punctuation has no syllables and no characters, so only the word lists need the test.
            let (syllables, is_word) = (token.facts.syllables, token.is_word());
            self.words += u32::from(is_word);
            self.syllables += u32::from(syllables);
            self.characters += u32::from(token.characters);
            self.monosyllables += u32::from(syllables == 1);
            self.polysyllables += u32::from(syllables >= 3);
            let is_excused = token.has(Flags::NAME.with(Flags::COMPOUND).with(Flags::INFLATED));
            self.complex_words += u32::from((syllables >= 3) & !is_excused);
            self.long_words += u32::from(token.characters >= 7);
            self.unfamiliar_words += u32::from(is_word & !token.has(Flags::FAMILIAR.with(Flags::NAME)));
            self.advanced_words += u32::from(is_word & !token.has(Flags::EARLY.with(Flags::NAME)));
        }
    }
}

/// The counts of a passage, and those from which its rates per sentence are taken.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub all: Counts,
    /// The sentences alone, or the fragments where there is nothing else.
    pub rated: Counts,
}

impl Tally {
    pub fn of(passage: Passage) -> Tally {
        let mut counts = Counts::default();
        let add = |counts: &mut Counts, fragments: bool| {
            let sentences = passage.sentences.iter().filter(|sentence| sentence.is_fragment == fragments);
            sentences.for_each(|sentence| counts.add_sentence(passage.doc.tokens_of(sentence)));
        };
        add(&mut counts, false);
        let sentences = counts;
        add(&mut counts, true);
        Tally {
            all: Counts {
                sentences: sentences.sentences,
                fragment_words: counts.words - sentences.words,
                ..counts
            },
            rated: if sentences.sentences > 0 { sentences } else { counts },
        }
    }
}

/// Numbers each word by its first use, whatever its letter case.
pub(crate) fn word_types(passage: Passage) -> Vec<usize> {
    let mut numbers: FxHashMap<(u32, String), usize> = FxHashMap::default();
    let number = |word: &Token| {
        let mut key = String::new();
        // A listed word's id says it all, but others share theirs.
        if word.kind != Kind::Word
            || word.id == Token::UNLISTED
            || word.has(Flags::COMPOUND)
            || passage.doc.word(word).contains(['\'', '’'])
        {
            lookup_key(&passage.doc.spelling(word), &mut key);
        }
        let next = numbers.len();
        *numbers.entry((word.id, key)).or_insert(next)
    };
    passage.words().map(number).collect()
}
