use plainly::Unit;

use crate::{parts, scorer};

fn assert_splits(cases: &[&str]) {
    assert_splits_in("en", cases);
}

/// A bar stands where one sentence must end and the next begin.
pub fn assert_splits_in(lang: &str, cases: &[&str]) {
    for case in cases {
        let found = parts(scorer(lang), &plainly::read_text(&case.replace('|', "")), Unit::Sentence);
        let found: Vec<String> = found.into_iter().map(|score| score.part.unwrap().text).collect();
        assert_eq!(found, case.split('|').map(str::trim).collect::<Vec<_>>());
    }
}

#[test]
fn abbreviations_end_a_sentence_only_before_a_new_one() {
    assert_splits(&[
        "Eat fruit, e.g. Bramley apples, etc. |Then rest.",
        "See Fig. 2 and p. 14 of vol. 3. |The answer is no. |Ask again.",
        "The max. dose is approx. 4 g at 8 a.m. each day.",
        "She joined the U.K. Parliament. |He left the U.K. |She stayed.",
        "It is on Baker St. |The shop is near St. Paul's.",
        "She has MS. |Tiredness is common.",
    ]);
}

#[test]
fn a_lone_capital_is_an_initial_only_in_a_name() {
    assert_splits(&[
        "You lack vitamin D. |Take one a day.",
        "Ask J. R. Green or Anna B. Stone.",
        "It is caused by E. coli in food.",
    ]);
}

#[test]
fn quotes_brackets_and_citations_stay_with_their_sentence() {
    assert_splits(&[
        "\"Stop!\" he said. |\"Why?\" |Nobody knew.",
        "Rest first. |(This takes a day.) |Then walk.",
        "It works.[12] |Few doubt it.",
        "Wait... and see. |It may pass… |Call us if not.",
    ]);
}

#[test]
fn careless_typing_still_splits() {
    assert_splits(&[
        "i took it. |then i slept. |was that ok? |i hope so",
        "Take one.|Then rest.",
        "Open notes.txt and take .5 ml.",
    ]);
}

#[test]
fn lists_typed_on_one_line_split() {
    assert_splits(&["1) Wash the cut |2) Dry it", "• wash |• dry", "1. Do as in step 2. |Then rest."]);
}
