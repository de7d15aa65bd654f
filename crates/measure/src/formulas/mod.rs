//! The one table of formulas. Output columns and the reference page are made from it.

mod japanese;
mod lint;

pub(crate) use japanese::Scripts;
pub use lint::Lint;

use crate::{Tally, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    HigherIsHarder,
    HigherIsEasier,
}

#[derive(Clone, Copy, Debug)]
pub struct Formula {
    /// The key in results.
    pub name: &'static str,
    /// The name that people know it by.
    pub title: &'static str,
    pub languages: &'static [&'static str],
    pub direction: Direction,
    /// In terms of the counts. S is words per sentence.
    pub definition: &'static str,
    compute: Compute,
}

#[derive(Clone, Copy, Debug)]
enum Compute {
    Counted(fn(&Tally) -> f64),
    Analysed(fn(&Text) -> f64),
}

impl Formula {
    /// `None` in a language that the formula was not made for, and for a text that lacks what it measures.
    pub(crate) fn score(&self, text: &Text, language: &str) -> Option<f64> {
        let score = self.languages.contains(&language).then(|| match self.compute {
            Counted(compute) => compute(&text.tally),
            Analysed(compute) => compute(text),
        });
        score.filter(|score| score.is_finite())
    }
}

impl Tally {
    fn per_word(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.all.words)
    }

    fn percent(&self, count: u32) -> f64 {
        100.0 * self.per_word(count)
    }

    fn percent_frequent(&self) -> f64 {
        100.0 - self.percent(self.all.unfamiliar_words)
    }

    fn per_sentence(&self, rated_count: u32) -> f64 {
        f64::from(rated_count) / f64::from(self.rated.sentences)
    }

    pub fn words_per_sentence(&self) -> f64 {
        self.per_sentence(self.rated.words)
    }
}

use Compute::{Analysed, Counted};
use Direction::{HigherIsEasier, HigherIsHarder};

const ENGLISH: &[&str] = &["en"];
const DUTCH: &[&str] = &["nl"];
const JAPANESE: &[&str] = &["ja"];
const SPACED: &[&str] = &["en", "nl"];

fn clib(t: &Tally, different_words: u32) -> f64 {
    46.0 + 0.474 * t.percent_frequent()
        - 6.603 * t.per_word(t.all.characters)
        - 0.365 * t.percent(different_words)
        + 142.5 / t.words_per_sentence()
}

/// The levels that a language's readers know: a formula, and each level's name with the score below which it holds.
const LEVELS: [(&str, &[(f64, &str)]); 2] = [
    ("lint_ii", &[(34.0, "LiNT 1"), (46.0, "LiNT 2"), (58.0, "LiNT 3"), (f64::MAX, "LiNT 4")]),
    (
        "lee_hasebe",
        &[
            (1.5, "upper advanced"),
            (2.5, "lower advanced"),
            (3.5, "upper intermediate"),
            (4.5, "lower intermediate"),
            (5.5, "upper elementary"),
            (f64::MAX, "lower elementary"),
        ],
    ),
];

impl Formula {
    /// Whether its scores fall into named levels.
    pub fn has_levels(&self) -> bool {
        LEVELS.iter().any(|(name, _)| *name == self.name)
    }

    pub fn level(&self, score: f64) -> Option<&'static str> {
        let (_, levels) = LEVELS.iter().find(|(name, _)| *name == self.name)?;
        levels.iter().find(|(below, _)| score < *below).map(|(_, name)| *name)
    }
}

pub const FORMULAS: [Formula; 19] = [
    Formula {
        name: "flesch_reading_ease",
        title: "Flesch reading ease",
        languages: ENGLISH,
        direction: HigherIsEasier,
        definition: "206.835 − 1.015 S − 84.6 syllables per word",
        compute: Counted(|t| 206.835 - 1.015 * t.words_per_sentence() - 84.6 * t.per_word(t.all.syllables)),
    },
    Formula {
        name: "flesch_kincaid_grade",
        title: "Flesch-Kincaid grade",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "0.39 S + 11.8 syllables per word − 15.59",
        compute: Counted(|t| 0.39 * t.words_per_sentence() + 11.8 * t.per_word(t.all.syllables) - 15.59),
    },
    Formula {
        name: "smog",
        title: "SMOG",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "1.043 √(30 polysyllables per sentence) + 3.1291",
        compute: Counted(|t| 1.043 * (30.0 * t.per_sentence(t.rated.polysyllables)).sqrt() + 3.1291),
    },
    Formula {
        name: "gunning_fog",
        title: "Gunning Fog",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "0.4 (S + % complex words)",
        compute: Counted(|t| 0.4 * (t.words_per_sentence() + t.percent(t.all.complex_words))),
    },
    Formula {
        name: "coleman_liau",
        title: "Coleman-Liau",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "5.88 characters per word − 29.6 / S − 15.8",
        compute: Counted(|t| 5.88 * t.per_word(t.all.characters) - 29.6 / t.words_per_sentence() - 15.8),
    },
    Formula {
        name: "automated_readability_index",
        title: "ARI",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "4.71 characters per word + 0.5 S − 21.43",
        compute: Counted(|t| 4.71 * t.per_word(t.all.characters) + 0.5 * t.words_per_sentence() - 21.43),
    },
    Formula {
        name: "new_dale_chall",
        title: "New Dale-Chall",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "0.1579 % unfamiliar words + 0.0496 S, plus 3.6365 when over 5% are unfamiliar",
        compute: Counted(|t| {
            let unfamiliar = t.percent(t.all.unfamiliar_words);
            0.1579 * unfamiliar
                + 0.0496 * t.words_per_sentence()
                + if unfamiliar > 5.0 { 3.6365 } else { 0.0 }
        }),
    },
    Formula {
        name: "spache",
        title: "Spache",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "0.121 S + 0.082 % advanced words + 0.659 (the revised formula, counting every use of a word)",
        compute: Counted(|t| {
            0.121 * t.words_per_sentence() + 0.082 * t.percent(t.all.advanced_words) + 0.659
        }),
    },
    Formula {
        name: "linsear_write",
        title: "Linsear Write",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "r / 2 when r is over 20, else r / 2 − 1, where r = S + 2 polysyllables per sentence",
        compute: Counted(|t| {
            let points = t.per_sentence(t.rated.words + 2 * t.rated.polysyllables);
            points / 2.0 - if points > 20.0 { 0.0 } else { 1.0 }
        }),
    },
    Formula {
        name: "forcast",
        title: "FORCAST",
        languages: ENGLISH,
        direction: HigherIsHarder,
        definition: "20 − 15 monosyllables per word",
        compute: Counted(|t| 20.0 - 15.0 * t.per_word(t.all.monosyllables)),
    },
    Formula {
        name: "lix",
        title: "LIX",
        languages: SPACED,
        direction: HigherIsHarder,
        definition: "S + % long words",
        compute: Counted(|t| t.words_per_sentence() + t.percent(t.all.long_words)),
    },
    Formula {
        name: "rix",
        title: "RIX",
        languages: SPACED,
        direction: HigherIsHarder,
        definition: "long words per sentence",
        compute: Counted(|t| t.per_sentence(t.rated.long_words)),
    },
    Formula {
        name: "douma",
        title: "Flesch-Douma",
        languages: DUTCH,
        direction: HigherIsEasier,
        definition: "207 − 0.93 S − 77 syllables per word",
        compute: Counted(|t| 207.0 - 0.93 * t.words_per_sentence() - 77.0 * t.per_word(t.all.syllables)),
    },
    Formula {
        name: "brouwer",
        title: "Brouwer",
        languages: DUTCH,
        direction: HigherIsEasier,
        definition: "195 − 2 S − 67 syllables per word",
        compute: Counted(|t| 195.0 - 2.0 * t.words_per_sentence() - 67.0 * t.per_word(t.all.syllables)),
    },
    Formula {
        name: "clib",
        title: "CLIB",
        languages: DUTCH,
        direction: HigherIsEasier,
        definition: "46 + 0.474 % frequent words − 6.603 characters per word − 0.365 % different words + 142.5 / S",
        compute: Analysed(|text| {
            clib(&text.tally, text.word_types().iter().max().map_or(0, |&last| last as u32 + 1))
        }),
    },
    Formula {
        name: "cilt",
        title: "CILT",
        languages: DUTCH,
        direction: HigherIsEasier,
        definition: "114.49 + 0.28 % frequent words − 12.33 characters per word",
        compute: Counted(|t| 114.49 + 0.28 * t.percent_frequent() - 12.33 * t.per_word(t.all.characters)),
    },
    Formula {
        name: "lint_ii",
        title: "LiNT-II",
        languages: DUTCH,
        direction: HigherIsHarder,
        definition: "104.20782 − 17.283729 f + 1.624415 d + 2.536780 c − 16.001231 n, kept within 0 to 100",
        compute: Analysed(|text| Lint::of(text).score()),
    },
    Formula {
        name: "lee_hasebe",
        title: "Lee-Hasebe",
        languages: JAPANESE,
        direction: HigherIsEasier,
        definition: "11.724 − 0.056 S − 0.126 % kango − 0.042 % wago − 0.145 % verbs − 0.044 % particles, with punctuation counted as words",
        compute: Analysed(|text| japanese::lee_hasebe(text.passage)),
    },
    Formula {
        name: "tateishi",
        title: "Tateishi",
        languages: JAPANESE,
        direction: HigherIsEasier,
        definition: "115.79 − 0.12 characters per sentence − 1.37 la + 7.4 lh − 23.18 lc − 5.4 lk − 4.67 commas per sentence",
        compute: Analysed(|text| japanese::tateishi(text.passage)),
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Counts;

    #[test]
    fn each_formula_gives_the_value_worked_out_by_hand() {
        let counts = Counts {
            words: 100,
            sentences: 5,
            syllables: 150,
            characters: 450,
            fragment_words: 0,
            monosyllables: 60,
            polysyllables: 6,
            complex_words: 5,
            long_words: 20,
            unfamiliar_words: 10,
            advanced_words: 25,
        };
        let expected = [
            59.635, 9.91, 9.3871, 10.0, 9.18, 9.765, 6.2075, 5.129, 11.2, 11.0, 40.0, 4.0, 72.9, 54.5,
            44.1715, 84.205,
        ];
        for (formula, expected) in FORMULAS.iter().zip(expected) {
            let tally = Tally { all: counts, rated: counts };
            let score =
                if let Counted(compute) = formula.compute { compute(&tally) } else { clib(&tally, 60) };
            assert!((score - expected).abs() < 1e-9, "{} is {score}", formula.name);
        }
    }
}
