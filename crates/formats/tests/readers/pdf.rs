use plainly_formats::DocumentFormat::Pdf;
use plainly_formats::Place;

use crate::{blocks, place_of, refusal};

/// Each page is a list of lines in 10-point Courier, whose letters are 6 points wide: left, baseline from the top, text.
fn pdf(pages: &[Vec<(u32, u32, &str)>]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 600 800]>>", pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>".into(),
    ];
    for lines in pages {
        let drawn: String = lines
            .iter()
            .map(|(x, y, text)| format!("BT /F 10 Tf {x} {} Td ({text}) Tj ET\n", 800 - y))
            .collect();
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {} 0 R>>",
            objects.len() + 2
        ));
        objects.push(format!("<</Length {}>>\nstream\n{drawn}\nendstream", drawn.len()));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{} 0 obj\n{object}\nendobj\n", index + 1);
    }
    let size = objects.len() + 1;
    format!(
        "{file}xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n",
        file.len()
    )
    .into_bytes()
}

#[test]
fn columns_are_read_down_even_when_drawn_across() {
    let page = vec![
        (50, 200, "A title that runs across both of the columns below it"),
        (50, 240, "Take one tablet with some"),
        (230, 240, "the packet. Go to the hos-"),
        (50, 252, "water, and read all about"),
        (230, 252, "pital if you feel unwell."),
    ];
    let body = "Take one tablet with some water, and read all about the packet. Go to the hospital if you feel unwell.";
    assert_eq!(blocks(Pdf, pdf(&[page])), ["A title that runs across both of the columns below it", body]);
}

#[test]
fn running_heads_and_page_numbers_do_not_break_a_sentence() {
    let file = pdf(&[
        vec![
            (50, 40, "Ward guide 1"),
            (50, 600, "Keep the wound dry for at least"),
            (300, 770, "Page 1 of 2"),
        ],
        vec![(50, 40, "Ward guide 2"), (50, 200, "two days."), (300, 770, "Page 2 of 2")],
    ]);
    assert_eq!(blocks(Pdf, &file), ["Keep the wound dry for at least two days."]);
    assert_eq!(place_of(Pdf, &file, "two"), Place::Page(2));
}

#[test]
fn short_lines_indents_and_markers_start_blocks() {
    let lines = [
        (50, "Before you come"),
        (50, "Do not eat for six hours, but do"),
        (50, "drink some water if you want to."),
        (70, "Bring with you these things:"),
        (50, "1. a coat"),
    ];
    let page = (0..).zip(lines).map(|(row, (left, text))| (left, 200 + 12 * row, text)).collect();
    let expected = [
        "Before you come",
        "Do not eat for six hours, but do drink some water if you want to.",
        "Bring with you these things:",
        "1. a coat",
    ];
    assert_eq!(blocks(Pdf, pdf(&[page])), expected);
}

#[test]
fn broken_files_name_their_fault() {
    assert!(refusal(Pdf, pdf(&[vec![]])).contains("scan"));
    let whole = pdf(&[vec![(50, 200, "Rest.")]]);
    assert!(refusal(Pdf, &whole[..whole.len() - 100]).contains("truncated"));
    let keys = "A".repeat(32);
    let lock = format!("/Root 1 0 R/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({keys})/U({keys})>>");
    assert!(
        refusal(Pdf, String::from_utf8(whole).unwrap().replace("/Root 1 0 R", &lock)).contains("encrypted")
    );
}

#[test]
fn pages_that_open_alike_keep_their_text() {
    let page = |text| vec![(50, 90, text), (50, 102, "Rest well.")];
    let found =
        blocks(Pdf, pdf(&[page("Take 10 mg a day"), page("Take 20 mg a day"), page("Take 40 mg a day")]));
    assert_eq!(found.join(" ").matches("mg a day Rest well.").count(), 3);
}

#[test]
fn a_form_that_draws_itself_is_refused() {
    let file = "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]>> endobj\n\
        3 0 obj <</Type/Page/MediaBox[0 0 9 9]/Resources<</XObject<</X 4 0 R>>>>/Contents 4 0 R>> endobj\n\
        4 0 obj <</Subtype/Form/BBox[0 0 9 9]/Length 11>>\nstream\n/X Do /X Do\nendstream endobj\n\
        trailer <</Root 1 0 R>>\n%%EOF";
    assert!(refusal(Pdf, file).contains("repeat without end"));
}
