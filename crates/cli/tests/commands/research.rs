//! `judgments`, `train`, `evaluate`, `compare` and `models`.

use std::fs;

use tempfile::TempDir;

use crate::{Outcome, TEXT, finish, folder, plainly};

const PAIRS: &str = "judge,left,right,outcome\nj1,a,b,LME\nj1,b,c,LSE\nj2,c,a,RME\nj2,a,b,ED\n";
const BATCHES: &str =
    "judge,batch,id,score\ne1,1,a,20.5\ne1,1,b,30\ne1,1,c,50\ne1,1,d,60\ne1,1,<script>,80.5\ne1,2,a,1\n";

fn run(folder: &TempDir, arguments: &str) -> Outcome {
    finish(&mut plainly(folder.path(), arguments), "")
}

/// Eight texts whose sentences grow with their labels.
fn labelled() -> String {
    (1..=8).fold("id,text,label\n".into(), |table, at| {
        table + &format!("t{at},We went home{}.,{at}\n", " and ate".repeat(at))
    })
}

#[test]
fn tables_as_people_save_them_give_the_same_result() {
    let saved = |table: &str| {
        format!(
            "\u{feff}Study 1;;;\r\n\r\n{}",
            table.replace(',', ";").replace('.', ",").replace('\n', "\r\n;;;\r\n")
        )
    };
    let shouted = saved(PAIRS).replace("outcome", " Outcome").replace("LME", "lme");
    let folder =
        folder(&[("p.csv", PAIRS), ("b.csv", BATCHES), ("p2.csv", &shouted), ("b2.csv", &saved(BATCHES))]);
    for (command, [clean, saved]) in [("scale", ["p", "p2"]), ("pairs", ["b", "b2"])] {
        let [clean, saved] = [clean, saved]
            .map(|name| run(&folder, &format!("judgments {command} {name}.csv --format jsonl")));
        assert_eq!((clean.code, &clean.out), (0, &saved.out), "{}", saved.messages);
    }
    let pairs = run(&folder, "judgments pairs b.csv -o converted.csv");
    assert!(pairs.messages.contains("batches of under 5 texts are left out (1)"));
    assert_eq!(run(&folder, "judgments scale converted.csv --format jsonl").records()[1]["p_easier"], 1.0);
}

#[test]
fn a_fault_is_named_with_its_row() {
    let texts = labelled();
    let cases = [
        ("judgments scale x.csv", PAIRS.replace("LSE", "maybe"), "line 3: \"maybe\" is not an outcome"),
        (
            "judgments scale x.csv",
            PAIRS.replace("c,a", "a,a"),
            "line 4: the text \"a\" is paired with itself",
        ),
        ("judgments scale x.csv", PAIRS.replace("right", "other"), "no column is named \"right\""),
        ("judgments pairs x.csv", BATCHES.replace("1,c", "1,b"), "line 4: the id \"b\" stands twice"),
        ("judgments pairs x.csv", BATCHES.replace("60", "160"), "line 5: scores run from 0 to 100"),
        ("evaluate texts.csv --pairs x.csv", PAIRS.into(), "line 2: texts.csv has no text with the id \"a\""),
        (
            "evaluate x.csv --label label",
            texts.replace("t3", "t1"),
            "line 4: the id \"t1\" is also on line 2",
        ),
        (
            "evaluate x.csv --label label",
            texts.replace(",2\n", ",two\n"),
            "line 3: in \"label\", \"two\" is not a number",
        ),
        (
            "evaluate x.csv --label label",
            texts.clone(),
            "10 folds need at least 20 texts with labels, and there are 8",
        ),
        (
            "evaluate x.csv --label label",
            "text,label\nGo home.,1\nGo to bed.,1\n".into(),
            "every text has the same label",
        ),
        (
            "evaluate x.csv --label label --folds 2 --learner ranking-svm",
            texts.clone(),
            "the task score has no learner ranking-svm",
        ),
    ];
    for (arguments, table, message) in cases {
        let outcome = run(&folder(&[("x.csv", &table), ("texts.csv", &texts)]), arguments);
        assert!(outcome.code == 2 && outcome.messages.contains(message), "{message}: {}", outcome.messages);
    }
}

#[test]
fn a_model_file_serves_the_other_commands_and_an_unsound_one_is_refused() {
    let folder = folder(&[
        ("texts.csv", &labelled()),
        ("a.txt", TEXT),
        ("nl.txt", "U krijgt deze brief van de gemeente."),
    ]);
    let train = "train texts.csv --label label --folds 2 --features surface.words_per_sentence --learner least-squares -o m.model";
    assert_eq!(run(&folder, &format!("{train} --report r.html")).code, 0);
    let score = &run(&folder, "score texts.csv --model m.model --format jsonl").records()[2];
    assert_eq!((&score["difficulty"], &score["model"]["name"]), (&3.0.into(), &"m".into()));
    assert_eq!(
        run(&folder, "compare a.txt texts.csv --model m.model --format jsonl").records()[7]["label"],
        "LME"
    );
    assert_eq!(run(&folder, "models m.model --format jsonl").records()[0]["training"][0]["texts"], 8);

    let bytes = fs::read(folder.path().join("m.model")).unwrap();
    let mut newer = bytes.clone();
    newer[8] = 9;
    fs::write(folder.path().join("newer.model"), newer).unwrap();
    fs::write(folder.path().join("cut.model"), &bytes[..bytes.len() - 9]).unwrap();
    for (arguments, message) in [
        ("nl.txt --model m.model", "the model is for English"),
        ("a.txt --model m.model --lang ja", "the model is for English, not Japanese"),
        ("a.txt --model cut.model", "damaged"),
        ("a.txt --model newer.model", "newer than this version"),
        ("a.txt --model a.txt", "not a Plainly model"),
        ("a.txt --model opne", "the built-in models are default, open and deep"),
    ] {
        let outcome = run(&folder, &format!("score {arguments}"));
        assert!(outcome.code == 2 && outcome.messages.contains(message), "{}", outcome.messages);
    }
    assert_eq!(run(&folder, &train.replace("--folds 2", "")).code, 2);
    assert_eq!(fs::read(folder.path().join("m.model")).unwrap(), bytes);
}

#[test]
fn a_report_stands_alone_and_keeps_ids_as_text() {
    let folder = folder(&[("p.csv", PAIRS), ("b.csv", BATCHES)]);
    assert_eq!(run(&folder, "judgments report b.csv p.csv -o report.html").code, 0);
    let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(
        page.contains("&lt;script&gt;")
            && page.contains("Both judged 3 texts and 3 pairs")
            && page.contains("<svg")
    );
    assert!(!page.contains("<script") && !page.contains("href") && !page.contains("src="));
    assert!(run(&folder, "judgments report b.csv -o b.csv").messages.contains("is an input"));
}

#[cfg(not(feature = "deep"))]
#[test]
fn a_build_without_the_deep_models_says_how_to_get_them() {
    let folder = folder(&[("a.txt", TEXT)]);
    for arguments in
        ["score a.txt --model deep", "suggest big --model deep", "features a.txt --features encoder"]
    {
        let outcome = finish(&mut plainly(folder.path(), arguments), "");
        assert_eq!((outcome.code, &*outcome.out), (2, ""));
        assert!(outcome.messages.contains("build with --features deep"), "{}", outcome.messages);
    }
}
