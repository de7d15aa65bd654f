//! An imported lexicon on disk. It is written as a stream, and read a few kilobytes at a time.
//!
//! In order: a signature and the format's version; the facts, a line each; an index of 16-byte slots, sorted by the
//! hash of a fact's key; the first hash of each block of slots; the [`Summary`] as JSON; and where the index, the
//! hashes and the summary start. Numbers are little-endian.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;

use plainly_formats::ReadError;
use serde::{Deserialize, Serialize};

use super::{Fact, Says, Source};
use crate::WordClass;
use crate::sentence::key_of;

const SIGNATURE: &[u8; 12] = b"PlainlyWords";
const VERSION: u32 = 1;
const BLOCK_SLOTS: usize = 128;
/// A slot holds the hash, and then a fact's offset above these bits of its length.
const LENGTH_BITS: u32 = 16;
pub(super) const LONGEST_TEXT: usize = 4000;
/// No term needs more facts than this, and a damaged index could claim any number.
const MOST_FACTS: usize = 400;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub source: Source,
    /// Empty for a glossary that serves every language.
    pub languages: BTreeSet<String>,
    pub terms: u64,
}

/// FNV-1a, which is the same in every version.
fn hash(key: &str) -> u64 {
    key.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub(super) struct Writer<'a> {
    file: BufWriter<&'a File>,
    written: u64,
    slots: Vec<[u64; 2]>,
    languages: BTreeSet<String>,
    /// The first failure to write, which ends up as the result.
    outcome: io::Result<()>,
    progress: &'a dyn Fn(u64),
}

impl<'a> Writer<'a> {
    pub fn new(file: &'a File, progress: &'a dyn Fn(u64)) -> Self {
        let mut writer = Writer {
            file: BufWriter::with_capacity(1 << 20, file),
            written: 0,
            slots: Vec::new(),
            languages: BTreeSet::new(),
            outcome: Ok(()),
            progress,
        };
        writer.write(&[&SIGNATURE[..], &VERSION.to_le_bytes()].concat());
        writer
    }

    fn write(&mut self, bytes: &[u8]) {
        self.written += bytes.len() as u64;
        if self.outcome.is_ok() {
            self.outcome = self.file.write_all(bytes);
        }
    }

    pub fn of_term(&mut self, language: &str, term: &str, says: Says, class: Option<WordClass>, text: &str) {
        if !language.is_empty() && !self.languages.contains(language) {
            self.languages.insert(language.into());
        }
        if term.len() <= LONGEST_TEXT {
            self.add(&format!("{language} {}", key_of(term.trim())), true, says, class, text);
        }
    }

    pub fn of_sense(&mut self, language: &str, sense: &str, says: Says, text: &str) {
        if sense.len() <= LONGEST_TEXT {
            self.add(&format!("{language}#{sense}"), false, says, None, text);
        }
    }

    /// The lowest bit of a stored hash tells a term from a sense, so that terms can be counted.
    fn add(&mut self, key: &str, is_term: bool, says: Says, class: Option<WordClass>, text: &str) {
        if text.len() > LONGEST_TEXT || text.trim().is_empty() {
            return;
        }
        let line = format!(
            "{key}\t{}{}{}\n",
            char::from(says as u8),
            class.map_or('-', WordClass::letter),
            text.trim().replace('\n', " ")
        );
        self.slots
            .push([hash(key) & !1 | u64::from(is_term), self.written << LENGTH_BITS | line.len() as u64]);
        self.write(line.as_bytes());
        if self.slots.len().is_multiple_of(1 << 14) {
            (self.progress)(self.slots.len() as u64);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(|[hash, _]| hash & 1 == 0)
    }

    pub fn finish(mut self, source: Source) -> io::Result<Summary> {
        let mut slots = std::mem::take(&mut self.slots);
        slots.sort_unstable();
        let terms = slots.chunk_by(|a, b| a[0] == b[0]).filter(|same| same[0][0] & 1 == 1).count() as u64;
        let (summary, index) =
            (Summary { source, languages: std::mem::take(&mut self.languages), terms }, self.written);
        slots.as_flattened().iter().for_each(|number| self.write(&number.to_le_bytes()));
        let hashes = self.written;
        slots.iter().step_by(BLOCK_SLOTS).for_each(|[hash, _]| self.write(&hash.to_le_bytes()));
        let starts = [index, hashes, self.written].map(u64::to_le_bytes);
        self.write(&[&serde_json::to_vec(&summary)?, starts.as_flattened()].concat());
        self.outcome.and(self.file.flush()).map(|()| summary)
    }
}

pub struct Lexicon {
    pub name: String,
    pub summary: Summary,
    file: Mutex<File>,
    index: std::ops::Range<u64>,
    first_hashes: Vec<u64>,
}

fn numbers(bytes: &[u8]) -> Vec<u64> {
    bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()
}

fn read(mut file: &File, start: u64, end: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; end.saturating_sub(start) as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// A line's key, and its fact.
fn parsed(line: &str) -> Option<(&str, Fact)> {
    let (key, rest) = line.trim_end_matches('\n').split_once('\t')?;
    Some((
        key,
        Fact {
            says: *rest.as_bytes().first()?,
            class: WordClass::named(rest.get(1..2)?),
            text: rest[2..].into(),
        },
    ))
}

impl Lexicon {
    pub fn open(path: &Path) -> Result<Lexicon, ReadError> {
        let damaged = |detail: &str| ReadError::Damaged {
            format: "lexicon",
            detail: format!("{detail}; remove it or import it again"),
        };
        let file = File::open(path)?;
        let (end, head) = (file.metadata()?.len().saturating_sub(24), read(&file, 0, 16).unwrap_or_default());
        match head.strip_prefix(SIGNATURE).map(|version| version == VERSION.to_le_bytes()) {
            Some(true) if end >= 16 => {}
            Some(false) => {
                return Err(ReadError::Other(
                    "the lexicon was imported by a newer version of Plainly".into(),
                ));
            }
            _ => return Err(damaged("it does not open as one does")),
        }
        let [index, hashes, summary] = numbers(&read(&file, end, end + 24)?)[..] else { unreachable!() };
        if ![16, index, hashes, summary, end].is_sorted()
            || (hashes - index).div_ceil(16 * BLOCK_SLOTS as u64) * 8 != summary - hashes
        {
            return Err(damaged("its end is missing"));
        }
        Ok(Lexicon {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            first_hashes: numbers(&read(&file, hashes, summary)?),
            summary: serde_json::from_slice(&read(&file, summary, end)?)
                .map_err(|_| damaged("its summary is unsound"))?,
            file: Mutex::new(file),
            index: index..hashes,
        })
    }

    pub(crate) fn serves(&self, language: &str) -> bool {
        self.summary.source == Source::Glossary || self.summary.languages.contains(language)
    }

    fn read(&self, start: u64, end: u64) -> io::Result<Vec<u8>> {
        read(&self.file.lock().unwrap_or_else(|poisoned| poisoned.into_inner()), start, end)
    }

    /// Takes a lookup key.
    pub(crate) fn of_term(&self, language: &str, key: &str) -> Vec<Fact> {
        self.find(&format!("{language} {key}"), true)
    }

    pub(crate) fn of_sense(&self, language: &str, sense: &str) -> Vec<Fact> {
        self.find(&format!("{language}#{sense}"), false)
    }

    /// In the source's order.
    fn find(&self, key: &str, is_term: bool) -> Vec<Fact> {
        let wanted = hash(key) & !1 | u64::from(is_term);
        let blocks = [
            self.first_hashes.partition_point(|&first| first < wanted).saturating_sub(1),
            self.first_hashes.partition_point(|&first| first <= wanted),
        ];
        let [start, end] =
            blocks.map(|block| self.index.end.min(self.index.start + (block * BLOCK_SLOTS * 16) as u64));
        let fact = |&[_, place]: &[u64; 2]| {
            let line = self
                .read(place >> LENGTH_BITS, (place >> LENGTH_BITS) + (place & ((1 << LENGTH_BITS) - 1)))
                .ok()?;
            parsed(std::str::from_utf8(&line).ok()?).filter(|(own, _)| *own == key).map(|(_, fact)| fact)
        };
        let slots = numbers(&self.read(start, end).unwrap_or_default());
        slots
            .as_chunks()
            .0
            .iter()
            .filter(|[hash, _]| *hash == wanted)
            .take(MOST_FACTS)
            .filter_map(fact)
            .collect()
    }

    /// Every fact about a term of the language, or of any. This is for a glossary, which is small.
    pub(crate) fn all(&self, language: &str) -> Vec<Fact> {
        let lines = self.read(16, self.index.start).unwrap_or_default();
        let is_wanted =
            |key: &str| key.split_once(' ').is_some_and(|(own, _)| own.is_empty() || own == language);
        String::from_utf8_lossy(&lines)
            .lines()
            .filter_map(parsed)
            .filter(|(key, _)| is_wanted(key))
            .map(|(_, fact)| fact)
            .collect()
    }
}
