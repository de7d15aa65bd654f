//! Studies, through the engine. They run on SQLite, or on the PostgreSQL that `PLAINLY_TEST_POSTGRES` names.

mod definitions;
mod running;

use std::path::Path;

use plainly_study::definition::{Mistakes, Reader};
use plainly_study::templates::Template;
use plainly_study::*;
use tempfile::TempDir;

fn folder(template: Template, lang: &str, edits: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("statements.csv"), "statement,answer,attention\nSay true.,true,yes\n")
        .unwrap();
    for (name, bytes) in template.files(&new_secret(), lang, None) {
        let edit = |text: String, (old, new): &(&str, &str)| text.replacen(old, new, 1);
        std::fs::write(folder.path().join(name), edits.iter().fold(String::from_utf8(bytes).unwrap(), edit))
            .unwrap();
    }
    folder
}

fn read(folder: &Path) -> Result<Definition, Mistakes> {
    Reader { documents: &|_| Ok(Vec::new()), count_words: &|text, _| text.split(' ').count() as u32 }
        .read(folder)
}
