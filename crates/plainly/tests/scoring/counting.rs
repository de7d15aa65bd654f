use plainly::{Counts, DocumentFormat, Format, Scorer, Warning};
use serde_json::Value;

use crate::{LEAFLET, english, markdown};

fn counts(text: &str) -> Counts {
    english().score(&markdown(text)).counts
}

/// The expected values are model-labelled.
#[test]
fn the_counting_cases_hold() {
    let cases = include_str!("../data/counting.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    for case in cases.filter(|case| plainly::language_codes().contains(&case["lang"].as_str().unwrap())) {
        let Some(Format::Document(format)) = Format::from_name(case["format"].as_str().unwrap()) else {
            panic!()
        };
        let score =
            Scorer::default().score(&plainly::read(case["text"].as_str().unwrap().into(), format).unwrap());
        for (name, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(
                &serde_json::to_value(score.counts).unwrap()[name],
                expected,
                "{name} of {}",
                case["id"]
            );
        }
    }
}

#[test]
fn syllables_follow_speech() {
    let words = [
        ("colour", 2),
        ("oesophagus", 4),
        ("nurse's", 2),
        ("doctor’s", 2),
        ("well-being", 3),
        ("COVID-19", 3),
        ("GPs", 2),
        ("COPD", 4),
        ("NASA", 2),
        ("résumé", 3),
        ("flibbertigibbeted", 6),
        ("1,250.50", 1),
        ("21st", 1),
        ("U.S.", 2),
        ("hours", 1),
    ];
    assert_eq!(words.map(|(word, _)| (word, counts(word).syllables)), words);
    assert_eq!(words.map(|(word, _)| counts(word).words), [1; 15]);
    assert_eq!([counts("in the US").syllables, counts("CALL US").syllables], [4, 2]);
}

#[test]
fn fragments_count_their_words_but_not_in_rates_per_sentence() {
    let score = english()
        .score(&markdown("# Complicated information\n\nTake one each day.\n\n- a hat\n- Bring a coat."));
    assert_eq!((score.counts.words, score.counts.sentences, score.counts.fragment_words), (11, 2, 4));
    assert_eq!(score.formulas.get("rix"), Some(0.0));
    assert_eq!(score.formulas.get("linsear_write"), Some(0.75));
    assert_eq!(counts("# Dose\n\n- one tablet").sentences, 2);
}

#[test]
fn code_and_addresses_are_one_neutral_word() {
    for word in [
        "`internationalisation --verbose`",
        "https://example.org/a/b?c=d",
        "help.desk@example.org",
        "www.example.org",
    ] {
        assert_eq!(counts(&format!("Try {word} now.")), counts("Try `x` now."), "{word}");
    }
}

#[test]
fn colour_codes_and_note_marks_are_not_words() {
    assert_eq!(counts("It works.¹² Ask them³ now."), counts("It works. Ask them now."));
    assert_eq!(counts("Go \u{1b}[1;31mhome\u{1b}[0m now."), counts("Go home now."));
}

#[test]
fn names_and_regular_forms_are_familiar() {
    assert_eq!(counts("We carried Okafor's coloured boxes.").unfamiliar_words, 0);
    assert_eq!(counts("Hypertension needs medication.").unfamiliar_words, 2);
    assert_eq!(counts("We visited Canada on a well-timed holiday.").complex_words, 1);
}

#[test]
fn no_words_give_no_scores() {
    let score = plainly::score(" … \n");
    assert_eq!((score.counts, score.difficulty, score.reading_seconds), (Counts::default(), None, None));
    assert_eq!((score.formulas.get("smog"), score.warnings), (None, vec![Warning::NoWords]));
}

#[test]
fn one_text_scores_the_same_in_every_format() {
    let files: [(&[u8], DocumentFormat); 3] = [
        (include_bytes!("../../../../examples/leaflet.docx"), DocumentFormat::Docx),
        (include_bytes!("../data/leaflet.html"), DocumentFormat::Html),
        (include_bytes!("../data/leaflet.txt"), DocumentFormat::Text),
    ];
    for (bytes, format) in files {
        assert_eq!(
            english().score(&plainly::read(bytes.into(), format).unwrap()),
            english().score(&markdown(LEAFLET)),
            "{format:?}"
        );
    }
}

/// A PDF's table is read by columns, which changes the order of its sentences.
#[test]
fn the_same_text_as_pdf_has_the_same_counts() {
    let pdf = plainly::read(include_bytes!("../data/leaflet.pdf").into(), DocumentFormat::Pdf).unwrap();
    let (found, expected) = (english().score(&pdf), english().score(&markdown(LEAFLET)));
    assert_eq!(found.counts, expected.counts);
    assert!((found.difficulty.unwrap() - expected.difficulty.unwrap()).abs() < 0.5);
}

#[test]
fn the_reference_page_lists_the_formulas_as_the_table_declares_them() {
    let row = |formula: &plainly::Formula| {
        let higher =
            if formula.direction == plainly::Direction::HigherIsHarder { "harder" } else { "easier" };
        format!(
            "| `{}` | {} | {} | {higher} | {} |\n",
            formula.name,
            formula.title,
            formula.languages.join(", "),
            formula.definition
        )
    };
    let table: String = plainly::FORMULAS.iter().map(row).collect();
    assert!(
        include_str!("../../../../docs/counting.md").contains(&table),
        "docs/counting.md should hold\n{table}"
    );
}
