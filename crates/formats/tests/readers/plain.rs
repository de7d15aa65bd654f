use plainly_formats::DocumentFormat::Text;
use plainly_formats::Place;

use crate::{blocks, place_of, refusal};

#[test]
fn wrapped_lines_join_whatever_ends_them() {
    let text = "Keep the wound dry for two days, and then ask Dr.\nPatel whether you may wash it with soap and warm\nwater.";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(blocks(Text, text.replace('\n', ending)), [text.replace('\n', " ")]);
    }
}

#[test]
fn a_short_line_before_a_capital_ends_its_block() {
    let text =
        "Side effects\nMost people have no problems at all with these tablets.\nStorage\nKeep them dry.";
    assert_eq!(blocks(Text, text), text.lines().collect::<Vec<_>>());
}

#[test]
fn list_items_are_blocks_and_their_wrapped_lines_stay_with_them() {
    assert_eq!(
        blocks(Text, "Bring:\n- a coat that is\n  warm\n- a hat"),
        ["Bring:", "- a coat that is warm", "- a hat"]
    );
}

#[test]
fn a_number_that_wrapping_put_first_is_no_list_item() {
    let text =
        "The clinic said that she should come back on day\n12. She did so, and was sent home the same day.";
    assert_eq!(blocks(Text, text).len(), 1);
}

#[test]
fn rules_and_borders_are_not_prose() {
    assert_eq!(blocks(Text, "Title\n=====\n*********\n* Be warned *\n*********"), ["Title", "Be warned"]);
}

#[test]
fn tabs_separate_cells() {
    assert_eq!(blocks(Text, "1.\tDose\tOne tablet"), ["1. Dose", "One tablet"]);
}

#[test]
fn a_hyphen_at_a_line_end_stays_only_if_the_word_has_one() {
    assert_eq!(blocks(Text, "A long-\nterm stay in hos-\npital."), ["A long-term stay in hospital."]);
}

#[test]
fn encodings_give_the_same_text() {
    let text = "The naïve café owner didn’t pay.";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [format!("\u{feff}{text}").into_bytes(), utf16, encoding_rs::WINDOWS_1252.encode(text).0.into_owned()]
    {
        assert_eq!(blocks(Text, bytes), [text]);
    }
}

#[test]
fn columns_count_characters_not_bytes() {
    assert_eq!(place_of(Text, "One.\r\n\r\n  Café au lait.", "lait"), Place::Line { line: 3, column: 11 });
}

#[test]
fn binary_data_is_refused() {
    assert!(refusal(Text, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01").contains("binary"));
}
