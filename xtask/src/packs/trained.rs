//! The models that come from the same code as `plainly train`: the open ones, and those of reading time.

use anyhow::Result;
use plainly_lang::Doc;
use plainly_lang::pack::PartBuf;
use plainly_measure::features::Selection;
use plainly_measure::learn::{Evaluation, Examples, Labels, Learner, Measured, Model, Settings, Task};
use plainly_measure::{Card, Encode, Pack, Passage, Text, TrainingSource};
use rayon::prelude::*;

use super::with_doc;

/// What a model is trained on.
pub struct Lesson {
    pub pack: &'static Pack,
    pub features: &'static [&'static str],
    /// Each with its group.
    pub texts: Vec<(String, usize)>,
    /// Each set's name, terms and number of texts.
    pub sources: Vec<(&'static str, &'static str, usize)>,
    pub limits: &'static [&'static str],
}

pub fn each_text<T: Send>(
    pack: &Pack,
    texts: &[impl AsRef<str> + Sync],
    encoder: Option<&dyn Encode>,
    measure: impl Fn(&Text) -> T + Sync,
) -> Vec<T> {
    let measure = |doc: &Doc| measure(&Text::new(Passage::whole(doc), pack, None).encoded_by(encoder));
    texts.par_iter().map(|text| with_doc(pack.language, text.as_ref(), measure)).collect()
}

impl Lesson {
    /// Every sign that is known is held to, since each training set has habits of its own.
    fn train(
        self,
        name: &str,
        predicts: &str,
        task: Task,
        labels: impl FnOnce(&[Measured]) -> Labels,
    ) -> Result<Model> {
        let selection = Selection::new(self.features)?;
        let measured = each_text(
            self.pack,
            &self.texts.iter().map(|(text, _)| text).collect::<Vec<_>>(),
            None,
            |text| Measured::of(text, &selection),
        );
        let examples = Examples::new(
            &selection,
            &measured,
            Vec::new(),
            self.texts.iter().map(|(_, group)| *group).collect(),
        );
        let source = |&(name, terms, texts): &(&str, &str, usize)| TrainingSource {
            name: name.into(),
            terms: terms.into(),
            texts,
        };
        let card = Card {
            name: name.into(),
            version: "1".into(),
            predicts: predicts.into(),
            training: self.sources.iter().map(source).collect(),
            limits: self.limits.iter().map(|&limit| limit.into()).collect(),
            ..Card::default()
        };
        let settings = Settings {
            known_signs: true,
            learner: if task == Task::Score { Learner::Ridge } else { Learner::RankingSvm },
            ..Settings::new(task)
        };
        let model = Evaluation::new(&examples, labels(&measured), settings)?
            .train(card, Some(self.pack), None, &())?
            .model;
        let figures = model
            .card()
            .accuracy
            .iter()
            .map(|figure| format!("{} {}", figure.name, figure.value.unwrap_or(f64::NAN)));
        println!("  {}: {}", model.card().method, figures.collect::<Vec<_>>().join(", "));
        Ok(model)
    }

    /// `milliseconds` has the time that each text took.
    pub fn reading_time(self, milliseconds: &[f64]) -> Result<PartBuf> {
        let per_word = |texts: &[Measured]| {
            Labels::Scores(
                (0..)
                    .zip(texts.iter().zip(milliseconds).map(|(text, time)| time / f64::from(text.words)))
                    .collect(),
            )
        };
        Ok(self.train("reading-time", "milliseconds per word", Task::Score, per_word)?.write())
    }

    /// A model of difficulty whose number is a rank among the `reference` passages.
    pub fn open(self, task: Task, labels: Labels, reference: &[String]) -> Result<PartBuf> {
        let pack = self.pack;
        let mut model = self.train(
            "open",
            "difficulty, as the percentage of reference passages that are easier",
            task,
            |_| labels,
        )?;
        let (rows, grades): (Vec<Vec<f32>>, Vec<Option<f64>>) = each_text(pack, reference, None, |text| {
            (model.row(Some(text), &[]), text.flesch_kincaid_grade())
        })
        .into_iter()
        .unzip();
        model.rank_among(&rows, grades.into_iter().collect::<Option<Vec<f64>>>().as_deref());
        Ok(model.write())
    }
}

/// Texts that are an easier version, then its harder one, and so on.
pub fn versions(texts: usize) -> Labels {
    Labels::Pairs((0..texts as u32).step_by(2).map(|easier| ([easier, easier + 1], -1)).collect())
}

/// `count` evenly spaced passages of about 120 words, each made of consecutive sentences of `texts`.
pub fn passages(pack: &Pack, texts: &[String], count: usize) -> Vec<String> {
    let (mut passages, mut passage, mut words) = (Vec::new(), String::new(), 0);
    for text in texts {
        with_doc(pack.language, text, |doc| {
            for sentence in
                Passage::whole(doc).each_sentence().filter(|sentence| !sentence.sentences[0].is_fragment)
            {
                passage.extend([sentence.text(), "\n\n"]);
                words += sentence.words().count();
                if words >= 120 {
                    passages.push(std::mem::take(&mut passage));
                    words = 0;
                }
            }
        });
    }
    (0..count).map(|at| passages[at * passages.len() / count].clone()).collect()
}
