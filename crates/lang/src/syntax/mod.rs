//! Parts of speech, lemmas and dependency trees, by averaged perceptrons that read left to right.

mod clues;
mod lemmas;
mod parser;
mod tagger;
mod train;

use clues::Clues;
use lemmas::Lemmas;
use plainly_formats::conllu::Word;
use plainly_stats::{MOST_CLASSES, Perceptron, best_class};
pub use train::train_syntax;

use crate::pack::{PackError, Part};
use crate::{Lexicon, Parser};

/// A tagger, a lemmatiser and a parser for one language.
pub struct Syntax<'a> {
    lexicon: Lexicon<'a>,
    clusters: &'a [[u16; 2]],
    /// The universal and the language's own tag of each class.
    tags: Vec<(&'a str, &'a str)>,
    /// The first is the root's.
    relations: Vec<&'a str>,
    tagger: Perceptron<'a>,
    parser: Perceptron<'a>,
    labeller: Perceptron<'a>,
    lemmas: Lemmas<'a>,
}

impl<'a> Syntax<'a> {
    pub fn open(part: &Part<'a>, lexicon: &Lexicon<'a>) -> Result<Self, PackError> {
        part.check_made_with("lexicon", lexicon.checksum())?;
        Ok(Syntax {
            lexicon: *lexicon,
            clusters: part.section("clusters")?,
            tags: part.text("tags")?.lines().filter_map(|line| line.split_once(' ')).collect(),
            relations: part.text("relations")?.lines().collect(),
            tagger: part.perceptron("tagger")?,
            parser: part.perceptron("parser")?,
            labeller: part.perceptron("labeller")?,
            lemmas: Lemmas::open(part)?,
        })
    }
}

impl Parser for Syntax<'_> {
    fn annotate<'t>(&'t self, words: &mut [Word<'t>]) {
        let clues = Clues::of_sentence(words, &self.lexicon, self.clusters);
        let tags = tagger::tag_with(&self.tagger, self.tags.len(), &clues);
        let mut state = parser::State::new(&clues, &tags);
        while !state.is_finished() {
            let choice = state.only_move().unwrap_or_else(|| {
                let scores = self.parser.scores::<4>(&state.move_features());
                best_class(&scores, |choice| state.allows(choice)).expect("some move is allowed")
            });
            let relation = state.arc(choice).map_or(0, |arc| {
                let scores = self.labeller.scores::<MOST_CLASSES>(&state.relation_features(arc));
                1 + best_class(&scores[1..self.relations.len()], |_| true).expect("there are relations")
            });
            state.apply(choice, relation as u8);
        }
        let mut key = String::new();
        for (index, (word, &tag)) in words.iter_mut().zip(&tags).enumerate() {
            let (head, relation) = state.head_and_relation(index);
            (word.upos, word.xpos) = self.tags[usize::from(tag)];
            (word.head, word.relation) = (Some(head), self.relations[usize::from(relation)]);
            word.lemma = self.lemmas.lemma(word.form.clone(), tag, &mut key);
        }
    }
}

/// One hashed feature for each bracket of values. Its place in the list tells it from the others.
macro_rules! features {
    ($([$($value:expr),*])*) => {{
        let mut template = 0u64;
        [$({
            template += 1;
            let hash = template.wrapping_mul(0xd6e8_feb8_6659_fd93);
            $(let hash = (hash.rotate_left(29) ^ u64::from($value)).wrapping_mul(0x9e37_79b9_7f4a_7c15);)*
            (hash >> 32) as u32
        }),*]
    }};
}
pub(crate) use features;
