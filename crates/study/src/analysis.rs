//! What a study's answers show, apart from judged pairs and batches, which have their own arithmetic.

use std::collections::BTreeMap;

use plainly_measure::Figure;
use plainly_stats::{mean, quantile, standard_deviation};
use rustc_hash::FxHashMap;

use crate::answer::Answer;
use crate::definition::Task;
use crate::outcome::Observation;
pub use crate::outcome::{Mean, Outcome, Statistic};
use crate::{Results, Standing};

/// What the scorer says of a text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stimulus {
    pub words: f64,
    pub distinct_words: f64,
    pub grade: Option<f64>,
    pub difficulty: Option<f64>,
    pub familiarity: Option<f64>,
}

/// How far a study has got.
#[derive(Debug, serde::Serialize)]
pub struct Progress {
    pub started: usize,
    pub active: usize,
    pub abandoned: usize,
    pub withdrawn: usize,
    pub completed: usize,
    pub analysed: usize,
    /// Those analysed, in each counterbalanced group.
    pub groups: Vec<usize>,
}

/// The answers to one question about the participants.
pub enum Demographic {
    Counts(Vec<(String, usize)>),
    Numbers { count: usize, mean: f64, spread: f64, range: [f64; 2] },
}

pub struct Analysis {
    pub progress: Progress,
    /// For each block, its name and how many got to it.
    pub funnel: Vec<(String, usize)>,
    /// The pseudonym, what is left out, and why.
    pub exclusions: Vec<[String; 3]>,
    pub demographics: Vec<(String, Demographic)>,
    /// For each table and version, its texts.
    pub stimuli: Vec<(String, Vec<Stimulus>)>,
    pub outcomes: Vec<Outcome>,
    /// For each measure of texts that have no versions, each text's mean.
    pub by_text: Vec<(String, Vec<Mean>)>,
    /// For each block of timed reading, how far readers agree on the time per word.
    pub reader_agreement: Vec<(String, Vec<Figure>)>,
}

/// A question, its options unless it asks for a number, and its answers.
type Asked<'a> = (String, Option<Vec<&'a str>>, Vec<String>);

/// A measure's title, unit and second factor, with its observations of persons and of items.
type Measures<'a> = Vec<([String; 3], [Vec<Observation<'a>>; 2])>;

fn observations<'m, 'a>(
    measures: &'m mut Measures<'a>,
    names: [&str; 3],
) -> &'m mut [Vec<Observation<'a>>; 2] {
    let place = measures.iter().position(|(own, _)| own[0] == names[0]).unwrap_or_else(|| {
        measures.push((names.map(String::from), Default::default()));
        measures.len() - 1
    });
    &mut measures[place].1
}

impl Results {
    pub fn progress(&self) -> Progress {
        let with = |status: &str| self.participants.iter().filter(|own| self.status(own) == status).count();
        let mut groups = vec![0; self.definition().groups() as usize];
        for own in self.participants.iter().filter(|own| self.exclusion(own).is_none()) {
            groups[(own.place.group % self.definition().groups()) as usize] += 1;
        }
        Progress {
            started: self.participants.len(),
            active: with("active"),
            abandoned: with("abandoned"),
            withdrawn: with("withdrawn"),
            completed: with("completed"),
            analysed: groups.iter().sum(),
            groups,
        }
    }

    /// `stimuli` describes each of [`Results::texts`] that has a version.
    pub fn analyse(&self, stimuli: &[Option<Stimulus>]) -> Analysis {
        let reached = |name: &String| {
            let has_reached = |own: &&crate::Participant| {
                let blocks = &self.study_of(own).blocks;
                let place = blocks
                    .iter()
                    .position(|block| block.name == *name)
                    .map(|at| self.study_of(own).leader(at));
                own.standing != Standing::Withdrawn
                    && place.is_some_and(|at| at <= own.place.block || own.standing != Standing::Active)
            };
            (name.clone(), self.participants.iter().filter(has_reached).count())
        };
        let (study, numbers) = &self.versions[&self.study.version];
        let described = study.sets.iter().filter(|set| set.versions.len() > 1).flat_map(|set| {
            set.versions.iter().zip(0..).map(move |(name, version)| {
                let own = (0..set.topics)
                    .filter_map(|topic| stimuli[numbers[set.text(topic, version) as usize] as usize]);
                (format!("{}, {name}", set.source), own.collect())
            })
        });
        let agreement = |(name, times): (&str, plainly_measure::judgments::Batches)| {
            (name.into(), times.agreement(1).figures)
        };
        let mut analysis = Analysis {
            progress: self.progress(),
            funnel: study.blocks.iter().map(|block| reached(&block.name)).collect(),
            exclusions: self.exclusions(),
            demographics: self.demographics(),
            stimuli: described.collect(),
            outcomes: Vec::new(),
            by_text: Vec::new(),
            reader_agreement: self.batches(true).into_iter().map(agreement).collect(),
        };
        for ([title, unit, factor], [mut people, mut items]) in self.measures(stimuli) {
            [&mut people, &mut items]
                .into_iter()
                .for_each(|own| own.sort_by_key(|own| own.version.is_empty()));
            let listed =
                self.versions.values().flat_map(|(study, _)| &study.sets).flat_map(|set| &set.versions);
            let mut versions: Vec<&str> = Vec::new();
            for version in
                listed.filter(|name| !name.is_empty() && people.iter().any(|own| own.version == *name))
            {
                versions.extend((!versions.contains(&&**version)).then_some(&**version));
            }
            if versions.len() > 1 {
                [&mut people, &mut items]
                    .into_iter()
                    .for_each(|own| own.retain(|own| !own.version.is_empty()));
                analysis.outcomes.push(Outcome::of([&title, &unit, &factor], &versions, &people, &items));
            } else {
                let mut by_item: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
                people.iter().for_each(|own| by_item.entry(own.item).or_default().push(own.value));
                let mut means: Vec<Mean> =
                    by_item.into_iter().map(|(item, values)| Mean::of(item.into(), &values)).collect();
                means.sort_by(|a, b| a.value.total_cmp(&b.value));
                analysis.by_text.push((format!("{title} ({unit})"), means));
            }
        }
        analysis
    }

    fn exclusions(&self) -> Vec<[String; 3]> {
        let whole = self.participants.iter().filter_map(|own| {
            Some([&*own.pseudonym, "every answer", self.exclusion(own)?].map(String::from))
        });
        let single = self.answers.iter().filter_map(|given| {
            let (own, block) = (&self.participants[given.participant], self.block(given));
            let reason =
                given.exclusion.filter(|_| self.exclusion(own).is_none() && !block.task.follows_reading())?;
            Some([own.pseudonym.clone(), format!("{} {}", block.name, given.record.trial), reason.into()])
        });
        whole.chain(single).collect()
    }

    fn demographics(&self) -> Vec<(String, Demographic)> {
        let mut all: Vec<([&str; 2], Asked)> = Vec::new();
        let mut add = |key, title: &str, options, value| match all.iter_mut().find(|(own, _)| *own == key) {
            Some((_, (.., values))) => values.push(value),
            None => all.push((key, (title.into(), options, vec![value]))),
        };
        for given in self.kept() {
            let (Answer::Form(values), Task::Form { fields }) =
                (&given.record.answer, &self.block(given).task)
            else {
                continue;
            };
            // Free text can name a person, and a report is passed on.
            for (field, value) in fields
                .iter()
                .zip(values)
                .filter(|(field, _)| field.range.is_some() || !field.options.is_empty())
            {
                add(
                    [&*self.block(given).name, &field.name],
                    &field.question,
                    field.range.is_none().then(|| field.options.iter().map(String::as_str).collect()),
                    value.clone(),
                );
            }
        }
        for score in self.scores().into_iter().filter(|score| score.given.exclusion.is_none()) {
            let block = self.block(score.given);
            let Task::Cloze { bands, .. } = &block.task else { continue };
            add(
                [&block.name, ""],
                &format!("{} ({})", block.title, block.name),
                None,
                score.value.to_string(),
            );
            if !bands.is_empty() {
                add(
                    [&block.name, "band"],
                    &block.name,
                    Some(bands.iter().map(|(name, _)| &**name).collect()),
                    score.band.into(),
                );
            }
        }
        let summary = |(title, options, values): Asked| {
            let numbers: Vec<f64> = values.iter().filter_map(|value| value.parse().ok()).collect();
            let Some(options) = options else {
                let range = [0.0, 1.0].map(|share| quantile(&numbers, share));
                let (count, mean, spread) = (numbers.len(), mean(&numbers), standard_deviation(&numbers));
                return (title, Demographic::Numbers { count, mean, spread, range });
            };
            let mut counts: Vec<(String, usize)> =
                options.into_iter().map(|option| (option.into(), 0)).collect();
            for value in values.iter().map(|value| if value.is_empty() { "No answer" } else { value }) {
                match counts.iter_mut().find(|(option, _)| option == value) {
                    Some((_, count)) => *count += 1,
                    None => counts.push((value.into(), 1)),
                }
            }
            (title, Demographic::Counts(counts))
        };
        all.into_iter().map(|(_, asked)| summary(asked)).collect()
    }

    /// Whether each topic's first version is above the median grade of its table.
    fn grades(&self, stimuli: &[Option<Stimulus>]) -> FxHashMap<(i64, u32), &'static str> {
        let mut levels = FxHashMap::default();
        for (&version, (study, numbers)) in &self.versions {
            for set in study.sets.iter().filter(|set| set.versions.len() > 1) {
                let grade = |topic| {
                    stimuli[numbers[set.text(topic, 0) as usize] as usize]
                        .and_then(|own| own.grade.or(own.difficulty))
                };
                let median = quantile(&(0..set.topics).filter_map(grade).collect::<Vec<_>>(), 0.5);
                let level =
                    |text| if grade(set.topic_of(text)) > Some(median) { "high grade" } else { "low grade" };
                levels
                    .extend((set.first..set.first + set.count()).map(|text| ((version, text), level(text))));
            }
        }
        levels
    }

    fn measures(&self, stimuli: &[Option<Stimulus>]) -> Measures<'_> {
        let (mut measures, grades) = (Measures::new(), self.grades(stimuli));
        for given in self.kept() {
            let (block, person) = (self.block(given), given.participant);
            let mut add = |title: &str, unit: &str, number: u32, value: f64| {
                let (text, level) =
                    (self.text(given, number), grades.get(&(self.participants[person].version, number)));
                let item = if text.version.is_empty() { &text.id } else { &text.topic };
                for own in observations(&mut measures, [title, unit, "grade"]) {
                    own.push(Observation {
                        person,
                        item,
                        version: &text.version,
                        level: level.unwrap_or(&""),
                        value,
                    });
                }
            };
            match (&given.record.answer, &block.task) {
                (Answer::Ratings(rated), Task::Rating { scales, points, .. }) => {
                    for (at, scale) in scales.iter().enumerate() {
                        let (title, unit) = (
                            format!("{}: {}", block.name, scale.name),
                            format!("1 is {}, {points} is {}", scale.low, scale.high),
                        );
                        rated.iter().for_each(|(text, values)| add(&title, &unit, *text, values[at].into()));
                    }
                }
                (Answer::Reading { text, .. }, _) => {
                    self.per_word(given)
                        .into_iter()
                        .for_each(|time| add(&block.name, "milliseconds per word", *text, time));
                }
                _ => {}
            }
        }
        for score in self.scores().into_iter().filter(|score| score.given.exclusion.is_none()) {
            let (block, person, version, level) =
                (self.block(score.given), score.given.participant, score.version, score.topic);
            let unit = match block.task {
                Task::Questions { set: Some(_), .. } => "percent right",
                Task::TrueFalse { .. } => "0 is all wrong, 100 is all right",
                _ => continue,
            };
            let [people, items] = observations(&mut measures, [&block.name, unit, "topic"]);
            people.push(Observation { person, item: level, version, level, value: score.value });
            let Answer::Choices { choices, .. } = &score.given.record.answer else { continue };
            for (question, option) in
                choices.iter().map(|(at, option)| (&block.task.questions()[*at as usize], option))
            {
                let value = option.map_or(50.0, |option| if option == 0 { 100.0 } else { 0.0 });
                items.extend((!question.is_attention_check).then_some(Observation {
                    person,
                    item: &question.id,
                    version,
                    level,
                    value,
                }));
            }
        }
        measures
    }
}
