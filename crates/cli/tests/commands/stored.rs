//! What users stored with each release must open whole in every later one. `tests/stored` is never rewritten.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Outcome, finish, plainly};

fn stored() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored/0.1")
}

fn run(folder: &Path, arguments: &str) -> Outcome {
    let outcome = finish(plainly(folder, arguments).env("PLAINLY_DATA_DIR", stored()), "");
    assert_eq!(outcome.code, 0, "{}", outcome.messages);
    outcome
}

#[test]
fn a_model_of_each_learner_predicts_what_it_did() {
    let predictions = [
        ("ridge", 39.9752),
        ("least-squares", 36.8542),
        ("knn", 36.2367),
        ("boosted", 45.6811),
        ("forest", 40.58),
        ("ranking-svm", 33.589),
    ];
    for (learner, expected) in predictions {
        let score =
            run(&stored(), &format!("score text.txt --model {learner}.model --format jsonl")).records();
        assert!((score[0]["difficulty"].as_f64().unwrap() - expected).abs() < 0.01, "{learner}: {score:?}");
    }
}

#[test]
fn a_corpus_gives_the_features_that_it_did() {
    let record = run(&stored(), "features text.txt --corpus own.corpus --format jsonl").records();
    let names = ["characters.trigram.log", "keyness.g2", "keyness.pmi.mean", "likelihood.order5"];
    assert_eq!(
        names.map(|name| record[0]["features"][name].as_f64().unwrap()),
        [2.98179, 4.30022, 4.111194, -2.442969]
    );
}

#[test]
fn lexicons_keep_their_terms() {
    let listed = run(&stored(), "lexicon list --format csv").out;
    assert_eq!(
        listed.lines().skip(1).collect::<Vec<_>>(),
        ["counts,frequencies,en,2", "team,glossary,all,1", "terms,obo,en,2"]
    );
    let text = "The obstreperous man on our care pathway has macroglossitis.";
    let found = finish(plainly(&stored(), "check --format csv").env("PLAINLY_DATA_DIR", stored()), text).out;
    assert!(
        found.contains("care plan |") && found.contains("big tongue |") && !found.contains("“obstreperous”"),
        "{found}"
    );
}

#[test]
fn a_database_exports_what_it_did_and_takes_a_new_version() {
    let scratch = tempfile::tempdir().unwrap();
    fs::copy(stored().join("study.db"), scratch.path().join("study.db")).unwrap();
    for study in ["crowd", "experts", "reading-time", "comprehension"] {
        run(scratch.path(), &format!("study export {study} --database study.db --output {study}-now"));
        run(scratch.path(), &format!("study report {study} --database study.db"));
        for table in fs::read_dir(stored().join("exports").join(study)).unwrap().map(Result::unwrap) {
            let now = scratch.path().join(format!("{study}-now")).join(table.file_name());
            assert_eq!(fs::read_to_string(now).unwrap(), fs::read_to_string(table.path()).unwrap());
        }
    }
    run(scratch.path(), "study new crowd --template crowd");
    assert_eq!(
        run(scratch.path(), "study publish crowd --database study.db").out,
        "crowd is now at version 2\n"
    );
}
