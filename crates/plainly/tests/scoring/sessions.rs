use plainly::Suggester;
use plainly::check::{Checker, Session, Settings};
use serde_json::json;

const TEXTS: [&str; 3] = [
    include_str!("../../../../examples/leaflet.md"),
    "U kunt derhalve geen geld krijgen. Het indienen van de aanvraag kost niets.\n\nDe arts behandelt het cataract van uw moeder. Wij sturen u de brief op.",
    "薬を嚥下してください。この薬は飲めないことはない。\n\n熱が高いときは解熱剤を飲んでください。嚥下（えんげ）は大切です。",
];

fn checker() -> Checker {
    Checker::new(Settings::default(), &Suggester::default()).unwrap()
}

#[test]
fn after_any_edits_a_session_finds_what_a_fresh_check_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for mut text in TEXTS.map(String::from) {
        let mut session = Session::new(checker(), true);
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| text.floor_char_boundary(random.usize(..text.len())));
            let moved = text[from..text.floor_char_boundary(from + random.usize(..30))].to_owned();
            text.replace_range(to..text.floor_char_boundary(to + random.usize(..8)), &moved);
            let document = crate::markdown(&text);
            let [kept, fresh] = [session.check(&document), checker().check(&document)]
                .map(|own| own.ok().map(|own| json!([own.score, own.findings])));
            assert_eq!(kept, fresh);
        }
    }
}

#[test]
fn only_the_changed_sentence_is_analysed_again() {
    let mut session = Session::new(checker(), false);
    session.check(&crate::markdown(TEXTS[0])).unwrap();
    session.check(&crate::markdown(&TEXTS[0].replacen("nevertheless", "still", 1))).unwrap();
    assert_eq!(session.analysed(), 1);
}
