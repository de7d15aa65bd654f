//! Each sentence is parsed once, for the score, its own difficulty and the findings.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use plainly_lang::{Sentence, Word};
use plainly_measure::{Pack, Passage, Tree, Trees};
use rustc_hash::FxHashMap;

/// Values by a sentence's fingerprint. Those that one round does not ask for are dropped.
pub(super) struct Rounds<T> {
    last: FxHashMap<u64, T>,
    this: FxHashMap<u64, T>,
}

impl<T> Default for Rounds<T> {
    fn default() -> Self {
        Rounds { last: FxHashMap::default(), this: FxHashMap::default() }
    }
}

impl<T: Clone> Rounds<T> {
    pub fn get(&mut self, key: u64, make: impl FnOnce() -> T) -> T {
        self.this.entry(key).or_insert_with(|| self.last.remove(&key).unwrap_or_else(make)).clone()
    }

    pub fn begin(&mut self) {
        self.last = std::mem::take(&mut self.this);
    }
}

/// The trees of one document.
pub(super) struct ParsedOnce<'a> {
    pack: &'static Pack,
    whole: Passage<'a>,
    trees: Vec<OnceCell<Arc<Tree<'a>>>>,
    /// A session's trees, which outlive the document.
    kept: Option<&'a RefCell<Rounds<Arc<Tree<'static>>>>>,
}

impl<'a> ParsedOnce<'a> {
    pub fn new(
        pack: &'static Pack,
        whole: Passage<'a>,
        kept: Option<&'a RefCell<Rounds<Arc<Tree<'static>>>>>,
    ) -> Self {
        ParsedOnce { pack, whole, trees: vec![OnceCell::new(); whole.sentences.len()], kept }
    }

    fn slot(&self, sentence: &Sentence) -> &OnceCell<Arc<Tree<'a>>> {
        &self.trees[self.whole.sentences.partition_point(|own| own.tokens.start < sentence.tokens.start)]
    }

    fn owned_tree(&self, sentence: &Sentence) -> Arc<Tree<'static>> {
        let owned = |word: Word| Word {
            form: word.form.into_owned().into(),
            lemma: word.lemma.into_owned().into(),
            misc: word.misc.into_owned().into(),
            ..Word::default()
        };
        let mut words: Vec<_> =
            self.pack.language.treebank_words(self.whole.doc, sentence).into_iter().map(owned).collect();
        self.pack.parser().annotate(&mut words);
        Arc::new(Tree::new(words))
    }
}

impl Trees for ParsedOnce<'_> {
    fn of(&self, sentence: &Sentence) -> Arc<Tree<'_>> {
        let key = || Passage { sentences: std::slice::from_ref(sentence), ..self.whole }.fingerprint();
        let parse = || match self.kept {
            Some(kept) => kept.borrow_mut().get(key(), || self.owned_tree(sentence)),
            None => Arc::new(Tree::parse(self.pack, self.whole.doc, sentence)),
        };
        self.slot(sentence).get_or_init(parse).clone()
    }

    fn known(&self, sentence: &Sentence) -> Option<Arc<Tree<'_>>> {
        self.slot(sentence).get().cloned()
    }
}
