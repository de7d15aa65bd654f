//! The readers of documents, and what works on their prose.

use plainly::check::{Checker, Settings};
use plainly::{Annotator, Document, DocumentFormat, Edit, Format, ScoreOptions, Scorer, Suggester, Unit};

use crate::bundle;

fn check_places(document: &Document) {
    let (text, mut end) = (document.text(), 0);
    for block in document.blocks() {
        assert!(end <= block.bytes.start && text.get(block.bytes.clone()).is_some());
        end = block.bytes.end;
        document.place(block.bytes.start);
        document.end_place(block.bytes.clone());
        if let Some(source) = document.source() {
            assert!(source.get(document.source_bytes(block.bytes.clone())).is_some());
        }
    }
    assert!(document.code().iter().all(|code| text.get(code.clone()).is_some()));
}

fn read_and_edit(bytes: &[u8], format: DocumentFormat) -> bool {
    let Ok(original) = plainly::read_original(bytes.into(), format) else { return false };
    let (document, prose) = (&original.document, original.document.prose());
    check_places(document);
    assert_eq!(original.edited(&document.edits_to(&prose)).expect("nothing was changed").0, bytes);
    let at = prose.floor_char_boundary(bytes.len() % (prose.len() + 1));
    let rewritten = [&prose[..at], " new <&> ", &prose[prose.ceil_char_boundary(at + 9)..]].concat();
    let _ = original.edited(&document.edits_to(&rewritten));
    let comment = |block: &plainly::Block| Edit { bytes: block.bytes.clone(), text: "A comment.".into() };
    if let Ok(commented) = original.commented(&document.blocks().iter().map(comment).collect::<Vec<_>>()) {
        assert_eq!(plainly::read(commented, format).expect("it was read before").text(), document.text());
    }
    true
}

/// One file, whose name is its format.
pub fn markup(input: &[u8]) -> bool {
    let Some((name, bytes)) = bundle::files(input).pop() else { return false };
    match Format::from_name(&name) {
        Some(Format::Document(DocumentFormat::Conllu)) => plainly::read(bytes, DocumentFormat::Conllu)
            .inspect(check_places)
            .is_ok_and(|document| annotated("en", &document)),
        Some(Format::Document(format)) => read_and_edit(&bytes, format),
        _ => false,
    }
}

pub fn docx(input: &[u8]) -> bool {
    read_and_edit(&plainly::zipped(bundle::files(input)), DocumentFormat::Docx)
}

pub fn pdf(input: &[u8]) -> bool {
    plainly::read(input.into(), DocumentFormat::Pdf).inspect(check_places).is_ok()
}

fn annotated(lang: &str, document: &Document) -> bool {
    let annotator = Annotator::new(Some(lang)).expect("it is a language");
    let has_one_root = |sentence: &plainly::conllu::Sentence| {
        assert_eq!(sentence.words.iter().filter(|word| word.relation == "root").count(), 1);
    };
    annotator.annotate(document, "a", has_one_root).is_ok()
}

pub fn segmenters(input: &[u8]) -> bool {
    thread_local!(static SUGGESTER: Suggester = Suggester::default());
    let text = String::from_utf8_lossy(input);
    let Ok(document) = plainly::read(text.as_bytes().into(), DocumentFormat::Markdown) else { return false };
    plainly::score(&text);
    for lang in plainly::language_codes() {
        let options = ScoreOptions { lang: Some(lang.into()), only_formulas: true, ..Default::default() };
        let (scorer, mut words) = (Scorer::new(&options).expect("it is a language"), 0);
        scorer.score_each(&document, Unit::Sentence, |sentence| words += sentence.counts.words);
        assert_eq!(words, scorer.score(&document).counts.words);
        annotated(lang, &document);
        let settings = Settings { lang: options.lang, ..Settings::default() };
        let checker =
            SUGGESTER.with(|suggester| Checker::new(settings, suggester)).expect("it is a language");
        for finding in checker.check(&document).map(|review| review.findings).unwrap_or_default() {
            assert!(document.text().get(finding.bytes()).is_some());
        }
    }
    true
}
