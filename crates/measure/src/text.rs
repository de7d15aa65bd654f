use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use plainly_lang::Sentence;
use plainly_lang::pack::{PackError, Part};
use plainly_lang::reference::{NgramModel, Reference};

use crate::formulas::FORMULAS;
use crate::profile::{Profile, Profiler};
use crate::tree::Tree;
use crate::{Encode, Pack, Passage, Tally, windows};

/// A user's statistics, which stand in for the pack's. An imported n-gram model comes with no others.
#[derive(Clone, Copy)]
pub struct Corpus<'a> {
    pub reference: Option<Reference<'a>>,
    pub ngrams: NgramModel<'a>,
}

impl<'a> Corpus<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(Corpus { reference: Reference::open(part).ok(), ngrams: NgramModel::open(part)? })
    }
}

/// Keeps sentences' trees for all who need them.
pub trait Trees {
    fn of(&self, sentence: &Sentence) -> Arc<Tree<'_>>;

    /// Only if it has been made.
    fn known(&self, sentence: &Sentence) -> Option<Arc<Tree<'_>>>;
}

pub type Parse<'a> = &'a dyn Trees;

/// A passage that holds a word, with each layer of analysis made when it is first needed.
pub struct Text<'a> {
    pub passage: Passage<'a>,
    pub pack: &'a Pack,
    pub tally: Tally,
    corpus: Option<&'a Corpus<'a>>,
    parse: Option<Parse<'a>>,
    encoder: Option<&'a dyn Encode>,
    state: OnceCell<Vec<f32>>,
    trees: OnceCell<Vec<Arc<Tree<'a>>>>,
    word_types: OnceCell<Vec<usize>>,
    /// The one that features made, and the one that a model did.
    profiles: [OnceCell<Option<Profile>>; 2],
    /// The text that this is a window of, whose trees it borrows, and the sentence at which it starts.
    whole: Option<(&'a dyn HasTrees, usize)>,
}

/// Hides a text's lifetime, so that it can be lent for a shorter one.
trait HasTrees {
    fn lent_trees(&self) -> &[Arc<Tree<'_>>];
}

impl HasTrees for Text<'_> {
    fn lent_trees(&self) -> &[Arc<Tree<'_>>] {
        self.trees()
    }
}

impl<'a> Text<'a> {
    pub fn new(passage: Passage<'a>, pack: &'a Pack, corpus: Option<&'a Corpus<'a>>) -> Self {
        Text {
            passage,
            pack,
            tally: Tally::of(passage),
            corpus,
            parse: None,
            encoder: None,
            state: OnceCell::new(),
            trees: OnceCell::new(),
            word_types: OnceCell::new(),
            profiles: Default::default(),
            whole: None,
        }
    }

    /// With trees from a caller who may have them already.
    pub fn parsed_by(self, parse: Option<Parse<'a>>) -> Self {
        Text { parse, ..self }
    }

    pub fn encoded_by(self, encoder: Option<&'a dyn Encode>) -> Self {
        Text { encoder, ..self }
    }

    /// The encoder's mean hidden state, if it has an encoder.
    pub(crate) fn state(&self) -> Option<&[f32]> {
        self.encoder.map(|encoder| &self.state.get_or_init(|| encoder.mean_state(&windows(self.passage)))[..])
    }

    /// Some of its sentences, which are not parsed again.
    pub fn window(&self, sentences: Range<usize>) -> Text<'_> {
        let whole = Some((self as &dyn HasTrees, sentences.start));
        Text {
            whole,
            encoder: self.encoder,
            ..Text::new(
                Passage { sentences: &self.passage.sentences[sentences], ..self.passage },
                self.pack,
                self.corpus,
            )
        }
    }

    /// `None` in a language whose words are not rated.
    pub(crate) fn profile(&self) -> Option<&Profile> {
        let own = || self.pack.profiler().map(|profiler| profiler.profile(self.passage));
        self.profiles[1].get().unwrap_or_else(|| self.profiles[0].get_or_init(own)).as_ref()
    }

    /// A model needs more of the profile. Features that are asked for later share the model's.
    pub(crate) fn profile_by(&self, make: impl FnOnce(&Profiler) -> Profile) -> Option<&Profile> {
        self.profiles[1].get_or_init(|| self.pack.profiler().map(make)).as_ref()
    }

    /// One value for each of [`FORMULAS`], or `None` where it is for another language or has no value.
    pub fn formulas(&self) -> [Option<f64>; FORMULAS.len()] {
        let language = self.pack.language.code();
        FORMULAS.each_ref().map(|formula| formula.score(self, language))
    }

    pub fn flesch_kincaid_grade(&self) -> Option<f64> {
        let formula = FORMULAS.iter().find(|formula| formula.name == "flesch_kincaid_grade");
        formula.expect("it is one of the formulas").score(self, self.pack.language.code())
    }

    pub(crate) fn reference(&self) -> &Reference<'a> {
        self.corpus.and_then(|corpus| corpus.reference.as_ref()).unwrap_or_else(|| self.pack.reference())
    }

    pub(crate) fn ngrams(&self) -> &NgramModel<'a> {
        self.corpus.map_or_else(|| &self.pack.reference().ngrams, |corpus| &corpus.ngrams)
    }

    /// Each word's number, in order of first use.
    pub(crate) fn word_types(&self) -> &[usize] {
        self.word_types.get_or_init(|| crate::counts::word_types(self.passage))
    }

    pub(crate) fn trees(&self) -> &[Arc<Tree<'a>>] {
        if let Some((whole, start)) = self.whole {
            return &whole.lent_trees()[start..][..self.passage.sentences.len()];
        }
        let parsed = |sentence| match self.parse {
            Some(trees) => trees.of(sentence),
            None => Arc::new(Tree::parse(self.pack, self.passage.doc, sentence)),
        };
        self.trees.get_or_init(|| self.passage.sentences.iter().map(parsed).collect())
    }

    /// The trees that count in rates per sentence.
    pub(crate) fn sentences(&self) -> Vec<&Tree<'a>> {
        let only_fragments = self.passage.has_only_fragments();
        let trees = self.trees().iter().zip(self.passage.sentences);
        trees
            .filter(|(_, sentence)| only_fragments || !sentence.is_fragment)
            .map(|(tree, _)| &**tree)
            .collect()
    }
}
