use plainly::{Annotator, Warning};

use crate::features::value;
use crate::sentences::assert_splits_in;
use crate::{markdown, scorer};

const NOTICE: &str = "医師が患者に薬を渡した。患者は、毎朝その薬を飲む。";

/// Each word's form, lemma, tag, head and last column.
fn annotated(text: &str) -> Vec<[String; 5]> {
    let mut words = Vec::new();
    let each = |sentence: &plainly::conllu::Sentence| {
        let columns = |word: &plainly::conllu::Word| {
            [&*word.form, &word.lemma, word.upos, &word.head.unwrap().to_string(), &word.misc]
                .map(String::from)
        };
        words.extend(sentence.words.iter().map(columns));
    };
    Annotator::default().annotate(&plainly::read_text(text), "-", each).unwrap();
    words
}

#[test]
fn the_formulas_give_the_values_worked_out_by_hand() {
    // Six tokens in five words: one kango, four wago, one verb and two particles. The runs are two of one
    // kanji, one of two kanji, and three of one hiragana.
    let score = plainly::score("医師が薬を飲む。");
    assert_eq!((score.lang, score.counts.words, score.counts.syllables), (Some("ja"), 5, 9));
    let lee_hasebe: f64 = 11.724 - 0.056 * 6.0 - (0.126 + 0.042 * 4.0 + 0.145 + 0.044 * 2.0) * 100.0 / 6.0;
    let tateishi = 115.79 - 0.12 * 8.0 + 7.4 - 23.18 * 4.0 / 3.0;
    for (name, expected) in [("lee_hasebe", lee_hasebe), ("tateishi", tateishi)] {
        assert!((score.formulas.get(name).unwrap() - expected).abs() < 0.006, "{name}");
    }
    assert_eq!(score.formulas.get("lix"), None);
}

#[test]
fn words_get_lemmas_readings_origins_and_bunsetsu() {
    let words = annotated("看護師がシャツを洗った。");
    let shown: Vec<String> = words.iter().map(|word| word[..4].join(" ")).collect();
    assert_eq!(
        shown[2..],
        [
            "が が ADP 2",
            "シャツ シャツ NOUN 6",
            "を を ADP 4",
            "洗っ 洗う VERB 0",
            "た た AUX 6",
            "。 。 PUNCT 6"
        ]
    );
    assert_eq!(words[3][4], "BunsetuBILabel=B|Morae=2|Origin=gairaigo|Reading=シャツ|SpaceAfter=No");
    assert!(words[1][4].starts_with("BunsetuBILabel=I|Morae=1|Origin=kango|Reading=シ"));
}

#[test]
fn the_way_it_was_typed_changes_no_score() {
    let plain = plainly::score("薬を飲んでから、パンを食べる。");
    for typed in ["薬（くすり）を飲(の)んでから、パンを食《た》べる。", "薬を飲んて\u{3099}から､ﾊﾟﾝを食べる｡"]
    {
        let score = plainly::score(typed);
        assert_eq!((score.counts, score.formulas), (plain.counts, plain.formulas), "{typed}");
    }
}

#[test]
fn sentences_split() {
    assert_splits_in(
        "ja",
        &[
            "彼は「痛い。帰る。」と言った。|私も帰る。",
            "「痛い。|帰る。」|彼は立った。",
            "本当？と聞いた。|Yahoo!で調べた！？|幅は３．２９％だ．|以上。",
            "薬（朝に飲む。）を出す。|次は Dr. Sato が診る。",
        ],
    );
}

#[test]
fn headings_markers_and_code_are_counted_as_in_other_languages() {
    let counts = scorer("ja").score(&markdown("# 薬の飲み方\n\n１．水で飲む。\n\n・`a.b()`を使う。")).counts;
    assert_eq!((counts.sentences, counts.words - counts.fragment_words), (2, 6));
}

#[test]
fn syntax_is_measured_in_bunsetsu_and_roles_follow_particles() {
    // 医師が, 患者に and 薬を depend on 渡した; 患者は, 毎朝 and 薬を on 飲む; その on 薬を.
    // 医師 goes from subject to absent, 患者 from object to subject, and 薬 stays an object.
    let expected = [
        ("syntax.chunks.mean", 4.5),
        ("syntax.height.max", 3.0),
        ("syntax.height.min", 2.0),
        ("syntax.commas.max", 1.0),
        ("entity_grid.object.subject", 0.333333),
        ("entity_grid.object.object", 0.333333),
    ];
    assert_eq!(expected.map(|(name, _)| (name, value(name, NOTICE).unwrap())), expected);
    assert_eq!(value("characters.kanji_over_hiragana", "医師が薬を出す。"), Some(1.333333));
    assert_eq!(value("characters.kanji_over_hiragana", "目次"), None);
}

#[test]
fn latin_words_do_not_make_it_english_but_a_whole_paragraph_is_left_out() {
    assert_eq!(plainly::score("Rust と Python の API を GitHub で公開した。").lang, Some("ja"));
    let score = plainly::score(&format!(
        "Please read the leaflet before you take any of the tablets that the doctor gave you today.\n\n{NOTICE}{NOTICE}"
    ));
    assert_eq!((score.lang, &score.warnings[0]), (Some("ja"), &Warning::ForeignWordsLeftOut(17)));
}
