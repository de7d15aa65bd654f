//! A user's own reference corpus.

use std::io::{self, BufRead, Read};
use std::path::Path;

use plainly_formats::{Document, ReadError, open_bytes};
use plainly_lang::pack::{PackError, PartBuf};
use plainly_lang::reference::{ArpaError, Limits, Reference, ReferenceBuilder, Sentences, read_arpa};
use plainly_measure::Pack;

use crate::Warning;
use crate::detect::analyse;
use crate::packs::{self, UnknownLanguage};

#[derive(Debug, thiserror::Error)]
pub enum CorpusError {
    #[error("{0}")]
    Read(#[from] ReadError),
    #[error("{0}")]
    Damaged(#[from] PackError),
    #[error("{0}")]
    Arpa(#[from] ArpaError),
    #[error("this is a Plainly data file, but not a corpus")]
    OtherKind,
    #[error("the input holds no words")]
    Empty,
    #[error("the texts are in more than one language ({0} and {1}); separate them, or pass --lang")]
    MixedLanguages(&'static str, &'static str),
    #[error("cannot write the counts to disk: {0}")]
    Spool(#[from] io::Error),
}

/// Statistics that stand in for a pack's: all of them from a file that [`CorpusBuilder`] made, or the n-grams alone from an ARPA model.
pub struct Corpus {
    file: PartBuf,
}

impl Corpus {
    /// The file may be gzipped.
    pub fn open(path: &Path) -> Result<Corpus, CorpusError> {
        let mut source = io::BufReader::new(open_bytes(path)?);
        if !PartBuf::is_opened_by(source.fill_buf().map_err(ReadError::from)?) {
            let text = io::BufReader::new(plainly_formats::as_utf8(source));
            return Ok(Corpus { file: read_arpa(text)? });
        }
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes).map_err(ReadError::from)?;
        let file = PartBuf::new(&bytes);
        Reference::open(&file.open()?).map_err(|_| CorpusError::OtherKind)?;
        Ok(Corpus { file })
    }

    pub fn bytes(&self) -> &[u8] {
        self.file.bytes()
    }

    /// An ARPA model does not say.
    pub fn language(&self) -> Option<&str> {
        self.statistics().reference.map(|reference| reference.language)
    }

    pub(crate) fn statistics(&self) -> plainly_measure::Corpus<'_> {
        plainly_measure::Corpus::open(&self.file.unverified()).expect("it was checked when it was opened")
    }
}

/// A document's words, ready to be counted.
pub struct CorpusText {
    language: &'static str,
    sentences: Sentences,
}

/// Finds the words of documents for a [`CorpusBuilder`]. Threads can share one.
#[derive(Clone, Copy)]
pub struct CorpusReader(Option<&'static Pack>);

impl CorpusReader {
    /// With no language code, each text's language is detected.
    pub fn new(lang: Option<&str>) -> Result<CorpusReader, UnknownLanguage> {
        Ok(CorpusReader(lang.map(packs::find).transpose()?))
    }

    pub fn read(&self, document: &Document) -> Result<CorpusText, Warning> {
        let analysis = analyse(document, self.0)?;
        let text =
            CorpusText { language: analysis.pack.language.code(), sentences: Sentences::of(&analysis.doc) };
        if analysis.doc.sentences.is_empty() { Err(Warning::NoWords) } else { Ok(text) }
    }
}

/// Counts any amount of text in bounded memory.
pub struct CorpusBuilder {
    counts: ReferenceBuilder,
    language: Option<&'static str>,
}

impl CorpusBuilder {
    /// Counts that do not fit in memory go to nameless files in `folder`.
    pub fn new(folder: &Path) -> CorpusBuilder {
        CorpusBuilder { counts: ReferenceBuilder::new(folder), language: None }
    }

    pub fn add(&mut self, text: &CorpusText) -> Result<(), CorpusError> {
        match *self.language.get_or_insert(text.language) {
            first if first != text.language => Err(CorpusError::MixedLanguages(first, text.language)),
            _ => Ok(self.counts.add(&text.sentences)?),
        }
    }

    /// The documents and the words so far.
    pub fn size(&self) -> (u64, u64) {
        (self.counts.documents, self.counts.tokens)
    }

    /// Keeps the `most` commonest n-grams, as many word pairs, and a quarter as many words.
    pub fn finish(self, most: usize) -> Result<Corpus, CorpusError> {
        let limits = Limits { words: most.div_ceil(4), pairs: most, ngrams: most };
        Ok(Corpus { file: self.counts.finish(self.language.ok_or(CorpusError::Empty)?, limits)? })
    }
}
