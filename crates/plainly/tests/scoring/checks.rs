use plainly::Suggester;
use plainly::check::{Audience, Checker, Review, Rule, Settings, Severity, Target};

use crate::markdown;

fn review(text: &str, settings: Settings) -> Review {
    Checker::new(settings, &Suggester::default()).unwrap().check(&markdown(text)).unwrap()
}

fn found(text: &str, rule: Rule) -> Vec<String> {
    review(text, Settings::default())
        .worst_first()
        .into_iter()
        .filter(|finding| finding.rule == rule)
        .map(|finding| finding.text)
        .collect()
}

const NONE: [&str; 0] = [];

#[test]
fn plain_text_gets_no_findings() {
    for text in [
        "Take one tablet each morning. You can eat celery with ketchup. The shop was built in 1990. Do NOT stop. Ask Ms Okonkwo about `hypertension`.",
        "Neem elke ochtend één tablet. Bel uw huisarts als u vragen heeft.",
        "毎朝、薬を一つ飲んでください。水で飲まなければなりません。",
    ] {
        assert_eq!(
            review(text, Settings::default())
                .findings
                .iter()
                .map(|finding| &finding.message)
                .collect::<Vec<_>>(),
            NONE
        );
    }
}

#[test]
fn each_rule_finds_its_own() {
    let cases = [
        (Rule::HardTerm, "He had a myocardial\ninfarction.", "myocardial infarction"),
        (Rule::HardWord, "His reply was very obstreperous.", "obstreperous"),
        (Rule::Officialese, "Call us prior to your visit.", "prior to"),
        (Rule::Acronym, "Send the form to the DWQR by May.", "DWQR"),
        (Rule::Passive, "The form must be signed today.", "must be signed"),
        (Rule::Passive, "The form was signed by the manager.", "was signed"),
        (
            Rule::NounStack,
            "We changed the hospital staff parking permit policy last year.",
            "hospital staff parking permit policy",
        ),
        (
            Rule::LongDependency,
            "The people in the old houses near the river on the far side of town can apply.",
            "people in the old houses near the river on the far side of town can",
        ),
        (Rule::Nominalisation, "Het indienen van de aanvraag kost niets.", "Het indienen van"),
        (
            Rule::SplitVerb,
            "Wij sturen u de brief over de nieuwe regels voor het parkeren in uw straat op.",
            "sturen u de brief over de nieuwe regels voor het parkeren in uw straat op",
        ),
        (Rule::Officialese, "U kunt derhalve geen geld krijgen.", "derhalve"),
        (Rule::RareKanji, "薬を嚥下してください。", "嚥下"),
        (Rule::DoubleNegative, "この薬は飲めないことはない。", "ないことはない"),
        (Rule::Honorifics, "明日、ご説明させていただきます。", "明日、ご説明させていただきます。"),
    ];
    let wrong = cases
        .iter()
        .map(|(rule, text, expected)| (found(text, *rule), expected))
        .filter(|(found, expected)| *found != [**expected]);
    assert_eq!(wrong.collect::<Vec<_>>(), []);
    assert_eq!(found(&format!("We saw {}a dog.", "a cat and ".repeat(10)), Rule::LongSentence).len(), 1);
}

#[test]
fn messages_are_in_the_documents_language() {
    let message = |text| review(text, Settings::default()).findings.remove(0).message;
    assert!(message("U kunt derhalve geen geld krijgen.").contains("ambtelijke taal"));
    assert!(message("この薬は飲めないことはない。").contains("二重否定"));
}

#[test]
fn a_term_explained_once_is_not_flagged() {
    for explained in [
        "You have hypertension (high blood pressure).",
        "High blood pressure is called hypertension.",
        "“Hypertension” means high blood pressure.",
        "You have high blood pressure (hypertension).",
    ] {
        assert_eq!(
            found(&format!("# Hypertension\n\n{explained} We treat hypertension."), Rule::HardTerm),
            NONE,
            "{explained}"
        );
    }
    assert_eq!(
        found("We treat hypertension (see page 2). Hypertension is common.", Rule::HardTerm),
        ["hypertension"]
    );
    assert_eq!(
        found("Ask the Drinking Water Quality Regulator (DWQR). The DWQR will reply to you.", Rule::Acronym),
        NONE
    );
    assert_eq!(
        found("Write to the Drinking Water Quality Regulator. The DWQR will reply to you.", Rule::Acronym),
        NONE
    );
    assert_eq!(found("薬を嚥下（えんげ）してください。嚥下は大切です。", Rule::RareKanji), NONE);
}

#[test]
fn comments_switch_rules_off() {
    let text = "<!-- plainly-ignore -->\nWe treat edema.\n\nWe treat dyspnea. <!-- plainly-ignore hard-term -->\n\nWe treat tachycardia.\n\n<!-- plainly-off -->\n\nWe treat hypertension.\n\n<!-- plainly-on -->\n\n```\n<!-- plainly-off -->\n```\n\nWe treat hypoglycemia.";
    let mut terms = found(text, Rule::HardTerm);
    terms.sort();
    assert_eq!(terms, ["hypoglycemia", "tachycardia"]);
    let error = Checker::new(Settings::default(), &Suggester::default())
        .unwrap()
        .check(&markdown("Hello.\n\n<!-- plainly-off pasive -->"))
        .err()
        .unwrap();
    assert!(
        error.to_string().starts_with("line 3: there is no rule \"pasive\"; did you mean \"passive\"?"),
        "{error}"
    );
}

#[test]
fn known_words_and_expert_readers_need_no_explaining() {
    let mut settings = [Settings::default(), Settings::default()];
    settings[0].demands.known_words = plainly::check::KnownWords::of(["Analgesic"]);
    settings[1].demands.audience = Audience::Expert;
    assert_eq!(
        settings.map(|settings| review("You can take analgesics at night.", settings).findings.len()),
        [0, 0]
    );
}

#[test]
fn a_target_bounds_a_measure_on_its_hard_side() {
    let has_failed = |target| {
        review(
            crate::LEAFLET,
            Settings { targets: vec![Target::parse(target).unwrap()], ..Settings::default() },
        )
        .has_failed()
    };
    assert_eq!(
        ["smog=5", "smog=18", "flesch_reading_ease=95", "flesch_reading_ease=10"].map(has_failed),
        [true, false, true, false]
    );
}

#[test]
fn a_long_sentence_that_was_shortened_no_longer_fails() {
    let mut settings = Settings::default();
    settings.demands.severities.push((Rule::LongSentence, Severity::Error));
    let of_length = |cats| review(&format!("We saw {}a dog.", "a cat and ".repeat(cats)), settings.clone());
    let outcomes = [11, 12, 13].map(|cats| {
        let mut now = of_length(cats);
        now.keep_what_got_harder(&of_length(12));
        (now.findings.len(), now.has_failed())
    });
    assert_eq!(outcomes, [(1, false), (0, false), (1, true)]);
}
