//! Files as people really write them give the clean file's result, or a message that names the cause.

use crate::{Outcome, finish, folder, plainly};

/// Runs commands in a folder with one file, and gives the last one's outcome.
fn with_file(name: &str, content: &str, commands: &[&str], input: &str) -> Outcome {
    let folder = folder(&[(name, content)]);
    let (last, earlier) = commands.split_last().unwrap();
    for command in earlier {
        let outcome = finish(&mut plainly(folder.path(), command), "");
        assert_eq!(outcome.code, 0, "{command}: {}", outcome.messages);
    }
    finish(&mut plainly(folder.path(), last), input)
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    let (import, check) = ("lexicon import a.csv", "check");
    let cases = [
        ("a.csv", "term,plain,senses\ndischarge,fluid,many", import, "one or several"),
        ("a.csv", "term,plain wording,explanation\nflorp,tool,a thing", import, "did you mean \"plain\""),
        ("a.csv", "word;count\nthe;61.847\nbegin;950", import, "thousands mark"),
        ("a.csv", "word,usage\nthe,5\nbegin,2", import, "one named count"),
        ("a.txt", "\n\n5000 the\n", "lexicon import a.txt", "line 3: this is neither"),
        ("a.csv", "word,sentences\nsevere,A severe reaction.", "suggest a.csv", "did you mean \"sentence\""),
        ("a.csv", "id,text,\na,If you feel ill, call us.", "score a.csv", "put quotes around"),
        ("a.csv", "id,text\na, \"If you feel ill, call us.\"", "score a.csv", "space before"),
        (
            "a.csv",
            "judge id,left,right,outcome\nj,a,b,LME",
            "judgments scale a.csv",
            "did you mean \"judge\"",
        ),
        ("a.csv", "a\nOne.", "evaluate a.csv --easier a --harder A", "the same column"),
        ("plainly.toml", "[targets]\nsmog = 9,5", check, "decimal point"),
        ("plainly.toml", "[limits]\nfamiliar_words = 5.000", check, "no thousands marks"),
        ("plainly.toml", "known_words = \"a, b\"", check, "its own quotation marks"),
        ("plainly.toml", "lang = \"en”", check, "not curly"),
        ("plainly.toml", "exclude = [\"drafts\\new\"]", check, "in place of \\"),
    ];
    for (name, content, command, cause) in cases {
        let outcome = with_file(name, content, &[command], "");
        assert!(outcome.code == 2 && outcome.messages.contains(cause), "{content}: {}", outcome.messages);
    }
}

#[test]
fn a_title_or_a_repeated_header_is_no_row() {
    let scored = |table| with_file("a.csv", table, &["score a.csv --format csv"], "").out;
    let clean = scored("id,text\na,Call us.\nb,We start in May.");
    assert_eq!(scored("Text\nid,text\na,Call us.\nID,Text\nb,We start in May."), clean);
}

#[test]
fn a_glossary_term_may_hold_commas_and_brackets() {
    let glossary = "term,plain\n\"1,25-vitamin D\",active vitamin D\n(HIV) viral load,virus level\nnil,none\nbe advised,(omit)\nnotice of intent to enter the said home,warning";
    let text = "Take 1 tablet for the virus level. We sent a notice of intent to enter the said home.";
    let found =
        with_file("a.csv", glossary, &["lexicon import a.csv", "check --format jsonl"], text).records();
    assert_eq!(
        found.iter().map(|own| &own["text"]).collect::<Vec<_>>(),
        ["notice of intent to enter the said home"]
    );
}

#[test]
fn a_list_keeps_the_words_above_one_that_could_be_a_header() {
    let listed = with_file(
        "a.txt",
        "apple\nenglish\nword\nzoo",
        &["lexicon import a.txt", "lexicon list --format jsonl"],
        "",
    );
    assert_eq!(listed.records()[0]["terms"], 4);
}

#[test]
fn the_majority_is_of_judges_whatever_their_degrees() {
    let pairs = "left,right,outcome\na,b,LSE\na,b,LSE\na,b,LSE\na,b,RME\na,b,RME";
    let outcome = with_file("a.csv", pairs, &["judgments pairs a.csv --repeats majority --format jsonl"], "");
    assert_eq!(outcome.records()[0]["outcome"], "left_easier");
}

#[test]
fn a_report_never_replaces_its_database() {
    let commands = ["study new a --template crowd", "study publish a", "study report a -o a/study.db"];
    assert!(with_file("none", "", &commands, "").messages.contains("would destroy it"));
}

#[test]
fn a_gate_fails_on_a_grade_that_its_model_cannot_give() {
    let model = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/0.1/ridge.model");
    let folder = folder(&[]);
    let outcome = finish(
        plainly(folder.path(), "check --target grade=6 --target smog=20 --model").arg(model),
        crate::TEXT,
    );
    assert!(outcome.code == 2 && outcome.messages.contains("gives no grade"), "{}", outcome.messages);
}

#[test]
fn a_pipe_that_repeats_a_wrong_answer_gets_past_the_word() {
    let outcome = with_file(
        "a.md",
        "We commence. Take an analgesic.",
        &["simplify a.md --target grade=12"],
        &("9\n".repeat(5) + "1\n"),
    );
    assert!(outcome.out.contains("1 change.") && outcome.out.contains("meets the target"), "{}", outcome.out);
}
