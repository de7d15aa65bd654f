use bytemuck::{Pod, Zeroable};
use plainly_stats::standard_deviation;

use crate::profile::COUNT;

pub(super) const LANDMARKS: usize = 64;

/// Points in the space of features. How near a text is to each is one more input to the ridge, which
/// lets it bend: a long sentence costs more among rare words than in a story. Far from every
/// landmark the bend fades, and the straight line is left.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Landmarks {
    /// Makes each feature's spread alike, and two average texts one unit apart.
    scales: [f32; COUNT],
    /// For each feature, its scaled value at every landmark.
    positions: [[f32; LANDMARKS]; COUNT],
}

impl Landmarks {
    /// Takes evenly spaced rows, whose first columns are the features.
    pub fn among(rows: &[&[f32]]) -> Landmarks {
        let scales: [f32; COUNT] = std::array::from_fn(|feature| {
            let spread =
                standard_deviation(&rows.iter().map(|row| row[feature].into()).collect::<Vec<_>>()) as f32;
            if spread > 0.0 { 1.0 / (spread * (2.0 * COUNT as f32).sqrt()) } else { 0.0 }
        });
        let position = |feature: usize| {
            std::array::from_fn(|at| rows[at * rows.len() / LANDMARKS][feature] * scales[feature])
        };
        Landmarks { scales, positions: std::array::from_fn(position) }
    }

    /// From 1 on a landmark to 0 far from it.
    pub fn nearness(&self, features: &[f32]) -> [f32; LANDMARKS] {
        let mut squares = [0.0f32; LANDMARKS];
        for ((value, scale), positions) in features.iter().zip(self.scales).zip(&self.positions) {
            squares
                .iter_mut()
                .zip(positions)
                .for_each(|(sum, position)| *sum += (value * scale - position).powi(2));
        }
        squares.map(|square| (-0.8 * square).exp())
    }
}
