//! How sentences hang together.

use plainly_lang::{Role, Word};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{EASIER, Group, Layer, Text, Values, column, ratio, spread, spread_columns};
use crate::tree::{Tree, head_of};

pub(super) const CONNECTIVES: Group = Group {
    name: "connectives",
    layer: Layer::Syntax,
    columns: || {
        vec![column("per_sentence", None, "Conjunctions and adverbs that link clauses, per sentence")]
    },
    measure: |text| vec![connectives(text)],
};

fn connectives(text: &Text) -> Option<f64> {
    let count = |tree: &&Tree| {
        let links_clauses = |word: &&Word| match word.upos {
            "CCONJ" => {
                word.form == tree.words[0].form || head_of(word).is_some_and(|head| tree.is_predicate[head])
            }
            upos => matches!(upos, "SCONJ" | "ADV"),
        };
        tree.words
            .iter()
            .filter(links_clauses)
            .filter(|word| text.pack.language.is_connective(&word.form.to_lowercase()))
            .count()
    };
    let sentences = text.sentences();
    ratio(sentences.iter().map(count).sum(), sentences.len())
}

/// In order of rank: a noun that has several in one sentence takes the first.
const ROLES: [&str; 4] = ["subject", "object", "other", "absent"];
const ABSENT: usize = 3;

pub(super) const ENTITY_GRID: Group = Group {
    name: "entity_grid",
    layer: Layer::Syntax,
    columns: || {
        let from = |from| {
            ROLES.map(|to| {
                column(format!("{from}.{to}"), None, format!("Share of transitions from {from} to {to}"))
            })
        };
        ROLES.into_iter().flat_map(from).collect()
    },
    measure: |text| entity_grid(&text.sentences(), |words, noun| text.pack.language.role(words, noun)),
};

/// The grid is never laid out, as it would grow with the square of the text.
fn entity_grid(trees: &[&Tree], role_of: impl Fn(&[Word], usize) -> Option<Role>) -> Values {
    let roles_in = |tree: &&Tree| {
        let mut roles: FxHashMap<String, usize> = FxHashMap::default();
        let nouns = tree.words.iter().enumerate().filter(|(_, word)| matches!(word.upos, "NOUN" | "PROPN"));
        for (noun, role) in
            nouns.filter_map(|(index, noun)| Some((noun, role_of(&tree.words, index)? as usize)))
        {
            roles
                .entry(noun.lemma.to_lowercase())
                .and_modify(|known| *known = role.min(*known))
                .or_insert(role);
        }
        roles
    };
    let grid: Vec<_> = trees.iter().map(roles_in).collect();
    let mut counts = [[0; 4]; 4];
    for pair in grid.windows(2) {
        pair[0]
            .iter()
            .for_each(|(noun, &from)| counts[from][pair[1].get(noun).copied().unwrap_or(ABSENT)] += 1);
        pair[1]
            .iter()
            .filter(|(noun, _)| !pair[0].contains_key(*noun))
            .for_each(|(_, &to)| counts[ABSENT][to] += 1);
    }
    let transitions = grid.iter().flat_map(|roles| roles.keys()).collect::<FxHashSet<_>>().len()
        * grid.len().saturating_sub(1);
    counts[ABSENT][ABSENT] = transitions - counts.as_flattened().iter().sum::<usize>();
    counts.as_flattened().iter().map(|&count| ratio(count, transitions)).collect()
}

pub(super) const COHESION: Group = Group {
    name: "cohesion",
    layer: Layer::Syntax,
    columns: || {
        spread_columns(
            "cosine",
            EASIER,
            "cosine between the noun, verb and adjective counts of adjacent sentences",
        )
        .into()
    },
    measure: |text| cohesion(&text.sentences()),
};

fn cohesion(trees: &[&Tree]) -> Values {
    type Counts = FxHashMap<String, usize>;
    let counts_in = |tree: &&Tree| {
        let mut counts = Counts::default();
        let content = tree.words.iter().filter(|word| matches!(word.upos, "NOUN" | "PROPN" | "VERB" | "ADJ"));
        content.for_each(|word| *counts.entry(word.lemma.to_lowercase()).or_default() += 1);
        counts
    };
    let dot = |a: &Counts, b: &Counts| {
        a.iter().map(|(lemma, count)| count * b.get(lemma).unwrap_or(&0)).sum::<usize>() as f64
    };
    // A sentence with no such words shares none.
    let cosine = |pair: &[Counts]| {
        dot(&pair[0], &pair[1]) / (dot(&pair[0], &pair[0]) * dot(&pair[1], &pair[1])).sqrt().max(1.0)
    };
    spread(trees.iter().map(counts_in).collect::<Vec<_>>().windows(2).map(cosine)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn story() -> [Tree<'static>; 3] {
        [
            "nurse/NOUN/2/nsubj give/VERB/0/root good/ADJ/4/amod pill/NOUN/2/obj",
            "pill/NOUN/2/nsubj help/VERB/0/root nurse/NOUN/2/obj at/ADP/5/case night/NOUN/2/obl",
            "she/PRON/2/nsubj sleep/VERB/0/root",
        ]
        .map(Tree::by_hand)
    }

    #[test]
    fn the_grid_of_three_nouns_over_three_sentences() {
        // nurse: subject, object, absent. pill: object, subject, absent. night: absent, other, absent.
        let sixths = [0, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0];
        assert_eq!(entity_grid(&story().each_ref(), Role::by_relation), sixths.map(|count| ratio(count, 6)));
    }

    #[test]
    fn cohesion_of_the_same_sentences() {
        assert_eq!(cohesion(&story().each_ref()), [Some(0.25), Some(0.5), Some(0.0)]);
    }

    #[test]
    fn one_sentence_has_neither() {
        let [first, ..] = story();
        assert_eq!([entity_grid(&[&first], Role::by_relation), cohesion(&[&first])].concat(), [None; 19]);
    }
}
