use plainly::Warning;

use crate::sentences::assert_splits_in;

const LETTER: &str =
    "U krijgt deze brief omdat u een vergunning hebt aangevraagd. Wij nemen binnen acht weken een besluit.";

#[test]
fn dutch_gets_its_own_formulas_and_no_english_ones() {
    let score = plainly::score(LETTER);
    assert_eq!((score.lang, score.counts.words, score.counts.syllables), (Some("nl"), 17, 27));
    assert_eq!([score.formulas.get("douma"), score.formulas.get("brouwer")], [Some(76.8), Some(71.59)]);
    assert!(["clib", "cilt", "lix", "lint_ii"].iter().all(|name| score.formulas.get(name).is_some()));
    assert_eq!((score.formulas.get("smog"), score.grade, score.difficulty_interval), (None, None, None));
    assert!(
        score.level.unwrap().starts_with("LiNT")
            && score.difficulty < Some(50.0)
            && score.reading_seconds > Some(2.0)
    );
    assert_eq!(score.warnings, [Warning::ShortText]);
}

#[test]
fn a_bilingual_text_is_scored_in_its_main_language() {
    let english = "You get this letter because you have applied for a permit from the city council.";
    for text in [format!("{english}\n\n{LETTER}"), format!("{LETTER}\n\n{english}")] {
        let score = plainly::score(&text);
        assert_eq!((score.lang, score.counts.words), (Some("nl"), 17));
        assert_eq!(score.warnings[0], Warning::ForeignWordsLeftOut(15));
    }
}

#[test]
fn dutch_sentences_split() {
    assert_splits_in(
        "nl",
        &[
            "Vraag het mevr. De Wit of drs. J. van Dam. |Zij weten o.a. wat art. 5 zegt.",
            "Neem brood, kaas enz. |Het duurt ca. 2 uur.",
            "Het werd stil. |'s Avonds ging hij weg. |...en kwam niet terug.",
            "Hij zei niets. |,,Kom binnen,'' riep ze.",
        ],
    );
}
