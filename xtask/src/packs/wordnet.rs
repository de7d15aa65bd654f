//! WordNet 3.0, and the lemmas that other languages have on its synsets.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use plainly_advise::WordClass;
use rustc_hash::FxHashMap;

use crate::data::Data;
use crate::sources::members;

const FOLDER: &str = "lib/nltk_data/corpora";

/// The lexicographer files of what can be seen or measured: animals, artefacts, the body, food, places,
/// objects, people, plants, quantities, substances and times.
const CONCRETE_FILES: [u8; 11] = [5, 6, 8, 13, 15, 17, 18, 20, 23, 27, 28];
/// Those of animals, food, plants, quantities and substances, whose near synonyms are other things.
const TECHNICAL_FILES: [u8; 5] = [5, 13, 20, 23, 27];
const BODY_FILE: u8 = 8;
/// The first words of synsets under which, or in whose domain, everything is medical or otherwise technical.
#[rustfmt::skip]
const MEDICAL: &[&str] = &[
    "physiological state", "ill health", "pathological state", "symptom", "medicine", "drug", "medical care", "medical procedure",
    "organic process", "bodily process", "medical science", "medical specialty", "pathology", "anatomy", "physiology", "psychiatry",
    "surgery", "pharmacology", "microorganism", "medical instrument", "mental illness", "mental disorder", "medical practitioner",
    "immunology", "genetics", "biology", "dentistry", "diagnostic test", "medical diagnosis", "injury", "pain",
];
#[rustfmt::skip]
const TECHNICAL: &[&str] = &[
    "law", "legal document", "due process", "chemistry", "physics", "mathematics", "statistics", "chemical process", "physical phenomenon",
    "unit of measurement", "tax",
];

/// A definition with a word that opens so is medical, or legal.
#[rustfmt::skip]
const MEDICAL_STEMS: &[&str] = &[
    "disease", "medic", "surgic", "surgery", "symptom", "infecti", "inflammat", "tumor", "patholog", "therap", "diagnos", "anesthe", "syndrome", "patients",
    "illness", "pregnan", "hormon", "bacteri", "virus", "urin", "fetus", "abnormal",
];
const LEGAL_STEMS: [&str; 8] =
    ["lawsuit", "plaintiff", "defendant", "creditor", "debtor", "statut", "litigat", "mortgag"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    General,
    Technical,
    Medical,
}

pub struct Synset {
    pub class: WordClass,
    file: u8,
    /// As they are written, with spaces.
    pub words: Vec<String>,
    /// Each with its symbol, such as `@` for a hypernym.
    pub pointers: Vec<(String, usize)>,
    pub gloss: String,
    pub field: Field,
}

impl Synset {
    /// Whether it is an animal, a food or a plant, whose name has no simpler one.
    pub fn is_species(&self) -> bool {
        matches!(self.file, 5 | 13 | 20)
    }

    /// Whether it is a group or a person.
    pub fn can_act(&self) -> bool {
        matches!(self.file, 14 | 18)
    }

    pub fn linked<'s>(&'s self, symbols: &'s [&str]) -> impl Iterator<Item = usize> + 's {
        self.pointers
            .iter()
            .filter(|(symbol, _)| symbols.contains(&symbol.as_str()))
            .map(|(_, synset)| *synset)
    }
}

pub struct WordNet {
    pub synsets: Vec<Synset>,
    numbers: FxHashMap<(WordClass, String), usize>,
}

/// Each lemma's synsets, with how often each was met in a tagged corpus. The commonest come first.
pub type Senses = BTreeMap<String, Vec<(usize, u32)>>;

pub fn files<const N: usize>(data: &Data, names: [&str; N]) -> Result<[String; N]> {
    Ok(members(&data.manifest, "nltk-data", names.map(|name| format!("{FOLDER}/{name}")))?
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

impl WordNet {
    pub fn read(data: &Data) -> Result<WordNet> {
        let files =
            files(data, ["wordnet/data.noun", "wordnet/data.verb", "wordnet/data.adj", "wordnet/data.adv"])?;
        let lines = || {
            files.iter().zip(WordClass::ALL).flat_map(|(file, class)| {
                file.lines().filter(|line| !line.starts_with(' ')).map(move |line| (class, line))
            })
        };
        let numbers: FxHashMap<_, _> = lines()
            .enumerate()
            .map(|(number, (class, line))| ((class, line[..8].to_owned()), number))
            .collect();
        let synset = |(class, line): (WordClass, &str)| {
            let (fields, gloss) = line.split_once(" | ")?;
            let fields: Vec<&str> = fields.split(' ').collect();
            let (words, rest) = fields[4..].split_at(2 * usize::from_str_radix(fields[3], 16).ok()?);
            let pointer = |pointer: &[&str]| {
                Some((
                    pointer[0].to_owned(),
                    numbers[&(WordClass::named(pointer[2])?, pointer[1].to_owned())],
                ))
            };
            Some(Synset {
                class,
                file: fields[1].parse().ok()?,
                words: words
                    .iter()
                    .step_by(2)
                    .map(|word| word.split('(').next().unwrap_or(word).replace('_', " "))
                    .collect(),
                pointers: rest[1..]
                    .chunks(4)
                    .take(rest[0].parse().ok()?)
                    .map(pointer)
                    .collect::<Option<_>>()?,
                gloss: gloss.split('"').next()?.to_lowercase(),
                field: Field::General,
            })
        };
        let mut wordnet = WordNet {
            synsets: lines().map(synset).collect::<Option<_>>().context("WordNet is damaged")?,
            numbers,
        };
        wordnet.mark_fields();
        Ok(wordnet)
    }

    /// The words that it has as opposites of a synset or of its kin.
    pub fn opposites(&self, number: usize) -> impl Iterator<Item = &str> {
        let kin = self.synsets[number].linked(&["&", "@"]).chain([number]);
        let opposed = kin.flat_map(|kin| self.synsets[kin].linked(&["!"]));
        let all = opposed
            .flat_map(|opposite| self.synsets[opposite].linked(&["&", "~"]).take(40).chain([opposite]));
        all.flat_map(|opposite| &self.synsets[opposite].words).map(String::as_str)
    }

    /// A field passes down to hyponyms, to its domain's members, and to the adjectives and adverbs that pertain to them.
    fn mark_fields(&mut self) {
        for synset in &mut self.synsets {
            let is_among =
                |names: &[&str]| synset.class == WordClass::Noun && names.contains(&synset.words[0].as_str());
            synset.field = if is_among(MEDICAL) || synset.file == BODY_FILE {
                Field::Medical
            } else if is_among(TECHNICAL) || TECHNICAL_FILES.contains(&synset.file) {
                Field::Technical
            } else {
                Field::General
            };
        }
        loop {
            let inherited = |synset: &Synset| {
                synset
                    .linked(&["@", ";c", "\\"])
                    .map(|other| self.synsets[other].field)
                    .fold(synset.field, Field::max)
            };
            let fields: Vec<Field> = self.synsets.iter().map(inherited).collect();
            if self
                .synsets
                .iter_mut()
                .zip(fields)
                .filter_map(|(synset, field)| {
                    (std::mem::replace(&mut synset.field, field) != field).then_some(())
                })
                .count()
                == 0
            {
                break;
            }
        }
        for synset in &mut self.synsets {
            let has = |stems: &[&str]| {
                synset
                    .gloss
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| stems.iter().any(|stem| word.starts_with(stem)))
            };
            synset.field = synset.field.max(if has(MEDICAL_STEMS) {
                Field::Medical
            } else if has(&LEGAL_STEMS) {
                Field::Technical
            } else {
                Field::General
            });
        }
    }

    pub fn english(&self, data: &Data) -> Result<Senses> {
        let [index] = files(data, ["wordnet/index.sense"])?;
        let mut senses: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for fields in index.lines().map(|line| line.split([' ', '%']).collect::<Vec<_>>()) {
            let (lemma, class) = (
                fields[0].replace('_', " "),
                WordClass::ALL[[0, 1, 2, 3, 2][usize::from(fields[1].as_bytes()[0] - b'1')]],
            );
            let number = self.numbers[&(class, fields[2].to_owned())];
            // Names are not senses of the word in lower case.
            if self.synsets[number].words.contains(&lemma) {
                senses.entry(lemma).or_default().push((
                    class,
                    fields[3].parse::<u32>()?,
                    number,
                    fields[4].parse()?,
                ));
            }
        }
        senses.values_mut().for_each(|senses| senses.sort_unstable());
        Ok(senses
            .into_iter()
            .map(|(lemma, senses)| {
                (lemma, senses.into_iter().map(|(_, _, number, uses)| (number, uses)).collect())
            })
            .collect())
    }

    /// For a language such as `nld`, whose senses are in no order.
    pub fn other(&self, data: &Data, language: &str) -> Result<Senses> {
        let [lemmas] = files(data, [&format!("omw-1.4/{language}/wn-data-{language}.tab")])?;
        let mut senses = Senses::new();
        for fields in lemmas
            .lines()
            .map(|line| line.split('\t').collect::<Vec<_>>())
            .filter(|fields| fields.len() == 3 && fields[1].ends_with("lemma"))
        {
            let number = fields[0]
                .split_once('-')
                .and_then(|(offset, class)| self.numbers.get(&(WordClass::named(class)?, offset.to_owned())));
            senses.entry(fields[2].to_lowercase()).or_default().extend(number.map(|&number| (number, 0)));
        }
        senses.retain(|_, senses| !senses.is_empty());
        Ok(senses)
    }
}

/// For each noun of a language such as `nld`, the share of its senses that are concrete.
pub fn concreteness(data: &Data, language: &str) -> Result<BTreeMap<String, f32>> {
    let wordnet = WordNet::read(data)?;
    let share = |(lemma, senses): (String, Vec<(usize, u32)>)| {
        let nouns: Vec<&Synset> = senses
            .iter()
            .map(|(number, _)| &wordnet.synsets[*number])
            .filter(|synset| synset.class == WordClass::Noun)
            .collect();
        (!nouns.is_empty()).then(|| {
            (
                lemma,
                nouns.iter().filter(|noun| CONCRETE_FILES.contains(&noun.file)).count() as f32
                    / nouns.len() as f32,
            )
        })
    };
    Ok(wordnet.other(data, language)?.into_iter().filter_map(share).collect())
}
