mod docx;
mod edits;
mod folders;
mod html;
mod markdown;
mod pdf;
mod plain;
mod properties;
mod tables;

use std::io::{Cursor, Write};

use plainly_formats::{Document, DocumentFormat, Hyphen, Place, ReadError};

fn judge_hyphen(left: &str, _: &str) -> Hyphen {
    if left == "long" { Hyphen::Own } else { Hyphen::Typeset }
}

fn read(format: DocumentFormat, bytes: impl AsRef<[u8]>) -> Result<Document, ReadError> {
    format.read(bytes.as_ref().to_vec(), judge_hyphen)
}

/// Each block on one line, with code in ‹brackets›.
fn blocks(format: DocumentFormat, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let document = read(format, bytes).unwrap();
    let shown = |block: &plainly_formats::Block| {
        let mut text = document.text()[block.bytes.clone()].to_owned();
        for code in document.code().iter().rev().filter(|code| block.bytes.contains(&code.start)) {
            text.insert(code.end - block.bytes.start, '›');
            text.insert(code.start - block.bytes.start, '‹');
        }
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    document.blocks().iter().map(shown).collect()
}

fn place_of(format: DocumentFormat, bytes: impl AsRef<[u8]>, word: &str) -> Place {
    let document = read(format, bytes).unwrap();
    document.place(document.text().find(word).unwrap())
}

fn refusal(format: DocumentFormat, bytes: impl AsRef<[u8]>) -> String {
    read(format, bytes).unwrap_err().to_string()
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
