//! Everything that a study has collected, and what of it is left out of the analysis.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::TryStreamExt;
use plainly_measure::judgments::{Batch, Batches, Ids, Judgment, Judgments, verdict_of};
use plainly_stats::{mean, standard_deviation};
use rustc_hash::FxHashMap;
use sqlx::{query, query_as, query_scalar};

use crate::answer::{Answer, Record};
use crate::definition::{Block, Task, Text};
use crate::store::{definition, now, participants_where};
use crate::{Definition, Invitation, Participant, Standing, Store, StoreError, Study};

pub(crate) struct Given {
    pub participant: usize,
    pub at: i64,
    pub record: Record,
    /// Why it is left out.
    pub exclusion: Option<&'static str>,
}

/// A participant's result on one topic of a block of questions or statements, or on a cloze test.
pub(crate) struct Score<'a> {
    pub given: &'a Given,
    pub topic: &'a str,
    pub version: &'a str,
    pub value: f64,
    pub band: &'a str,
}

pub struct Results {
    pub study: Study,
    /// In the order in which they started. Previews are not among them.
    pub participants: Vec<Participant>,
    pub invitations: Vec<Invitation>,
    /// The texts of every version. One that was edited after it was answered on has `@` and the version after its id.
    pub texts: Vec<Text>,
    /// Each version that is in use, with the place in `texts` of each of its own.
    pub(crate) versions: BTreeMap<i64, (Arc<Definition>, Vec<u32>)>,
    /// By participant, and then in order.
    pub(crate) answers: Vec<Given>,
    now: i64,
}

impl Store {
    /// All as it stood at one moment. Without `answers`, only the participants are read.
    pub async fn results(&self, name: &str, with_answers: bool) -> Result<Results, StoreError> {
        let (study, invitations) = (self.study(name).await?, self.invitations(name).await?);
        let mut transaction = self.pool.begin().await?;
        if !self.is_sqlite {
            query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").execute(&mut *transaction).await?;
        }
        let condition = "study = $1 AND standing <> 'preview' ORDER BY started_at, pseudonym";
        let participants = participants_where(&mut transaction, condition, &[name]).await?;
        let mut answers = Vec::new();
        if with_answers {
            let numbers: FxHashMap<&str, usize> =
                participants.iter().map(|own| &*own.pseudonym).zip(0..).collect();
            let sql = "SELECT participant, answered_at, record FROM answers WHERE study = $1 ORDER BY participant, step";
            let mut rows = query_as::<_, (String, i64, String)>(sql).bind(name).fetch(&mut *transaction);
            while let Some((pseudonym, at, record)) = rows.try_next().await? {
                let record = serde_json::from_str(&record)?;
                answers.extend(numbers.get(&*pseudonym).map(|&participant| Given {
                    participant,
                    at,
                    record,
                    exclusion: None,
                }));
            }
            answers.sort_by_key(|given| given.participant);
        }
        let sql = "SELECT version FROM participants WHERE study = $1 AND standing <> 'preview' UNION SELECT $2 ORDER BY 1";
        let used: Vec<i64> =
            query_scalar(sql).bind(name).bind(study.version).fetch_all(&mut *transaction).await?;
        let (texts, versions) = Default::default();
        let mut results = Results { study, participants, invitations, texts, versions, answers, now: now() };
        for version in used {
            results.add_version(version, definition(&mut transaction, name, version).await?);
        }
        results.exclude();
        Ok(results)
    }
}

impl Results {
    fn add_version(&mut self, version: i64, study: Arc<Definition>) {
        let mut known: FxHashMap<String, Vec<u32>> = FxHashMap::default();
        for (earlier, numbers) in self.versions.values() {
            earlier
                .texts
                .iter()
                .zip(numbers)
                .for_each(|(text, &number)| known.entry(text.id.clone()).or_default().push(number));
        }
        let number = |text: &Text| {
            let namesakes = known.get(&text.id).map_or(&[][..], Vec::as_slice);
            namesakes
                .iter()
                .copied()
                .find(|&other| self.texts[other as usize].is_same_as(text))
                .unwrap_or_else(|| {
                    let id =
                        if namesakes.is_empty() { text.id.clone() } else { format!("{}@{version}", text.id) };
                    self.texts.push(Text { id, ..text.clone() });
                    self.texts.len() as u32 - 1
                })
        };
        let numbers = study.texts.iter().map(number).collect();
        self.versions.insert(version, (study, numbers));
    }

    /// The latest version.
    pub fn definition(&self) -> &Definition {
        &self.versions[&self.study.version].0
    }

    pub(crate) fn study_of(&self, participant: &Participant) -> &Definition {
        &self.versions[&participant.version].0
    }

    pub(crate) fn block(&self, given: &Given) -> &Block {
        &self.study_of(&self.participants[given.participant]).blocks[given.record.block]
    }

    pub(crate) fn number(&self, given: &Given, text: u32) -> u32 {
        self.versions[&self.participants[given.participant].version].1[text as usize]
    }

    pub(crate) fn text(&self, given: &Given, text: u32) -> &Text {
        &self.texts[self.number(given, text) as usize]
    }

    /// Takes the words from the participant's own version, which has counted them.
    pub(crate) fn per_word(&self, given: &Given) -> Option<f64> {
        let Answer::Reading { text, milliseconds, .. } = given.record.answer else { return None };
        Some(milliseconds / f64::from(self.study_of(&self.participants[given.participant]).text(text).words))
    }

    pub fn status(&self, participant: &Participant) -> &'static str {
        let patience = (self.study_of(participant).abandon_seconds * 1000.0) as i64;
        match participant.standing {
            Standing::Active if participant.seen_at + patience <= self.now => "abandoned",
            Standing::Inattentive => "completed",
            standing => standing.name(),
        }
    }

    /// Why none of a participant's answers is analysed.
    pub fn exclusion(&self, participant: &Participant) -> Option<&'static str> {
        let must_finish = |block: &Block| {
            matches!(block.task, Task::Questions { set: Some(_), .. })
                || block.task.questions().iter().any(|question| question.is_attention_check)
        };
        match participant.standing {
            Standing::Withdrawn => Some("withdrew"),
            _ if participant.place.failed_checks > 0 => Some("failed an attention check"),
            Standing::Active if self.study_of(participant).blocks.iter().any(must_finish) => {
                Some("did not finish")
            }
            _ => None,
        }
    }

    fn exclude(&mut self) {
        let mut answers = std::mem::take(&mut self.answers);
        for own in answers.chunk_by_mut(|a, b| a.participant == b.participant) {
            // A reading, with the questions and ratings that follow it.
            let mut trials: Vec<&mut [Given]> =
                own.chunk_by_mut(|_, next| self.block(next).task.follows_reading()).collect();
            let mut reasons: Vec<_> = trials.iter().map(|trial| self.trial_exclusion(trial)).collect();
            let log_time = |trial: &[Given]| self.per_word(&trial[0]).map(f64::ln);
            let kept = trials.iter().zip(&reasons).filter(|(_, reason)| reason.is_none());
            let times: Vec<f64> = kept.filter_map(|(trial, _)| log_time(trial)).collect();
            let (centre, spread) = (mean(&times), standard_deviation(&times));
            for (trial, reason) in trials.iter_mut().zip(&mut reasons) {
                if let Task::Reading { trim, .. } = self.block(&trial[0]).task
                    && trim
                        .deviations
                        .zip(log_time(trial))
                        .is_some_and(|(most, time)| (time - centre).abs() > most * spread)
                {
                    reason.get_or_insert("far from the reader's other times");
                }
                let reason = self.exclusion(&self.participants[trial[0].participant]).or(*reason);
                trial.iter_mut().for_each(|given| given.exclusion = reason);
            }
        }
        self.answers = answers;
    }

    fn trial_exclusion(&self, trial: &[Given]) -> Option<&'static str> {
        let is_wrong = |given: &Given| given.record.answer.misses(&self.block(given).task, false) > 0;
        match trial[0].record.answer {
            Answer::Reading { flag: Some(flag), .. } => Some(flag.reason()),
            Answer::Reading { .. } if trial.iter().any(is_wrong) => Some("wrong answer"),
            Answer::Reading { .. } if trial.iter().all(|given| given.record.counted.is_empty()) => {
                Some("left before its questions")
            }
            Answer::Choices { is_late: true, .. } => Some("over the time limit"),
            _ => None,
        }
    }

    pub(crate) fn kept(&self) -> impl Iterator<Item = &Given> {
        self.answers.iter().filter(|given| given.exclusion.is_none())
    }

    pub(crate) fn scores(&self) -> Vec<Score<'_>> {
        let (mut scores, mut versions) = (Vec::new(), FxHashMap::default());
        for given in &self.answers {
            if let Answer::Reading { text, .. } | Answer::Choices { text: Some(text), .. } =
                given.record.answer
            {
                let text = self.text(given, text);
                versions.insert((given.participant, &*text.topic), &*text.version);
            }
            let Answer::Choices { text, choices, .. } = &given.record.answer else { continue };
            let task = &self.block(given).task;
            let real: Vec<_> =
                choices.iter().filter(|(at, _)| !task.questions()[*at as usize].is_attention_check).collect();
            let Some((first, _)) = real.first() else { continue };
            let topic =
                text.map_or(&*task.questions()[*first as usize].topic, |text| &self.text(given, text).topic);
            let count = |is_so: fn(Option<u8>) -> bool| {
                real.iter().filter(|(_, option)| is_so(*option)).count() as f64
            };
            let (right, wrong, all) =
                (count(|option| option == Some(0)), count(|option| option > Some(0)), real.len() as f64);
            let (value, band) = match task {
                Task::TrueFalse { .. } => (100.0 * (right - wrong + all) / (2.0 * all), ""),
                Task::Cloze { bands, .. } => (
                    right,
                    bands.iter().rfind(|(_, from)| f64::from(*from) <= right).map_or("", |(band, _)| band),
                ),
                _ => (100.0 * right / all, ""),
            };
            scores.push(Score {
                given,
                topic,
                version: versions.get(&(given.participant, topic)).unwrap_or(&""),
                value,
                band,
            });
        }
        scores
    }

    fn text_ids(&self) -> (Ids, Vec<u32>) {
        let mut ids = Ids::default();
        let numbers = self.texts.iter().map(|text| ids.add(&text.id)).collect();
        (ids, numbers)
    }

    /// The judged pairs of each block that has any, by its name.
    pub fn judgments(&self) -> BTreeMap<&str, Judgments> {
        let (mut blocks, (ids, numbers)): (BTreeMap<&str, Judgments>, _) = (BTreeMap::new(), self.text_ids());
        for given in self.kept() {
            let Answer::Pair { texts, code, is_adaptive } = given.record.answer else { continue };
            let own = blocks
                .entry(&self.block(given).name)
                .or_insert_with(|| Judgments { texts: ids.clone(), ..Judgments::default() });
            own.list.push(Judgment {
                judge: own.judges.add(&self.participants[given.participant].pseudonym),
                texts: texts.map(|text| numbers[self.number(given, text) as usize]),
                verdict: verdict_of(code),
                is_adaptive,
            });
        }
        blocks
    }

    /// The same for experts' batches, or else for each reader's times per word.
    pub fn batches(&self, of_times: bool) -> BTreeMap<&str, Batches> {
        let (mut blocks, (ids, numbers)): (BTreeMap<&str, Batches>, _) = (BTreeMap::new(), self.text_ids());
        for given in self.kept() {
            let scores: Vec<(u32, f64)> = match &given.record.answer {
                Answer::Batch(batch) if !of_times => {
                    batch.iter().filter_map(|own| Some((own.text, own.score?))).collect()
                }
                Answer::Reading { text, .. } if of_times => {
                    self.per_word(given).map(|time| (*text, time)).into_iter().collect()
                }
                _ => continue,
            };
            let own = blocks
                .entry(&self.block(given).name)
                .or_insert_with(|| Batches { texts: ids.clone(), ..Batches::default() });
            own.list.push(Batch {
                judge: own.judges.add(&self.participants[given.participant].pseudonym),
                scores: scores
                    .into_iter()
                    .map(|(text, score)| (numbers[self.number(given, text) as usize], score))
                    .collect(),
            });
        }
        blocks
    }
}
