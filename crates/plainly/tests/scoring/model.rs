use plainly::{Place, ScoreOptions, Scorer, Warning};

use crate::{LEAFLET, english, markdown};

const PLAIN: &str = "Take the pills with food. Call your doctor if you feel sick.";
const DENSE: &str = "Concomitant ingestion of nutrients attenuates gastrointestinal intolerance; notify a clinician should nausea supervene.";

fn difficulty(text: &str) -> f64 {
    english().score(&markdown(text)).difficulty.unwrap()
}

#[test]
fn jargon_is_harder_and_slower_than_plain_words() {
    let (plain, dense) = (plainly::score(PLAIN), plainly::score(DENSE));
    assert!(plain.difficulty < Some(25.0) && dense.difficulty > Some(75.0));
    assert!(plain.grade < Some(6.0) && dense.grade > Some(12.0));
    let words_a_minute =
        [plain, dense].map(|score| 60.0 * f64::from(score.counts.words) / score.reading_seconds.unwrap());
    assert!(
        (250.0..380.0).contains(&words_a_minute[0]) && (100.0..200.0).contains(&words_a_minute[1]),
        "{words_a_minute:?}"
    );
}

#[test]
fn repeating_a_text_leaves_its_difficulty() {
    let paragraph = LEAFLET.split("\n\n").nth(3).unwrap();
    for text in [PLAIN, DENSE, paragraph, LEAFLET] {
        for times in [2, 7, 100] {
            assert!(
                (difficulty(&vec![text; times].join("\n\n")) - difficulty(text)).abs() < 0.05,
                "{times} times {text}"
            );
        }
    }
}

#[test]
fn typography_leaves_the_score() {
    let straight = "\"You mustn't drive,\" said the nurse's helper. It's a well-known rule.";
    let typeset = "“You mustn’t drive,” said the\r\nnurse’s hel\u{ad}per. It’s\u{a0}a well‑known rule.";
    assert_eq!(plainly::score(typeset), plainly::score(straight));
}

#[test]
fn a_short_text_gets_a_warning_and_a_wider_interval() {
    let sentence = "The council will review your application within a month.";
    let (short, long) = (plainly::score(sentence), plainly::score(&vec![sentence; 40].join(" ")));
    let ([short_low, short_high], [long_low, long_high]) =
        (short.difficulty_interval.unwrap(), long.difficulty_interval.unwrap());
    assert!(short_low < long_low && long_low < long.difficulty.unwrap() && long_high < short_high);
    assert_eq!(
        (short.warnings, long.warnings),
        (vec![Warning::ShortText, Warning::FewSentencesForSmog], vec![])
    );
}

#[test]
fn the_explanation_points_at_the_hard_parts() {
    let scorer = Scorer::new(&ScoreOptions { explain: true, ..ScoreOptions::default() }).unwrap();
    let text = format!("{PLAIN} Ask Wojciechowski about `idempotency`.\n\n{DENSE}");
    let explanation = scorer.score(&markdown(&text)).explanation.unwrap();
    let hardest = &explanation.hardest_sentences[0];
    assert_eq!((hardest.text.as_str(), hardest.location.0), (DENSE, Place::Line { line: 3, column: 1 }));
    assert!(
        explanation.hardest_words.len() >= 4
            && explanation.hardest_words.iter().all(|word| DENSE.contains(&word.text))
    );
    let drivers = scorer.score(&markdown(DENSE)).explanation.unwrap().drivers;
    assert!(
        drivers.iter().any(|driver| driver.factor == "word_familiarity" && driver.points > 5.0),
        "{drivers:?}"
    );
}

const VERSIONS: [[&str; 2]; 3] = [
    [
        "Take one pill each day.",
        "Administration of the medication necessitates scrupulous adherence to the prescribed regimen.",
    ],
    [
        "U moet het geld op tijd betalen.",
        "De verschuldigde leges dienen onverwijld te worden voldaan, behoudens andersluidende beschikking.",
    ],
    ["毎日、薬を飲んでください。", "当該薬剤の継続的服用に際しては、医師の指導を遵守されたい。"],
];

#[test]
fn every_built_in_model_finds_the_plain_version_easier_and_mirrors_exactly() {
    for (model, [easy, hard]) in [plainly::Model::Default, plainly::Model::Open]
        .iter()
        .flat_map(|model| VERSIONS.map(|texts| (model, texts)))
    {
        let scorer =
            plainly::Scorer::new(&plainly::ScoreOptions { model: model.clone(), ..Default::default() })
                .unwrap();
        let [easy, hard] = [easy, hard].map(plainly::read_text);
        let (forward, backward) =
            (scorer.compare(&easy, &hard).unwrap(), scorer.compare(&hard, &easy).unwrap());
        assert_eq!((forward.label, backward.label), ("LME", "RME"), "{forward:?}");
        assert!((forward.p_left_easier + backward.p_left_easier - 1.0).abs() < 1e-12);
        assert!(
            !forward.features.is_empty()
                && forward
                    .features
                    .iter()
                    .zip(&backward.features)
                    .all(|(a, b)| (&a.feature, a.effect) == (&b.feature, -b.effect))
        );
        assert_eq!(Some(forward.left_difficulty), scorer.score(&easy).difficulty);
        let same = scorer.compare(&easy, &easy).unwrap();
        assert_eq!((same.label, same.p_left_easier), ("ED", 0.5));
    }
}

#[test]
fn joining_sentences_makes_a_text_harder_in_every_language() {
    for [apart, joined] in [
        [
            "We got your letter. We read it. We will call you.",
            "We got your letter and we read it and we will call you.",
        ],
        [
            "We hebben uw brief. We lezen hem. We bellen u.",
            "We hebben uw brief en we lezen hem en we bellen u.",
        ],
        [
            "手紙を読みました。電話をしました。家に帰りました。",
            "手紙を読みましたし、電話をしましたし、家に帰りました。",
        ],
    ] {
        assert!(plainly::score(apart).difficulty < plainly::score(joined).difficulty, "{joined}");
    }
}

#[test]
fn the_readers_speed_scales_the_time() {
    let seconds = |reader_speed| {
        let scorer =
            plainly::Scorer::new(&plainly::ScoreOptions { reader_speed, ..Default::default() }).unwrap();
        scorer.score(&markdown(LEAFLET)).reading_seconds.unwrap()
    };
    assert!(
        (seconds(plainly::ReaderSpeed::Times(0.5)) - 2.0 * seconds(plainly::ReaderSpeed::Usual)).abs() < 0.2
    );
    // The leaflet has 274 words.
    assert!((110.0..170.0).contains(&seconds(plainly::ReaderSpeed::WordsPerMinute(120.0))));
}
