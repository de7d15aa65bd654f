//! The deep model of a language that has only pairs of sentences, and the default model that learns from it.

use anyhow::Result;
use plainly_encoder::XLM_ROBERTA;
use plainly_lang::pack::PartBuf;

use plainly_measure::features::Selection;
use plainly_measure::learn::{Examples, LinkedSet, Measured, Model};
use plainly_measure::{Card, Encode, Figure, Pack, TrainingSource};

use super::Encodings;
use super::sample::draw;
use crate::data::Data;
use crate::packs::en::difficulty::reference_set;
use crate::packs::pack;
use crate::packs::trained::each_text;

const FOLDS: usize = 5;
/// How much harder an original is taken to be than its simplified version, in logits.
const PAIR_GAP: f64 = 0.7;
/// What the pairs weigh in the deep model, where the English scores weigh one.
const DEEP_PAIR_WEIGHT: f64 = 10.0;
const DEEP_PENALTY: f64 = 1.0;

const SAMPLE_WORDS: usize = 1_000_000;

/// What a language has to learn from.
pub struct Material {
    pub pack: &'static Pack,
    /// The easier version and the harder, with their group.
    pub pairs: Vec<([String; 2], usize)>,
    /// The pairs' name and terms.
    pub source: [&'static str; 2],
    /// The documents of each reference corpus, and its share of the sample.
    pub corpora: Vec<(Vec<String>, f64)>,
    /// The passages among which difficulty is a rank.
    pub reference: Vec<String>,
    /// What the default model reads.
    pub features: &'static [&'static str],
    /// What the pairs weigh in the default model, where the model-labelled texts weigh one.
    pub pair_weight: f64,
    pub penalty: f64,
}

/// The texts of `pairs` come first among the examples.
struct Lesson<'a> {
    material: &'a Material,
    examples: Examples,
    rows: Vec<Measured>,
    selection: Selection,
}

impl<'a> Lesson<'a> {
    fn new(
        material: &'a Material,
        features: &[&str],
        others: (&Pack, &[&str]),
        encoder: Option<&dyn Encode>,
    ) -> Result<Self> {
        let selection = Selection::new(features)?;
        let paired: Vec<&str> =
            material.pairs.iter().flat_map(|(texts, _)| texts).map(String::as_str).collect();
        let measured = |(pack, texts): (&Pack, &[&str])| {
            each_text(pack, texts, encoder, |text| Measured::of(text, &selection))
        };
        let rows: Vec<Measured> =
            [(material.pack, &paired[..]), others].into_iter().flat_map(measured).collect();
        Ok(Lesson {
            material,
            examples: Examples::new(&selection, &rows, Vec::new(), (0..rows.len()).collect()),
            rows,
            selection,
        })
    }

    /// `labels` are those of the other texts. The pairs of the fold `held_out` are left out.
    fn fit(
        &self,
        card: Card,
        labels: &[f64],
        weight: f64,
        penalty: f64,
        held_out: Option<usize>,
    ) -> Result<Model> {
        let pairs = self
            .material
            .pairs
            .iter()
            .zip((0..).step_by(2))
            .filter(|((_, group), _)| Some(group % FOLDS) != held_out);
        let sets = [
            LinkedSet {
                lists: pairs.map(|(_, row)| vec![(row, 0.0), (row + 1, PAIR_GAP)]).collect(),
                weight,
            },
            LinkedSet {
                lists: vec![(2 * self.material.pairs.len() as u32..).zip(labels.iter().copied()).collect()],
                weight: 1.0,
            },
        ];
        Ok(Model::linked(card, self.material.pack, &self.examples, &sets, penalty)?)
    }

    /// The model of all the pairs, with the accuracy and sureness that those without each fold had on it.
    fn tested(&self, card: Card, fit: impl Fn(Card, Option<usize>) -> Result<Model>) -> Result<Model> {
        let mut margins = Vec::new();
        for fold in 0..FOLDS {
            let model = fit(Card::default(), Some(fold))?;
            let predict = |row: &Measured| model.predict(&model.row_among(&self.selection, row));
            let pairs = self.material.pairs.iter().zip(self.rows.chunks(2));
            let held_out = pairs.filter(|((_, group), _)| group % FOLDS == fold);
            margins.extend(held_out.map(|(_, rows)| predict(&rows[1]) - predict(&rows[0])));
        }
        let accuracy = margins.iter().filter(|&&margin| margin > 0.0).count() as f64 / margins.len() as f64;
        println!("  pairs ordered rightly, held out: {accuracy:.4}");
        let mut model =
            fit(Card { accuracy: vec![Figure::new("accuracy", accuracy, [f64::NAN; 2])], ..card }, None)?;
        model.calibrate(&margins);
        Ok(model)
    }
}

struct Teacher<'a> {
    lesson: Lesson<'a>,
    encodings: Encodings,
    english_labels: Vec<f64>,
}

impl<'a> Teacher<'a> {
    fn new(data: &Data, material: &'a Material) -> Result<Self> {
        let (encodings, english) = (Encodings::open(&XLM_ROBERTA, None)?, reference_set(data)?);
        let texts: Vec<&str> = english.iter().map(|(text, ..)| text.as_str()).collect();
        let lesson = Lesson::new(material, &["encoder"], (pack("en")?, &texts), Some(&encodings))?;
        Ok(Teacher {
            lesson,
            encodings,
            english_labels: english.iter().map(|(_, label, _)| *label).collect(),
        })
    }

    fn fit(&self, card: Card, held_out: Option<usize>) -> Result<Model> {
        self.lesson.fit(card, &self.english_labels, DEEP_PAIR_WEIGHT, DEEP_PENALTY, held_out)
    }
}

impl Material {
    fn card(&self, name: &str, method: &str, other: TrainingSource) -> Card {
        let [source, terms] = self.source.map(String::from);
        let limits = [
            "Its training data makes it non-commercial. The model open is not.",
            "No whole texts in this language had readers' scores. What it knows of them is carried over from English, and untested.",
            "So its scale is a rank and it has no interval. It does not give a CEFR level such as B1.",
        ];
        Card {
            name: name.into(),
            version: "1".into(),
            predicts: "difficulty, as the percentage of reference passages that are easier".into(),
            method: format!("{method}; tested on the pairs, in {FOLDS} folds"),
            training: vec![TrainingSource { name: source, terms, texts: 2 * self.pairs.len() }, other],
            limits: limits.map(String::from).into(),
            ..Card::default()
        }
    }

    fn ranked(&self, mut model: Model, step: usize, encoder: Option<&dyn Encode>) -> PartBuf {
        let passages: Vec<&String> = self.reference.iter().step_by(step).collect();
        model.rank_among(&each_text(self.pack, &passages, encoder, |text| model.row(Some(text), &[])), None);
        model.write()
    }

    pub fn deep(&self, data: &Data) -> Result<PartBuf> {
        let teacher = Teacher::new(data, self)?;
        let (name, terms) = ("CLEAR, training split, in English".into(), "CC BY-NC-SA 4.0".into());
        let method = format!(
            "ridge regression on the mean state of layer {} of {}",
            XLM_ROBERTA.layers_used, XLM_ROBERTA.name
        );
        let card =
            self.card("deep", &method, TrainingSource { name, terms, texts: teacher.english_labels.len() });
        let model = teacher.lesson.tested(card, |card, held_out| teacher.fit(card, held_out))?;
        Ok(self.ranked(model, 3, Some(&teacher.encodings)))
    }

    pub fn distilled(&self, data: &Data) -> Result<PartBuf> {
        let (teacher, sample) =
            (Teacher::new(data, self)?, draw(self.pack, &self.corpora, SAMPLE_WORDS).concat());
        let (texts, encoder) =
            (sample.iter().map(String::as_str).collect::<Vec<_>>(), Selection::new(&["encoder"])?);
        let states =
            each_text(self.pack, &texts, Some(&teacher.encodings), |text| Measured::of(text, &encoder));
        let lesson = Lesson::new(self, self.features, (self.pack, &texts), None)?;
        // A held-out pair must not reach the pupil through its teacher either.
        let fit = |card: Card, held_out: Option<usize>| {
            let teacher = teacher.fit(Card::default(), held_out)?;
            let labels: Vec<f64> =
                states.iter().map(|state| teacher.predict(&teacher.row_among(&encoder, state))).collect();
            lesson.fit(card, &labels, self.pair_weight, self.penalty, held_out)
        };
        let name = "Passages and sentences of the reference corpus, model-labelled by the model deep".into();
        let source = TrainingSource {
            name,
            terms: "the labels descend from CLEAR, CC BY-NC-SA 4.0".into(),
            texts: texts.len(),
        };
        let card =
            self.card("default", "ridge regression on features, each held to its known direction", source);
        Ok(self.ranked(lesson.tested(card, fit)?, 1, None))
    }
}
