use anyhow::Result;
use plainly_lang::pack::PartBuf;
use plainly_measure::learn::Task;

use crate::data::{Data, Record};
use crate::packs::deep::multilingual::Material;
use crate::packs::pack;
use crate::packs::trained::{Lesson, passages, versions};

pub const FEATURES: &[&str] = &[
    "surface",
    "familiarity.zipf",
    "familiarity.concreteness",
    "likelihood",
    "pos",
    "syntax.height.mean",
    "syntax.chunks.mean",
    "syntax.commas.mean",
    "syntax.predicates.mean",
    "syntax.dependency_length",
    "syntax.passives",
];

pub fn material(data: &Data) -> Result<Material> {
    let (dutch, pairs) = (pack("nl")?, data.for_fitting("nl/amsterdam-municipal/pairs.jsonl")?);
    let sides = |side: &str| pairs.iter().map(|pair| pair.text(side).to_owned()).collect::<Vec<_>>();
    let mut reference = [passages(dutch, &sides("easy"), 300), passages(dutch, &sides("hard"), 300)].concat();
    let mut corpora = Vec::new();
    for ((name, _), share) in super::SOURCES.into_iter().zip([0.27, 0.35, 0.29, 0.09]) {
        let texts = data.texts_for_fitting(&[format!("nl/reference-corpus/{name}.jsonl.gz")])?;
        reference.extend(passages(dutch, &texts, 300));
        corpora.push((texts, share));
    }
    let pair =
        |pair: &Record| (["easy", "hard"].map(|side| pair.text(side).into()), pair.number("doc_id") as usize);
    Ok(Material {
        pack: dutch,
        pairs: pairs.iter().map(pair).collect(),
        source: ["Amsterdam municipal sentence pairs", "EUPL 1.2"],
        corpora,
        reference,
        features: FEATURES,
        pair_weight: 50.0,
        penalty: 0.3,
    })
}

pub fn open(data: &Data) -> Result<PartBuf> {
    let Material { pack: dutch, pairs, source: [name, terms], reference, .. } = material(data)?;
    let texts: Vec<_> =
        pairs.into_iter().flat_map(|(texts, group)| texts.map(|text| (text, group))).collect();
    let (labels, sources) = (versions(texts.len()), vec![(name, terms, texts.len())]);
    let limits = &[
        "It rests on sentences that one editor simplified, since no whole Dutch texts with readers' scores were available.",
        "So its scale is a rank and it has no interval. It does not give a CEFR level such as B1.",
    ];
    Lesson { pack: dutch, features: FEATURES, texts, sources, limits }.open(Task::Pair2, labels, &reference)
}

/// Each sentence takes the sum of its words' first-pass times.
pub fn reading_time(data: &Data) -> Result<PartBuf> {
    let (mut texts, mut milliseconds) = (Vec::new(), Vec::new());
    for (group, record) in data.for_fitting("nl/meco-reading-times/texts.jsonl")?.iter().enumerate() {
        let words = record.0["words"].as_array().into_iter().flatten();
        let words: Vec<(&str, f64)> =
            words.filter_map(|word| word["word"].as_str().zip(word["gaze_ms"].as_f64())).collect();
        for sentence in words.split_inclusive(|(word, _)| word.ends_with('.') && word.len() > 3) {
            texts.push((sentence.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(" "), group));
            milliseconds.push(sentence.iter().map(|(_, time)| time).sum());
        }
    }
    let sources = vec![("MECO, Dutch, as sentences", "none stated", texts.len())];
    let limits = &[
        "Fitted on twelve encyclopaedia texts, with each word's first-pass time summed. That counts skipped words and leaves out rereading.",
    ];
    Lesson {
        pack: pack("nl")?,
        features: &["surface.characters_per_word", "surface.frequent_words"],
        texts,
        sources,
        limits,
    }
    .reading_time(&milliseconds)
}
