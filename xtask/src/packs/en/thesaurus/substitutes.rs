//! Ranks the substitutes of every general English word, once, so that the pack needs no vectors for it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use plainly_advise::{Opposites, RAREST_PROPOSED, WordClass};
use plainly_lang::{Facts, Language};
use plainly_measure::Casing;
use plainly_stats::{BoostedTrees, Boosting, Matrix, nearest_neighbours};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::forms::{Irregular, tags};
use super::{dot, encoder};
use crate::data::Data;
use crate::packs::en::lexmturk::items;
use crate::packs::thesaurus::zipf;
use crate::packs::vectors;
use crate::packs::wordnet::{Senses, WordNet};

const NEIGHBOURS: usize = 20;
const GLOSS_WORDS: usize = 14;
const FOLDS: usize = 5;
const KEPT: usize = 5;
pub const RAREST: f32 = 1.9;

/// One reading of a written word.
struct Reading<'a> {
    lemma: &'a str,
    class: WordClass,
    tag: &'static str,
    /// How often the lemma was met in this class, plus a little for each sense.
    uses: f32,
}

/// What WordNet says of a candidate lemma, each as a share of the word's senses.
#[derive(Clone, Copy, Default)]
struct Links {
    synonym: f32,
    similar: f32,
    broader: f32,
    narrower: f32,
    sibling: f32,
    in_gloss: f32,
}

pub struct Ranker<'a> {
    english: &'a dyn Language,
    wordnet: &'a WordNet,
    senses: &'a Senses,
    irregular: &'a Irregular,
    words: Vec<&'a str>,
    numbers: FxHashMap<&'a str, usize>,
    readings: &'a BTreeMap<String, Vec<Reading<'a>>>,
    /// Vectors of length one, with each word's nearest offered words by them: from two sentence encoders, from the
    /// input embeddings, and of the word's definition.
    spaces: [(Matrix, Vec<Vec<u32>>); 4],
}

fn unit_rows(vectors: &Matrix) -> Matrix {
    let centre = vectors.column_means();
    Matrix::from_rows(vectors.rows().map(|row| {
        let centred: Vec<f32> = row.iter().zip(&centre).map(|(value, centre)| value - centre).collect();
        let length = dot(&centred, &centred).sqrt().max(1e-9);
        centred.into_iter().map(|value| value / length).collect::<Vec<f32>>()
    }))
}

/// The lines of the thesaurus's table of substitutes.
pub fn rank(
    data: &Data,
    english: &dyn Language,
    wordnet: &WordNet,
    senses: &Senses,
    irregular: &Irregular,
    is_general: &(dyn Fn(&str, WordClass) -> bool + Sync),
) -> Result<BTreeMap<String, String>> {
    let mut readings: BTreeMap<String, Vec<Reading>> = BTreeMap::new();
    for (lemma, own) in senses
        .iter()
        .filter(|(lemma, _)| lemma.len() > 1 && lemma.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        for same in own.chunk_by(|a, b| wordnet.synsets[a.0].class == wordnet.synsets[b.0].class) {
            let (class, uses) =
                (wordnet.synsets[same[0].0].class, same.iter().map(|(_, uses)| *uses as f32 + 0.5).sum());
            for (tag, form) in tags(class)
                .iter()
                .map(|tag| (tag, irregular.form(lemma, tag)))
                .filter(|(_, form)| zipf(english, form) >= RAREST)
            {
                readings.entry(form).or_default().push(Reading { lemma, class, tag, uses });
            }
        }
    }
    readings.retain(|form, _| form.bytes().all(|byte| byte.is_ascii_lowercase()));
    let mut words: Vec<&str> = readings.keys().map(String::as_str).collect();
    words.sort_by_key(|word| std::cmp::Reverse(Facts::steps(zipf(english, word))));
    let offered = words.partition_point(|word| zipf(english, word) >= RAREST_PROPOSED);
    let input_vectors = vectors::english(data)?;
    let embedded = Matrix::from_rows(words.iter().map(|word| {
        let mut vector = vec![0.0; input_vectors.dimensions()];
        input_vectors.add_word(word, Casing::Lower, 1.0, &mut vector);
        vector
    }));
    let glossed = |word: &&str| {
        let reading = readings[*word].iter().max_by(|a, b| a.uses.total_cmp(&b.uses))?;
        let synset = senses[reading.lemma]
            .iter()
            .map(|(number, _)| &wordnet.synsets[*number])
            .find(|synset| synset.class == reading.class)?;
        let gloss = synset
            .gloss
            .split(|c: char| !c.is_ascii_lowercase())
            .filter(|word| !word.is_empty())
            .take(GLOSS_WORDS);
        Some([reading.lemma, ":"].into_iter().chain(gloss).collect::<Vec<_>>().join(" "))
    };
    let glosses: Vec<String> = words.iter().filter_map(glossed).collect();
    let distinct: Vec<&str> =
        glosses.iter().map(String::as_str).collect::<BTreeSet<_>>().into_iter().collect();
    let of_glosses = encoder::vectors(data, &encoder::MINILM, &distinct)?;
    let of_glosses = Matrix::from_rows(
        glosses.iter().map(|gloss| of_glosses.row(distinct.partition_point(|other| *other < gloss.as_str()))),
    );
    let spaces = [
        encoder::vectors(data, &encoder::MINILM, &words)?,
        encoder::vectors(data, &encoder::MPNET, &words)?,
        embedded,
        of_glosses,
    ]
    .map(|vectors| {
        let vectors = unit_rows(&vectors);
        let nearest =
            nearest_neighbours(&Matrix::from_rows(vectors.rows().take(offered)), &vectors, NEIGHBOURS);
        (vectors, nearest)
    });
    let ranker = Ranker {
        english,
        wordnet,
        senses,
        irregular,
        numbers: words.iter().copied().zip(0..).collect(),
        words,
        readings: &readings,
        spaces,
    };

    let trees = ranker.fit(data)?;
    let line = |(word, class): (&str, WordClass)| {
        let (candidates, rows): (Vec<(String, bool)>, Vec<Vec<f32>>) =
            ranker.candidates(word, class).into_iter().unzip();
        let mut scored: Vec<_> =
            BoostedTrees(&trees).predict(&Matrix::from_rows(rows)).into_iter().zip(candidates).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let good = scored
            .iter()
            .enumerate()
            .take(KEPT)
            .filter(|(rank, (score, _))| *score > if *rank < 3 { 0.08 } else { 0.15 });
        let entry = |(_, (score, (form, is_linked))): (usize, &(f32, (String, bool)))| {
            format!(
                "{}{}{form}",
                char::from(b'a' + (score * 25.0).round().min(25.0) as u8),
                if *is_linked { 'W' } else { '-' }
            )
        };
        Some((format!("{word} {}", class.letter()), good.map(entry).collect::<Vec<_>>().join("|")))
            .filter(|(_, line)| !line.is_empty())
    };
    let general = readings.iter().filter(|(word, _)| zipf(english, word) < 5.6);
    let wanted: BTreeSet<(&str, WordClass)> = general
        .flat_map(|(word, own)| {
            own.iter()
                .filter(|reading| is_general(reading.lemma, reading.class))
                .map(|reading| (word.as_str(), reading.class))
        })
        .collect();
    Ok(wanted.into_par_iter().filter_map(line).collect())
}

impl Ranker<'_> {
    fn fit(&self, data: &Data) -> Result<Vec<plainly_stats::Tree>> {
        let (mut examples, mut voted) = (Vec::new(), 0);
        for item in &items(data)? {
            let hits = |candidates: &Vec<((String, bool), Vec<f32>)>| {
                candidates.iter().filter_map(|((form, _), _)| item.votes.get(form)).sum::<f64>() as u32
            };
            // The class that the people had in mind is the one with most of their votes.
            let candidates = WordClass::ALL
                .into_iter()
                .map(|class| self.candidates(&item.word, class))
                .max_by_key(hits)
                .unwrap_or_default();

            let (rows, targets): (Vec<Vec<f32>>, Vec<f64>) =
                candidates.into_iter().map(|((form, _), row)| (row, item.target(&form))).unzip();
            examples.extend((!rows.is_empty()).then(|| (item.fold(FOLDS), rows, targets)));
            voted = if item.has_votes { examples.len() } else { voted };
        }
        let fitted = |held_out: usize| {
            let kept = || examples.iter().filter(|(fold, ..)| *fold != held_out);
            let boosting = Boosting {
                trees: 500,
                learning_rate: 0.04,
                leaf_penalty: 30.0,
                candidates: 24,
                signs: Vec::new(),
                seed: 1,
            };
            boosting.fit(
                &Matrix::from_rows(kept().flat_map(|(_, rows, _)| rows)),
                &kept().flat_map(|(.., targets)| targets).copied().collect::<Vec<_>>(),
            )
        };
        let mut models = (0..=FOLDS).into_par_iter().map(fitted).collect::<Result<Vec<_>, _>>()?;
        let rank_of_first_hit = |(fold, rows, targets): &(usize, Vec<Vec<f32>>, Vec<f64>)| {
            let mut scored: Vec<_> = BoostedTrees(&models[*fold])
                .predict(&Matrix::from_rows(rows))
                .into_iter()
                .zip(targets)
                .collect();
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            scored.iter().position(|(_, target)| **target > 0.0).unwrap_or(usize::MAX)
        };
        let ranks: Vec<usize> = examples.iter().take(voted).map(rank_of_first_hit).collect();
        let [first, three] =
            [1, 3].map(|count| 100 * ranks.iter().filter(|&&rank| rank < count).count() / ranks.len());
        println!(
            "  LexMTurk, words held out: the first is right for {first}%, and one of three for {three}%"
        );
        Ok(models.swap_remove(FOLDS))
    }

    /// The lemmas that WordNet links to one, and those that it has as opposites of it or of its kin.
    fn links(&self, reading: &Reading) -> (BTreeMap<&str, Links>, BTreeSet<&str>) {
        let synsets = &self.wordnet.synsets;
        let own: Vec<_> = self.senses[reading.lemma]
            .iter()
            .filter(|(number, _)| synsets[*number].class == reading.class)
            .collect();
        let weights: Vec<f32> =
            own.iter().zip(1u8..=250).map(|((_, uses), rank)| *uses as f32 + 1.0 / f32::from(rank)).collect();
        let (mut links, mut opposites): (BTreeMap<&str, Links>, BTreeSet<&str>) = Default::default();
        for (&&(number, _), share) in
            own.iter().zip(weights.iter().map(|weight| weight / weights.iter().sum::<f32>()))
        {
            let synset = &synsets[number];
            let mut add = |numbers: &mut dyn Iterator<Item = usize>, field: fn(&mut Links) -> &mut f32| {
                let words: BTreeSet<&str> =
                    numbers.flat_map(|number| &synsets[number].words).map(String::as_str).collect();
                words.into_iter().for_each(|word| *field(links.entry(word).or_default()) += share);
            };
            add(&mut [number].into_iter(), |links| &mut links.synonym);
            add(&mut synset.linked(&["&", "^", "$"]), |links| &mut links.similar);
            add(&mut synset.linked(&["@"]), |links| &mut links.broader);
            add(&mut synset.linked(&["~"]).take(30), |links| &mut links.narrower);
            add(
                &mut synset.linked(&["@", "&"]).flat_map(|above| synsets[above].linked(&["~", "&"])).take(60),
                |links| &mut links.sibling,
            );
            let in_gloss = synset
                .gloss
                .split(|c: char| !c.is_ascii_alphabetic())
                .filter(|word| word.len() > 3)
                .collect::<BTreeSet<_>>();
            in_gloss.into_iter().for_each(|word| links.entry(word).or_default().in_gloss += share);
            opposites.extend(self.wordnet.opposites(number));
        }
        (links, opposites)
    }

    /// Each substitute in the word's own form, whether WordNet has it as a synonym in a common sense, and its inputs.
    fn candidates(&self, word: &str, class: WordClass) -> Vec<((String, bool), Vec<f32>)> {
        let readings_of = |word: &str| {
            self.readings.get(word).into_iter().flatten().filter(move |reading| reading.class == class)
        };
        let Some(reading) = readings_of(word).max_by(|a, b| a.uses.total_cmp(&b.uses)) else {
            return Vec::new();
        };
        // One form may be both a past tense and a participle, and then its substitutes must be too.
        let own_tags: Vec<&str> =
            readings_of(word).filter(|other| other.lemma == reading.lemma).map(|other| other.tag).collect();
        let (number, (mut links, opposites)) = (self.numbers[word], self.links(reading));
        let lemma_number = self.numbers.get(reading.lemma).copied().unwrap_or(number);
        let near = self
            .spaces
            .iter()
            .flat_map(|(_, nearest)| nearest[number].iter().chain(&nearest[lemma_number][..NEIGHBOURS / 2]));
        near.flat_map(|&other| readings_of(self.words[other as usize]))
            .for_each(|other| _ = links.entry(other.lemma).or_default());
        let facts = |word: &str| self.english.lexicon().find(word).map_or(Facts::NEUTRAL, |(_, facts)| facts);
        let candidate = |(lemma, links): (&str, Links)| {
            let form = self.irregular.form(lemma, own_tags[0]);
            let (other, own) =
                (*self.numbers.get(form.as_str())?, readings_of(&form).find(|other| other.lemma == lemma)?);
            let is_opposite = opposites.contains(lemma) && links.synonym == 0.0
                || Opposites::by_prefix(lemma, reading.lemma);
            let fits = own_tags.iter().all(|tag| self.irregular.form(lemma, tag) == form);
            let (zipfs, shared) = (
                [word, &form].map(|word| zipf(self.english, word)),
                word.bytes().zip(form.bytes()).take_while(|(a, b)| a == b).count(),
            );
            // Vectors are built from pieces of words, so "may" lies near "mayonnaise".
            let is_linked = links.synonym + links.similar + links.broader + links.in_gloss > 0.0;
            let is_lookalike =
                !is_linked && (reading.lemma.contains(lemma) || lemma.contains(reading.lemma) || shared >= 5);
            if is_opposite
                || is_lookalike
                || !fits
                || lemma == reading.lemma
                || zipfs[1] < RAREST_PROPOSED.max(zipfs[0] - 0.8)
            {
                return None;
            }
            let other_lemma = self.numbers.get(lemma).copied().unwrap_or(other);
            let closeness = self.spaces.iter().flat_map(|(vectors, nearest)| {
                let rank = |from: usize, to: usize| {
                    nearest[from].iter().position(|&near| near as usize == to).unwrap_or(NEIGHBOURS) as f32
                };
                let cosine = |a: usize, b: usize| dot(vectors.row(a), vectors.row(b));
                let lead = cosine(number, other) - cosine(number, nearest[number][5] as usize);
                [
                    cosine(number, other),
                    cosine(lemma_number, other_lemma),
                    lead,
                    rank(number, other),
                    rank(lemma_number, other_lemma),
                    rank(other, number),
                ]
            });
            let glosses = self.senses[lemma]
                .iter()
                .take(6)
                .filter(|(number, _)| self.wordnet.synsets[*number].gloss.contains(reading.lemma))
                .count();
            let class_share = own.uses / self.readings[&form].iter().map(|reading| reading.uses).sum::<f32>();
            let Links { synonym, similar, broader, narrower, sibling, in_gloss } = links;
            let Facts { hardness, age, concreteness, .. } = facts(&form);
            let ratings =
                [hardness, age, concreteness.abs_diff(facts(word).concreteness), class as u8].map(f32::from);
            let (word_vectors, gloss_vectors) = (&self.spaces[0].0, &self.spaces[3].0);
            let across = [
                dot(gloss_vectors.row(number), word_vectors.row(other_lemma)),
                dot(word_vectors.row(lemma_number), gloss_vectors.row(other)),
            ];
            let shared_end =
                reading.lemma.bytes().rev().zip(lemma.bytes().rev()).take_while(|(a, b)| a == b).count();
            let counts =
                [shared, shared_end, form.len(), glosses, self.senses[lemma].len()].map(|count| count as f32);
            let others = [
                synonym,
                similar,
                broader,
                narrower,
                sibling,
                in_gloss,
                synonym + similar + broader + in_gloss,
                zipfs[0],
                zipfs[1],
                zipfs[1] - zipfs[0],
                class_share,
            ];
            Some((
                (form, synonym >= 0.3),
                closeness.chain(across).chain(ratings).chain(counts).chain(others).collect(),
            ))
        };
        let mut candidates: Vec<((String, bool), Vec<f32>)> =
            links.into_iter().filter_map(candidate).collect();
        // Trees add up inputs poorly, and see one candidate at a time.
        let closeness = |inputs: &[f32]| {
            inputs.chunks(6).take(self.spaces.len()).map(|space| space[0] + space[1]).sum::<f32>() / 8.0
        };
        let mut all: Vec<f32> = candidates.iter().map(|(_, inputs)| closeness(inputs)).collect();
        all.sort_by(|a, b| b.total_cmp(a));
        for ((form, _), inputs) in &mut candidates {
            let (own, zipf) = (closeness(inputs), zipf(self.english, form));
            inputs.extend([
                own,
                own - all[0],
                own - all[all.len().min(6) - 1],
                all.partition_point(|other| *other > own) as f32,
                own + 0.06 * zipf.min(5.0),
            ]);
        }
        candidates
    }
}
