//! Every written form that the analyser knows, with its costs and what it is a form of.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use crawdad::Trie;

use super::Script;
use crate::pack::{PackError, Part, PartBuf, PartWriter};
use crate::{Flags, Lexicon, Token, lookup_key};

/// A run of entries, or of a reading's kana, is packed as its start and so many bits of length.
const LENGTH_BITS: u32 = 5;
const LONGEST_RUN: usize = (1 << LENGTH_BITS) - 1;
/// Readings are katakana, each kept as its distance from here.
const KANA_BASE: u32 = 0x30a0;

fn packed(run: Range<usize>) -> u32 {
    (run.start << LENGTH_BITS | run.len()) as u32
}

fn unpacked(run: u32) -> Range<usize> {
    let start = (run >> LENGTH_BITS) as usize;
    start..start + (run as usize & LONGEST_RUN)
}

/// The stratum of the vocabulary that a word belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Native.
    Wago,
    /// From Chinese.
    Kango,
    /// From another language.
    Gairaigo,
    Mixed,
    Name,
    None,
}

impl Origin {
    pub(super) const NAMES: [&str; 6] = ["wago", "kango", "gairaigo", "mixed", "name", ""];
}

/// One entry as it is handed to [`Dictionary::write`].
#[derive(Clone, Debug)]
pub struct Listing {
    /// For the unknown words of a script, its [`Script::stand_in`].
    pub surface: String,
    /// Its classes in [`Connections`], on its left and on its right.
    pub sides: [u16; 2],
    pub cost: i16,
    /// UniDic's levels, with hyphens between.
    pub part_of_speech: String,
    pub conjugation: String,
    pub inflection: String,
    /// Empty for an unknown word.
    pub lemma: String,
    pub reading: String,
    pub origin: Origin,
}

/// The cost of each left side after each right side, a row for each left side.
pub struct Connections {
    pub classes: usize,
    pub costs: Vec<i16>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub left: u16,
    pub right: u16,
    pub cost: i16,
    class: u16,
}

/// What many entries have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Class {
    pub flags: Flags,
    /// The line in the list of tags, which also name the conjugation.
    pub xpos: u16,
    /// The part of speech by its first level, and in full.
    pub major: u8,
    pub tag: u8,
    pub inflection: u8,
    pub origin: u8,
    pub morae: u8,
    pub is_mark: u8,
    /// The lemma is the form less so many characters, and then `ending`, which zeros pad.
    cut: u8,
    ending: [u8; 13],
}

pub struct Dictionary<'a> {
    packed_trie: &'a [u8],
    /// Copying it out takes a few milliseconds, which a text in another language must not pay.
    trie: OnceLock<Trie>,
    entries: &'a [Entry],
    /// For each entry, its lemma's number in the lexicon and its reading.
    details: &'a [[u32; 2]],
    classes: &'a [Class],
    readings: &'a [u8],
    tags: &'a [u8],
    connections: &'a [i16],
    sides: usize,
    checksum: u32,
}

impl<'a> Dictionary<'a> {
    pub fn open(part: &Part<'a>, lexicon: &Lexicon) -> Result<Self, PackError> {
        part.check_made_with("lexicon", lexicon.checksum())?;
        let connections: &[i16] = part.section("connections")?;
        Ok(Dictionary {
            packed_trie: part.section("trie")?,
            trie: OnceLock::new(),
            entries: part.section("entries")?,
            details: part.section("details")?,
            classes: part.section("classes")?,
            readings: part.section("readings")?,
            tags: part.section("tags")?,
            connections,
            sides: connections.len().isqrt(),
            checksum: part.checksum(),
        })
    }

    /// `listings` are in order of surface, with at most 31 for each, and keep their places as entries.
    pub fn write(listings: &[Listing], connections: &Connections, lexicon: &Lexicon) -> PartBuf {
        fn number<T: Ord>(numbers: &mut BTreeMap<T, usize>, value: T) -> usize {
            let next = numbers.len();
            *numbers.entry(value).or_insert(next)
        }
        fn in_order<T>(numbers: BTreeMap<T, usize>) -> Vec<T> {
            let mut values: Vec<(T, usize)> = numbers.into_iter().collect();
            values.sort_by_key(|(_, number)| *number);
            values.into_iter().map(|(value, _)| value).collect()
        }
        let (mut majors, mut tags, mut inflections) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let (mut xposes, mut classes, mut reading_runs) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let (mut entries, mut details, mut readings, mut key) = (vec![], vec![], Vec::new(), String::new());
        for listing in listings {
            let (tag, [left, right]) = (listing.part_of_speech.as_str(), listing.sides);
            let xpos = [tag, &listing.conjugation].join("-").trim_end_matches('-').to_owned();
            let lemma = if listing.lemma.is_empty() { &listing.surface } else { &listing.lemma };
            let shared = listing.surface.chars().zip(lemma.chars()).take_while(|(a, b)| a == b).count();
            let ending: String = lemma.chars().skip(shared).take(4).collect();
            let class = Class {
                flags: Flags::default()
                    .with_if(Flags::KANGO, listing.origin == Origin::Kango)
                    .with_if(Flags::WAGO, listing.origin == Origin::Wago)
                    .with_if(Flags::MAIN_VERB, tag == "動詞-一般")
                    .with_if(Flags::PARTICLE, tag.starts_with("助詞"))
                    .with_if(Flags::NAME, tag.starts_with("名詞-固有名詞")),
                xpos: number(&mut xposes, xpos) as u16,
                major: number(&mut majors, tag.split('-').next()) as u8,
                tag: number(&mut tags, tag) as u8,
                inflection: number(&mut inflections, listing.inflection.split('-').next()) as u8,
                origin: listing.origin as u8,
                morae: morae(&listing.reading),
                is_mark: tag.starts_with("補助記号").into(),
                cut: (listing.surface.chars().count() - shared) as u8,
                ending: std::array::from_fn(|at| ending.as_bytes().get(at).copied().unwrap_or(0)),
            };
            entries.push(Entry {
                left,
                right,
                cost: listing.cost,
                class: number(&mut classes, class) as u16,
            });
            let reading = *reading_runs.entry(&listing.reading).or_insert_with(|| {
                let start = readings.len();
                let kana = listing.reading.chars().filter(|c| ('ァ'..='ヾ').contains(c)).take(LONGEST_RUN);
                readings.extend(kana.map(|c| (u32::from(c) - KANA_BASE) as u8));
                packed(start..readings.len())
            });
            lookup_key(&listing.lemma, &mut key);
            details.push([lexicon.find(&key).map_or(Token::UNLISTED, |(id, _)| id), reading]);
        }
        let mut start = 0;
        let records = listings.chunk_by(|a, b| a.surface == b.surface).map(|same| {
            start += same.len();
            (&same[0].surface, packed(start - same.len()..start))
        });
        let trie = Trie::from_records(records.collect::<Vec<_>>()).expect("the surfaces are distinct");
        let mut part = PartWriter::default();
        part.add("lexicon", &[lexicon.checksum()]).add("trie", &trie.serialize_to_vec());
        part.add("entries", &entries).add("details", &details).add("classes", &in_order(classes));
        part.add("readings", &readings).add("tags", in_order(xposes).join("\n").as_bytes());
        part.add("connections", &connections.costs).finish()
    }

    pub(super) fn checksum(&self) -> u32 {
        self.checksum
    }

    pub(super) fn trie(&self) -> &Trie {
        self.trie.get_or_init(|| Trie::deserialize_from_slice(self.packed_trie).0)
    }

    /// The numbers and entries that a value in the trie stands for.
    #[inline]
    pub(super) fn entries(&self, run: u32) -> impl Iterator<Item = (u32, &Entry)> {
        (unpacked(run).start as u32..).zip(&self.entries[unpacked(run)])
    }

    pub(super) fn unknown(&self, script: Script) -> u32 {
        self.trie().exact_match([script.stand_in()]).expect("every script has entries for its unknown words")
    }

    /// The cost of an entry with this left side after each right side.
    #[inline]
    pub(super) fn connections_to(&self, left: u16) -> &[i16] {
        &self.connections[usize::from(left) * self.sides..][..self.sides]
    }

    #[inline]
    pub(super) fn class(&self, entry: u32) -> &'a Class {
        &self.classes[usize::from(self.entries[entry as usize].class)]
    }

    #[inline]
    pub(super) fn word(&self, entry: u32) -> u32 {
        self.details[entry as usize][0]
    }

    pub(super) fn reading(&self, entry: u32) -> impl Iterator<Item = char> {
        let kana = &self.readings[unpacked(self.details[entry as usize][1])];
        kana.iter().filter_map(|&kana| char::from_u32(KANA_BASE + u32::from(kana)))
    }

    pub(super) fn tags(&self) -> Vec<&'a str> {
        std::str::from_utf8(self.tags).unwrap_or_default().lines().collect()
    }
}

impl Class {
    pub fn lemma<'t>(&self, form: Cow<'t, str>) -> Cow<'t, str> {
        let ending = std::str::from_utf8(&self.ending).unwrap_or_default().trim_end_matches('\0');
        if self.cut == 0 && ending.is_empty() {
            return form;
        }
        let kept = form.chars().count().saturating_sub(self.cut.into());
        form.chars().take(kept).chain(ending.chars()).collect()
    }
}

/// A small vowel joins the kana before it, but a small っ is a beat of its own.
pub(super) fn morae(kana: &str) -> u8 {
    let is_beat = |c: &char| !"ァィゥェォャュョヮぁぃぅぇぉゃゅょゎ・".contains(*c);
    kana.chars().filter(is_beat).take(u8::MAX.into()).count() as u8
}
