//! A study's results as tidy CSV tables, one row a trial.

use std::collections::BTreeMap;

use plainly_formats::push_csv_cell;
use plainly_measure::judgments::LABELS;
use plainly_stats::mean;

use crate::answer::Answer;
use crate::definition::{Task, Text};
use crate::results::Given;
use crate::{Results, Standing};

/// A rating scale may not be named as one of these, since its mean joins them.
pub(crate) const TEXT_COLUMNS: [&str; 5] = ["id", "topic", "version", "genre", "text"];
pub const PAYMENTS: &str = "payments.csv";

/// Each table of trials with its own columns. The first three are what `judgments` and `train` read, and so
/// their excluded rows go to files of their own.
const TRIALS: [(&str, &str); 8] = [
    ("pairs", "judge,left,right,outcome,sampling,elapsed_ms"),
    ("batches", "judge,batch,id,score,anchor"),
    ("times", "reader,text_id,milliseconds"),
    ("comments", "judge,batch,id,comment"),
    ("ratings", "participant,text_id,topic,version,position,scale,rating"),
    ("answers", "participant,text_id,topic,version,position,question,attention,answer,is_right"),
    ("scores", "participant,topic,version,score,band"),
    ("forms", "participant,field,value"),
];

/// Every name that an export can hold.
pub fn file_names() -> impl Iterator<Item = String> {
    let excluded = TRIALS[..3].iter().map(|(name, _)| format!("excluded_{name}"));
    let names = ["texts", "participants"].into_iter().chain(TRIALS.map(|(name, _)| name)).map(String::from);
    names.chain(excluded).map(|name| name + ".csv").chain([PAYMENTS.into()])
}

pub(crate) fn push_row(out: &mut Vec<u8>, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for cell in cells {
        // A negative number is no formula.
        match cell.as_ref() {
            number if number.starts_with('-') && number.parse::<f64>().is_ok_and(f64::is_finite) => {
                out.extend(number.bytes())
            }
            text => push_csv_cell(out, text),
        }
        out.push(b',');
    }
    out.pop();
    out.push(b'\n');
}

/// In UTC.
pub fn timestamp(milliseconds: i64) -> String {
    jiff::Timestamp::from_millisecond(milliseconds).map(|time| format!("{time:.3}")).unwrap_or_default()
}

struct Tables<'a> {
    results: &'a Results,
    files: BTreeMap<String, Vec<u8>>,
}

impl Tables<'_> {
    fn trial(&mut self, table: &str, given: &Given, cells: &[&str]) {
        let at = TRIALS.iter().position(|(name, _)| *name == table).expect("the table is listed");
        let prefix = if at < 3 && given.exclusion.is_some() { "excluded_" } else { "" };
        let header = || format!("{},block,trial,answered_at,excluded\n", TRIALS[at].1).into_bytes();
        let out = self.files.entry(format!("{prefix}{table}.csv")).or_insert_with(header);
        let (trial, time) = (given.record.trial.to_string(), timestamp(given.at));
        let circumstances =
            [&*self.results.block(given).name, &trial, &time, given.exclusion.unwrap_or_default()];
        let pseudonym = [&*self.results.participants[given.participant].pseudonym];
        push_row(out, pseudonym.iter().chain(cells).chain(&circumstances));
    }

    fn answer(&mut self, given: &Given) {
        let (results, none) = (self.results, Text::default());
        let (block, text) = (results.block(given), |number: u32| results.text(given, number));
        let yes = |is_so: bool| if is_so { "1" } else { "0" };
        match (&given.record.answer, &block.task) {
            (Answer::Pair { texts, code, is_adaptive }, _) => {
                let (outcome, sampling) =
                    (LABELS[(code + 2) as usize], if *is_adaptive { "adaptive" } else { "random" });
                self.trial(
                    "pairs",
                    given,
                    &[
                        &text(texts[0]).id,
                        &text(texts[1]).id,
                        outcome,
                        sampling,
                        &given.record.elapsed.to_string(),
                    ],
                );
            }
            (Answer::Batch(batch), _) => {
                let name = format!("{}-{}", block.name, given.record.trial);
                for own in batch {
                    if let Some(score) = own.score {
                        self.trial(
                            "batches",
                            given,
                            &[&name, &text(own.text).id, &score.to_string(), yes(own.is_anchor)],
                        );
                    }
                    if !own.comment.is_empty() {
                        self.trial("comments", given, &[&name, &text(own.text).id, &own.comment]);
                    }
                }
            }
            (Answer::Reading { text: read, milliseconds, .. }, _) => {
                self.trial("times", given, &[&text(*read).id, &format!("{milliseconds:.1}")]);
            }
            (Answer::Ratings(rated), Task::Rating { scales, .. }) => {
                for ((number, values), position) in rated.iter().zip(1..) {
                    let Text { id, topic, version, .. } = text(*number);
                    for (scale, value) in scales.iter().zip(values) {
                        self.trial(
                            "ratings",
                            given,
                            &[id, topic, version, &format!("{position}"), &scale.name, &value.to_string()],
                        );
                    }
                }
            }
            (Answer::Choices { text: about, choices, .. }, task) => {
                let about = about.map_or(&none, text);
                for ((number, option), position) in choices.iter().zip(1..) {
                    let question = &task.questions()[*number as usize];
                    let (answer, is_right) =
                        option.map_or(("", ""), |at| (&question.options[usize::from(at)], yes(at == 0)));
                    let topic = if about.topic.is_empty() { &question.topic } else { &about.topic };
                    let (position, is_check) = (format!("{position}"), yes(question.is_attention_check));
                    self.trial(
                        "answers",
                        given,
                        &[
                            &about.id,
                            topic,
                            &about.version,
                            &position,
                            &question.id,
                            is_check,
                            answer,
                            is_right,
                        ],
                    );
                }
            }
            (Answer::Form(values), Task::Form { fields }) => {
                fields
                    .iter()
                    .zip(values)
                    .for_each(|(field, value)| self.trial("forms", given, &[&field.name, value]));
            }
            _ => {}
        }
    }
}

impl Results {
    /// By file name. None holds a panel id.
    pub fn tables(&self) -> BTreeMap<String, Vec<u8>> {
        let files =
            [("texts.csv".into(), self.text_table()), ("participants.csv".into(), self.participant_table())];
        let mut tables = Tables { results: self, files: files.into() };
        self.answers.iter().for_each(|given| tables.answer(given));
        for score in self.scores() {
            tables.trial(
                "scores",
                score.given,
                &[score.topic, score.version, &format!("{:.2}", score.value), score.band],
            );
        }
        tables.files
    }

    /// For each scale, the kept ratings of each text.
    pub(crate) fn ratings(&self) -> Vec<(&str, Vec<Vec<f64>>)> {
        let mut all: Vec<(&str, Vec<Vec<f64>>)> = Vec::new();
        for given in self.kept() {
            let (Answer::Ratings(rated), Task::Rating { scales, .. }) =
                (&given.record.answer, &self.block(given).task)
            else {
                continue;
            };
            for (at, scale) in scales.iter().enumerate() {
                let place = all.iter().position(|(name, _)| *name == scale.name).unwrap_or_else(|| {
                    all.push((&scale.name, vec![Vec::new(); self.texts.len()]));
                    all.len() - 1
                });
                rated.iter().for_each(|(text, values)| {
                    all[place].1[self.number(given, *text) as usize].push(values[at].into())
                });
            }
        }
        all
    }

    fn text_table(&self) -> Vec<u8> {
        let (mut out, ratings) = (Vec::new(), self.ratings());
        push_row(&mut out, TEXT_COLUMNS.into_iter().chain(ratings.iter().map(|(name, _)| *name)));
        for (at, Text { id, topic, version, genre, text, .. }) in self.texts.iter().enumerate() {
            let shown = |values: &Vec<f64>| {
                if values.is_empty() { String::new() } else { format!("{:.3}", mean(values)) }
            };
            let means: Vec<String> = ratings.iter().map(|(_, by_text)| shown(&by_text[at])).collect();
            push_row(&mut out, [id, topic, version, genre, text].into_iter().chain(&means));
        }
        out
    }

    fn participant_table(&self) -> Vec<u8> {
        let mut out = b"participant,study_version,group,status,failed_checks,consent_version,started_at,last_seen_at,excluded\n".to_vec();
        for own in &self.participants {
            let [version, group, failed] =
                [own.version, i64::from(own.place.group) + 1, own.place.failed_checks.into()]
                    .map(|n| n.to_string());
            let group = if own.standing == Standing::Withdrawn { "" } else { &group };
            let [started, seen] = [own.started_at, own.seen_at].map(timestamp);
            let exclusion = self.exclusion(own).unwrap_or_default();
            push_row(
                &mut out,
                [
                    &*own.pseudonym,
                    &version,
                    group,
                    self.status(own),
                    &failed,
                    &own.consent,
                    &started,
                    &seen,
                    exclusion,
                ],
            );
        }
        out
    }

    /// Who took part and how far they got. It has no pseudonyms, so that it links nobody to their answers.
    pub fn payments(&self) -> Vec<u8> {
        let mut rows = Vec::new();
        let invitations: BTreeMap<_, _> = self.invitations.iter().map(|own| (&own.id, own)).collect();
        for own in &self.participants {
            let (study, invited) = (self.study_of(own), invitations.get(&own.invitation));
            let code = own.completion_code(study).filter(|_| own.place.is_through(study));
            let label = invited.map_or("", |invitation| &invitation.label);
            if !own.panel.id.is_empty() || invited.is_some() || code.is_some() {
                rows.push([
                    &*own.panel.id,
                    &own.panel.study,
                    &own.panel.session,
                    label,
                    self.status(own),
                    code.unwrap_or_default(),
                ]);
            }
        }
        rows.sort_unstable();
        let mut out = b"panel_id,study_id,session_id,invitation,status,code\n".to_vec();
        rows.into_iter().for_each(|row| push_row(&mut out, row));
        out
    }
}
