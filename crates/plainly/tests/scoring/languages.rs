use plainly::{ScoreOptions, Scorer, Warning};

use crate::english;

const SPANISH: &str =
    "Tome una pastilla cada mañana con un vaso de agua y no deje de tomarla aunque se sienta bien.";

#[test]
fn other_languages_are_never_scored_as_english() {
    let texts = [
        SPANISH,
        "Nehmen Sie morgens eine Tablette.",
        "PRENEZ UN COMPRIMÉ CHAQUE MATIN",
        "Ta en tablett varje morgon.",
        "Cymerwch un dabled bob bore gyda dŵr.",
        "Meza kidonge kimoja kila asubuhi.",
        "Uminom ng isang tableta tuwing umaga.",
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor.",
        "Принимайте по одной таблетке.",
        "每天早上服用一片。",
        "Bonjour madame",
        "官 報 右 号",
    ];
    for text in texts {
        let score = plainly::score(text);
        assert!(
            score.difficulty.is_none() && matches!(score.warnings[..], [Warning::OtherLanguage(_)]),
            "{text}"
        );
    }
}

#[test]
fn short_technical_and_name_laden_english_is_english() {
    let texts = [
        "No.",
        "Datum plane",
        "Paracetamol 500 mg",
        "42",
        "Oesophagogastroduodenoscopy revealed erythematous mucosa.",
        "José María Olazábal beat Søren Kjeldsen in São Paulo.",
        "Use α and β for the angles.",
        "DO NOT DRIVE",
    ];
    for text in texts {
        assert_eq!(plainly::score(text).lang, Some("en"), "{text}");
    }
}

#[test]
fn a_foreign_paragraph_is_left_out_unless_the_language_is_named() {
    let kept = "Take one tablet each morning with a glass of water. Keep taking the tablets, even when you feel quite well.";
    let both = format!("{kept}\n\n{SPANISH}");
    let score = plainly::score(&both);
    assert_eq!(
        (score.counts, score.difficulty),
        (plainly::score(kept).counts, plainly::score(kept).difficulty)
    );
    assert_eq!(score.warnings[0], Warning::ForeignWordsLeftOut(19));
    assert_eq!(english().score(&plainly::read_text(&both)).counts.words, score.counts.words + 19);
}

#[test]
fn a_language_is_named_as_people_name_it() {
    let scorer =
        |lang: &str| Scorer::new(&ScoreOptions { lang: Some(lang.into()), ..ScoreOptions::default() });
    assert!(["EN", "en-GB", "english"].iter().all(|name| scorer(name).is_ok()));
    assert!(scorer("fr").is_err_and(|error| error.to_string().contains("it has en")));
}

#[test]
fn one_borrowed_word_does_not_make_a_short_sentence_foreign() {
    let texts = ["We commence in May.", "We commence in May, at the café.", "Il commence en mai."];
    assert_eq!(texts.map(|text| plainly::score(text).lang), [Some("en"), Some("en"), None]);
}
