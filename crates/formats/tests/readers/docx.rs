use plainly_formats::DocumentFormat::Docx;
use plainly_formats::{BlockKind, Place};

use crate::{blocks, place_of, read, refusal, zipped};

pub fn run(text: &str) -> String {
    format!("<w:r><w:t xml:space='preserve'>{text}</w:t></w:r>")
}

fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

pub fn docx(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    zipped(
        &[&[("word/document.xml", &*format!("<w:document><w:body>{body}</w:body></w:document>"))], others]
            .concat(),
    )
}

#[test]
fn runs_join_into_words() {
    let body = format!(
        "<w:p>{}{}<w:r><w:noBreakHyphen/></w:r>{}</w:p>",
        run("R&amp;D is lo"),
        run("ng"),
        run("term.")
    );
    assert_eq!(blocks(Docx, docx(&body, &[])), ["R&D is long-term."]);
}

#[test]
fn tracked_changes_are_accepted() {
    let changed = format!(
        "<w:ins>{}</w:ins><w:del><w:r><w:delText>two</w:delText></w:r></w:del><w:moveFrom>{}</w:moveFrom>",
        run("one"),
        run("x")
    );
    let joined = format!(
        "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{}{changed}</w:p>{}",
        run("Take "),
        paragraph(" a day.")
    );
    let row =
        format!("<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{}</w:tc></w:tr></w:tbl>", paragraph("gone"));
    assert_eq!(blocks(Docx, docx(&(joined + &row), &[])), ["Take one a day."]);
}

#[test]
fn fields_hidden_text_and_contents_are_not_prose() {
    let hidden =
        "<w:r><w:instrText>PAGE</w:instrText></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r>";
    let body = format!(
        "<w:p><w:pPr><w:pStyle w:val='Inhopg1'/></w:pPr>{}</w:p><w:p>{hidden}{}</w:p>",
        run("Dose 3"),
        run("Rest.")
    );
    let styles = "<w:styles><w:style w:styleId='Inhopg1'><w:name w:val='toc 1'/></w:style></w:styles>";
    assert_eq!(blocks(Docx, docx(&body, &[("word/styles.xml", styles)])), ["Rest."]);
}

#[test]
fn a_text_box_is_read_once_and_after_its_paragraph() {
    let text_box = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("In a box."));
    let both = format!(
        "<w:r><mc:AlternateContent><mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback></mc:AlternateContent></w:r>"
    );
    assert_eq!(
        blocks(Docx, docx(&format!("<w:p>{}{both}{}</w:p>", run("Rest "), run("now.")), &[])),
        ["Rest now.", "In a box."]
    );
}

#[test]
fn a_note_takes_the_place_of_its_mark() {
    let body = format!(
        "{}<w:p/><w:p>{}<w:r><w:footnoteReference w:id='2'/></w:r></w:p>",
        paragraph("One."),
        run("Two.")
    );
    let notes = format!(
        "<w:footnotes><w:footnote w:id='1'>{}</w:footnote><w:footnote w:id='2'>{}</w:footnote></w:footnotes>",
        paragraph("Unused."),
        paragraph("Noted.")
    );
    let file = docx(&body, &[("word/footnotes.xml", &notes)]);
    assert_eq!(blocks(Docx, &file), ["One.", "Two.", "Noted."]);
    assert_eq!(place_of(Docx, &file, "Noted"), Place::Paragraph(2));
}

#[test]
fn headings_items_and_cells_are_known() {
    let styled = |properties: &str| format!("<w:p><w:pPr>{properties}</w:pPr>{}</w:p>", run("Text"));
    let body = format!(
        "{}{}<w:tbl><w:tr><w:tc>{2}</w:tc></w:tr></w:tbl>{2}",
        styled("<w:pStyle w:val='Heading2'/>"),
        styled("<w:numPr/>"),
        styled("")
    );
    let kinds: Vec<_> =
        read(Docx, docx(&body, &[])).unwrap().blocks().iter().map(|block| block.kind).collect();
    assert_eq!(kinds, [BlockKind::Heading, BlockKind::ListItem, BlockKind::Cell, BlockKind::Paragraph]);
}

#[test]
fn broken_files_name_their_fault() {
    let whole = docx(&paragraph("Rest."), &[]);
    assert!(refusal(Docx, &whole[..whole.len() / 2]).contains("truncated"));
    assert!(
        refusal(Docx, zipped(&[("word/document.xml", "<w:document><w:body><w:p>")])).contains("truncated")
    );
    assert!(refusal(Docx, zipped(&[("readme.txt", "hello")])).contains("no Word document"));
    assert!(refusal(Docx, docx(&"<w:sdt>".repeat(2000), &[])).contains("nested deeper"));
    let locked: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(Docx, [b"\xD0\xCF\x11\xE0", &locked[..]].concat()).contains("is encrypted"));
}

#[test]
fn an_archive_that_would_expand_past_the_limit_is_refused_unopened() {
    let mut file = docx(&paragraph("Rest."), &[]);
    let directory = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[directory + 24..directory + 28].copy_from_slice(&3_000_000_000u32.to_le_bytes());
    assert!(refusal(Docx, file).contains("limit of 1024 MB"));
}

#[test]
fn raised_note_marks_are_dropped() {
    let mark = "<w:r><w:rPr><w:vertAlign w:val='superscript'/></w:rPr><w:t>12</w:t></w:r>";
    assert_eq!(
        blocks(Docx, docx(&format!("<w:p>{}{mark}{}</w:p>", run("It works."), run(" 2 do.")), &[])),
        ["It works. 2 do."]
    );
}
