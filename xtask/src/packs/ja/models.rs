use anyhow::Result;
use plainly_lang::pack::PartBuf;
use plainly_measure::learn::Task;

use crate::data::Data;
use crate::packs::deep::multilingual::Material;
use crate::packs::pack;
use crate::packs::trained::{Lesson, passages, versions};

/// Only means and shares: in a single sentence a percentile is nearly the minimum, which falls as the sentence grows.
const FEATURES: &[&str] = &[
    "surface.words_per_sentence",
    "surface.frequent_words",
    "familiarity.zipf.mean",
    "familiarity.complexity",
    "pos.noun",
    "pos.verb",
    "pos.function_words",
    "pos.adp",
    "pos.aux",
    "pos.adj",
    "pos.adv",
];

/// SNOW's easy and hard sides, news and Wikipedia.
fn texts(data: &Data) -> Result<[Vec<String>; 4]> {
    let mut pairs = data.for_fitting("ja/snow/t15.jsonl.gz")?;
    pairs.extend(data.for_fitting("ja/snow/t23.jsonl.gz")?);
    pairs.retain(|pair| pair.text("easy") != pair.text("hard"));
    let sides = |side: &str| pairs.iter().map(|pair| pair.text(side).to_owned()).collect::<Vec<_>>();
    let corpus = |name: &str| data.texts_for_fitting(&[format!("ja/reference-corpus/{name}.jsonl.gz")]);
    Ok([sides("easy"), sides("hard"), corpus("wikinews")?, corpus("wikipedia-kyoto")?])
}

/// SNOW changes only words, and its easy side is often the longer, so those pairs are left out.
fn rewrites<'t>(easy: &'t [String], hard: &'t [String]) -> Vec<[&'t str; 2]> {
    let pairs = easy.iter().zip(hard).map(|(easy, hard)| [&**easy, hard]);
    pairs.filter(|[easy, hard]| easy.chars().count() <= hard.chars().count()).collect()
}

const REWRITES: [&str; 2] =
    ["SNOW T15 and T23, rewrites that are no longer than their originals", "CC BY 4.0"];

pub fn material(data: &Data) -> Result<Material> {
    let (japanese, texts) = (pack("ja")?, texts(data)?);
    let reference = texts.each_ref().map(|texts| passages(japanese, texts, 450)).concat();
    let [easy, hard, news, wikipedia] = texts;
    let pairs =
        rewrites(&easy, &hard).into_iter().step_by(3).map(|pair| pair.map(String::from)).zip(0..).collect();
    // The corpora have no everyday Japanese, which SNOW's originals are.
    let corpora = vec![(news, 0.45), (wikipedia, 0.45), (vec![hard.join("\n\n")], 0.1)];
    Ok(Material {
        pack: japanese,
        pairs,
        source: REWRITES,
        corpora,
        reference,
        features: FEATURES,
        pair_weight: 10.0,
        penalty: 0.1,
    })
}

pub fn open(data: &Data) -> Result<PartBuf> {
    let (japanese, [easy, hard, news, wikipedia]) = (pack("ja")?, texts(data)?);
    // News against everyday sentences teaches what SNOW does not.
    let formal = news
        .iter()
        .filter_map(|article| article.split_inclusive('。').nth(1))
        .filter(|sentence| sentence.ends_with('。'));
    let registers: Vec<[&str; 2]> =
        easy.iter().skip(1).step_by(2).zip(formal).map(|(easy, formal)| [easy, formal]).collect();
    let rewrites = rewrites(&easy, &hard);
    let texts: Vec<_> = rewrites
        .iter()
        .chain(&registers)
        .zip(0..)
        .flat_map(|(pair, group)| pair.map(|text| (text.to_owned(), group)))
        .collect();
    let sources = vec![
        (REWRITES[0], REWRITES[1], 2 * rewrites.len()),
        (
            "Wikinews sentences, each taken to be harder than one from SNOW",
            "CC BY 2.5 and CC BY 4.0",
            2 * registers.len(),
        ),
    ];
    let limits = &[
        "It rests on sentence pairs, since no whole Japanese texts with readers' scores were available.",
        "So its scale is a rank and it has no interval. The rewrites were made for learners of Japanese.",
        "Nobody judged the pairs of news and everyday sentences, and they are easy to get right, which raises the held-out accuracy.",
    ];
    let reference = [&easy, &hard, &news, &wikipedia].map(|texts| passages(japanese, texts, 450)).concat();
    let labels = versions(texts.len());
    Lesson { pack: japanese, features: FEATURES, texts, sources, limits }.open(
        Task::Pair2,
        labels,
        &reference,
    )
}

pub fn reading_time(data: &Data) -> Result<PartBuf> {
    let mut sentences = data.for_fitting("ja/bccwj-spr2-whitepaper/sentences.jsonl")?;
    // Readers were still learning the task over the first headings.
    sentences.retain(|sentence| sentence.text("text").ends_with('。'));
    let lesson = Lesson {
        pack: pack("ja")?,
        features: &["surface.syllables_per_word", "surface.characters_per_word", "characters.script.kanji"],
        texts: sentences
            .iter()
            .zip(0..)
            .map(|(sentence, group)| (sentence.text("text").into(), group))
            .collect(),
        sources: vec![("BCCWJ-SPR2, white-paper part", "CC BY 4.0", sentences.len())],
        limits: &[
            "Fitted on the full sentences of one white paper, which readers revealed a bunsetsu at a time.",
            "On so few it does no better than their mean time per word, so it is a rough guide.",
        ],
    };
    lesson.reading_time(
        &sentences.iter().map(|sentence| sentence.number("median_reading_time_ms")).collect::<Vec<_>>(),
    )
}
