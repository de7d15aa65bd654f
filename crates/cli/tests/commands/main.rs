//! Runs the real binary in a scratch folder.

mod advice;
mod as_saved;
mod editors;
mod research;
mod stored;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const TEXT: &str = "Take one tablet each morning. Swallow it whole.";
const FRENCH: &str = "Prenez un comprimé chaque matin avec un grand verre d'eau.";

struct Outcome {
    code: i32,
    out: String,
    messages: String,
}

impl Outcome {
    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    plainly(folder, &format!("score {arguments}"))
}

fn plainly(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plainly"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    command
        .env("PLAINLY_DATA_DIR", folder.join(".data"))
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &str) -> Outcome {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code().unwrap(), out: text(output.stdout), messages: text(output.stderr) }
}

fn score(folder: &TempDir, arguments: &str) -> Outcome {
    finish(&mut command(folder.path(), arguments), "")
}

#[test]
fn the_readme_shows_what_the_example_prints() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let report = finish(&mut command(&repository, "examples/leaflet.docx"), "").out;
    let readme = fs::read_to_string(repository.join("README.md")).unwrap();
    let shown = readme.split("```text\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    for excerpt in shown.split("  …\n") {
        assert!(report.contains(excerpt), "the README shows\n{excerpt}\nbut the report is\n{report}");
    }
}

#[test]
fn every_input_gets_the_same_fields() {
    let folder =
        folder(&[("a.md", TEXT), ("empty.txt", ""), ("t.csv", &format!("id,text\nx,{TEXT}\ny,{FRENCH}"))]);
    let outcome = score(&folder, "a.md empty.txt t.csv --format jsonl");
    let records = outcome.records();
    assert_eq!(
        records.iter().map(|record| record["id"].as_str().unwrap()).collect::<Vec<_>>(),
        ["a.md", "empty.txt", "x", "y"]
    );
    assert_eq!(
        records.iter().map(|record| record["difficulty"].is_null()).collect::<Vec<_>>(),
        [false, true, false, true]
    );
    let keys = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    for record in &records {
        assert_eq!(
            keys(record),
            "counts difficulty difficulty_interval formulas grade id lang level model reading_seconds source warnings"
        );
        assert_eq!(keys(&record["formulas"]), keys(&records[0]["formulas"]));
    }
    assert_eq!(
        (outcome.code, outcome.messages.trim()),
        (0, "note: 1 row is in another language, and not analysed")
    );

    let array: Value =
        serde_json::from_str(&score(&folder, "a.md empty.txt t.csv --format json").out).unwrap();
    assert_eq!(array, Value::Array(records.clone()));
    let csv = score(&folder, "a.md --format csv").out;
    let [header, row] = [0, 1].map(|line| csv.lines().nth(line).unwrap().split(',').collect::<Vec<_>>());
    assert_eq!(
        row[header.iter().position(|&name| name == "smog").unwrap()],
        records[0]["formulas"]["smog"].to_string()
    );
}

#[test]
fn bad_inputs_are_named_and_the_others_are_still_scored() {
    let folder = folder(&[
        ("good.txt", TEXT),
        ("cut.docx", "PK"),
        ("old.odt", "PK"),
        ("t.csv", "id,body\n1,a"),
        ("none/a.png", ""),
        ("fr.txt", FRENCH),
    ]);
    let outcome = score(&folder, "missing.txt cut.docx old.odt t.csv none fr.txt good.txt --format jsonl");
    let causes = [
        "missing.txt: no such file",
        "cut.docx: the DOCX file is truncated",
        "old.odt: .odt is not",
        "t.csv: no column",
        "none: the folder holds nothing",
        "fr.txt: the text seems",
    ];
    causes
        .iter()
        .for_each(|cause| assert!(outcome.messages.contains(cause), "{cause} in {}", outcome.messages));
    assert_eq!((outcome.code, &outcome.records()[1]["counts"]["words"]), (2, &8.into()));
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let folder = folder(&[]);
    fs::File::create(folder.path().join("huge.txt")).unwrap().set_len(300 << 20).unwrap();
    assert_eq!(
        score(&folder, "huge.txt").messages,
        "error: huge.txt: the document is larger than the limit of 256 MB\n"
    );
}

#[test]
fn a_table_without_texts_in_a_folder_is_only_noted() {
    let outcome =
        score(&folder(&[("docs/a.md", TEXT), ("docs/prices.csv", "item,price\na,1")]), "docs --format jsonl");
    assert_eq!((outcome.code, outcome.records().len()), (0, 1));
    assert!(outcome.messages.starts_with("note: skipped"));
}

#[test]
fn standard_input_is_text_unless_it_is_said_to_be_more() {
    let words = |arguments: &str, input: &str| {
        finish(&mut command(Path::new("."), &format!("--format jsonl {arguments}")), input).records()[0]["counts"]["words"].clone()
    };
    assert_eq!(words("", TEXT), 8);
    assert_eq!(words("- --input-format md", "Go [home](a b c)\n\n    code"), 5);
    assert_eq!(words("- --text-column body", "n;body\n1;Go home."), 2);
    assert_eq!(words("- --text-column body", "{\"body\": \"Go home.\"}"), 2);
}

#[test]
fn sentences_come_with_their_places() {
    let records =
        score(&folder(&[("a.md", "# Dose\n\nRest. Then **eat**.")]), "a.md --by sentence --format jsonl")
            .records();
    let shown = |record: &Value| {
        format!(
            "{}:{} {} {}",
            record["line"], record["column"], record["text"], record["counts"]["sentences"]
        )
    };
    assert_eq!(
        records.iter().map(shown).collect::<Vec<_>>(),
        ["1:3 \"Dose\" 0", "3:1 \"Rest.\" 1", "3:7 \"Then eat.\" 1"]
    );
}

#[test]
fn only_formulas_leaves_the_learned_fields_null() {
    let record = &score(&folder(&[("a.txt", TEXT)]), "a.txt --only formulas --format jsonl").records()[0];
    assert!(["model", "difficulty", "grade", "reading_seconds"].iter().all(|field| record[field].is_null()));
    assert_eq!(record["formulas"]["flesch_reading_ease"], 86.45);
}

fn long_table() -> TempDir {
    let rows: String =
        (0..20_000).map(|row| format!("{row},{}\n", "Rest now. ".repeat(row % 7 + 1))).collect();
    folder(&[("t.csv", &format!("id,text\n{rows}"))])
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let folder = long_table();
    let [one, five] =
        [1, 5].map(|threads| score(&folder, &format!("t.csv --format csv --threads {threads}")).out);
    assert_eq!(one.lines().count(), 20_001);
    assert!(one == five);
}

#[test]
fn a_closed_pipe_is_success() {
    let folder = long_table();
    let mut child = command(folder.path(), "t.csv --threads 2").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn an_output_file_is_never_lost_to_a_failed_run_or_to_itself() {
    let folder = folder(&[("a.txt", TEXT), ("out.csv", "earlier")]);
    let content = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        [score(&folder, "missing.txt -o out.csv").code, score(&folder, "a.txt -o ./a.txt").code],
        [2, 2]
    );
    assert_eq!([content("out.csv"), content("a.txt")], ["earlier", TEXT]);
    assert!(score(&folder, "a.txt -o out.xlsx").messages.contains("does not write .xlsx"));
    assert_eq!(score(&folder, "a.txt -o out.csv").out, "");
    assert!(content("out.csv").starts_with("id,source,lang,"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn text_stays_text_in_every_format() {
    let row = r#"{"id": "=cmd\u001b[2J", "text": "=Rest \u001b]0;x\u0007 for \u009b31m a \u202e whole day now. Go."}"#;
    let folder = folder(&[("t.jsonl", row), ("bad.csv", "\u{1b}[2Jbody,id\n")]);
    for options in ["", "--explain", "--by sentence", "--by sentence --format csv", "--explain --format json"]
    {
        let outcome = score(&folder, &format!("t.jsonl bad.csv {options}"));
        assert!(outcome.out.contains("cmd"), "{options}");
        assert!(
            !(outcome.out + &outcome.messages)
                .contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'),
            "{options}"
        );
    }
    let csv = score(&folder, "t.jsonl --by sentence --format csv").out;
    assert!(csv.contains("\n'=cmd") && csv.contains(",\"'=Rest"), "{csv}");
}

#[test]
fn colour_needs_a_terminal_or_an_order_and_yields_to_no_color() {
    let has_colour = |variables: &[&str]| {
        finish(command(Path::new("."), "").envs(variables.iter().map(|name| (name, "1"))), TEXT)
            .out
            .contains('\u{1b}')
    };
    assert_eq!(
        [has_colour(&[]), has_colour(&["CLICOLOR_FORCE"]), has_colour(&["CLICOLOR_FORCE", "NO_COLOR"])],
        [false, true, false]
    );
}

fn run(folder: &TempDir, arguments: &str) -> Outcome {
    finish(&mut plainly(folder.path(), arguments), "")
}

#[test]
fn annotate_writes_conllu_and_refuses_other_languages() {
    let outcome = run(&folder(&[("my note.txt", "Rest\u{7}now."), ("fr.txt", FRENCH)]), "annotate .");
    assert!(outcome.out.contains("my_note.txt-1\n# text = Restnow.\n1\tRest\t"), "{}", outcome.out);
    assert!(outcome.code == 2 && outcome.messages.contains("fr.txt: the text seems"));
}

#[test]
fn features_have_the_same_columns_for_every_text() {
    let folder = folder(&[("t.csv", &format!("id,text\n=a,{TEXT}\nb,"))]);
    let csv = run(&folder, "features t.csv --features length.words,cohesion.cosine.max --format csv").out;
    let expected = "id,source,lang,cohesion.cosine.max,length.words,warnings\n'=a,t.csv,en,0.0,8.0,\nb,t.csv,,,,there are no words to score\n";
    assert_eq!(csv, expected);
    assert_eq!(
        run(&folder, "features t.csv --format jsonl").records()[0]["features"]["length.sentences"],
        2.0
    );
    assert_eq!(run(&folder, "features t.csv --features lenght").code, 2);
}

#[test]
fn contrast_compares_two_tables() {
    let folder = folder(&[
        ("easy.csv", "text\nGo home.\nGo home now."),
        ("hard.csv", "text\nYou may go home now.\nYou may all go home now."),
    ]);
    let records = run(&folder, "contrast easy.csv hard.csv --features length.words --format jsonl").records();
    assert_eq!((&records[0]["easy_mean"], &records[0]["hard_mean"]), (&2.5.into(), &5.5.into()));
    let outcome = run(&folder, "contrast easy.csv missing.csv");
    assert!(outcome.code == 2 && outcome.messages.contains("missing.csv: no such file"));
}

#[test]
fn a_corpus_or_an_arpa_model_replaces_the_reference_and_damage_is_refused() {
    let arpa = "\\data\\\r\nngram 1=3\r\n\\1-grams:\r\n-1 </s>\r\n-2 REST\r\n-3 <unk>\r\n\\end\\\r\n";
    let folder = folder(&[
        ("own/a.txt", TEXT),
        ("rest.txt", "Rest here."),
        ("model.arpa", arpa),
        ("cut.arpa", &arpa[..30]),
    ]);
    let run = |arguments: &str| finish(&mut plainly(folder.path(), arguments), "");
    let feature = |arguments: &str, name: &str| {
        run(&format!("features --format jsonl {arguments}")).records()[0]["features"][name].as_f64()
    };
    assert!(run("corpus build own -o own.corpus").messages.contains("8 words in 1 text"));
    assert_eq!(feature("own --corpus own.corpus", "keyness.pmi.coverage"), Some(1.0));
    assert_eq!(feature("rest.txt --corpus model.arpa", "likelihood.order3"), Some(-2.0));

    let bytes = fs::read(folder.path().join("own.corpus")).unwrap();
    fs::write(folder.path().join("cut.corpus"), &bytes[..bytes.len() / 2]).unwrap();
    for (file, reason) in [
        ("cut.corpus", "damaged"),
        ("cut.arpa", "cut off"),
        ("rest.txt", "neither"),
        ("none", "no such file"),
    ] {
        let outcome = run(&format!("features rest.txt --corpus {file}"));
        assert!(outcome.code == 2 && outcome.messages.contains(reason), "{}", outcome.messages);
    }
    assert_eq!(run("corpus build own missing.txt -o own.corpus").code, 2);
    assert_eq!(fs::read(folder.path().join("own.corpus")).unwrap(), bytes);
}
