use plainly_lang::Word;

use super::{Group, HARDER, Layer, Values, column, ratio, spread, spread_columns};
use crate::tree::{Tree, base_relation, head_of, is_punctuation};

type Count = fn(&Tree) -> usize;

const PER_SENTENCE: [(&str, &str, Count); 4] = [
    ("height", "number of words (bunsetsu in Japanese) on a sentence's longest path from the root", height),
    ("chunks", "number of base phrases (bunsetsu in Japanese) in a sentence", chunks),
    ("commas", "number of commas in a sentence", |tree| {
        tree.words.iter().filter(|word| matches!(&*word.form, "," | "、" | "，" | "､")).count()
    }),
    ("predicates", "number of clauses in a sentence", |tree| {
        tree.is_predicate.iter().filter(|&&is| is).count()
    }),
];

pub(super) const SYNTAX: Group = Group {
    name: "syntax",
    layer: Layer::Syntax,
    columns: || {
        let counts = PER_SENTENCE.iter().flat_map(|(part, meaning, _)| spread_columns(part, HARDER, meaning));
        let others = [
            column(
                "dependency_length.mean",
                HARDER,
                "Mean distance in words (bunsetsu in Japanese) from a word to its head",
            ),
            column(
                "dependency_length.longest",
                HARDER,
                "Mean of each sentence's longest distance from a word to its head",
            ),
            column("passives", HARDER, "Passive clauses per sentence"),
        ];
        counts.chain(others).collect()
    },
    measure: |text| measure(&text.sentences()),
};

fn measure(trees: &[&Tree]) -> Values {
    let counts =
        PER_SENTENCE.iter().flat_map(|(_, _, count)| spread(trees.iter().map(|tree| count(tree) as f64)));
    let lengths: Vec<Vec<usize>> = trees.iter().map(|tree| dependency_lengths(tree)).collect();
    let others = [
        ratio(lengths.iter().flatten().sum(), lengths.iter().map(Vec::len).sum()),
        ratio(lengths.iter().filter_map(|lengths| lengths.iter().max()).sum(), trees.len()),
        ratio(trees.iter().map(|tree| passives(tree)).sum(), trees.len()),
    ];
    counts.chain(others).collect()
}

/// Each word's depth is worked out once, so a sentence that is one long chain takes linear time.
fn height(tree: &Tree) -> usize {
    let (mut depths, mut path, bunsetsu) = (vec![0; tree.words.len()], Vec::new(), tree.bunsetsu());
    for start in (0..tree.words.len()).filter(|&index| !is_punctuation(&tree.words[index])) {
        let ancestors = std::iter::successors(Some(start), |&index| head_of(&tree.words[index]));
        path.extend(ancestors.take_while(|&index| depths[index] == 0));
        for index in path.drain(..).rev() {
            let is_inside =
                |head: usize| bunsetsu.as_ref().is_some_and(|bunsetsu| bunsetsu[head] == bunsetsu[index]);
            depths[index] =
                head_of(&tree.words[index]).map_or(1, |head| depths[head] + usize::from(!is_inside(head)));
        }
    }
    depths.into_iter().max().unwrap_or(0)
}

/// A base phrase is a head with the function words and simple modifiers that lean on it.
fn chunks(tree: &Tree) -> usize {
    let leans = |word: &&Word| match base_relation(word) {
        "det" | "case" | "mark" | "cc" | "aux" | "cop" | "amod" | "nummod" | "compound" | "flat"
        | "fixed" | "goeswith" => true,
        "advmod" => {
            word.upos == "PART"
                || head_of(word).is_some_and(|head| matches!(tree.words[head].upos, "ADJ" | "ADV"))
        }
        _ => word.relation == "nmod:poss",
    };
    tree.bunsetsu()
        .and_then(|mut numbers| numbers.pop())
        .unwrap_or_else(|| tree.spoken_words().filter(|word| !leans(word)).count())
}

/// Punctuation has no dependency and takes no room.
fn dependency_lengths(tree: &Tree) -> Vec<usize> {
    let places = tree.bunsetsu().unwrap_or_else(|| tree.places());
    let spoken = tree.words.iter().zip(&places).filter(|(word, _)| !is_punctuation(word));
    spoken
        .filter_map(|(word, place)| Some(place.abs_diff(places[head_of(word)?])))
        .filter(|&length| length > 0)
        .collect()
}

fn passives(tree: &Tree) -> usize {
    let mut heads: Vec<usize> =
        tree.words.iter().filter(|word| word.relation.ends_with(":pass")).filter_map(head_of).collect();
    heads.sort_unstable();
    heads.dedup();
    heads.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_sentences_worked_out_by_hand() {
        let long = Tree::by_hand(
            "if/SCONJ/4/mark it/PRON/4/nsubj be/AUX/4/cop sore/ADJ/9/advcl ,/PUNCT/9/punct \
             the/DET/7/det dose/NOUN/9/nsubj:pass be/AUX/9/aux:pass lower/VERB/0/root ./PUNCT/9/punct",
        );
        let short = Tree::by_hand("rest/VERB/0/root ./PUNCT/1/punct");
        let height_chunks_commas_predicates = [2.0, 3.0, 1.0, 2.5, 4.0, 1.0, 0.5, 1.0, 0.0, 1.5, 2.0, 1.0];
        let expected = height_chunks_commas_predicates.into_iter().chain([14.0 / 7.0, 2.0, 0.5]);
        assert_eq!(measure(&[&long, &short]), expected.map(Some).collect::<Vec<_>>());
    }
}
