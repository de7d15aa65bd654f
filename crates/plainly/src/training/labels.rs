//! From what the user gave to what a task learns.

use plainly_formats::is_missing;
use plainly_measure::learn::{Labels, Measured};

use super::{LabelSource, PairScore, Plan, Task, TrainingError};
use crate::Texts;
use crate::judgments::{Answers, Batches, Conversion, Judged, ScaleOptions};

const CEFR: [&str; 6] = ["A1", "A2", "B1", "B2", "C1", "C2"];

pub(super) fn task(plan: &Plan) -> Result<Task, TrainingError> {
    let (option, tasks): (_, &[Task]) = match plan.labels {
        LabelSource::Column { .. } => ("--label", &[Task::Score, Task::Rank]),
        LabelSource::Pairs(_) => ("--pairs", &[Task::Pair2, Task::Pair5, Task::Score]),
        LabelSource::Times(_) => ("--times", &[Task::Rank, Task::Score]),
        LabelSource::Versions { .. } => ("--easier and --harder", &[Task::Pair2]),
    };
    let task = plan.task.unwrap_or(tasks[0]);
    let names: Vec<&str> = tasks.iter().map(|task| task.name()).collect();
    let mismatch = || {
        TrainingError::Mismatch(format!(
            "the task {} does not go with {option}; use {}",
            task.name(),
            names.join(" or ")
        ))
    };
    if tasks.contains(&task) { Ok(task) } else { Err(mismatch()) }
}

/// `lean` is how the labels correlate with the formulas.
pub(super) fn higher_is_easier(plan: &Plan, task: Task, lean: f64, notes: &mut Vec<String>) -> bool {
    match (&plan.labels, plan.higher_is_easier) {
        (LabelSource::Column { .. }, Some(is_easier)) => is_easier,
        (LabelSource::Column { name, .. }, None) if lean < -0.15 => {
            notes.push(format!("\"{name}\" falls as the formulas rise, so higher is taken to mean easier; --higher harder overrides this"));
            true
        }
        (LabelSource::Pairs(_), _) => task == Task::Score && plan.pair_score == PairScore::Pe,
        _ => false,
    }
}

/// Times become labels only once the texts' words are counted.
pub(super) enum Given {
    Labels(String, Labels),
    Times(Batches),
}

impl Given {
    pub fn read(
        texts: &Texts,
        plan: &Plan,
        task: Task,
        notes: &mut Vec<String>,
    ) -> Result<Given, TrainingError> {
        let given = match &plan.labels {
            LabelSource::Column { name, levels } => {
                let values = column(texts, name, levels)?.into_iter().zip(0..);
                Given::Labels(
                    name.clone(),
                    Labels::Scores(values.filter_map(|(value, text)| Some((text, value?))).collect()),
                )
            }
            LabelSource::Versions { .. } => {
                let differ = |&left: &usize| texts.documents[left].text() != texts.documents[left + 1].text();
                let pairs = (0..texts.documents.len())
                    .step_by(2)
                    .filter(differ)
                    .map(|left| ([left as u32, left as u32 + 1], -1));
                Given::Labels("which version is easier".into(), Labels::Pairs(pairs.collect()))
            }
            LabelSource::Pairs(path) => {
                let mut judged = Judged::read(path, Some(texts), Conversion::default())?;
                notes.append(&mut judged.notes);
                Given::of_pairs(&judged, plan, task, notes)?
            }
            LabelSource::Times(path) => match Answers::read(path, Some(texts))? {
                Answers::Times(times) => return Ok(Given::Times(times)),
                _ => {
                    return Err(TrainingError::Mismatch(format!(
                        "{} holds judgments, and --times needs reader, text_id and milliseconds",
                        path.display()
                    )));
                }
            },
        };
        if let Given::Labels(_, labels) = &given {
            let unused = texts.ids.count() - labels.texts().len();
            notes.extend((unused > 0).then(|| {
                format!("texts with no label, or the same in both versions, are left out ({unused})")
            }));
        }
        Ok(given)
    }

    fn of_pairs(
        judged: &Judged,
        plan: &Plan,
        task: Task,
        notes: &mut Vec<String>,
    ) -> Result<Given, TrainingError> {
        if task != Task::Score {
            let usual = if task == Task::Pair5 {
                crate::judgments::Repeats::Average
            } else {
                judged.judgments.averaging()
            };
            let pairs = judged
                .judgments
                .averaged(plan.repeats.unwrap_or(usual))
                .into_iter()
                .map(|pair| (pair.texts, pair.verdict.code()));
            let target = if task == Task::Pair5 { "the five labels" } else { "which text is easier" };
            return Ok(Given::Labels(target.into(), Labels::Pairs(pairs.collect())));
        }
        let scale = judged.scale(ScaleOptions::default())?;
        notes.extend((scale.groups > 1).then(|| {
            format!(
                "the texts fall into {} groups that no judgment links, whose scores do not compare",
                scale.groups
            )
        }));
        let scores = scale.texts.iter().zip(0..).filter_map(|(text, number)| {
            Some((
                number,
                text.map(|text| [text.logit, text.shares[0], text.shares[2]][plan.pair_score as usize])
                    .filter(|score| score.is_finite())?,
            ))
        });
        Ok(Given::Labels(
            ["the Bradley-Terry logit", "Pe", "Pm"][plan.pair_score as usize].into(),
            Labels::Scores(scores.collect()),
        ))
    }

    pub fn targets(
        self,
        plan: &Plan,
        task: Task,
        measured: &[Measured],
    ) -> Result<Vec<(String, Labels)>, TrainingError> {
        let times = match self {
            Given::Labels(name, labels) => return Ok(vec![(name, labels)]),
            Given::Times(times) => times,
        };
        if measured.is_empty() && plan.per_word == Some(true) {
            return Err(TrainingError::Mismatch(
                "time per word needs the texts, and the table has no text column".into(),
            ));
        }
        // A reader who read a text twice counts once for it, so that no text is paired with itself.
        let by_text = times.by_text();
        let target = |per_word: bool| {
            let time = |text: usize, total: f64| {
                if per_word { total / f64::from(measured[text].words) } else { total }
            };
            let mut by_reader = vec![Vec::new(); times.judges.count()];
            let mut means = Vec::new();
            for (text, readings) in by_text.iter().enumerate().filter(|(_, readings)| !readings.is_empty()) {
                readings.iter().for_each(|&(reader, total)| {
                    by_reader[reader as usize].push((text as u32, time(text, total)))
                });
                means.push((
                    text as u32,
                    time(text, readings.iter().map(|(_, total)| total).sum::<f64>() / readings.len() as f64),
                ));
            }
            let name = if per_word { "milliseconds per word" } else { "milliseconds in all" };
            (name.into(), if task == Task::Rank { Labels::Graded(by_reader) } else { Labels::Scores(means) })
        };
        let wanted = |per_word: &bool| {
            plan.per_word.is_none_or(|wanted| wanted == *per_word) && !(*per_word && measured.is_empty())
        };
        Ok([true, false].into_iter().filter(wanted).map(target).collect())
    }
}

/// Levels count from 1. Those of the CEFR need not be listed.
fn column(texts: &Texts, name: &str, levels: &[String]) -> Result<Vec<Option<f64>>, TrainingError> {
    let cells = texts.cells(name)?;
    let is_cefr = cells
        .iter()
        .find(|cell| !is_missing(cell))
        .is_some_and(|first| CEFR.iter().any(|level| level.eq_ignore_ascii_case(first)));
    let levels: Vec<&str> = if levels.is_empty() && is_cefr {
        CEFR.into()
    } else {
        levels.iter().map(|level| level.trim()).collect()
    };
    if levels.is_empty() {
        let hint = if cells.iter().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit())) {
            ""
        } else {
            "; for named levels, list them in --levels"
        };
        return texts.numbers(name).map_err(|error| TrainingError::Mismatch(format!("{error}{hint}")));
    }
    let level = |(text, cell): (usize, &&str)| match levels
        .iter()
        .position(|level| level.to_lowercase() == cell.to_lowercase())
    {
        None if !is_missing(cell) => Err(texts
            .fault_of(text, format!("\"{cell:.30}\" is not one of the levels {}", levels.join(", ")))
            .into()),
        place => Ok(place.map(|place| place as f64 + 1.0)),
    };
    cells.iter().enumerate().map(level).collect()
}
