//! Links between words, from WordNet and from vectors. It holds no definitions.

use std::borrow::Cow;
use std::collections::BTreeMap;

use plainly_lang::WordIndex;
use plainly_lang::pack::{PackError, Part, PartWriter};

use crate::WordClass;

/// Lines of text, found by their numbers.
#[derive(Clone, Copy)]
struct Lines<'a> {
    starts: &'a [u32],
    text: &'a [u8],
}

impl<'a> Lines<'a> {
    fn open(part: &Part<'a>, name: &str) -> Result<Self, PackError> {
        Ok(Lines { starts: part.section(&format!("{name}_starts"))?, text: part.section(name)? })
    }

    fn write<'l>(lines: impl Iterator<Item = &'l String>, name: &str, part: &mut PartWriter) {
        let (mut starts, mut text) = (vec![0], String::new());
        for line in lines {
            text.push_str(line);
            starts.push(text.len() as u32);
        }
        part.add(&format!("{name}_starts"), &starts).add(name, text.as_bytes());
    }

    fn get(&self, number: u32) -> Option<&'a str> {
        let [start, end] = *self.starts.get(number as usize..)?.first_chunk()?;
        std::str::from_utf8(&self.text[start as usize..end as usize]).ok()
    }
}

/// Where there is evidence that a word is general, and no term of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Technical,
    OutsideMedicine,
    Everywhere,
}

impl Reach {
    /// How the thesaurus writes it for a class.
    pub fn letter(self, class: WordClass) -> Option<char> {
        [None, Some(class.letter()), Some(class.letter().to_ascii_uppercase())][self as usize]
    }
}

/// What is written: the lines of each table.
#[derive(Default)]
pub struct Tables {
    /// By lemma: the letters of its [`Reach`] in each class, a bar, and its synsets' numbers.
    pub senses: BTreeMap<String, String>,
    /// By number: the class's letter, M if it is medical, T if otherwise technical or else G, the hypernym's number, and its familiar words, with bars between.
    pub synsets: Vec<String>,
    /// By a form and its class's letter: substitutes in the same form, best first, each after two letters: its
    /// score from a to z, and W if WordNet links the two.
    pub substitutes: BTreeMap<String, String>,
    /// By a lemma and what is asked of it: an irregular form, an article, or a list.
    pub forms: BTreeMap<String, String>,
}

impl Tables {
    pub fn write(&self, part: &mut PartWriter) {
        Lines::write(self.synsets.iter(), "synsets", part);
        for (name, table) in
            [("senses", &self.senses), ("substitutes", &self.substitutes), ("forms", &self.forms)]
        {
            part.add(&format!("{name}_index"), &WordIndex::build(&table.keys().collect::<Vec<_>>()));
            Lines::write(table.values(), name, part);
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Synset<'a> {
    pub class: WordClass,
    pub is_medical: bool,
    pub is_technical: bool,
    pub hypernym: Option<u32>,
    words: &'a str,
}

impl<'a> Synset<'a> {
    /// In WordNet's order.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.words.split('|').filter(|word| !word.is_empty())
    }
}

pub(crate) struct Substitute<'a> {
    pub form: Cow<'a, str>,
    /// From 0 to 1.
    pub score: f32,
    pub source: &'static str,
}

impl Substitute<'_> {
    pub fn is_in_wordnet(&self) -> bool {
        self.source == "wordnet"
    }
}

type Keyed<'a> = (WordIndex<'a>, Lines<'a>);

#[derive(Clone, Copy)]
pub struct Thesaurus<'a> {
    senses: Keyed<'a>,
    synsets: Lines<'a>,
    substitutes: Keyed<'a>,
    forms: Keyed<'a>,
}

fn find<'a>((index, lines): &Keyed<'a>, key: &str) -> Option<&'a str> {
    lines.get(index.find(key)?)
}

impl<'a> Thesaurus<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        let keyed =
            |name: &str| Ok((WordIndex::open(part, &format!("{name}_index"))?, Lines::open(part, name)?));
        Ok(Thesaurus {
            senses: keyed("senses")?,
            synsets: Lines::open(part, "synsets")?,
            substitutes: keyed("substitutes")?,
            forms: keyed("forms")?,
        })
    }

    pub(crate) fn reach(&self, lemma: &str, class: WordClass) -> Reach {
        let letters = find(&self.senses, lemma)
            .and_then(|line| line.split_once('|'))
            .map_or("", |(letters, _)| letters);
        let is_written = |reach: &Reach| reach.letter(class).is_some_and(|letter| letters.contains(letter));
        [Reach::Everywhere, Reach::OutsideMedicine].into_iter().find(is_written).unwrap_or(Reach::Technical)
    }

    /// The numbers of its synsets in every class, the commonest first within each.
    pub(crate) fn sense_numbers(&self, lemma: &str) -> impl Iterator<Item = u32> + use<'a> {
        let numbers = find(&self.senses, lemma)
            .and_then(|line| line.split_once('|'))
            .map_or("", |(_, numbers)| numbers);
        numbers.split(' ').filter_map(|number| u32::from_str_radix(number, 16).ok())
    }

    pub(crate) fn senses(&self, lemma: &str) -> Vec<Synset<'a>> {
        self.sense_numbers(lemma).filter_map(|number| self.synset(number)).collect()
    }

    pub(crate) fn synset(&self, number: u32) -> Option<Synset<'a>> {
        let line = self.synsets.get(number)?;
        let (hypernym, words) = line[2..].split_once('|')?;
        Some(Synset {
            class: WordClass::named(&line[..1])?,
            is_medical: &line[1..2] == "M",
            is_technical: &line[1..2] != "G",
            hypernym: u32::from_str_radix(hypernym, 16).ok(),
            words,
        })
    }

    pub(crate) fn class_of(&self, number: u32) -> Option<WordClass> {
        self.synset(number).map(|synset| synset.class)
    }

    pub(crate) fn hypernym(&self, synset: &Synset) -> Option<Synset<'a>> {
        self.synset(synset.hypernym?)
    }

    pub(crate) fn substitutes(
        &self,
        form: &str,
        class: WordClass,
    ) -> impl Iterator<Item = Substitute<'a>> + use<'a> {
        let line = find(&self.substitutes, &format!("{form} {}", class.letter())).unwrap_or_default();
        line.split('|').filter_map(|entry| {
            let ([score, link], _) = entry.as_bytes().split_first_chunk()?;
            Some(Substitute {
                form: entry[2..].into(),
                score: f32::from(score - b'a') / 25.0,
                source: if *link == b'W' { "wordnet" } else { "vectors" },
            })
        })
    }

    pub fn form(&self, lemma: &str, asked: &str) -> Option<&'a str> {
        find(&self.forms, &format!("{lemma} {asked}"))
    }
}
