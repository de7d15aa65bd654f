use plainly_lang::ja::BUNSETSU_START;
use plainly_lang::{Doc, Sentence, Word};

use crate::Pack;

/// One parsed sentence.
pub struct Tree<'a> {
    pub words: Vec<Word<'a>>,
    /// For each word, whether it heads a clause: a verb that is not a mere modifier, or what a copula joins.
    pub(crate) is_predicate: Vec<bool>,
}

/// The relation without its subtype: `nsubj` for `nsubj:pass`.
pub(crate) fn base_relation<'a>(word: &Word<'a>) -> &'a str {
    word.relation.split(':').next().unwrap_or_default()
}

/// The index of the word's head, unless it is the root.
pub(crate) fn head_of(word: &Word) -> Option<usize> {
    word.head?.checked_sub(1)
}

pub(crate) fn is_punctuation(word: &Word) -> bool {
    word.upos == "PUNCT"
}

impl<'a> Tree<'a> {
    pub fn parse(pack: &'a Pack, doc: &Doc<'a>, sentence: &Sentence) -> Self {
        Tree::new(pack.annotated(doc, sentence))
    }

    pub fn new(words: Vec<Word<'a>>) -> Self {
        let is_verb = |word: &Word| {
            // Japanese adjectives are inflected as verbs are, and need no copula.
            let is_verbal = word.upos == "VERB" || word.xpos.starts_with("形容詞");
            is_verbal && !matches!(base_relation(word), "amod" | "aux" | "case" | "fixed" | "compound")
        };
        let mut is_predicate: Vec<bool> = words.iter().map(is_verb).collect();
        words
            .iter()
            .filter(|word| word.relation == "cop")
            .filter_map(head_of)
            .for_each(|head| is_predicate[head] = true);
        Tree { words, is_predicate }
    }

    /// For each word, how many words up to and including it are not punctuation.
    pub fn places(&self) -> Vec<usize> {
        let count_up = |count: &mut usize, word: &Word| {
            *count += usize::from(!is_punctuation(word));
            Some(*count)
        };
        self.words.iter().scan(0, count_up).collect()
    }

    /// For each word, the number of its bunsetsu from 1, in a language that has them.
    pub fn bunsetsu(&self) -> Option<Vec<usize>> {
        let count_up = |count: &mut usize, word: &Word| {
            *count += usize::from(word.misc.starts_with(BUNSETSU_START));
            Some(*count)
        };
        self.words
            .first()?
            .misc
            .starts_with(BUNSETSU_START)
            .then(|| self.words.iter().scan(0, count_up).collect())
    }

    pub fn spoken_words(&self) -> impl Iterator<Item = &Word<'a>> {
        self.words.iter().filter(|word| !is_punctuation(word))
    }

    /// Reads words written as lemma/UPOS/head/relation.
    #[cfg(test)]
    pub fn by_hand(sentence: &'a str) -> Self {
        let word = |written: &'a str| {
            let [lemma, upos, head, relation] = written.split('/').collect::<Vec<_>>()[..] else {
                panic!("{written}")
            };
            Word {
                form: lemma.into(),
                lemma: lemma.into(),
                upos,
                head: head.parse().ok(),
                relation,
                ..Word::default()
            }
        };
        Tree::new(sentence.split_whitespace().map(word).collect())
    }
}
