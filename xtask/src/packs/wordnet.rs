//! WordNet 3.0, and the lemmas that other languages have on its synsets.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::data::Data;
use crate::sources::members;

const FOLDER: &str = "lib/nltk_data/corpora";

/// The lexicographer files of what can be seen or measured: animals, artefacts, the body, food, places,
/// objects, people, plants, quantities, substances and times.
const CONCRETE_FILES: [&str; 11] = ["05", "06", "08", "13", "15", "17", "18", "20", "23", "27", "28"];

/// For each noun of a language such as `nld`, the share of its senses that are concrete.
pub fn concreteness(data: &Data, language: &str) -> Result<BTreeMap<String, f32>> {
    let paths = [
        format!("{FOLDER}/wordnet/data.noun"),
        format!("{FOLDER}/omw-1.4/{language}/wn-data-{language}.tab"),
    ];
    let [synsets, lemmas] = members(&data.manifest, "nltk-data", paths)?.map(String::from_utf8);
    let (synsets, lemmas) = (synsets?, lemmas?);
    let is_concrete: FxHashMap<&str, bool> = (synsets.lines().filter_map(|line| line.split_once(' ')))
        .map(|(offset, rest)| (offset, CONCRETE_FILES.iter().any(|file| rest.starts_with(file))))
        .collect();
    let mut senses: BTreeMap<String, [f32; 2]> = BTreeMap::new();
    for fields in lemmas.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        if let Some((offset, lemma)) = fields[0].strip_suffix("-n").zip(fields.get(2)) {
            senses.entry(lemma.to_lowercase()).or_default()
                [usize::from(is_concrete.get(offset) == Some(&true))] += 1.0;
        }
    }
    Ok(senses.into_iter().map(|(lemma, [other, concrete])| (lemma, concrete / (concrete + other))).collect())
}
