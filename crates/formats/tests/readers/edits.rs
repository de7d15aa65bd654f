use std::io::{Cursor, Read};

use plainly_formats::DocumentFormat::{self, Docx, Html, Markdown, Text};
use plainly_formats::{Edit, EditError, Original};
use proptest::prelude::*;

use crate::docx::{docx, run};
use crate::judge_hyphen;

fn edit(original: &Original, old: &str, new: &str) -> Edit {
    let start = original.document.text().find(old).unwrap();
    Edit { bytes: start..start + old.len(), text: new.into() }
}

fn replaced(
    format: DocumentFormat,
    bytes: impl AsRef<[u8]>,
    old: &str,
    new: &str,
) -> Result<Vec<u8>, EditError> {
    let original = Original::new(bytes.as_ref().into(), format, judge_hyphen)?;
    original.edited(&[edit(&original, old, new)]).map(|(bytes, _)| bytes)
}

fn part(file: &[u8], name: &str) -> String {
    let mut xml = String::new();
    zip::ZipArchive::new(Cursor::new(file)).unwrap().by_name(name).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

#[test]
fn every_other_byte_stays() {
    let cases = [
        (
            Markdown,
            "\u{feff}---\r\nt: renal\r\n---\r\n> A **renal\r\n> failure**, [x](y).\r\n",
            "renal failure",
            "\u{feff}---\r\nt: renal\r\n---\r\n> A **new**, [x](y).\r\n",
        ),
        (
            Html,
            "<p class=a>Caf&eacute; &amp; <b>na&iuml;ve</b>\n  words</p>",
            "naïve",
            "<p class=a>Caf&eacute; &amp; <b>new</b>\n  words</p>",
        ),
        (
            Text,
            "Go to the hos-\npital today, and ask for help at the desk by the\ndoor.",
            "hospital",
            "Go to the new today, and ask for help at the desk by the\ndoor.",
        ),
    ];
    for (format, source, old, expected) in cases {
        assert_eq!(String::from_utf8(replaced(format, source, old, "new").unwrap()).unwrap(), expected);
    }
}

#[test]
fn a_file_keeps_its_encoding() {
    assert_eq!(
        replaced(Text, b"Een ge\xefnformeerde pati\xebnt leest \xe9\xe9n brief.", "leest", "créëert")
            .unwrap(),
        b"Een ge\xefnformeerde pati\xebnt cr\xe9\xebert \xe9\xe9n brief."
    );
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert_eq!(replaced(Text, utf16("\u{feff}é😀 old."), "old", "né").unwrap(), utf16("\u{feff}é😀 né."));
    assert!(matches!(
        replaced(Text, b"Een ge\xefnformeerde pati\xebnt leest.", "leest", "読む"),
        Err(EditError::Encoding(_))
    ));
}

#[test]
fn typed_markup_stays_text() {
    assert_eq!(
        replaced(Html, "<p>An old word.</p>", "old", "<i>é").unwrap(),
        b"<p>An &#60;i&#62;&#233; word.</p>"
    );
    assert_eq!(
        replaced(Markdown, "An old word.", "old", "*[a]*").unwrap(),
        b"An &#42;&#91;a&#93;&#42; word."
    );
}

#[test]
fn a_change_that_would_leave_stray_markup_is_refused() {
    assert!(matches!(
        replaced(Markdown, "A renal **failure** here.", "renal failure", "x"),
        Err(EditError::Tangled)
    ));
}

#[test]
fn a_docx_gets_tracked_changes_that_keep_each_runs_formatting() {
    let body = format!("<w:p>{}<w:r><w:rPr><w:b/></w:rPr><w:t>nal &amp; more</w:t></w:r></w:p>", run("A re"));
    let xml = part(&replaced(Docx, docx(&body, &[]), "renal", "<kidney>").unwrap(), "word/document.xml");
    assert!(xml.contains(r#"<w:r><w:delText xml:space="preserve">re</w:delText>"#), "{xml}");
    assert!(
        xml.contains(
            r#"<w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">&lt;kidney&gt;</w:t></w:r></w:ins>"#
        ),
        "{xml}"
    );
}

#[test]
fn an_insertion_is_not_nested_in_another() {
    let body = format!("<w:p><w:ins w:id='7' w:author='Editor'>{}</w:ins></w:p>", run("One old word."));
    let xml = part(&replaced(Docx, docx(&body, &[]), "old", "new").unwrap(), "word/document.xml");
    assert!(
        xml.contains(r#"</w:del></w:ins><w:ins w:id="10" w:author="Plainly">"#)
            && xml.contains(r#"w:id="11" w:author="Editor""#),
        "{xml}"
    );
}

#[test]
fn comments_join_those_that_are_there() {
    let original = Original::new(
        docx(&format!("<w:p>{}</w:p>", run("One old word.")), &[("[Content_Types].xml", "<Types></Types>")]),
        Docx,
        judge_hyphen,
    )
    .unwrap();
    let once = Original::new(
        original.commented(&[edit(&original, "old", "First <1>")]).unwrap(),
        Docx,
        judge_hyphen,
    )
    .unwrap();
    let twice = once.commented(&[edit(&once, "word", "Second")]).unwrap();
    let comments = part(&twice, "word/comments.xml");
    assert!(comments.contains("First &lt;1&gt;") && comments.contains(r#"w:id="1""#), "{comments}");
    assert_eq!(
        ["[Content_Types].xml", "word/_rels/document.xml.rels"]
            .map(|name| part(&twice, name).matches("comments.xml").count()),
        [1, 1]
    );
    assert_eq!(Docx.read(twice, judge_hyphen).unwrap().text(), original.document.text());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_words_of_a_docx_can_be_replaced(runs in prop::collection::vec("[ a-cé&]{0,6}", 1..6), ends in any::<[prop::sample::Index; 2]>()) {
        let body = format!("<w:p>{}</w:p>", runs.iter().map(|text| run(&text.replace('&', "&amp;"))).collect::<String>());
        let original = Original::new(docx(&body.repeat(2), &[]), Docx, judge_hyphen).unwrap();
        let letters: Vec<(usize, char)> = original.document.text().char_indices().filter(|(_, letter)| !letter.is_whitespace()).collect();
        prop_assume!(!letters.is_empty());
        let [first, last] = ends.map(|end| *end.get(&letters));
        let (first, last) = (first.min(last), first.max(last));
        let outcome = original.edited(&[Edit { bytes: first.0..last.0 + last.1.len_utf8(), text: "X".into() }]);
        prop_assert_eq!(outcome.unwrap().1.text().matches('X').count(), 1);
    }
}

#[test]
fn typed_changes_are_tracked_with_their_paragraph_breaks() {
    let paragraph = |text| format!("<w:p><w:pPr><w:jc w:val='both'/></w:pPr>{}</w:p>", run(text));
    let original = Original::new(
        docx(&["One two. Three four.", "Five six.", "Seven."].map(paragraph).concat(), &[]),
        Docx,
        judge_hyphen,
    )
    .unwrap();
    let (file, _) =
        original.edited(&original.document.edits_to("One 2.\n\nThree four.\n\nFive six. Seven.")).unwrap();
    let xml = part(&file, "word/document.xml");
    let marks: Vec<&str> = xml
        .split("<w:p><w:pPr><w:jc w:val='both'/>")
        .skip(1)
        .map(|rest| rest.split([' ', '/']).next().unwrap())
        .collect();
    assert_eq!(marks, ["<w:rPr><w:ins", "<", "<w:rPr><w:del", "<"], "{xml}");
    assert!(xml.contains(">two</w:delText>") && xml.contains(">2</w:t></w:r></w:ins>"), "{xml}");
}

#[test]
fn any_rewriting_can_be_put_in_the_file() {
    let words = ["one", "two.", "R&D", "薬", " ", " ", "\n", "\n\n", "<b>"];
    let body = format!(
        "<w:p>{}{}</w:p><w:p/><w:p><w:hyperlink>{}</w:hyperlink></w:p>",
        run("one t"),
        run("wo. one"),
        run("two. 薬")
    );
    let files = [(Docx, docx(&body, &[])), (Html, b"<h1>one two.</h1><p>one <i>two.</i> R&amp;D</p>".into())];
    let config = ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    proptest!(config, |(picks in prop::collection::vec(0..words.len(), 0..14))| {
        let prose: String = picks.iter().map(|&at| words[at]).collect();
        for (format, file) in &files {
            let original = Original::new(file.clone(), *format, judge_hyphen).unwrap();
            prop_assert!(original.document.edits_to(&original.document.prose()).is_empty());
            let found = original.edited(&original.document.edits_to(&prose)).map(|(_, document)| document.text().split_whitespace().collect::<String>());
            prop_assert_eq!(found.ok(), Some(prose.split_whitespace().collect()), "{:?} {:?}", format, prose);
        }
    });
}

#[test]
fn a_join_takes_empty_paragraphs_along_and_a_deletion_stays_in_its_own() {
    let body = format!(
        "<w:p>{}</w:p><w:p/><w:p></w:p><w:p>{}</w:p><w:p>{}</w:p>",
        run("One."),
        run("Room"),
        run("Room two.")
    );
    let original = Original::new(docx(&body, &[]), Docx, judge_hyphen).unwrap();
    let (file, _) = original.edited(&original.document.edits_to("One. Room\nRoom two.\u{fffe}")).unwrap();
    let xml = part(&file, "word/document.xml");
    assert!(xml.matches("<w:rPr><w:del ").count() == 3 && !xml.contains('\u{fffe}'), "{xml}");
    assert_eq!(original.document.edits_to("One.\nRoom two."), [Edit { bytes: 5..10, text: String::new() }]);
}

#[test]
fn a_comment_on_text_in_cdata_breaks_nothing() {
    let original = Original::new(
        docx(&format!("<w:p>{}</w:p>", run("<![CDATA[éééééé use é.]]>")), &[]),
        Docx,
        judge_hyphen,
    )
    .unwrap();
    let file = original.commented(&[Edit { bytes: 13..16, text: "Hard.".into() }]).unwrap();
    assert_eq!(crate::blocks(Docx, file), ["éééééé use é."]);
}

#[test]
fn paragraphs_that_end_in_wide_spaces_can_be_joined() {
    let body =
        format!("<w:p>{}</w:p><w:p>{}</w:p><w:p>{}</w:p>", run("One\u{a0}"), run("薬\u{3000}"), run("Two."));
    let original = Original::new(docx(&body, &[]), Docx, judge_hyphen).unwrap();
    let (_, document) = original.edited(&original.document.edits_to("One and 薬 and Two.")).unwrap();
    assert_eq!(document.text().split_whitespace().collect::<Vec<_>>(), ["One", "and", "薬", "and", "Two."]);
}
