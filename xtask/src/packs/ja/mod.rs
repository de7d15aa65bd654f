//! The Japanese pack.

mod lexicon;
pub mod models;
mod trim;
mod unidic;

use std::sync::OnceLock;

use anyhow::Result;
use plainly_formats::conllu;
use plainly_lang::Lexicon;
use plainly_lang::ja::{ChunkedSentence, Connections, Dictionary, Listing, train_parser};
use plainly_lang::pack::PartBuf;
use rustc_hash::FxHashMap;

use super::{load, wordfreq};
use crate::data::{Data, Record};

/// The encyclopaedia is all about Kyoto, so one article in `step` is taken.
pub fn reference_texts(data: &Data, step: usize) -> Result<Vec<String>> {
    let mut texts = data.texts_for_fitting(&["ja/reference-corpus/wikinews.jsonl.gz"])?;
    texts.extend(
        data.texts_for_fitting(&["ja/reference-corpus/wikipedia-kyoto.jsonl.gz"])?.into_iter().step_by(step),
    );
    Ok(texts)
}

struct Trimmed {
    listings: Vec<Listing>,
    uses: Vec<u32>,
    connections: Connections,
    zipfs: FxHashMap<String, f32>,
}

/// The lexicon and the dictionary both come from this, so it is made once.
fn trimmed(data: &Data) -> Result<&'static Trimmed> {
    static TRIMMED: OnceLock<Trimmed> = OnceLock::new();
    if let Some(trimmed) = TRIMMED.get() {
        return Ok(trimmed);
    }
    let (listings, full) = unidic::read(data)?;
    let zipfs = wordfreq::read(&data.manifest.download("wordfreq")?, "large_ja")?.into_iter().collect();
    let mut texts = reference_texts(data, 2)?;
    // Everyday sentences, which news and history lack.
    for file in ["ja/snow/t15.jsonl.gz", "ja/snow/t23.jsonl.gz"] {
        texts.extend(data.for_fitting(file)?.iter().map(|pair| pair.text("hard").to_owned()));
    }
    let uses = trim::uses(&listings, &full, &texts)?;
    let needed =
        listings.into_iter().zip(uses).filter(|(listing, uses)| trim::is_needed(listing, *uses, &zipfs));
    let (mut listings, uses): (Vec<Listing>, Vec<u32>) = needed.unzip();
    let connections = trim::merge_classes(&mut listings, &uses, &full);
    println!("  {} entries", listings.len());
    Ok(TRIMMED.get_or_init(|| Trimmed { listings, uses, connections, zipfs }))
}

pub fn lexicon(data: &Data) -> Result<PartBuf> {
    let Trimmed { listings, uses, zipfs, .. } = trimmed(data)?;
    lexicon::build(data, listings, uses, zipfs)
}

pub fn dictionary(data: &Data) -> Result<PartBuf> {
    let Trimmed { listings, connections, .. } = trimmed(data)?;
    Ok(Dictionary::write(listings, connections, &Lexicon::open(&load("ja/lexicon")?)?))
}

/// A line of the Wikipedia Annotated Corpus.
pub fn chunked(record: &Record) -> ChunkedSentence {
    let list = |field: &str| record.0[field].as_array().into_iter().flatten();
    let forms: Vec<&str> = list("morphemes").filter_map(|morpheme| morpheme[0].as_str()).collect();
    let bunsetsu = list("bunsetsu").map(|bunsetsu| {
        let before = &forms[..bunsetsu["start"].as_u64().unwrap_or(0) as usize];
        (before.iter().map(|form| form.len()).sum(), bunsetsu["head"].as_u64().map(|head| head as usize))
    });
    ChunkedSentence { bunsetsu: bunsetsu.collect(), text: forms.concat() }
}

pub fn syntax(data: &Data) -> Result<PartBuf> {
    let sentences: Vec<ChunkedSentence> =
        data.for_fitting("ja/wikipedia-annotated/train.jsonl.gz")?.iter().map(chunked).collect();
    let file = data.text_for_fitting("ja/ud-gsd/train.conllu.gz")?;
    let treebank = conllu::parse(&file).collect::<Result<Vec<_>, _>>()?;
    let dictionary = Dictionary::open(&load("ja/dictionary")?, &Lexicon::open(&load("ja/lexicon")?)?)?;
    Ok(train_parser(&sentences, &treebank, &dictionary))
}

/// It also lists the jōyō kanji.
pub fn thesaurus(data: &Data) -> Result<PartBuf> {
    let kanji = data.text_for_fitting("ja/familiarity/kanji.tsv")?;
    let forms = kanji
        .lines()
        .skip(1)
        .filter_map(|line| line.split_once('\t'))
        .map(|(kanji, _)| (format!("{kanji} list"), "joyo".to_owned()));
    super::thesaurus::unordered(data, super::pack("ja")?.language, "jpn", forms.collect())
}
