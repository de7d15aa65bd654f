use plainly::{Ranking, Suggester, Suggestion, SuggestionKind};
use plainly_advise::{Field, Glossary};
use serde_json::Value;

fn suggested(word: &str, sentence: &str) -> Vec<Suggestion> {
    let found = Suggester::default().suggest(word, sentence);
    assert_eq!(found.error, None);
    found.suggestions
}

pub fn of_kind(suggestions: &[Suggestion], kind: SuggestionKind) -> Vec<&str> {
    suggestions
        .iter()
        .filter(|suggestion| suggestion.kind == kind)
        .map(|suggestion| &*suggestion.text)
        .collect()
}

fn replacements(word: &str, sentence: &str) -> Vec<String> {
    of_kind(&suggested(word, sentence), SuggestionKind::Replacement).into_iter().map(String::from).collect()
}

#[test]
fn medical_terms_are_helped_and_never_harmed_by_either_ranking() {
    for ranking in [Ranking::Context, Ranking::Familiarity] {
        let suggester = Suggester::default().with_options(None, ranking).unwrap();
        for case in include_str!("../data/medical-terms.jsonl")
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
        {
            let listed = |field: &str| {
                case[field].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect::<Vec<_>>()
            };
            let found = suggester
                .suggest(case["word"].as_str().unwrap(), case["sentence"].as_str().unwrap())
                .suggestions;
            assert!(
                of_kind(&found, SuggestionKind::Replacement)
                    .iter()
                    .all(|text| !listed("never").contains(text)),
                "{found:?}"
            );
            assert!(
                found
                    .iter()
                    .take(3)
                    .any(|one| listed("helpful").iter().any(|helpful| one.text.contains(helpful))),
                "{found:?}"
            );
        }
    }
}

#[test]
fn technical_and_unknown_words_get_no_neighbours() {
    let sentences = [
        ("tort", "The claim is in tort."),
        ("zolmitriptan", "Take zolmitriptan now."),
        ("negative", "The biopsy was negative."),
        ("peanuts", "Avoid peanuts."),
        ("easement", "The easement ends."),
    ];
    for (word, sentence) in sentences {
        assert!(suggested(word, sentence).iter().all(|suggestion| suggestion.source != "vectors"), "{word}");
    }
}

#[test]
fn no_replacement_loses_a_prefix_a_direction_or_a_sense_from_research() {
    let cases = [
        ("overdo", "Do not overdo it in the first week.", "do"),
        ("increased", "It brings an increased risk of weight gain.", "changed"),
        ("intact", "Patients with intact nerves did better.", "alive"),
        ("gastrointestinal disorders", "It can cause gastrointestinal disorders.", "food poisonings"),
        ("hypertension", "He has portal hypertension.", "high blood pressure"),
        ("hypertension", "He has intraabdominal hypertension.", "high blood pressure"),
        ("significant", "The patients had a significant fall in weight.", "important"),
        ("composition", "Results: body composition was the same.", "music"),
        ("betracht", "Daarbij wordt grote terughoudendheid betracht.", "geprobeerd"),
        ("pharmacist", "Tell your doctor or pharmacist.", "doctor"),
        ("intermittent", "He has intermittent claudication.", "on-and-off"),
        ("prostituee", "Zij kiest het beroep van prostituee.", "hoer"),
        ("regimen", "They had a non-fixed treatment regimen in May.", "treatment plans"),
        ("levensbeëindiging", "Het gaat om levensbeëindiging zonder verzoek.", "euthanasie"),
    ];
    for (word, sentence, wrong) in cases {
        assert!(!replacements(word, sentence).contains(&wrong.into()), "{word}");
    }
    assert!(suggested("stimulants", "Take stimulants for constipation.")[0].text.contains("can mean"));
    assert!(suggested("hypertension", "He has intracranial hypertension.")[0].text.contains("skull"));
    assert_eq!(suggested("procedural memory", "Patients lose procedural memory."), []);
}

#[test]
fn negation_numbers_units_and_names_are_never_touched() {
    let sentence = "Never give seventeen milligrams to Mr Prosper without asking.";
    for word in ["Never", "seventeen", "milligrams", "Prosper", "without"] {
        assert_eq!(suggested(word, sentence), [], "{word}");
    }
}

#[test]
fn a_replacement_takes_the_words_form_and_capital() {
    assert_eq!(replacements("commenced", "Work commenced in May.")[0], "began");
    assert_eq!(replacements("Analgesics", "Analgesics can help.")[0], "Painkillers");
    assert_eq!(replacements("oedema", "She has oedema."), replacements("edema", "She has edema."));
}

#[test]
fn articles_are_mended() {
    assert_eq!(suggested("analgesic", "Take an analgesic today.")[0].article.as_deref(), Some("a"));
    let dutch = &suggested("cataract", "De arts behandelt het cataract van uw moeder.")[0];
    assert_eq!((&*dutch.text, dutch.article.as_deref()), ("staar", Some("de")));
}

#[test]
fn japanese_terms_get_wording_and_a_definition() {
    let found = suggested("解熱剤", "熱が高いときは解熱剤を飲んでください。");
    assert_eq!((&*found[0].text, found[1].kind), ("熱を下げる薬", SuggestionKind::Definition));
}

#[test]
fn the_papers_ranking_puts_synonyms_before_broader_words() {
    let suggester = Suggester::default().with_options(None, Ranking::Familiarity).unwrap();
    let found = suggester.suggest("dwellings", "They built dwellings by the river.").suggestions;
    assert!(
        found.is_sorted_by_key(|suggestion| suggestion.kind)
            && found.iter().all(|suggestion| suggestion.source != "vectors"),
        "{found:?}"
    );
    assert!(of_kind(&found, SuggestionKind::Category)[0].starts_with("kinds of "), "{found:?}");
}

#[test]
fn every_glossary_row_is_whole_and_easy() {
    let mut faults = Vec::new();
    for (language, least) in [("en", [1200, 300]), ("nl", [100, 300]), ("ja", [100, 300])] {
        let (glossary, scorer) = (Glossary::of(language, &[]), crate::scorer(language));
        let counts = [Field::Medical, Field::Official]
            .map(|field| glossary.entries.iter().filter(|entry| entry.field == field).count());
        assert!(counts[0] >= least[0] && counts[1] >= least[1], "{language}: {counts:?}");
        for entry in &glossary.entries {
            let difficulty = entry
                .explanation()
                .and_then(|explanation| scorer.score(&plainly::read_text(explanation)).difficulty);
            let is_repeated = |term| {
                glossary
                    .find(term)
                    .filter(|other| (other.class, &other.field) == (entry.class, &entry.field))
                    .count()
                    > 1
            };
            if difficulty.is_none_or(|difficulty| difficulty >= 50.0)
                || entry.terms().any(|term| is_repeated(term) || term != term.to_lowercase())
            {
                faults.push((entry.terms().next().map(String::from), difficulty));
            }
        }
    }
    assert_eq!(faults, []);
}
