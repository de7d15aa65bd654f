//! LiNT-II, by Kim and Pander Maat.

use plainly_lang::nl::compound_head;
use plainly_lang::{Facts, Word, lookup_key};
use plainly_stats::mean;

use crate::Text;
use crate::tree::{Tree, head_of, is_punctuation};

/// The four features.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lint {
    /// The mean Zipf frequency of content words other than names. A compound noun has its head's.
    pub frequency: f64,
    /// The mean, over sentences, of the most words between a word and its head.
    pub longest_dependency: f64,
    pub content_words_per_clause: f64,
    pub concrete_nouns: f64,
}

impl Lint {
    /// NaN where a feature has no value.
    pub fn score(&self) -> f64 {
        let ease = -4.20782 + 17.283729 * self.frequency
            - 1.624415 * self.longest_dependency
            - 2.536780 * self.content_words_per_clause
            + 16.001231 * self.concrete_nouns;
        (100.0 - ease).clamp(0.0, 100.0)
    }

    pub(crate) fn of(text: &Text) -> Lint {
        let (language, mut key) = (text.pack.language, String::new());
        let words = || text.trees().iter().flat_map(|tree| &tree.words);
        let zipf = |word: &Word| {
            lookup_key(&word.form, &mut key);
            let listed = |part: &str| language.lexicon().find(part).map(|(_, facts)| facts.zipf);
            let last_part = key.rsplit('-').next().unwrap_or_default();
            let head = if word.upos == "NOUN" {
                compound_head(last_part, &listed).unwrap_or(last_part)
            } else {
                &key
            };
            f64::from(Facts::rating(
                listed(head).unwrap_or_else(|| language.facts(word, &mut String::new()).zipf),
            ))
        };
        let zipfs: Vec<f64> =
            words().filter(|word| is_content(word) && word.upos != "PROPN").map(zipf).collect();
        let is_concrete = |noun: &Word| {
            let lemma = Word { form: noun.lemma.clone(), ..Word::default() };
            let concreteness = Facts::rating(language.facts(&lemma, &mut key).concreteness);
            f64::from(u8::from(noun.upos == "PROPN" || concreteness > 3.0))
        };
        let nouns: Vec<f64> =
            words().filter(|word| matches!(word.upos, "NOUN" | "PROPN")).map(is_concrete).collect();
        let per_sentence = |measure: fn(&Tree) -> Option<f64>| {
            mean(&text.sentences().into_iter().filter_map(measure).collect::<Vec<_>>())
        };
        Lint {
            frequency: mean(&zipfs),
            longest_dependency: per_sentence(longest_dependency),
            content_words_per_clause: per_sentence(content_words_per_clause),
            concrete_nouns: mean(&nouns),
        }
    }
}

fn is_content(word: &Word) -> bool {
    matches!(word.upos, "NOUN" | "PROPN" | "VERB" | "ADJ")
        && !word.xpos.starts_with("TW")
        && word.relation != "cop"
}

/// A clause is a finite verb.
fn content_words_per_clause(tree: &Tree) -> Option<f64> {
    let clauses = tree.words.iter().filter(|word| word.xpos.starts_with("WW|pv")).count();
    (clauses > 0).then(|| tree.words.iter().filter(|word| is_content(word)).count() as f64 / clauses as f64)
}

/// A conjunct depends on the head of the first conjunct, and a subject on every conjunct of its verb.
fn longest_dependency(tree: &Tree) -> Option<f64> {
    const DEEPEST_COORDINATION: usize = 8;
    let (words, places) = (&tree.words, tree.places());
    let first_conjunct = |index: usize| {
        let chain = std::iter::successors(Some(index), |&at| {
            head_of(&words[at]).filter(|_| words[at].relation == "conj")
        });
        chain.take(DEEPEST_COORDINATION).last().unwrap_or(index)
    };
    let mut last_conjunct: Vec<usize> = (0..words.len()).collect();
    (0..words.len()).for_each(|index| {
        last_conjunct[first_conjunct(index)] = index.max(last_conjunct[first_conjunct(index)])
    });
    let length = |index: usize| {
        let first = first_conjunct(index);
        let head = head_of(&words[first]).unwrap_or(first);
        let furthest =
            if words[first].relation == "nsubj" { last_conjunct[first_conjunct(head)] } else { head };
        places[index].abs_diff(places[head]).max(places[index].abs_diff(places[furthest])).saturating_sub(1)
    };
    let spoken = || (0..words.len()).filter(|&index| !is_punctuation(&words[index]));
    spoken().nth(1).and(spoken().map(length).max()).map(|longest| longest as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_is_the_published_line_within_its_bounds() {
        let lint = Lint {
            frequency: 4.0,
            longest_dependency: 5.0,
            content_words_per_clause: 4.0,
            concrete_nouns: 0.5,
        };
        assert!((lint.score() - 45.3414835).abs() < 1e-9);
        assert_eq!(Lint { frequency: 8.0, ..lint }.score(), 0.0);
    }

    #[test]
    fn a_subject_reaches_to_its_last_verb() {
        let tree = Tree::by_hand(
            "zij/PRON/2/nsubj eet/VERB/0/root brood/NOUN/2/obj ,/PUNCT/6/punct en/CCONJ/6/cc slaapt/VERB/2/conj",
        );
        assert_eq!(longest_dependency(&tree), Some(3.0));
    }
}
