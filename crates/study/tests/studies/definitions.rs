use plainly_study::templates::Template;

use crate::{folder, read};

#[test]
fn every_template_works_in_every_language() {
    for lang in plainly_study::phrases::LANGUAGES {
        let groups = Template::ALL.map(|template| {
            let study = read(folder(template, lang, &[]).path()).unwrap();
            assert!(!serde_json::to_string(&study).unwrap().contains("\"$"));
            study.groups()
        });
        assert_eq!(groups, [1, 1, 1, 4]);
    }
}

#[test]
fn one_check_names_every_mistake() {
    let edits = [
        ("minutes = 3", "minuts = 3"),
        ("min = 18", "min = \"adult\""),
        ("kind = \"debriefing\"", "kind = \"debrief\""),
        ("s1-simplified,s1", "s1-simplified,s9"),
        ("asthma-q1,asthma", "asthma-q1,astma"),
        ("___", "word"),
    ];
    let found = read(folder(Template::Comprehension, "en", &edits[..5]).path()).unwrap_err().to_string();
    for expected in [
        "did you mean \"minutes\"",
        "min should be a number",
        "did you mean \"debriefing\"",
        "\"s1\" needs one text in each version",
        "is about \"astma\"",
    ] {
        assert!(found.contains(expected), "{expected}: {found}");
    }
    let found = read(folder(Template::Comprehension, "en", &edits[5..]).path()).unwrap_err().to_string();
    assert!(found.contains("cloze.csv: line 2: the sentence needs one gap"), "{found}");
}

#[test]
fn tables_as_a_dutch_spreadsheet_saves_them_give_the_same_study() {
    let folder = folder(Template::Comprehension, "nl", &[]);
    let statements = |table: &str| {
        std::fs::write(folder.path().join("statements.csv"), table).unwrap();
        serde_json::to_string(&read(folder.path()).unwrap()).unwrap()
    };
    assert_eq!(
        statements(
            "Stellingen;;\r\n;;\r\n Topic ;Statement;ANSWER\r\nasthma;Het is zo.;WAAR\r\n;;\r\nasthma;Niet zo.;ONWAAR\r\n"
        ),
        statements("topic,statement,answer\nasthma,Het is zo.,true\nasthma,Niet zo.,false\n")
    );
}

#[test]
fn tables_that_would_spoil_the_analysis_are_refused() {
    let cases = [
        (("answer,attention", "answer,attention_check"), "did you mean \"attention\""),
        (("topic,version,text", "topic,condition,text"), "no column is named \"version\""),
        (("asthma-s01,asthma", "asthma-s01,astma"), "its topic is that of no text"),
    ];
    for (edit, expected) in cases {
        let found = read(folder(Template::Comprehension, "en", &[edit]).path()).unwrap_err().to_string();
        assert!(found.contains(expected), "{found}");
    }
    let study =
        read(folder(Template::Comprehension, "en", &[("asthma-s01,asthma", "asthma-s01,Asthma")]).path())
            .unwrap();
    assert!(!serde_json::to_string(&study).unwrap().contains("\"topic\":\"Asthma\""));
}
