use super::heads::{Fitted, Line, VECTOR};
use super::landmarks::{LANDMARKS, Landmarks};
use super::sets::{Example, Link, Row, TrainingSet, align, is_held_out, mean_row, outside, recentre};
use crate::profile::{self, COUNT, Profiler};
use crate::{Card, Casing, Encode, Figure, Pack, Passage, Text, TrainingSource, WordVectors};
use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Doc, Kind, Lexicon, Token};
use plainly_stats::{FitError, Knot, SparseRow, pearson, quantile};

/// Where a text's vector comes from.
#[derive(Clone, Copy)]
pub enum Vectors<'a> {
    Words(&'a WordVectors),
    /// With the adapters that it was opened with.
    Encoder(&'a dyn Encode, &'a [u8]),
}

impl Vectors<'_> {
    /// Each head's penalty on a dimension, chosen on held-out texts.
    fn penalties(self) -> [f64; 2] {
        match self {
            Vectors::Words(_) => [3.5, 0.5],
            Vectors::Encoder(..) => [20.0, 7.0],
        }
    }
}

fn word_shares(passage: Passage) -> SparseRow {
    let mut words: Vec<u32> =
        passage.words().filter(|word| word.kind == Kind::Word).map(|word| word.id).collect();
    words.sort_unstable();
    let listed = words.chunk_by(|a, b| a == b).filter(|same| same[0] != Token::UNLISTED);
    listed.map(|same| (same[0], same.len() as f32 / words.len() as f32)).collect()
}

/// Fits a difficulty [`Model`](super::Model).
pub struct Fitter<'a> {
    pack: &'a Pack,
    lexicon: &'a Lexicon<'a>,
    profiler: &'a Profiler<'a>,
    vectors: Vectors<'a>,
    listed: Vec<&'a str>,
}

impl<'a> Fitter<'a> {
    /// `None` for a language whose words are not rated.
    pub fn new(pack: &'a Pack, vectors: Vectors<'a>) -> Option<Self> {
        let lexicon = pack.language.lexicon();
        Some(Fitter { pack, lexicon, profiler: pack.profiler()?, vectors, listed: lexicon.words().collect() })
    }

    /// `None` for a text with no words.
    pub fn example(&self, doc: &Doc, label: f64, group: usize) -> Option<Example> {
        let passage = Passage::whole(doc);
        let grade = Text::new(passage, self.pack, None).flesch_kincaid_grade()?;
        let profile = self.profiler.profile(passage);
        let (vector, shares) = match self.vectors {
            Vectors::Words(vectors) => (vectors.mean(passage, &self.listed), word_shares(passage)),
            Vectors::Encoder(encoder, _) => (encoder.mean_state(&crate::windows(passage)), Vec::new()),
        };
        let row = [profile.features(), &[0.0; LANDMARKS], &vector].concat();
        Some(Example {
            row,
            shares,
            words: profile.words(),
            breadth: profile.breadth,
            grade,
            label,
            blind_label: label,
            group,
        })
    }

    /// Returns the model's file, and that of the model that saw no held-out text. `card` comes back with the training sets and their held-out accuracy.
    pub fn fit(&self, mut sets: Vec<TrainingSet>, card: &mut Card) -> Result<[PartBuf; 2], FitError> {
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
        let (mut rows, penalties) = (align(sets, &typical), self.vectors.penalties());
        let whole = Fitted::fit(&rows.iter().collect::<Vec<_>>(), penalties)?;
        rows.iter_mut().for_each(|row| row.target += row.example.blind_label - row.example.label);
        let blind = Fitted::fit(&outside(&rows.iter().collect::<Vec<_>>(), is_held_out), penalties)?;
        let mut predictions: Vec<f64> = rows.iter().map(|row| blind.predict(row.example)).collect();
        recentre(sets, &rows, &mut predictions);
        let reference = rows.iter().zip(&predictions).filter(|(row, _)| row.link == Link::Reference);
        let (latents, grades): (Vec<f64>, Vec<f64>) =
            reference.map(|(row, latent)| (*latent, row.example.grade)).unzip();
        let checked: Vec<(&Row, f64)> =
            rows.iter().zip(predictions).filter(|(row, _)| is_held_out(row.example.group)).collect();
        for (index, set) in sets.iter().enumerate() {
            let own = checked.iter().filter(|(row, _)| row.set == index);
            let (targets, predictions): (Vec<f64>, Vec<f64>) =
                own.map(|(row, prediction)| (row.target, prediction)).unzip();
            card.accuracy.push(Figure::new(
                &format!("pearson on {}", set.name),
                pearson(&targets, &predictions),
                [f64::NAN; 2],
            ));
            let (name, terms) = (set.name.clone(), set.terms.clone());
            card.training.push(TrainingSource { name, terms, texts: set.examples.len() });
        }

        let [low, high] = interval_offsets(&checked);
        Ok([whole, blind].map(|fitted| {
            let mut part = PartWriter::default();
            part.add("card", &serde_json::to_vec(card).expect("a card is plain data"));
            part.add("fitted_with", &[[profile::VERSION, self.lexicon.checksum()]]);
            part.add("landmarks", &[landmarks]).add("grades", &grade_curve(&latents, &grades));
            let steps = self.write_vector_weights(&fitted.lines, &mut part);
            fitted.write(steps, &typical, &mut part);
            part.add("interval_low", &low).add("interval_high", &high).finish()
        }))
    }

    /// Returns the size of a step in each head's stored weights. Those on word vectors are folded into one a word and one a piece.
    fn write_vector_weights(&self, lines: &[Line; 2], part: &mut PartWriter) -> [f32; 2] {
        let weights = lines.each_ref().map(|line| &line.dense.weights[VECTOR..]);
        let vectors = match self.vectors {
            Vectors::Words(vectors) => vectors,
            Vectors::Encoder(_, adapters) => {
                let both = (0..weights[0].len()).map(|at| weights.map(|own| own[at] as f32));
                part.add("state_weights", &both.collect::<Vec<_>>()).add("adapters", adapters);
                return [1.0; 2];
            }
        };
        let projected = weights.map(|weights| vectors.project(weights));
        let own = |head: usize, word: usize| lines[head].words.get(word).map_or(0.0, |&weight| weight as f32);
        let largest = |weights: &mut dyn Iterator<Item = f32>| {
            weights.fold(1e-9f32, |most, weight| most.max(weight.abs()))
        };
        let steps = [0, 1].map(|head| {
            let of_words = largest(&mut (0..self.listed.len()).map(|word| own(head, word)));
            (largest(&mut projected[head].iter().copied()) + of_words) / 32767.0
        });
        let quantised =
            |weight: &dyn Fn(usize) -> f32| [0, 1].map(|head| (weight(head) / steps[head]).round() as i16);
        let words = self.listed.iter().enumerate().map(|(number, word)| {
            [Casing::Lower, Casing::Capitalised].map(|casing| {
                quantised(&|head| vectors.fold(&projected[head], word, casing) + own(head, number))
            })
        });
        let pieces = (0..projected[0].len()).map(|piece| quantised(&|head| projected[head][piece]));
        part.add("word_weights", &words.collect::<Vec<_>>())
            .add("piece_weights", &pieces.collect::<Vec<_>>());
        vectors.write_pieces(part);
        steps
    }
}

/// The 10th and 90th percentiles of the held-out errors, for rated sentences and for reference passages.
fn interval_offsets(checked: &[(&Row, f64)]) -> [Vec<Knot>; 2] {
    let is_rated = |row: &Row| matches!(row.link, Link::Rated { .. });
    let lengths: [&dyn Fn(&Row) -> bool; 2] = [&is_rated, &|row| row.link == Link::Reference];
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
