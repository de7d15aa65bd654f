use std::collections::BTreeMap;

use plainly_formats::conllu::Sentence;
use plainly_stats::{MOST_CLASSES, Perceptron, PerceptronLearner};

use super::clues::Clues;
use super::lemmas::Lemmas;
use super::{parser, tagger};
use crate::Lexicon;
use crate::pack::{PartBuf, PartWriter};

const TAGGER_EPOCHS: usize = 8;
const PARSER_EPOCHS: usize = 16;
/// Sizes of the tables of weights. Time goes on fetching them from memory, so larger ones are slower.
const TAGGER_BITS: u32 = 20;
const PARSER_BITS: u32 = 20;
const LABELLER_BITS: u32 = 19;
const FOLDS: usize = 4;

/// A sentence with its right answers as class numbers.
struct Example {
    clues: Vec<Clues>,
    tags: Vec<u8>,
    heads: Vec<usize>,
    relations: Vec<u8>,
}

/// Trains a tagger, a lemmatiser and a parser, and returns their file. `clusters` has a coarse and a fine class
/// for each of the lexicon's first words, numbered from 1, or zeros.
pub fn train_syntax(treebank: &[Sentence], lexicon: &Lexicon, clusters: &[[u16; 2]]) -> PartBuf {
    let words = || treebank.iter().flat_map(|sentence| &sentence.words);
    let tags = commonest(words().map(|word| (word.upos, word.xpos)), |(upos, _)| upos);
    let mut relations = commonest(words().map(|word| word.relation), |relation| {
        relation.split(':').next().unwrap_or(relation)
    });
    relations.sort_by_key(|&relation| relation != "root");
    // What is too rare for a class of its own joins the commonest of its kind.
    let tag_of = |upos: &str, xpos: &str| {
        tags.iter()
            .position(|&tag| tag == (upos, xpos))
            .or_else(|| tags.iter().position(|tag| tag.0 == upos))
            .unwrap_or(0) as u8
    };
    let relation_of = |relation: &str| {
        let base = |known: &&str| known.split(':').next() == relation.split(':').next();
        relations
            .iter()
            .position(|&known| known == relation)
            .or_else(|| relations.iter().position(base))
            .unwrap_or(0) as u8
    };
    let examples: Vec<Example> = (treebank.iter().map(|sentence| &sentence.words))
        .map(|words| Example {
            clues: Clues::of_sentence(words, lexicon, clusters),
            tags: words.iter().map(|word| tag_of(word.upos, word.xpos)).collect(),
            heads: words.iter().map(|word| word.head.unwrap_or(0)).collect(),
            relations: words.iter().map(|word| relation_of(word.relation)).collect(),
        })
        .collect();

    // The parser learns from tags with the mistakes that the tagger makes on text it has not seen.
    let fold_of = |index: usize| index / 64 % FOLDS;
    let without = |fold| {
        examples
            .iter()
            .enumerate()
            .filter(|(index, _)| fold_of(*index) != fold)
            .map(|(_, example)| example)
            .collect()
    };
    let taggers: Vec<Vec<i8>> = (0..=FOLDS).map(|fold| train_tagger(without(fold), tags.len())).collect();
    let guess = |(index, example): (usize, &Example)| {
        tagger::tag_with(
            &Perceptron::new(&taggers[fold_of(index)]).expect("it was just trained"),
            tags.len(),
            &example.clues,
        )
    };
    let [parser, labeller] =
        train_parser(examples.iter().zip(examples.iter().enumerate().map(guess)).collect(), relations.len());

    let mut part = PartWriter::default();
    let tag_lines: String = tags.iter().map(|(upos, xpos)| format!("{upos} {xpos}\n")).collect();
    part.add("lexicon", &[lexicon.checksum()]).add("clusters", clusters);
    part.add("tags", tag_lines.as_bytes()).add("relations", relations.join("\n").as_bytes());
    part.add("tagger", &taggers[FOLDS]).add("parser", &parser).add("labeller", &labeller);
    Lemmas::write(words().map(|word| (&*word.form, tag_of(word.upos, word.xpos), &*word.lemma)), &mut part);
    part.finish()
}

/// As many values as a perceptron can tell apart, commonest first, with at least one of each kind.
fn commonest<T: Ord + Copy, K: PartialEq>(values: impl Iterator<Item = T>, kind: impl Fn(T) -> K) -> Vec<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let mut ranked: Vec<T> = counts.keys().copied().collect();
    ranked.sort_by_key(|value| std::cmp::Reverse(counts[value]));
    while ranked.len() > MOST_CLASSES {
        let is_spare = |&at: &usize| ranked[..at].iter().any(|&other| kind(other) == kind(ranked[at]));
        ranked.remove((0..ranked.len()).rev().find(is_spare).unwrap_or(ranked.len() - 1));
    }
    ranked
}

fn train_tagger(mut examples: Vec<&Example>, classes: usize) -> Vec<i8> {
    let mut learner = PerceptronLearner::new(TAGGER_BITS, 30, 1);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..TAGGER_EPOCHS {
        random.shuffle(&mut examples);
        for example in &examples {
            tagger::tag(&example.clues, |index, features| {
                learner
                    .learn::<MOST_CLASSES>(
                        features,
                        |class| class < classes,
                        |class| class == usize::from(example.tags[index]),
                    )
                    .0
            });
        }
    }
    learner.finish()
}

/// Returns the weights for moves and for relations.
fn train_parser(mut examples: Vec<(&Example, Vec<u8>)>, relations: usize) -> [Vec<i8>; 2] {
    let (mut mover, mut labeller) =
        (PerceptronLearner::new(PARSER_BITS, 80, 1), PerceptronLearner::new(LABELLER_BITS, 25, 1));
    let mut random = fastrand::Rng::with_seed(1);
    for epoch in 0..PARSER_EPOCHS {
        random.shuffle(&mut examples);
        for (example, tags) in &examples {
            let mut state = parser::State::new(&example.clues, tags);
            while !state.is_finished() {
                let choice = state.only_move().unwrap_or_else(|| {
                    let costs = state.costs(&example.heads);
                    let least =
                        (0..3).filter(|&choice| state.allows(choice)).map(|choice| costs[choice]).min();
                    let (chosen, right) = mover.learn::<3>(
                        &state.move_features(),
                        |c| state.allows(c),
                        |c| Some(costs[c]) == least,
                    );
                    // Following its own mistakes teaches it to recover from them.
                    if epoch > 0 && random.u32(..10) > 0 { chosen } else { right }
                });
                let relation = state.arc(choice).map_or(0, |arc| {
                    let (features, is_allowed) =
                        (state.relation_features(arc), |class| (1..relations).contains(&class));
                    let right = usize::from(example.relations[arc.dependent - 1]);
                    // A wrong arc has no right relation, so any will do.
                    let is_wrong = example.heads[arc.dependent - 1] != arc.head || right == 0;
                    labeller
                        .learn::<MOST_CLASSES>(&features, is_allowed, |class| is_wrong || class == right)
                        .0
                });
                state.apply(choice, relation as u8);
            }
        }
    }
    [mover.finish(), labeller.finish()]
}
