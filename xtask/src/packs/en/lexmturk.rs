//! People's substitutes for words in sentences, on which the rankers are fitted.

use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::data::{Data, Record};

/// A word in a sentence, and what people suggested for it.
pub struct Item {
    pub word: String,
    pub sentence: String,
    pub has_votes: bool,
    pub votes: FxHashMap<String, f64>,
}

impl Item {
    /// What a ranker should give a candidate.
    pub fn target(&self, form: &str) -> f64 {
        self.votes.get(form).map_or(0.0, |votes| 0.55 + 0.045 * votes.min(10.0))
    }

    /// Items with one word share a fold.
    pub fn fold(&self, folds: usize) -> usize {
        self.word.bytes().map(usize::from).sum::<usize>() % folds
    }
}

/// LexMTurk has votes, and the rest of BenchLS only lists.
pub fn items(data: &Data) -> Result<Vec<Item>> {
    let mut items = data.for_fitting("simplify/lexmturk/all.jsonl")?;
    let known: BTreeSet<String> = items.iter().map(|item| item.text("word").to_lowercase()).collect();
    items.extend(
        data.for_fitting("simplify/benchls/all.jsonl")?
            .into_iter()
            .filter(|item| !known.contains(item.text("word"))),
    );
    let item = |item: &Record| {
        let given = item.0["substitutes"].as_array().into_iter().flatten();
        Item {
            word: item.text("word").to_lowercase(),
            sentence: item.text("sentence").into(),
            has_votes: item.0["substitutes"][0]["votes"].is_number(),
            votes: given
                .filter_map(|given| {
                    Some((given["text"].as_str()?.into(), given["votes"].as_f64().unwrap_or(4.0)))
                })
                .collect(),
        }
    };
    Ok(items.iter().map(item).collect())
}
