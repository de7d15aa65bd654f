//! Random forests. A target is a vector, so that a class is its one-hot vector and the loss is then Gini's.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Matrix;

/// A feature's values are put in this many bins of about equal size, so one word marks those that a node holds.
const BINS: usize = 64;
const LEAF: u32 = u32::MAX;

/// A split, whose upper child follows its lower, or a leaf.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Node(u32, f32, u32);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Tree {
    /// Each is a feature or [`LEAF`], a threshold, and the place of its lower child or of its values.
    nodes: Vec<Node>,
    values: Vec<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forest {
    trees: Vec<Tree>,
    outputs: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Foresting {
    pub trees: usize,
    /// How many features each split chooses among.
    pub candidates: usize,
    /// The fewest different examples in a leaf.
    pub smallest_leaf: usize,
    pub seed: u64,
}

struct Binned {
    bins: Vec<u8>,
    /// The threshold above each bin.
    edges: Vec<f32>,
}

impl Binned {
    fn of(values: Vec<f32>) -> Binned {
        let mut sorted = values.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        let mut edges: Vec<f32> = Vec::new();
        let mut since_edge = 0;
        for (at, pair) in sorted.windows(2).enumerate() {
            since_edge += 1;
            // A common value fills a bin of its own, and the rest share those that are left.
            if pair[0] < pair[1]
                && edges.len() + 1 < BINS
                && since_edge * (BINS - edges.len()) >= sorted.len() - at - 1 + since_edge
            {
                edges.push(pair[0].midpoint(pair[1]).min(pair[1].next_down()));
                since_edge = 0;
            }
        }
        Binned {
            bins: values.iter().map(|value| edges.partition_point(|edge| edge < value) as u8).collect(),
            edges,
        }
    }
}

/// An example's weight, a one to count it by, and its target times its weight.
#[derive(Clone, Copy)]
struct Sums<const K: usize> {
    weight: f32,
    count: f32,
    targets: [f32; K],
}

impl<const K: usize> Sums<K> {
    const ZERO: Self = Sums { weight: 0.0, count: 0.0, targets: [0.0; K] };

    #[inline]
    fn plus(self, other: &Self, sign: f32) -> Self {
        let targets = std::array::from_fn(|at| self.targets[at] + sign * other.targets[at]);
        Sums { weight: self.weight + sign * other.weight, count: self.count + sign * other.count, targets }
    }

    #[inline]
    fn gain(&self) -> f32 {
        self.targets.iter().map(|sum| sum * sum).sum::<f32>() / self.weight
    }
}

impl Foresting {
    pub fn fit<const K: usize>(&self, x: &Matrix, y: &[[f32; K]]) -> Forest {
        let columns: Vec<Binned> =
            (0..x.columns()).into_par_iter().map(|column| Binned::of(x.column(column).collect())).collect();
        // Sums in single precision keep their digits only around zero.
        let centre: [f32; K] = std::array::from_fn(|at| {
            (y.iter().map(|y| f64::from(y[at])).sum::<f64>() / y.len() as f64) as f32
        });
        let grow = |tree: usize| {
            let mut random =
                fastrand::Rng::with_seed(self.seed.wrapping_mul(1_000_003).wrapping_add(tree as u64));
            let mut weights = vec![0.0; y.len()];
            (0..y.len()).for_each(|_| weights[random.usize(..y.len())] += 1.0);
            let drawn = weights.into_iter().zip(y).zip(0..).filter(|((weight, _), _)| *weight > 0.0);
            let example = |((weight, y), row): ((f32, &[f32; K]), u32)| {
                (
                    row,
                    Sums {
                        weight,
                        count: 1.0,
                        targets: std::array::from_fn(|at| weight * (y[at] - centre[at])),
                    },
                )
            };
            self.grow(&columns, drawn.map(example).collect(), centre, &mut random)
        };
        Forest { trees: (0..self.trees).into_par_iter().map(grow).collect(), outputs: K }
    }

    fn grow<const K: usize>(
        &self,
        columns: &[Binned],
        mut examples: Vec<(u32, Sums<K>)>,
        centre: [f32; K],
        random: &mut fastrand::Rng,
    ) -> Tree {
        let mut tree = Tree { nodes: vec![Node(LEAF, 0.0, 0)], values: Vec::new() };
        let (mut features, mut histogram): (Vec<usize>, _) =
            ((0..columns.len()).collect(), [Sums::<K>::ZERO; BINS]);
        let (mut open, smallest) = (vec![(0, 0..examples.len())], self.smallest_leaf as f32);
        while let Some((node, range)) = open.pop() {
            let own = &mut examples[range.clone()];
            let total = own.iter().fold(Sums::ZERO, |total, (_, sums)| total.plus(sums, 1.0));
            let is_mixed = own.iter().map(|(_, sums)| sums.gain()).sum::<f32>() > total.gain() * 1.00001;
            let (mut best, mut best_gain, mut tried) = (None, 0.0, 0);
            for at in 0..features.len() {
                if tried == self.candidates || total.count < 2.0 * smallest || !is_mixed {
                    break;
                }
                let drawn = random.usize(at..features.len());
                features.swap(at, drawn);
                let (bins, mut occupied) = (&columns[features[at]].bins, 0u64);
                for (row, sums) in own.iter() {
                    let bin = usize::from(bins[*row as usize]) % BINS;
                    (histogram[bin], occupied) = (histogram[bin].plus(sums, 1.0), occupied | 1 << bin);
                }
                tried += usize::from(occupied.count_ones() > 1);
                let mut below = Sums::ZERO;
                while occupied != 0 {
                    let bin = occupied.trailing_zeros() as usize % BINS;
                    occupied &= occupied - 1;
                    below = below.plus(&std::mem::replace(&mut histogram[bin], Sums::ZERO), 1.0);
                    let above = total.plus(&below, -1.0);
                    let gain = below.gain() + above.gain();
                    if (gain > best_gain) & (below.count >= smallest) & (above.count >= smallest) {
                        // The cut goes midway through the bins that this node lacks.
                        (best, best_gain) =
                            (Some((features[at], (bin + occupied.trailing_zeros() as usize - 1) / 2)), gain);
                    }
                }
            }
            let Some((feature, bin)) = best else {
                tree.nodes[node].2 = tree.values.len() as u32;
                tree.values.extend((0..K).map(|at| centre[at] + total.targets[at] / total.weight));
                continue;
            };
            let mut lower = 0;
            for at in 0..own.len() {
                let is_lower = usize::from(columns[feature].bins[own[at].0 as usize]) <= bin;
                own.swap(lower, at);
                lower += usize::from(is_lower);
            }
            let child = tree.nodes.len();
            tree.nodes[node] = Node(feature as u32, columns[feature].edges[bin], child as u32);
            tree.nodes.extend([Node(LEAF, 0.0, 0); 2]);
            open.extend([
                (child, range.start..range.start + lower),
                (child + 1, range.start + lower..range.end),
            ]);
        }
        tree
    }
}

impl Forest {
    /// A row of outputs for each row.
    pub fn predict(&self, x: &Matrix) -> Matrix {
        let mut sums = vec![0.0; x.rows().len() * self.outputs];
        for Tree { nodes, values } in &self.trees {
            for (row, sums) in x.rows().zip(sums.chunks_mut(self.outputs)) {
                let mut node = nodes[0];
                while node.0 != LEAF {
                    node = nodes[node.2 as usize + usize::from(row[node.0 as usize] > node.1)];
                }
                sums.iter_mut()
                    .zip(&values[node.2 as usize..])
                    .for_each(|(sum, value)| *sum += value / self.trees.len() as f32);
            }
        }
        Matrix::from_rows(sums.chunks(self.outputs))
    }

    /// Whether one that was read from a file can predict so many outputs from so many columns.
    pub fn fits(&self, columns: usize, outputs: usize) -> bool {
        let is_sound = |Tree { nodes, values }: &Tree| {
            let is_inside = |(at, &Node(feature, _, next)): (usize, &Node)| match feature {
                LEAF => next as usize + outputs <= values.len(),
                _ => (feature as usize) < columns && (at + 1..nodes.len() - 1).contains(&(next as usize)),
            };
            !nodes.is_empty() && nodes.iter().enumerate().all(is_inside)
        };
        self.outputs == outputs && self.trees.iter().all(is_sound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_classes_that_no_line_separates() {
        let mut random = fastrand::Rng::with_seed(1);
        let x = Matrix::from_rows((0..600).map(|_| [random.f32(), random.f32(), 7.0]));
        let y: Vec<[f32; 2]> =
            x.rows().map(|row| if (row[0] > 0.5) != (row[1] > 0.5) { [0., 1.] } else { [1., 0.] }).collect();
        let forest = Foresting { trees: 30, candidates: 1, smallest_leaf: 1, seed: 1 }.fit(&x, &y);
        let corners = forest.predict(&Matrix::from_rows([
            [0.2, 0.2, 7.],
            [0.2, 0.8, 7.],
            [0.8, 0.2, 7.],
            [0.8, 0.8, 7.],
        ]));
        assert_eq!(corners.rows().map(|row| (row[1] * 3.0).round() as i32).collect::<Vec<_>>(), [0, 3, 3, 0]);
        assert!(forest.fits(3, 2) && !forest.fits(1, 2));
    }
}
