use anyhow::Result;
use plainly_formats::conllu::{self, Sentence, Word};

use super::percent;
use crate::data::Data;
use crate::product::Product;
use crate::scoreboard::{Scoreboard, at_least};

/// A name, a language, a file, and the floors for UPOS, LAS and lemmas.
const TREEBANKS: [(&str, &str, &str, [Option<f64>; 3]); 4] = [
    ("English EWT test", "en", "en/ud-ewt/test.conllu.gz", [Some(94.0), Some(79.0), Some(96.0)]),
    ("Dutch Alpino test", "nl", "nl/ud-alpino/test.conllu", [Some(94.0), Some(76.0), None]),
    ("Dutch LassySmall dev", "nl", "nl/ud-lassysmall/dev.conllu.gz", [None; 3]),
    ("Japanese GSD test", "ja", "ja/ud-gsd/test-2.9.conllu.gz", [None; 3]),
];

type Agreement<'a> = &'a dyn Fn(&Word, &Word) -> bool;

/// Measured as in the CoNLL 2018 task, which ignores the subtypes of relations, with the tokens given.
pub fn run(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let relation = |word: &Word| word.relation.split(':').next().map(str::to_owned);
    let measures: [(&str, Agreement); 3] = [
        ("UPOS", &|right, found| right.upos == found.upos),
        ("LAS", &|right, found| right.head == found.head && relation(right) == relation(found)),
        ("lemmas", &|right, found| right.lemma.replace('_', "") == found.lemma.replace('_', "")),
    ];
    for (name, lang, file, floors) in TREEBANKS {
        let source = data.text_for_measuring(file)?;
        let right = conllu::parse(&source).collect::<Result<Vec<Sentence>, _>>()?;
        let output = product.output(&["annotate", "--lang", lang], "conllu", &forms_only(&right)?)?;
        let found = conllu::parse(&output).collect::<Result<Vec<Sentence>, _>>()?;
        anyhow::ensure!(
            words(&right).count() == words(&found).count(),
            "annotate changed the words of {file}"
        );
        for ((measure, agree), floor) in measures.iter().zip(floors) {
            let figure = percent(words(&right).zip(words(&found)).map(|(right, found)| agree(right, found)));
            board.add(&format!("{name}, {measure}, %"), figure, at_least(floor), "");
        }
    }
    Ok(())
}

fn words<'a>(sentences: &'a [Sentence]) -> impl Iterator<Item = &'a Word<'a>> {
    sentences.iter().flat_map(|sentence| &sentence.words)
}

/// The answers are taken out, so that they cannot pass through.
fn forms_only(sentences: &[Sentence]) -> Result<String> {
    let mut file = Vec::new();
    for sentence in sentences {
        let words =
            sentence.words.iter().map(|word| Word { form: word.form.clone(), ..Word::default() }).collect();
        Sentence { comments: Vec::new(), words }.write(&mut file, |text| text.into());
    }
    Ok(String::from_utf8(file)?)
}
