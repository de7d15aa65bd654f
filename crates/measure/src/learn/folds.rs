use plainly_stats::components;

use super::{Labels, LearnError};

/// Which labels each round learns from and is tested on.
pub(super) struct Folds<'a> {
    labels: &'a Labels,
    /// Each text's fold, or each pair's.
    fold_of: Vec<usize>,
    by_pair: bool,
    /// The one or two folds that each round holds out, and for two folds, the round that tests the pairs between them.
    rounds: Vec<[usize; 2]>,
    round_of: Vec<Vec<usize>>,
}

impl<'a> Folds<'a> {
    /// A pair whose texts are in two folds is tested in a round that holds out both.
    pub fn by_text(
        labels: &'a Labels,
        groups: &[usize],
        count: usize,
        seed: u64,
    ) -> Result<Self, LearnError> {
        let texts = labels.texts();
        if texts.len() < 2 * count {
            return Err(LearnError::TooFew {
                what: "texts with labels",
                found: texts.len(),
                needed: 2 * count,
                folds: count,
            });
        }
        let mut sizes = vec![0; groups.iter().max().map_or(0, |last| last + 1)];
        texts.iter().for_each(|&text| sizes[groups[text as usize]] += 1);
        let mut order: Vec<usize> = (0..sizes.len()).filter(|&group| sizes[group] > 0).collect();
        if order.len() < count {
            return Err(LearnError::TooFew {
                what: "groups",
                found: order.len(),
                needed: count,
                folds: count,
            });
        }
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        // A very large group goes first, so that the others can make up for it.
        order.sort_by_key(|&group| std::cmp::Reverse(sizes[group] * 3 * count / texts.len()));
        let (mut filled, mut fold_of_group) = (vec![0; count], vec![0; sizes.len()]);
        for group in order {
            fold_of_group[group] = (0..count).min_by_key(|&fold| filled[fold]).unwrap_or(0);
            filled[fold_of_group[group]] += sizes[group];
        }
        let mut folds = Folds::new(labels, groups.iter().map(|&group| fold_of_group[group]).collect(), count);
        if let Labels::Pairs(pairs) = labels {
            for [a, b] in pairs.iter().map(|(texts, _)| texts.map(|text| folds.fold_of[text as usize])) {
                if folds.round_of[a][b] == usize::MAX {
                    (folds.round_of[a][b], folds.round_of[b][a]) = (folds.rounds.len(), folds.rounds.len());
                    folds.rounds.push([a, b]);
                }
            }
        }
        Ok(folds)
    }

    pub fn by_pair(labels: &'a Labels, count: usize, seed: u64) -> Result<Self, LearnError> {
        let Labels::Pairs(pairs) = labels else { return Err(LearnError::NoPairs) };
        if pairs.len() < count {
            return Err(LearnError::TooFew {
                what: "pairs",
                found: pairs.len(),
                needed: count,
                folds: count,
            });
        }
        let mut fold_of: Vec<usize> = (0..pairs.len()).map(|pair| pair % count).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut fold_of);
        Ok(Folds { by_pair: true, ..Folds::new(labels, fold_of, count) })
    }

    fn new(labels: &'a Labels, fold_of: Vec<usize>, count: usize) -> Self {
        let round_of =
            (0..count).map(|a| (0..count).map(|b| if a == b { a } else { usize::MAX }).collect()).collect();
        Folds {
            labels,
            fold_of,
            by_pair: false,
            rounds: (0..count).map(|fold| [fold; 2]).collect(),
            round_of,
        }
    }

    pub fn rounds(&self) -> usize {
        self.rounds.len()
    }

    /// What the round learns from, and what it is tested on.
    pub fn split(&self, round: usize) -> [Labels; 2] {
        let fold = |text: u32| self.fold_of[text as usize];
        let is_held_out = |text: u32| self.rounds[round].contains(&fold(text));
        let Labels::Pairs(pairs) = self.labels else {
            return [self.labels.only(|text| !is_held_out(text)), self.labels.only(is_held_out)];
        };
        let those = |keeps: &dyn Fn(u32, [u32; 2]) -> bool| {
            Labels::Pairs(
                pairs
                    .iter()
                    .zip(0..)
                    .filter(|((texts, _), at)| keeps(*at, *texts))
                    .map(|(pair, _)| *pair)
                    .collect(),
            )
        };
        if self.by_pair {
            return [those(&|at, _| !is_held_out(at)), those(&|at, _| is_held_out(at))];
        }
        [
            self.labels.only(|text| !is_held_out(text)),
            those(&|_, [a, b]| self.round_of[fold(a)][fold(b)] == round),
        ]
    }
}

/// Where pairs link only small clusters of texts, as versions of one sentence are, each cluster becomes one group.
pub(super) fn clustered(groups: &[usize], labels: &Labels, folds: usize) -> Vec<usize> {
    let Labels::Pairs(pairs) = labels else { return groups.to_vec() };
    let count = groups.iter().max().map_or(0, |last| last + 1);
    let clusters = components(count, pairs.iter().map(|(texts, _)| texts.map(|text| groups[text as usize])));
    let (texts, mut sizes) = (labels.texts(), vec![0; count]);
    texts.iter().for_each(|&text| sizes[clusters[groups[text as usize]]] += 1);
    let are_small = sizes.iter().all(|size| size * folds <= texts.len());
    groups.iter().map(|&group| if are_small { clusters[group] } else { group }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_is_tested_once_and_no_group_is_on_both_sides() {
        let pairs: Vec<_> = (0..30u32).flat_map(|a| (0..a).step_by(3).map(move |b| ([a, b], 1))).collect();
        let (labels, groups) =
            (Labels::Pairs(pairs.clone()), (0..30).map(|text| text / 2).collect::<Vec<_>>());
        let (folds, mut tested) = (Folds::by_text(&labels, &groups, 5, 1).unwrap(), Vec::new());
        for round in 0..folds.rounds() {
            let [train, test] = folds.split(round);
            assert!(train.texts().iter().all(|a| test.texts().iter().all(|b| a / 2 != b / 2)));
            let Labels::Pairs(test) = test else { unreachable!() };
            tested.extend(test);
        }
        tested.sort_unstable();
        assert_eq!(tested, pairs);
    }
}
