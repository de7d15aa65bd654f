use plainly::SuggestionKind::{Category, Definition, Replacement};
use plainly::check::{Checker, Settings};
use plainly::{ImportOptions, LexiconError, Lexicons, Suggester, Suggestion};
use tempfile::TempDir;

use crate::suggestions::of_kind;

/// Imports the first file, or the folder if there are several.
fn import(folder: &TempDir, files: &[(&str, &str)]) -> Result<Suggester, LexiconError> {
    files.iter().for_each(|(name, content)| std::fs::write(folder.path().join(name), content).unwrap());
    let (lexicons, path) =
        (Lexicons::below(folder.path()), folder.path().join(if files.len() > 1 { "" } else { files[0].0 }));
    lexicons.import(&path, &ImportOptions::default(), &|_| {})?;
    Suggester::with_lexicons(&lexicons)
}

fn suggested(files: &[(&str, &str)], word: &str, sentence: &str) -> Vec<Suggestion> {
    let found = import(&TempDir::new().unwrap(), files).unwrap().suggest(word, sentence).suggestions;
    found
        .into_iter()
        .filter(|suggestion| {
            !["glossary", "wordnet", "vectors"].contains(&&*suggestion.source) || files.len() > 2
        })
        .collect()
}

fn name_row(concept: &str, name: &str, suppressed: &str) -> String {
    format!("{concept}|ENG|P|L1|PF|S1|Y|A1||||MSH|MH|D1|{name}|0|{suppressed}||\n")
}

#[test]
fn umls_gives_synonyms_only_for_a_term_with_one_concept() {
    let rows = [
        ("C1", "Cephalodynia", "N"),
        ("C1", "Head Pain", "N"),
        ("C1", "Pain, Head", "N"),
        ("C1", "Bad head", "O"),
        ("C1", "Zorbia", "N"),
        ("C2", "zorbia", "N"),
    ];
    let names = rows.map(|(concept, name, suppressed)| name_row(concept, name, suppressed)).concat();
    let files = [("MRCONSO.RRF", &*names), ("MRSTY.RRF", "C1|T184|A2|Sign or Symptom|AT1||\n")];
    let found = suggested(&files, "cephalodynia", "She has cephalodynia today.");
    assert_eq!(
        (of_kind(&found, Replacement), of_kind(&found, Category)),
        (vec!["head pain"], vec!["a kind of sign or symptom"])
    );
    assert!(of_kind(&suggested(&files, "zorbia", "She has zorbia today."), Replacement).is_empty());
}

#[test]
fn obo_gives_only_exact_lay_synonyms() {
    let obo = "format-version: 1.2\n\n[Term]\nid: X:1\nname: Macroglossitis\ndef: \"A \\\"large\\\" tongue, such as in some children.\" []\nsynonym: \"Big tongue\" EXACT layperson []\nsynonym: \"Mouth problem\" BROAD layperson []\nis_a: X:2 ! Mouth disease\n";
    let texts: Vec<String> = suggested(&[("x.obo", obo)], "macroglossitis", "We saw macroglossitis in her.")
        .into_iter()
        .map(|one| one.text)
        .collect();
    assert_eq!(texts, ["big tongue", "a kind of mouth disease", "Macroglossitis is a \"large\" tongue."]);
}

#[test]
fn wordnet_gives_its_glosses() {
    let nouns = "  1 WordNet licence\n00000001 06 n 01 florp 0 001 @ 00000002 n 0000 | a small tool; used at sea; \"a rusty florp\"\n00000002 06 n 01 tool 0 000 | a thing\n";
    let mut files = vec![("data.noun", nouns), ("index.noun", "florp n 1 1 @ 1 0 00000001  \n")];
    files.extend(
        ["data.verb", "index.verb", "data.adj", "index.adj", "data.adv", "index.adv"].map(|name| (name, "")),
    );
    let found = suggested(&files, "florp", "Hand me the florp now.");
    assert_eq!(
        (of_kind(&found, Category), of_kind(&found, Definition)),
        (vec!["a kind of tool"], vec!["Florp is a small tool."])
    );
}

#[test]
fn wiktionary_skips_old_senses_and_other_languages() {
    let page = |site: &str, text: &str| {
        format!(
            "<mediawiki><siteinfo><dbname>{site}</dbname></siteinfo><page><title>florpy</title><ns>0</ns><text>{text}</text></page></mediawiki>"
        )
    };
    let english = page(
        "enwiktionary",
        "==English==\n===Adjective===\n# {{lb|en|obsolete}} Sad.\n# [[soft|Soft]] &amp; wet, especially of soil.\n#: An example.\n==Dutch==\n===Adjective===\n# other",
    );
    let lines = r#"{"word": "florpy", "pos": "adj", "lang": "English", "senses": [{"glosses": ["Sad."], "tags": ["slang"]}, {"glosses": ["Soft & wet; muddy."]}]}"#;
    let simple = page("simplewiktionary", "== Adjective ==\n# If soil is '''florpy''', it is [[wet]].");
    for (file, expected) in [
        (("en.xml", &*english), "When something is florpy, it is soft & wet."),
        (("en.jsonl", lines), "When something is florpy, it is soft & wet."),
        (("s.xml", &simple), "If soil is florpy, it is wet."),
    ] {
        assert_eq!(
            of_kind(&suggested(&[file], "florpy", "The soil is very florpy."), Definition),
            [expected]
        );
    }
}

#[test]
fn a_teams_glossary_is_flagged_and_comes_first() {
    let table = "Our terms\n\nTerm;Replacement;Explanation\nCare pathway;care plan;the steps of your care.\nhypertension;raised blood pressure;\n";
    let suggester = import(&TempDir::new().unwrap(), &[("team.csv", table)]).unwrap();
    assert_eq!(
        suggester.suggest("hypertension", "We treat hypertension.").suggestions[0].text,
        "raised blood pressure"
    );
    let review = Checker::new(Settings::default(), &suggester)
        .unwrap()
        .check(&plainly::read_text("We have two care pathways for you."))
        .unwrap();
    assert_eq!(
        (&*review.findings[0].suggestions[0].text, &*review.findings[0].suggestions[0].source),
        ("care plans", "team")
    );
}

#[test]
fn a_word_list_changes_what_is_hard() {
    for list in [
        "word,count\nobstreperous,900\nreply,2\n",
        "obstreperous\t900\nreply\t2\n",
        "Word;Rank\nreply;2\nobstreperous;1\n",
        "obstreperous\n",
    ] {
        let checker = Checker::new(
            Settings::default(),
            &import(&TempDir::new().unwrap(), &[("list.txt", list)]).unwrap(),
        )
        .unwrap();
        assert!(
            checker.check(&plainly::read_text("He was very obstreperous.")).unwrap().findings.is_empty(),
            "{list}"
        );
    }
}

#[test]
fn a_failed_import_leaves_the_earlier_lexicon_whole() {
    let folder = TempDir::new().unwrap();
    import(&folder, &[("team.csv", "term,plain\nflorp,tool\n")]).unwrap();
    let error = import(&folder, &[("team.csv", "term,plain\nflorp,spade\nblip,\n")]).err().unwrap();
    assert!(error.to_string().contains("line 3"), "{error}");
    let lexicons = Lexicons::below(folder.path());
    assert_eq!(
        Suggester::with_lexicons(&lexicons).unwrap().suggest("florp", "Hand me the florp now.").suggestions
            [0]
        .text,
        "tool"
    );
    let file = lexicons.folder().join("team.lexicon");
    std::fs::write(&file, &std::fs::read(&file).unwrap()[..60]).unwrap();
    assert!(lexicons.open().err().unwrap().to_string().contains("damaged"));
    assert!(
        lexicons.remove("../team").is_err()
            && lexicons.remove("team").is_ok()
            && lexicons.open().unwrap().is_empty()
    );
}

#[test]
fn a_teams_wording_stays_as_it_is_written() {
    let table = "term,plain,explanation\nflorping,\"in spite of, (omit), despite\",A way round.\n";
    let found: Vec<String> = suggested(&[("ours.csv", table)], "florping", "We are florping the rules.")
        .into_iter()
        .map(|one| one.text)
        .collect();
    assert_eq!(found, ["in spite of", "despite", "“Florping” means a way round."]);
}
