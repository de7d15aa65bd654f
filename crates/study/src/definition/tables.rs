//! A study's tables of texts and questions.

use plainly_formats::settings::Setting;
use plainly_formats::{ReadError, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use super::read::{Draft, Keys};
use super::{GAP, Question, Text, TextSet};

const MOST_WRONG: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum QuestionKind {
    Choice,
    Statement,
    Cloze,
}

/// Takes what spreadsheets write for a truth value, in the three languages.
fn truth(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "1" | "waar" | "ja" | "はい" | "正" | "○" => Some(true),
        "false" | "f" | "no" | "n" | "0" | "onwaar" | "nee" | "いいえ" | "誤" | "×" => Some(false),
        _ => None,
    }
}

fn column<'t>(table: &'t Table, names: &[&str]) -> Vec<&'t str> {
    names.iter().find_map(|name| table.cells(name).ok()).unwrap_or_else(|| vec![""; table.rows()])
}

fn ids(table: &Table) -> Vec<String> {
    let id = |(id, number): (&str, usize)| if id.is_empty() { number.to_string() } else { id.into() };
    column(table, &["id"]).into_iter().zip(1..).map(id).collect()
}

impl Draft<'_> {
    fn note_in(&mut self, file: &str, fault: impl std::fmt::Display) {
        self.note(format!("{}: {fault}", self.folder.join(file).display()));
    }

    /// Other columns are the researcher's own, unless one looks like a try at one of `optional`.
    fn table(&mut self, file: &str, key: &str, optional: &[&str]) -> Option<Table> {
        let table =
            Table::read(&self.folder.join(file), &[key]).map_err(|error| self.note_in(file, error)).ok()?;
        for error in optional.iter().filter_map(|wanted| table.check_optional(wanted).err()) {
            self.note_in(file, error);
        }
        Some(table)
    }

    fn texts(&mut self, file: &str) -> Option<Vec<Text>> {
        let path = self.folder.join(file);
        if path.is_dir() {
            let text = |(id, text): (String, String)| {
                let genre = id.split_once('/').map(|(folder, _)| folder.into()).unwrap_or_default();
                Text { topic: id.clone(), id, genre, text, ..Text::default() }
            };
            return Some(self.noted((self.reader.documents)(&path))?.into_iter().map(text).collect());
        }
        let table = self.table(file, "text", &["version", "genre"])?;
        let [text, topic, version, genre] =
            ["text", "topic", "version", "genre"].map(|name| column(&table, &[name]));
        let has_versions = version.iter().any(|version| !version.is_empty());
        let mut topics = FxHashSet::default();
        let has_other_columns =
            table.column_names().iter().any(|name| !["", "id", "text", "topic", "genre"].contains(&&**name));
        if !has_versions
            && has_other_columns
            && topic.iter().any(|topic| !topic.is_empty() && !topics.insert(topic))
        {
            self.note_in(
                file,
                "texts share a topic, and no column is named \"version\"; name it so, or rename \"topic\"",
            );
        }
        let (mut texts, mut genres) = (Vec::new(), FxHashMap::default());
        for (row, id) in ids(&table).into_iter().enumerate() {
            let needed = [("text", text[row]), ("topic", topic[row]), ("version", version[row])];
            for (name, _) in
                needed[..if has_versions { 3 } else { 1 }].iter().filter(|(_, cell)| cell.is_empty())
            {
                self.note_in(file, table.fault(row, format!("\"{name}\" is empty")));
            }
            texts.push(Text {
                topic: if has_versions { topic[row].into() } else { id.clone() },
                id,
                version: version[row].to_lowercase(),
                genre: (*genres.entry(genre[row].to_lowercase()).or_insert(genre[row])).into(),
                text: text[row].replace("\r\n", "\n"),
                words: 0,
            });
        }
        Some(texts)
    }

    /// Reads a table or folder of texts, unless another block has.
    pub(super) fn set(&mut self, setting: &Setting) -> Option<usize> {
        let source = self.noted(setting.text())?.trim_start_matches("./");
        if let Some(known) = self.study.sets.iter().position(|set| set.source == source) {
            return Some(known);
        }
        let mut texts = self.texts(source)?;
        let mut seen: FxHashSet<String> = self.study.texts.iter().map(|text| text.id.clone()).collect();
        for text in texts.iter().filter(|text| !seen.insert(text.id.clone())) {
            self.note_in(source, format!("the id \"{:.60}\" is used twice in the study", text.id));
        }
        let (mut versions, mut topics) = (Vec::new(), FxHashMap::default());
        for text in &texts {
            let next = topics.len();
            topics.entry(text.topic.clone()).or_insert(next);
            versions.extend(
                (versions.len() <= 20 && !versions.contains(&text.version)).then(|| text.version.clone()),
            );
        }
        // Effects are reported against the first version.
        versions.sort_by_key(|version| version != "original");
        texts.sort_by_key(|text| {
            (topics[&text.topic], versions.iter().position(|version| *version == text.version))
        });
        let mut is_whole = true;
        for own in texts.chunk_by(|a, b| a.topic == b.topic) {
            if !own.iter().map(|text| &text.version).eq(&versions) {
                is_whole = false;
                if !own[0].version.is_empty() {
                    let (topic, versions) = (&own[0].topic, versions.join(", "));
                    self.note_in(
                        source,
                        format!("the topic \"{topic:.60}\" needs one text in each version: {versions}"),
                    );
                }
            }
        }
        let (first, topics) = (self.study.texts.len() as u32, topics.len() as u32);
        is_whole.then(|| {
            self.study.texts.append(&mut texts);
            self.study.sets.push(TextSet { source: source.into(), versions, first, topics });
            self.study.sets.len() - 1
        })
    }

    pub(super) fn questions(&mut self, keys: &Keys, key: &str, kind: QuestionKind) -> Vec<Question> {
        let wording = ["question", "statement", "sentence"][kind as usize];
        let file = self.required(keys, key, Setting::text);
        let Some((file, table)) =
            file.and_then(|file| Some((file, self.table(file, wording, &["attention", "topic"])?)))
        else {
            return Vec::new();
        };
        if let Err(error) = table.cells("answer") {
            self.note_in(file, error);
            return Vec::new();
        }
        let (texts, answers) = (column(&table, &[wording]), column(&table, &["answer"]));
        let topics = column(&table, &["topic", "text_id"]);
        // An x ticks a box, but as an answer it means false in Japanese.
        let is_tick = |cell: &str| cell.eq_ignore_ascii_case("x");
        let checks: Vec<&str> = column(&table, &["attention"])
            .into_iter()
            .map(|cell| if is_tick(cell) { "yes" } else { cell })
            .collect();
        let wrong = table.column_names().iter().filter(|name| name.starts_with("wrong"));
        let wrong: Vec<Vec<&str>> = wrong.take(MOST_WRONG + 1).map(|name| column(&table, &[name])).collect();
        if wrong.len() > MOST_WRONG {
            self.note_in(file, format!("there may be at most {MOST_WRONG} columns of wrong options"));
        }
        let known = self.study.texts.iter().flat_map(|text| [&text.id, &text.topic]);
        let known: FxHashMap<String, String> =
            known.map(|name| (name.to_lowercase(), name.clone())).collect();
        // Statements count for the version that was read, so a mistyped topic would drop them from the tests.
        let needs_topic = kind == QuestionKind::Statement && self.study.groups() > 1;
        let (mut questions, mut seen) = (Vec::new(), FxHashSet::default());
        for (row, id) in ids(&table).into_iter().enumerate() {
            let options: Vec<&str> = match (kind, truth(answers[row])) {
                (QuestionKind::Statement, Some(true)) => vec!["true", "false"],
                (QuestionKind::Statement, Some(false)) => vec!["false", "true"],
                (QuestionKind::Statement, None) => Vec::new(),
                _ => [answers[row]]
                    .into_iter()
                    .chain(wrong.iter().map(|own| own[row]).filter(|cell| !cell.is_empty()))
                    .collect(),
            };
            let gaps: Vec<&str> = texts[row].split(['_', '＿']).collect();
            let around: Vec<&str> = (0..gaps.len())
                .filter(|&at| !gaps[at].is_empty() || at == 0 || at + 1 == gaps.len())
                .map(|at| gaps[at])
                .collect();
            let faults = [
                (texts[row].is_empty(), "the wording is empty"),
                (!seen.insert(id.clone()), "its id is used twice"),
                (
                    needs_topic
                        && !known.contains_key(&topics[row].to_lowercase())
                        && truth(checks[row]) != Some(true),
                    "its topic is that of no text above",
                ),
                (options.is_empty(), "the answer should be true or false"),
                (options.first() == Some(&""), "the answer is empty"),
                (options.len() == 1, "there is no wrong option; put them in wrong_1, wrong_2 and so on"),
                (options.iter().collect::<FxHashSet<_>>().len() < options.len(), "two options are the same"),
                (kind == QuestionKind::Cloze && around.len() != 2, "the sentence needs one gap, written ___"),
                (
                    kind == QuestionKind::Choice && topics[row].is_empty(),
                    "the topic, which names its text, is empty",
                ),
                (
                    !checks[row].is_empty() && truth(checks[row]).is_none(),
                    "attention should be yes, no or empty",
                ),
            ];
            for (_, detail) in faults.into_iter().filter(|(is_so, _)| *is_so) {
                let fault: ReadError = table.fault(row, detail.into());
                self.note_in(file, fault);
            }
            questions.push(Question {
                id,
                topic: known.get(&topics[row].to_lowercase()).map_or(topics[row], |own| own).into(),
                text: if kind == QuestionKind::Cloze { around.join(GAP) } else { texts[row].into() },
                options: options.into_iter().map(String::from).collect(),
                is_attention_check: truth(checks[row]) == Some(true),
            });
        }
        questions
    }

    /// Every question needs a text, and every text a question.
    pub(super) fn match_questions(&mut self, block: &Setting, set: Option<usize>, questions: &[Question]) {
        let Some(set) = set.and_then(|set| self.study.sets.get(set)) else { return };
        let texts = &self.study.texts[set.first as usize..][..set.count() as usize];
        let known: FxHashSet<&String> = texts.iter().flat_map(|text| [&text.id, &text.topic]).collect();
        let asked: FxHashSet<&String> = questions.iter().map(|question| &question.topic).collect();
        let astray = questions.iter().filter(|question| !known.contains(&question.topic)).map(|question| {
            format!(
                "the question \"{:.60}\" is about \"{:.60}\", which {} lacks",
                question.id, question.topic, set.source
            )
        });
        let bare = texts.iter().filter(|text| !asked.contains(&text.id) && !asked.contains(&text.topic));
        let faults: Vec<String> = astray
            .chain(bare.map(|text| format!("the text \"{:.60}\" has no question", text.id)))
            .take(20)
            .collect();
        faults.into_iter().for_each(|fault| self.note(block.fault(fault)));
    }
}
