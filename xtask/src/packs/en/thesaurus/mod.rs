//! The English thesaurus, with the model of word complexity.

mod encoder;
mod forms;
pub mod substitutes;

use anyhow::Result;
use plainly_advise::thesaurus::Reach;
use plainly_advise::{Complexity, Sentence, WordClass};
use plainly_lang::Language;
use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_measure::{Pack, Passage};
use plainly_stats::Matrix;
use rustc_hash::FxHashMap;

use crate::data::Data;
use crate::packs::thesaurus::{tables, zipf};
use crate::packs::wordnet::{Field, WordNet};
use crate::packs::{pack, with_doc};

fn dot(a: &[f32], b: &[f32]) -> f32 {
    let lanes = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    lanes
        .fold([0.0; 8], |sums, (a, b)| std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]))
        .iter()
        .sum()
}

pub fn build(data: &Data) -> Result<PartBuf> {
    let (english, wordnet) = (pack("en")?, WordNet::read(data)?);
    let (senses, irregular, biomedical) = (
        wordnet.english(data)?,
        forms::Irregular::read(data, english.language)?,
        biomedical_leanings(data, english.language)?,
    );
    let reach = |lemma: &str, class: WordClass| {
        let own: Vec<_> =
            senses[lemma].iter().filter(|(number, _)| wordnet.synsets[*number].class == class).collect();
        let forms = || forms::tags(class).iter().map(|tag| irregular.form(lemma, tag));
        let is_widespread = forms().any(|form| zipf(english.language, &form) >= substitutes::RAREST + 0.1)
            && !lemma.contains(' ');
        let leaning = forms().filter_map(|form| biomedical.get(&form).copied()).fold(0.0, f32::max);
        let weights = || {
            own.iter().zip(1u8..=250).map(|((number, uses), rank)| {
                (wordnet.synsets[*number].field, *uses as f32 + 1.0 / f32::from(rank))
            })
        };
        let share = |least: Field| {
            weights().filter(|(field, _)| *field >= least).map(|(_, weight)| weight).sum::<f32>()
                / weights().map(|(_, weight)| weight).sum::<f32>()
        };
        match is_widespread && share(Field::Technical) < 0.6 && share(Field::Medical) < 0.45 && leaning < 1.35
        {
            true if share(Field::Medical) == 0.0 && leaning < 0.6 => Reach::Everywhere,
            true => Reach::OutsideMedicine,
            false => Reach::Technical,
        }
    };
    let mut tables = tables(&wordnet, &senses, english.language, reach);
    tables.substitutes =
        substitutes::rank(data, english.language, &wordnet, &senses, &irregular, &|lemma, class| {
            reach(lemma, class) > Reach::Technical
        })?;
    tables.forms.extend(irregular.0);
    tables.forms.insert("senses ordered".into(), "by use".into());
    let mut part = PartWriter::default();
    tables.write(&mut part);
    fit_complexity(data, english, &mut part)?;
    Ok(part.finish())
}

/// For the words that biomedical papers use several times, log10 of how much commoner they are there than in both
/// everyday text and other formal prose.
fn biomedical_leanings(data: &Data, english: &dyn Language) -> Result<FxHashMap<String, f32>> {
    let (mut uses, mut totals): (FxHashMap<String, [f32; 2]>, [f32; 2]) = Default::default();
    for document in data
        .for_fitting("en/reference-oanc/documents.jsonl.gz")?
        .iter()
        .filter(|document| document.text("genre") != "travel_guides")
    {
        let side = usize::from(document.text("genre") == "plos");
        for word in document
            .text("text")
            .to_lowercase()
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
        {
            uses.entry(word.into()).or_default()[side] += 1.0;
            totals[side] += 1.0;
        }
    }
    let leaning = |(word, uses): (String, [f32; 2])| {
        let [formal, biomedical] = [0, 1].map(|side| (uses[side] / totals[side] * 1e9).log10());
        let leaning = biomedical - formal.max(zipf(english, &word));
        (word, leaning)
    };
    Ok(uses.into_iter().filter(|(_, uses)| uses[1] >= 4.0).map(leaning).collect())
}

fn fit_complexity(data: &Data, english: &Pack, part: &mut PartWriter) -> Result<()> {
    let (mut rows, mut ratings) = (Vec::new(), Vec::new());
    for item in data.for_fitting("simplify/complex2/single-train.jsonl.gz")? {
        with_doc(english.language, item.text("sentence"), |doc| {
            let mut sentences =
                Passage::whole(doc).each_sentence().map(|passage| Sentence::parse(passage, english));
            if let Some(inputs) = sentences.find_map(|sentence| {
                Some(Complexity::inputs(&sentence, &sentence.find(item.0["word"].as_str()?)?, english))
            }) {
                rows.push(inputs);
                ratings.push(item.number("complexity"));
            }
        });
    }
    Ok(Complexity::fit(&Matrix::from_rows(rows), &ratings, part)?)
}
