use plainly::{Extractor, ScoreOptions, Scorer, Selection, Unit};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{markdown, parts, scorer};

const PIECES: &[&str] = &[
    "the ",
    "Nurse ",
    "hypertension",
    "xq",
    "Dr",
    "U.S",
    "A",
    "a",
    "s",
    " ",
    " ",
    ". ",
    ".",
    "...",
    "?",
    ",",
    ":",
    "'",
    "’",
    "\"",
    "(",
    ")",
    "[",
    "]",
    "-",
    "—",
    "\n",
    "\n\n",
    "- ",
    "1",
    "1. ",
    "2) ",
    "# ",
    "`",
    "@",
    "_",
    "/",
    "://",
    "•",
    "é",
    "e\u{301}",
    "İ",
    "½",
    "日本",
    "の",
    "ｶﾞ",
    "（に）",
    "「",
    "」",
    "。",
    "３",
    "．",
    "Ａ",
    "\u{3099}",
    "・",
    "　",
    "😀",
    "\u{ad}",
    "\u{1b}",
];

fn texts() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn counts_add_up_over_paragraphs_and_sentences(text in texts(), lang in "en|ja") {
        let document = markdown(&text);
        let whole = scorer(&lang).score(&document).counts.values();
        for unit in [Unit::Paragraph, Unit::Sentence] {
            let parts = parts(scorer(&lang), &document, unit);
            let sums = std::array::from_fn(|index| parts.iter().map(|part| part.counts.values()[index]).sum::<u32>());
            prop_assert_eq!(whole, sums);
        }
    }

    #[test]
    fn any_text_gets_finite_features_in_any_language(text in texts(), lang in "en|nl|ja") {
        let extractor = Extractor::new(Selection::new(&["all"]).unwrap(), Some(&lang), None).unwrap();
        prop_assert!(extractor.measure(&markdown(&text)).values.iter().flatten().all(|value| value.is_finite()));
    }

    #[test]
    fn any_text_with_words_gets_finite_scores(text in texts()) {
        let score = Scorer::new(&ScoreOptions { explain: true, ..ScoreOptions::default() }).unwrap().score(&plainly::read_text(&text));
        prop_assert_eq!(score.formulas.get("lix").or(score.formulas.get("tateishi")).is_some(), score.counts.words > 0);
        prop_assert_eq!(score.difficulty.is_some(), score.counts.words > 0);
        if let (Some(difficulty), Some([low, high])) = (score.difficulty, score.difficulty_interval) {
            prop_assert!(0.0 <= low && low <= difficulty && difficulty <= high && high <= 100.0);
            prop_assert!(score.reading_seconds > Some(0.0) && score.formulas.0.iter().flatten().all(|value| value.is_finite()));
        }
    }
}
