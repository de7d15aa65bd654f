//! One language's data. Each part is opened when it is first needed.

use std::sync::OnceLock;

use plainly_lang::pack::{PackError, Part};
use plainly_lang::reference::Reference;
use plainly_lang::{Bigrams, Doc, Language, Opener, Parser, Sentence, Word};

use crate::Embedding;
use crate::profile::Profiler;

type Parts = Box<dyn Fn(&str) -> Result<Part<'static>, PackError> + Send + Sync>;

pub struct Pack {
    pub language: &'static dyn Language,
    parts: Parts,
    parser: OnceLock<Box<dyn Parser>>,
    reference: OnceLock<Reference<'static>>,
    embedding: OnceLock<Embedding<'static>>,
    profiler: OnceLock<Option<Profiler<'static>>>,
}

impl Pack {
    /// `parts` finds a part by its name. The language stays for the rest of the run.
    pub fn open(
        open: Opener,
        parts: impl Fn(&str) -> Result<Part<'static>, PackError> + Send + Sync + 'static,
    ) -> Result<Pack, PackError> {
        let (parser, reference, embedding, profiler) = Default::default();
        Ok(Pack {
            language: Box::leak(open(&parts)?),
            parts: Box::new(parts),
            parser,
            reference,
            embedding,
            profiler,
        })
    }

    pub fn part(&self, name: &str) -> Result<Part<'static>, PackError> {
        (self.parts)(name)
    }

    /// The version of the features, and the checksum of each part that they are measured with.
    pub fn fingerprint(&self) -> Vec<(String, u32)> {
        let parts = ["lexicon", "dictionary", "syntax", "reference", "vectors", "bigrams"].into_iter();
        let checksums = parts.filter_map(|name| Some((name.to_owned(), self.part(name).ok()?.checksum())));
        [("features".to_owned(), crate::features::VERSION)].into_iter().chain(checksums).collect()
    }

    fn opened<T>(&self, name: &str, open: impl FnOnce(&Part<'static>) -> Result<T, PackError>) -> T {
        let opened = self.part(name).and_then(|part| open(&part));
        opened.unwrap_or_else(|error| {
            panic!("the pack's part {}/{name} is unsound: {error}", self.language.code())
        })
    }

    /// A sentence's words, with their tags, lemmas and heads.
    pub fn annotated<'t>(&'t self, doc: &Doc<'t>, sentence: &Sentence) -> Vec<Word<'t>> {
        let mut words = self.language.treebank_words(doc, sentence);
        self.parser().annotate(&mut words);
        words
    }

    pub fn parser(&self) -> &dyn Parser {
        &**self.parser.get_or_init(|| self.opened("syntax", |part| self.language.parser(part)))
    }

    pub fn reference(&self) -> &Reference<'static> {
        self.reference.get_or_init(|| self.opened("reference", Reference::open))
    }

    pub fn embedding(&self) -> &Embedding<'static> {
        self.embedding.get_or_init(|| self.opened("vectors", Embedding::open))
    }

    /// Only a language whose lexicon rates its words has one.
    pub fn profiler(&self) -> Option<&Profiler<'static>> {
        let open =
            || self.opened("bigrams", |part| Bigrams::open(part, self.language.lexicon()).map(Profiler::new));
        self.profiler.get_or_init(|| self.part("bigrams").is_ok().then(open)).as_ref()
    }
}
