//! The readers of tables, dictionaries, settings and what Plainly has stored.

use std::path::Path;
use std::sync::Arc;

use plainly::check::{Checker, Settings, SettingsFile};
use plainly::judgments::Judged;
use plainly::{
    Corpus, Extractor, Lexicons, Model, ScoreOptions, Scorer, Selection, Suggester, Texts, read_text,
};

use crate::bundle::{files, written};

const SENTENCE: &str = "The florp in our care pathway has macroglossitis.";

/// One table, or the parts of a workbook.
pub fn tables(input: &[u8]) -> bool {
    let mut files = files(input);
    if files.len() > 1 {
        files = vec![("a.xlsx".into(), plainly::zipped(files))];
    }
    let (_folder, path) = written(&files);
    let judged = Judged::read(&path, None, Default::default());
    judged.is_ok_and(|judged| judged.scale(Default::default()).is_ok())
        | Texts::read_documents(&path, &Default::default()).is_ok()
        | Texts::read(&path, &["text"], "id").is_ok_and(|texts| texts.numbers("level").is_ok())
}

fn use_lexicons(lexicons: &Lexicons) -> bool {
    let Ok(suggester) = Suggester::with_lexicons(lexicons) else { return false };
    SENTENCE.split([' ', '.']).for_each(|word| _ = suggester.suggest(word, SENTENCE));
    Checker::new(Settings::default(), &suggester)
        .is_ok_and(|checker| checker.check(&read_text(SENTENCE)).is_ok())
}

pub fn importers(input: &[u8]) -> bool {
    let (folder, first) = written(&files(input));
    let lexicons = Lexicons::below(folder.path());
    let is_imported = lexicons.import(&first, &Default::default(), &|_| ()).is_ok();
    assert!(!is_imported || use_lexicons(&lexicons));
    is_imported
}

pub fn corpus(input: &[u8]) -> bool {
    let (_folder, path) = written(&[("corpus".into(), input.into())]);
    let Ok(corpus) = Corpus::open(&path) else { return false };
    let groups = Selection::new(&["characters", "keyness", "likelihood"]).expect("they are groups");
    let extractor = Extractor::new(groups, None, Some(Arc::new(corpus))).expect("no language is named");
    extractor.measure(&read_text(SENTENCE));
    true
}

fn model(bytes: &[u8]) -> bool {
    // A deep one would fetch its encoder.
    let Some(model) = Model::from_bytes(bytes).ok().filter(|model| !model.is_deep()) else { return false };
    let scorer = Scorer::new(&ScoreOptions { model, explain: true, ..Default::default() });
    let (scorer, document) = (scorer.expect("no language is named"), read_text(SENTENCE));
    scorer.score(&document);
    let _ = scorer.compare(&document, &read_text("We start in May."));
    true
}

/// A model, a corpus or a lexicon. A pack's checksum is mended, or no damage would get past it.
pub fn stored(input: &[u8]) -> bool {
    let mut bytes = input.to_vec();
    if bytes.starts_with(b"PLAINLY\0") && bytes.len() >= 24 {
        bytes[12..16].copy_from_slice(&crc32fast::hash(&input[24..]).to_le_bytes());
        return model(&bytes) || corpus(&bytes);
    }
    let (folder, _) = written(&[]);
    let lexicons = Lexicons::below(folder.path());
    let store = || std::fs::write(lexicons.folder().join("a.lexicon"), bytes);
    std::fs::create_dir(lexicons.folder()).and_then(|()| store()).expect("the folder can be written to");
    use_lexicons(&lexicons)
}

/// A study's folder, or `plainly.toml`.
pub fn settings(input: &[u8]) -> bool {
    // With no slash or step upward, the files can name no path outside their folder.
    let mut files = files(input);
    for (_, content) in &mut files {
        content.dedup_by(|a, b| [*a, *b] == *b"..");
        content.retain(|byte| !b"/\\".contains(byte));
    }
    let (folder, first) = written(&files);
    match first.ends_with(plainly::check::FILE_NAME) {
        true => SettingsFile::read(&first).map(|file| file.settings_for(Path::new("a.md"))).is_ok(),
        false => plainly::study::read(folder.path()).is_ok(),
    }
}
