use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Doc, Lexicon};
use plainly_stats::{
    BoostedTrees, Boosting, FitError, Knot, Linear, Matrix, Ridge, Tree, mean, pearson, quantile,
    standard_deviation,
};

use super::landmarks::{LANDMARKS, Landmarks};
use super::model::{Head, tree_inputs};
use crate::profile::{self, COUNT, FEATURES, Profiler, WIDTH, WORD_WEIGHTS};
use crate::{Card, Casing, FORMULAS, Figure, Pack, Passage, Text, TrainingSource, WordVectors};

const FOLDS: usize = 5;
/// Where the word vector starts in a row.
const VECTOR: usize = COUNT + LANDMARKS;
/// Ridge penalties, chosen on held-out folds: on a standardised feature, on a landmark, and on a vector's dimension in each head.
const FEATURE_PENALTY: f64 = 25.0;
const LANDMARK_PENALTY: f64 = 1.0;
const VECTOR_PENALTIES: [f64; 2] = [3.5, 0.85];
/// Keeps a column out of a head.
const BARRED: f64 = 1e18;

/// One labelled text.
pub struct Example {
    /// The features, the nearness to each landmark, and the mean word vector.
    row: Vec<f32>,
    words: f32,
    breadth: f32,
    /// The Flesch-Kincaid grade, to which the model's own grade is linked.
    grade: f64,
    /// Higher is harder.
    label: f64,
    /// Texts that share a group are never split between folds.
    group: usize,
}

/// How a set's labels relate to the latent score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// The labels are the latent score. Exactly one set has this link.
    Reference,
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
struct Row<'a> {
    example: &'a Example,
    set: usize,
    is_reference: bool,
    values: Vec<f32>,
    target: f64,
    weights: [f64; 2],
}

struct Fitted {
    lines: [Linear; 2],
    trees: Vec<Tree>,
}

/// Fits a difficulty [`Model`](super::Model).
pub struct Fitter<'a> {
    pack: &'a Pack,
    lexicon: &'a Lexicon<'a>,
    profiler: &'a Profiler<'a>,
    vectors: &'a WordVectors,
    listed: Vec<&'a str>,
}

impl<'a> Fitter<'a> {
    /// `None` for a language whose words are not rated.
    pub fn new(pack: &'a Pack, vectors: &'a WordVectors) -> Option<Self> {
        let lexicon = pack.language.lexicon();
        Some(Fitter { pack, lexicon, profiler: pack.profiler()?, vectors, listed: lexicon.words().collect() })
    }

    /// `None` for a text with no words.
    pub fn example(&self, doc: &Doc, label: f64, group: usize) -> Option<Example> {
        let passage = Passage::whole(doc);
        let flesch_kincaid = FORMULAS.iter().position(|formula| formula.name == "flesch_kincaid_grade")?;
        let grade = Text::new(passage, self.pack, None).formulas()[flesch_kincaid]?;
        let profile = self.profiler.profile(passage);
        let row = [profile.features(), &[0.0; LANDMARKS], &self.vectors.mean(passage, &self.listed)].concat();
        Some(Example { row, words: profile.words(), breadth: profile.breadth, grade, label, group })
    }

    /// Returns the model's file. `card` comes back with the training sets and their held-out accuracy.
    pub fn fit(&self, mut sets: Vec<TrainingSet>, card: &mut Card) -> Result<PartBuf, FitError> {
        let is_reference = |set: &TrainingSet| set.link == Link::Reference && !set.examples.is_empty();
        let reference = sets.iter().position(is_reference).ok_or(FitError::NoExamples)?;
        let landmarks = Landmarks::among(
            &sets[reference].examples.iter().map(|example| &example.row[..]).collect::<Vec<_>>(),
        );
        for example in sets.iter_mut().flat_map(|set| &mut set.examples) {
            let nearness = landmarks.nearness(&example.row);
            example.row[COUNT..VECTOR].copy_from_slice(&nearness);
        }
        let (sets, typical) = (&sets[..], mean_row(&sets[reference].examples));
        let rows = align(sets, &typical);
        let all: Vec<&Row> = rows.iter().collect();
        let mut held_out = vec![0.0; rows.len()];
        for fold in 0..FOLDS {
            let fitted = Fitted::fit(&outside(&all, |group| group % FOLDS == fold))?;
            let inside = rows.iter().zip(&mut held_out).filter(|(row, _)| row.example.group % FOLDS == fold);
            inside.for_each(|(row, prediction)| {
                *prediction = fitted.predict(&row.example.row, row.example.breadth)
            });
        }
        recentre(sets, &rows, &mut held_out);
        let checked: Vec<(&Row, f64)> = rows.iter().zip(held_out).collect();
        for (index, set) in sets.iter().enumerate() {
            let (targets, predictions): (Vec<f64>, Vec<f64>) = checked
                .iter()
                .filter(|(row, _)| row.set == index)
                .map(|(row, prediction)| (row.target, prediction))
                .unzip();
            card.accuracy.push(Figure::new(
                &format!("pearson on {}", set.name),
                pearson(&targets, &predictions),
                [f64::NAN; 2],
            ));
            let (name, terms) = (set.name.clone(), set.terms.clone());
            card.training.push(TrainingSource { name, terms, texts: targets.len() });
        }

        let mut part = PartWriter::default();
        part.add("card", &serde_json::to_vec(card).expect("a card is plain data"));
        part.add("fitted_with", &[[profile::VERSION, self.lexicon.checksum()]]);
        part.add("landmarks", &[landmarks]);
        self.write_heads(&Fitted::fit(&all)?, &typical, &mut part);
        let reference = checked.iter().filter(|(row, _)| row.is_reference);
        let (latents, grades): (Vec<f64>, Vec<f64>) =
            reference.map(|(row, latent)| (*latent, row.example.grade)).unzip();
        let [low, high] = interval_offsets(sets, &checked);
        Ok(part
            .add("interval_low", &low)
            .add("interval_high", &high)
            .add("grades", &grade_curve(&latents, &grades))
            .finish())
    }

    /// Folds each head's weights on the vector's dimensions into one weight a word and one a piece.
    fn write_heads(&self, fitted: &Fitted, typical: &[f32], part: &mut PartWriter) {
        let projected = fitted.lines.each_ref().map(|line| self.vectors.project(&line.weights[VECTOR..]));
        let steps = projected
            .each_ref()
            .map(|weights| weights.iter().fold(1e-9f32, |most, w| most.max(w.abs())) / 32767.0);
        let quantised = |weight: &dyn Fn(&[f32]) -> f32| {
            [0, 1].map(|head| (weight(&projected[head]) / steps[head]).round() as i16)
        };
        let words = self.listed.iter().map(|word| {
            [Casing::Lower, Casing::Capitalised]
                .map(|casing| quantised(&|projected| self.vectors.fold(projected, word, casing)))
        });
        let pieces = (0..projected[0].len()).map(|piece| quantised(&|projected| projected[piece]));
        part.add("word_weights", &words.collect::<Vec<_>>())
            .add("piece_weights", &pieces.collect::<Vec<_>>());
        self.vectors.write_pieces(part);

        let mut typical_sums = [0.0; WIDTH];
        typical_sums[..COUNT].copy_from_slice(&typical[..COUNT]);
        let landmark_weights: Vec<f32> =
            fitted.lines[Head::PASSAGE].weights[COUNT..VECTOR].iter().map(|&weight| weight as f32).collect();
        let typical_bend: f32 =
            landmark_weights.iter().zip(&typical[COUNT..]).map(|(weight, near)| weight * near).sum();
        part.add("landmark_weights", &landmark_weights).add("typical_bend", &[typical_bend]);
        let heads = [Head::SENTENCE, Head::PASSAGE].map(|head| {
            let line = &fitted.lines[head];
            let mut weights = [0.0; WIDTH];
            weights
                .iter_mut()
                .zip(&line.weights[..COUNT])
                .for_each(|(stored, &weight)| *stored = weight as f32);
            weights[WORD_WEIGHTS + head] = steps[head];
            typical_sums[WORD_WEIGHTS + head] = from_vectors(line, typical) / steps[head];
            Head { intercept: line.intercept as f32 + [0.0, typical_bend][head], weights }
        });
        part.add("heads", &heads).add("trees", &fitted.trees).add("typical", &typical_sums);
    }
}

fn mean_row(examples: &[Example]) -> Vec<f32> {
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
fn align<'a>(sets: &'a [TrainingSet], typical: &[f32]) -> Vec<Row<'a>> {
    let mean_label =
        |examples: &[Example]| mean(&examples.iter().map(|example| example.label).collect::<Vec<_>>());
    let typical_label =
        sets.iter().find(|set| set.link == Link::Reference).map_or(0.0, |set| mean_label(&set.examples));
    let mut rows = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        let slope = match set.link {
            Link::Reference => 1.0,
            Link::Rated { logits_per_unit } | Link::Ranked { logits_per_unit } => logits_per_unit,
        };
        for batch in batches(set) {
            let (centre, zero) = (mean_row(batch), mean_label(batch));
            rows.extend(batch.iter().map(|example| {
                Row {
                    example,
                    set: index,
                    is_reference: set.link == Link::Reference,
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
fn recentre(sets: &[TrainingSet], rows: &[Row], predictions: &mut [f64]) {
    let mut start = 0;
    for length in sets.iter().flat_map(batches).map(<[Example]>::len) {
        let (rows, predictions) = (&rows[start..start + length], &mut predictions[start..start + length]);
        if !rows[0].is_reference {
            let shift = rows.iter().map(|row| row.target).sum::<f64>() / length as f64 - mean(predictions);
            predictions.iter_mut().for_each(|prediction| *prediction += shift);
        }
        start += length;
    }
}

fn outside<'a>(rows: &[&'a Row<'a>], is_inside: impl Fn(usize) -> bool) -> Vec<&'a Row<'a>> {
    rows.iter().copied().filter(|row| !is_inside(row.example.group)).collect()
}

fn from_vectors(line: &Linear, row: &[f32]) -> f32 {
    line.weights.iter().zip(row).skip(VECTOR).map(|(&weight, &value)| weight as f32 * value).sum()
}

impl Fitted {
    fn fit(rows: &[&Row]) -> Result<Fitted, FitError> {
        // The trees learn from lines that did not see the example, as will be so for any new text.
        let (mut inputs, mut residuals) = (Matrix::new(COUNT + 2), Vec::new());
        for fold in 0..FOLDS {
            let is_inside = |group: usize| group / FOLDS % FOLDS == fold;
            let line = Self::line(&outside(rows, is_inside), Head::PASSAGE)?;
            for row in rows.iter().filter(|row| row.is_reference && is_inside(row.example.group)) {
                let prediction = line.predict(&row.values);
                inputs.push(&tree_inputs(&row.values, from_vectors(&line, &row.values), prediction as f32));
                residuals.push(row.target - prediction);
            }
        }
        // The trees only mend the line, at times against a feature's sign, so theirs are free.
        let boosting = Boosting {
            trees: 160,
            learning_rate: 0.05,
            leaf_penalty: 50.0,
            candidates: 4,
            signs: Vec::new(),
            seed: 1,
        };
        let lines = [Self::line(rows, Head::SENTENCE)?, Self::line(rows, Head::PASSAGE)?];
        Ok(Fitted { lines, trees: boosting.fit(&inputs, &residuals)? })
    }

    fn line(rows: &[&Row], head: usize) -> Result<Linear, FitError> {
        let rows: Vec<&Row> = rows.iter().copied().filter(|row| row.weights[head] > 0.0).collect();
        let x = Matrix::from_rows(rows.iter().map(|row| &row.values));
        let penalty = |column: usize| match FEATURES.get(column) {
            None if column >= VECTOR => VECTOR_PENALTIES[head],
            None => [BARRED, LANDMARK_PENALTY][head],
            // A sentence is too short to repeat its words.
            Some(feature) if feature.needs_breadth() && head == Head::SENTENCE => BARRED,
            Some(_) => {
                let reference =
                    rows.iter().filter(|row| row.is_reference).map(|row| row.values[column].into());
                FEATURE_PENALTY * standard_deviation(&reference.collect::<Vec<_>>()).powi(2) + 1e-9
            }
        };
        let ridge = Ridge {
            penalties: (0..x.columns()).map(penalty).collect(),
            signs: FEATURES.iter().map(|feature| feature.sign).collect(),
        };
        let (y, weights): (Vec<f64>, Vec<f64>) =
            rows.iter().map(|row| (row.target, row.weights[head])).unzip();
        ridge.fit(&x, &y, &weights)
    }

    /// As the model would, but with the whole text for its one window.
    fn predict(&self, row: &[f32], breadth: f32) -> f64 {
        let [sentence, passage] = self.lines.each_ref().map(|line| line.predict(row));
        let inputs = tree_inputs(row, from_vectors(&self.lines[Head::PASSAGE], row), passage as f32);
        let from_trees = BoostedTrees(&self.trees).predict(&Matrix::from_rows([inputs]))[0];
        f64::from(1.0 - breadth) * sentence + f64::from(breadth) * (passage + f64::from(from_trees))
    }
}

/// The 10th and 90th percentiles of the held-out errors, for rated sentences and for reference passages.
fn interval_offsets(sets: &[TrainingSet], checked: &[(&Row, f64)]) -> [Vec<Knot>; 2] {
    let is_rated = |row: &Row| matches!(sets[row.set].link, Link::Rated { .. });
    let lengths: [&dyn Fn(&Row) -> bool; 2] = [&is_rated, &|row| row.is_reference];
    [0.1, 0.9].map(|share| {
        let knot = |has_length: &&dyn Fn(&Row) -> bool| {
            let rows = checked.iter().filter(|(row, _)| has_length(row));
            let (words, errors): (Vec<f64>, Vec<f64>) =
                rows.map(|(row, prediction)| (f64::from(row.example.words), row.target - prediction)).unzip();
            (!words.is_empty()).then(|| [quantile(&words, 0.5).ln() as f32, quantile(&errors, share) as f32])
        };
        lengths.iter().filter_map(knot).collect()
    })
}

/// Equipercentile linking: a latent score gets the Flesch-Kincaid grade that stands at the same
/// percentile of the reference set. Straight lines carry the ends on to grades 1 and 18.
pub(crate) fn grade_curve(latents: &[f64], grades: &[f64]) -> Vec<Knot> {
    let knots = [0.05, 0.25, 0.5, 0.75, 0.9]
        .map(|share| [quantile(latents, share) as f32, quantile(grades, share) as f32]);
    let reach =
        |[x0, y0]: Knot, [x1, y1]: Knot, grade: f32| [x0 + (grade - y0) * (x1 - x0) / (y1 - y0), grade];
    [&[reach(knots[0], knots[1], 1.0)], &knots[..], &[reach(knots[3], knots[4], 18.0)]].concat()
}
