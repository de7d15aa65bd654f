use plainly::{Direction, Extractor, Layer, Sample, Selection};

fn extractor(names: &[&str]) -> Extractor {
    Extractor::new(Selection::new(names).unwrap(), None, None).unwrap()
}

pub fn value(name: &str, text: &str) -> Option<f64> {
    extractor(&[name]).measure(&plainly::read_text(text)).values[0]
}

#[test]
fn features_are_chosen_by_group_part_or_name() {
    let chosen: Vec<&str> = extractor(&["length.words", "Syntax.Height"])
        .features()
        .map(|feature| feature.name.as_str())
        .collect();
    assert_eq!(chosen, ["syntax.height.mean", "syntax.height.max", "syntax.height.min", "length.words"]);
    assert!(
        Selection::new(&["synt"]).is_err_and(|error| error.to_string().contains("the groups are surface,"))
    );
}

#[test]
fn a_plain_text_has_the_values_worked_out_by_hand() {
    let text =
        "Your dose\n\nThe dose was lowered because you felt sick. However, you and your doctor may raise it.";
    let expected = [
        ("surface.words_per_sentence", 8.0),
        ("syntax.passives", 0.5),
        ("connectives", 1.0),
        ("syntax.commas.max", 1.0),
        ("length.words", 18.0),
    ];
    assert_eq!(expected.map(|(name, _)| (name, value(name, text).unwrap())), expected);
}

#[test]
fn a_feature_with_no_value_is_none() {
    assert_eq!(
        [value("cohesion", "Rest at home."), value("pos.cgn", "Rest at home."), value("length", "")],
        [None; 3]
    );
    assert_eq!(value("pos.cgn.lid", "De kinderen lezen een boek."), Some(0.4));
    for text in [
        "42",
        "… 😀 a",
        "ｶﾅ and the cafe\u{301}",
        "ｶﾞｲﾄﾞのDNA😀、葛\u{e0100}飾",
        &"犬が走り、".repeat(1250),
        &"the dog that ran , ".repeat(1250),
    ] {
        assert!(
            extractor(&[])
                .measure(&plainly::read_text(text))
                .values
                .iter()
                .flatten()
                .all(|value| value.is_finite())
        );
    }
}

#[test]
fn a_dutch_compound_of_common_words_is_not_rare() {
    let zipf =
        |noun: &str| value("familiarity.zipf.p5", &format!("Het {noun} van ons en niet van hen.")).unwrap();
    assert!(zipf("keukentafelboek") > 2.5 && zipf("kwobsterlunkoet") < 1.5);
}

#[test]
fn a_contrast_finds_what_differs_and_refuses_too_little() {
    let extractor = extractor(&["surface.words_per_sentence", "length.sentences"]);
    let sample = |texts: &[&str]| {
        let mut sample = Sample::default();
        texts.iter().for_each(|text| sample.add(&extractor.measure(&plainly::read_text(text))));
        sample
    };
    let (easy, hard) = (
        sample(&["Go home.", "Go home right now.", ""]),
        sample(&["You may go to your home.", "You may go to your own home now."]),
    );
    let rows = plainly::contrast(extractor.features(), &easy, &hard).unwrap();
    assert_eq!((rows[0].easy_mean, rows[0].hard_mean, rows[0].t), (Some(3.0), Some(7.0), Some(2.8284)));
    assert_eq!((rows[1].feature, rows[1].p), ("length.sentences", None));
    let refusal = |hard: &[&str]| {
        plainly::contrast(extractor.features(), &easy, &sample(hard)).unwrap_err().to_string()
    };
    assert!(refusal(&["Go."]).contains("the hard side has 1"));
    assert!(refusal(&["Ga nu naar huis.", "Dat is niet goed."]).contains("more than one language"));
}

/// With PLAINLY_UPDATE_DOCS set, it rewrites the page's table.
#[test]
fn the_reference_page_is_made_from_the_table_of_features() {
    const HEADER: &str = "| Feature | Languages | Needs | Higher is | Meaning |\n|---|---|---|---|---|\n";
    let row = |feature: &plainly::Feature| {
        let languages =
            if feature.languages.is_empty() { "all".into() } else { feature.languages.join(", ") };
        let needs = match feature.layer {
            Layer::Words => "words",
            Layer::Reference => "reference",
            Layer::Syntax => "syntax",
            Layer::Encoder => "encoder",
        };
        let name = match &*feature.name {
            "vectors.1" => "vectors.1` to `vectors.128",
            "encoder.1" => "encoder.1` to `encoder.768",
            name => name,
        };
        let higher = feature
            .direction
            .map_or("", |direction| if direction == Direction::HigherIsHarder { "harder" } else { "easier" });
        format!("| `{}` | {languages} | {needs} | {higher} | {} |\n", name, feature.meaning)
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/features.md");
    let page = std::fs::read_to_string(path).unwrap();
    let expected = page.split(HEADER).next().unwrap().to_owned()
        + HEADER
        + &extractor(&["all", "encoder.1"])
            .features()
            .filter(|feature| !feature.name.starts_with("vectors.") || feature.name == "vectors.1")
            .map(row)
            .collect::<String>();
    if std::env::var_os("PLAINLY_UPDATE_DOCS").is_some() {
        std::fs::write(path, expected).unwrap();
    } else {
        assert!(
            page == expected,
            "docs/features.md is out of date; run this test with PLAINLY_UPDATE_DOCS=1"
        );
    }
}
