use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Outcome, finish, folder, plainly};

const HARD: &str = "# Café\n\nTake an *analgesic* for the pain. Untreated hypertension precipitates\nmyocardial infarction.\n";

fn run(folder: &TempDir, arguments: &str, input: &str) -> Outcome {
    finish(&mut plainly(folder.path(), arguments), input)
}

#[test]
fn a_finding_has_its_place_in_the_source() {
    let outcome = run(&folder(&[("a.md", HARD)]), "check a.md --format jsonl", "");
    let finding = outcome.records().into_iter().find(|finding| finding["text"] == "analgesic").unwrap();
    let fields = ["path", "line", "column", "end_line", "end_column", "page", "rule", "severity"]
        .map(|field| finding[field].clone());
    assert_eq!(
        (outcome.code, json!(fields)),
        (0, json!(["a.md", 3, 10, 3, 19, null, "hard-term", "warning"]))
    );
    assert_eq!(finding["suggestions"][0]["text"], "painkiller");
}

#[test]
fn settings_are_found_upward_and_apply_by_glob() {
    let settings = "exclude = [\"old\"]\n[targets]\ngrade = 3\n\n[[files]]\nglob = \"docs/staff/*.md\"\ntargets = { grade = \"off\" }\nrules = { hard-term = \"off\" }\n";
    let folder = folder(&[
        ("plainly.toml", settings),
        ("docs/a.md", HARD),
        ("docs/staff/b.md", HARD),
        ("docs/staff/old/c.doc", ""),
    ]);
    let staff = finish(&mut plainly(&folder.path().join("docs"), "check staff"), "");
    assert_eq!(
        (staff.code, staff.out.contains("hard-term"), run(&folder, "check docs", "").code),
        (0, false, 1)
    );
}

#[test]
fn a_mistyped_setting_names_its_line_and_the_nearest_key() {
    for (settings, expected) in [
        ("\n\naudiance = \"basic\"", "line 3: there is no setting \"audiance\"; did you mean \"audience\"?"),
        ("[targets]\nsmogg = 8", "line 2: there is no measure \"smogg\"; did you mean \"smog\"?"),
        ("audience = “basic”", "line 1: write straight"),
    ] {
        let outcome = run(&folder(&[("plainly.toml", settings), ("a.md", HARD)]), "check a.md", "");
        assert!(outcome.code == 2 && outcome.messages.contains(expected), "{}", outcome.messages);
    }
}

#[test]
fn check_never_passes_on_a_file_that_it_could_not_read() {
    for (name, content) in [("b.docx", "not a zip"), ("b.odt", ""), ("b.txt", crate::FRENCH)] {
        assert_eq!(run(&folder(&[("a.md", crate::TEXT), (name, content)]), "check .", "").code, 2, "{name}");
    }
}

#[test]
fn names_and_text_stay_text_in_every_format() {
    let folder =
        folder(&[("a,b%.md", "We treat hypertension &lt;script&gt; daily."), ("fine.md", crate::TEXT)]);
    assert!(
        run(&folder, "check . --format github", "")
            .out
            .starts_with("::warning file=a%2Cb%25.md,line=1,endLine=1,col=10,endColumn=22,title=hard-term::")
    );
    let results = |arguments| {
        serde_json::from_str::<Value>(&run(&folder, arguments, "").out).unwrap()["runs"][0]["results"].clone()
    };
    assert_eq!(
        results("check . --format sarif")[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "a%2Cb%25.md"
    );
    assert_eq!(results("check fine.md --format sarif"), json!([]));
    let page = run(&folder, "check . --format html", "").out;
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
}

#[test]
fn since_fails_only_on_text_that_got_harder() {
    let folder = folder(&[("a.md", HARD)]);
    let git = |arguments: &str| {
        assert!(
            Command::new("git")
                .args(["-c", "user.name=t", "-c", "user.email=t@example.org"])
                .args(arguments.split(' '))
                .current_dir(folder.path())
                .output()
                .unwrap()
                .status
                .success()
        )
    };
    ["init", "add .", "commit -m first", "mv a.md b.md"].into_iter().for_each(git);
    let code_with = |added: &str| {
        fs::write(folder.path().join("b.md"), format!("{HARD}{added}")).unwrap();
        run(&folder, "check b.md --target flesch_kincaid_grade=2 --since HEAD", "").code
    };
    assert_eq!(
        [
            "",
            "Go to bed.",
            "Concomitant anticoagulation necessitates individualised haematological investigation."
        ]
        .map(code_with),
        [0, 0, 1]
    );
    assert_eq!(run(&folder, "check b.md --since=--output=x", "").code, 2);
}

#[test]
fn a_word_that_is_not_in_its_sentence_fails_only_its_row() {
    let outcome = run(
        &folder(&[]),
        "suggest - --format jsonl",
        "id,word,sentence\na,renal,We test adrenal glands.\nb,renal,We test renal function.\n",
    );
    let records = outcome.records();
    assert_eq!(
        (outcome.code, records[0]["error"].is_string(), &records[1]["suggestions"][0]["text"]),
        (2, true, &json!("kidney"))
    );
    assert!(outcome.messages.contains("line 2"), "{}", outcome.messages);
}

#[test]
fn simplify_writes_only_what_was_chosen_and_spares_the_original() {
    let text = "Take an *analgesic* today.\r\n\r\nWe treat hypertension and edema. Rest.\r\n";
    let (folder, read) = (folder(&[("a.md", text)]), |folder: &TempDir, name: &str| {
        fs::read_to_string(folder.path().join(name)).unwrap()
    });
    let outcome = run(&folder, "simplify a.md", "1\n1\nu\n2b\nt anasarca\nn\nt swelling\n");
    assert!(
        outcome.out.contains("Readers know “anasarca” no better")
            && outcome.out.contains("3 changes")
            && outcome.out.contains("before,"),
        "{}",
        outcome.out
    );
    assert_eq!(
        read(&folder, "a.simplified.md"),
        "Take a *painkiller* today.\r\n\r\n“Hypertension” means blood pressure that stays too high. We treat hypertension and swelling. Rest.\r\n"
    );
    assert_eq!(
        (
            run(&folder, "simplify a.md -o a.md", "1\n").code,
            run(&folder, "simplify a.md --in-place", "\nq\n").code,
            read(&folder, "a.md")
        ),
        (2, 0, text.into())
    );
    run(&folder, "simplify a.md --in-place", "1\nq\n");
    assert_eq!(
        (read(&folder, "a.md"), fs::read_dir(folder.path()).unwrap().count()),
        (text.replace("an *analgesic", "a *painkiller"), 2)
    );
}

#[test]
fn an_import_takes_part_at_once_and_can_be_removed() {
    let folder = folder(&[("Our terms.csv", "term,plain\nflorp,tool\n")]);
    assert_eq!(run(&folder, "lexicon import . --from glossary", "").code, 2);
    finish(plainly(folder.path(), "lexicon import").arg("Our terms.csv"), "");
    assert_eq!(
        run(&folder, "lexicon list --format jsonl", "").records(),
        [json!({ "name": "our-terms", "source": "glossary", "languages": "all", "terms": 1 })]
    );
    assert!(run(&folder, "suggest florp --lang en", "").out.contains("tool"));
    assert_eq!([0, 1].map(|_| run(&folder, "lexicon remove our-terms", "").code), [0, 2]);
}
