use std::cell::Cell;
use std::io::Write;
use std::ops::ControlFlow;

use plainly_formats::{Listing, ReadOptions, push_csv_cell};

use crate::{judge_hyphen, zipped};

/// Each row as "id: text", and each fault as its message.
fn rows(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    let options = ReadOptions { format: None, text_column: None, judge_hyphen };
    let mut rows = Vec::new();
    let outcome = Listing::of(&path).inputs[0].split(&options, &Cell::new(0), &mut |pending| {
        let shown = pending
            .parse(&options)
            .map(|text| format!("{}: {}", text.row_id.unwrap(), text.document.text().trim()));
        rows.push(shown.unwrap_or_else(|error| error.to_string()));
        ControlFlow::Continue(())
    });
    rows.extend(outcome.err().map(|error| error.to_string()));
    rows
}

const EXPECTED: [&str; 2] = ["a: Rest, then eat.", "7: Say “café”; go."];

#[test]
fn tables_as_people_save_them_give_the_same_rows() {
    let clean = "id,text\na,\"Rest, then eat.\"\n7,Say “café”; go.";
    let tabs = "id\ttext\r\na\tRest, then eat.\r\n7\tSay “café”; go.\r\n";
    let variants: [Vec<u8>; 7] = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r")).into(),
        "sep=;\nOur leaflets, 2026;\n;\n ID ; Text \na;Rest, then eat.\n;\n\n7;\"Say “café”; go.\"\n".into(),
        "note|TEXT|id\n|Rest, then eat.|a|\nx|Say “café”; go.|7\n".into(),
        tabs.into(),
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(clean).0.into(),
    ];
    for bytes in variants {
        assert_eq!(rows("t.CSV", &bytes), EXPECTED, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn an_encoding_that_shows_only_late_is_still_found() {
    let table = format!("text\n{}The café didn’t open.\n", "Rest now.\n".repeat(150_000));
    assert_eq!(
        rows("t.csv", encoding_rs::WINDOWS_1252.encode(&table).0).last().unwrap(),
        "150001: The café didn’t open."
    );
}

#[test]
fn a_single_column_needs_no_quotes() {
    assert_eq!(rows("t.csv", "text\nRest, then eat.\n\"Go, now.\"\n"), ["1: Rest, then eat.", "2: Go, now."]);
}

#[test]
fn bare_quotes_in_tab_separated_text_swallow_nothing() {
    assert_eq!(
        rows("t.tsv", "id\ttext\na\t\"Rest\nb\t\"Go,\" he said.\n"),
        ["a: \"Rest", "b: \"Go,\" he said."]
    );
}

#[test]
fn faults_name_their_line_and_spare_other_rows() {
    for ending in ["\n", "\r\n"] {
        let found =
            rows("t.csv", "id,text\n\na,Rest, then eat.\nb,Go.\nc,\"Stop\nd,Wait.\n".replace('\n', ending));
        assert!(found[0].starts_with("line 3: the row has 3 cells"), "{found:?}");
        assert_eq!(found[1], "b: Go.");
        assert!(found[2].starts_with("line 5: a quotation mark"), "{found:?}");
    }
}

#[test]
fn a_stray_quote_names_the_lines_that_it_spoils() {
    let found = rows("t.csv", "id,text\n2,\"Open\n3,Third.\n4,\"Fourth, row.\"\n5,Fifth.\n");
    assert!(found[0].starts_with("line 2:") && found[0].contains("to line 4"), "{found:?}");
}

#[test]
fn a_missing_column_lists_those_that_are_there() {
    for (name, table) in
        [("t.csv", "Title\nbody;id\nRest, eat, go.;1\n"), ("t.jsonl", "{\"body\": \"Rest.\", \"id\": 1}\n")]
    {
        assert_eq!(
            rows(name, table),
            ["no column is named \"text\" (found \"body\", \"id\"); name the right one with --text-column"]
        );
    }
    assert!(rows("t.csv", "text,Text\na,b\n")[0].contains("more than one column"));
}

#[test]
fn json_lines_go_on_past_a_bad_line() {
    let found = rows(
        "t.jsonl",
        "\u{feff}{\"ID\": 12345678901234567890123, \"Text\": \"Rest.\"}\r\n\n{\"text\": \n{\"id\": 2}\n{\"text\": null}",
    );
    assert_eq!(found[0], "12345678901234567890123: Rest.");
    assert!(found[1].starts_with("line 3: not valid JSON"));
    assert_eq!(found[2..], ["line 4: the object has no \"text\"", "4: "]);
}

#[test]
fn gzip_is_undone_and_a_cut_in_it_is_reported() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(b"{\"text\": \"Rest.\"}\n").unwrap();
    let whole = encoder.finish().unwrap();
    assert_eq!(rows("t.jsonl.gz", &whole), ["1: Rest."]);
    assert!(rows("t.jsonl.gz", &whole[..whole.len() - 6]).last().unwrap().contains("gzip file is truncated"));
}

#[test]
fn a_workbook_is_read_from_the_sheet_that_has_the_column() {
    let cell = |at: &str, text: &str| format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>");
    let sheet = |rows: &[String]| {
        format!("<worksheet><sheetData><row>{}</row></sheetData></worksheet>", rows.join("</row><row>"))
    };
    let data = [
        cell("A1", "Our leaflets"),
        cell("B3", "Id") + &cell("C3", "Text"),
        cell("B4", "a") + &cell("C4", "Rest, then eat."),
        "<c r='B6'><v>7</v></c>".to_owned() + &cell("C6", "Say “café”; go."),
    ];
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, to: &str, target: &str| {
        format!("<Relationship Id='{id}' Type='{kind}/{to}' Target='{target}'/>")
    };
    let links =
        link("r1", "worksheet", "worksheets/sheet1.xml") + &link("r2", "worksheet", "worksheets/sheet2.xml");
    let workbook = zipped(&[
        (
            "_rels/.rels",
            &format!("<Relationships>{}</Relationships>", link("r", "officeDocument", "xl/workbook.xml")),
        ),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name='About' r:id='r1'/><sheet name='Data' r:id='r2'/></sheets></workbook>",
        ),
        ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>")),
        ("xl/worksheets/sheet1.xml", &sheet(&[cell("A1", "Read me")])),
        ("xl/worksheets/sheet2.xml", &sheet(&data)),
    ]);
    assert_eq!(rows("t.xlsx", workbook), EXPECTED);
}

#[test]
fn written_cells_never_run_as_formulas() {
    let written = ["=1+1", " @SUM(A1)", "-2, \"x\"", "a;=1", "plain"].map(|text| {
        let mut cell = Vec::new();
        push_csv_cell(&mut cell, text);
        String::from_utf8(cell).unwrap()
    });
    assert_eq!(written, ["'=1+1", "' @SUM(A1)", "\"'-2, \"\"x\"\"\"", "\"a;=1\"", "plain"]);
}
