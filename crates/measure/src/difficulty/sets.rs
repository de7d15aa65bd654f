//! Sets of labelled texts, and putting them on one footing.

use plainly_stats::{SparseRow, mean};

pub(super) const FOLDS: usize = 5;

/// Whether a group's texts are those that accuracy and intervals are measured on. An encoder's adapters must not see them.
pub fn is_held_out(group: usize) -> bool {
    group.is_multiple_of(FOLDS)
}

/// One labelled text.
pub struct Example {
    /// The features, the nearness to each landmark, and the mean word vector.
    pub(super) row: Vec<f32>,
    /// For a model of word vectors, each listed word's share of the text's words.
    pub(super) shares: SparseRow,
    pub(super) words: f32,
    pub(super) breadth: f32,
    /// The Flesch-Kincaid grade, to which the model's own grade is linked.
    pub(super) grade: f64,
    /// Higher is harder.
    pub(super) label: f64,
    /// The label while texts are held out.
    pub(super) blind_label: f64,
    /// Texts that share a group are never split between folds.
    pub(super) group: usize,
}

impl Example {
    /// For a model's label: what a model that saw no held-out text gave.
    pub fn labelled_blind(self, blind_label: f64) -> Example {
        Example { blind_label, ..self }
    }
}

/// How a set's labels relate to the latent score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// The labels are the latent score. Exactly one set has this link.
    Reference,
    /// The labels are latent scores from another model.
    Taught,
    /// A step in the label is so many logits, from a zero point that is fitted.
    Rated { logits_per_unit: f64 },
    /// The same, but labels compare only within a group, such as the versions of one article.
    Ranked { logits_per_unit: f64 },
}

pub struct TrainingSet {
    pub name: String,
    pub terms: String,
    pub link: Link,
    /// What each example weighs in the sentence head and in the passage head.
    pub weights: [f64; 2],
    pub examples: Vec<Example>,
}

/// An example on the reference set's footing.
pub(super) struct Row<'a> {
    pub example: &'a Example,
    pub set: usize,
    pub link: Link,
    pub values: Vec<f32>,
    pub target: f64,
    pub weights: [f64; 2],
}

impl Row<'_> {
    /// Whether its label is a latent score as it stands.
    pub fn is_latent(&self) -> bool {
        matches!(self.link, Link::Reference | Link::Taught)
    }
}

pub(super) fn mean_row(examples: &[Example]) -> Vec<f32> {
    let columns = examples.first().map_or(0, |example| example.row.len());
    let mean_of = |column: usize| {
        examples.iter().map(|e| f64::from(e.row[column])).sum::<f64>() / examples.len() as f64
    };
    (0..columns).map(|column| mean_of(column) as f32).collect()
}

/// The runs of a set's examples that share a zero point.
fn batches(set: &TrainingSet) -> impl Iterator<Item = &[Example]> {
    set.examples.chunk_by(|a, b| !matches!(set.link, Link::Ranked { .. }) || a.group == b.group)
}

/// Moves each batch's mean onto the reference set's, which is the same as fitting its zero point.
pub(super) fn align<'a>(sets: &'a [TrainingSet], typical: &[f32]) -> Vec<Row<'a>> {
    let mean_label =
        |examples: &[Example]| mean(&examples.iter().map(|example| example.label).collect::<Vec<_>>());
    let typical_label =
        sets.iter().find(|set| set.link == Link::Reference).map_or(0.0, |set| mean_label(&set.examples));
    let mut rows = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        let slope = match set.link {
            Link::Reference | Link::Taught => 1.0,
            Link::Rated { logits_per_unit } | Link::Ranked { logits_per_unit } => logits_per_unit,
        };
        for batch in batches(set) {
            let (centre, zero) = match set.link {
                Link::Taught => (typical.to_vec(), typical_label),
                _ => (mean_row(batch), mean_label(batch)),
            };
            rows.extend(batch.iter().map(|example| {
                Row {
                    example,
                    set: index,
                    link: set.link,
                    values: (0..typical.len())
                        .map(|column| example.row[column] - centre[column] + typical[column])
                        .collect(),
                    target: (example.label - zero) * slope + typical_label,
                    weights: set.weights,
                }
            }));
        }
    }
    rows
}

/// Gives the predictions for each batch outside the reference set the zero point of its targets.
pub(super) fn recentre(sets: &[TrainingSet], rows: &[Row], predictions: &mut [f64]) {
    let mut start = 0;
    for length in sets.iter().flat_map(batches).map(<[Example]>::len) {
        let (rows, predictions) = (&rows[start..start + length], &mut predictions[start..start + length]);
        if rows[0].link != Link::Reference {
            let shift = rows.iter().map(|row| row.target).sum::<f64>() / length as f64 - mean(predictions);
            predictions.iter_mut().for_each(|prediction| *prediction += shift);
        }
        start += length;
    }
}

pub(super) fn outside<'a>(rows: &[&'a Row<'a>], is_inside: impl Fn(usize) -> bool) -> Vec<&'a Row<'a>> {
    rows.iter().copied().filter(|row| !is_inside(row.example.group)).collect()
}
