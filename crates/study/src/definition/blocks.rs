//! The settings of each kind of block.

use plainly_formats::settings::Setting;

use super::read::{Draft, Keys, plain_name, prose};
use super::tables::QuestionKind;
use super::{Block, Draw, Field, Scale, Task, Trim};
use crate::phrases::{PAIR_LABELS, Phrase};

/// Each kind with its own keys.
const KINDS: [(&str, &[&str]); 12] = [
    ("consent", &[]),
    ("instructions", &[]),
    (
        "pair",
        &["texts", "pairs", "per_text", "can_stop", "labels", "delay_seconds", "pairing", "random_share"],
    ),
    ("rank", &["texts", "batches", "per_text", "can_stop", "size", "fewest", "ends"]),
    (
        "reading",
        &[
            "texts",
            "readings",
            "per_text",
            "can_stop",
            "fastest_ms_per_word",
            "slowest_ms_per_word",
            "deviations",
        ],
    ),
    ("questions", &["texts", "questions"]),
    ("rating", &["texts", "points", "scales"]),
    ("true_false", &["statements"]),
    ("cloze", &["items", "minutes", "bands"]),
    ("form", &["fields"]),
    ("debriefing", &[]),
    ("completion", &["code"]),
];

impl Draft<'_> {
    pub(super) fn block(&mut self, table: &Setting) -> Option<Block> {
        let pairs = self.noted(table.pairs())?;
        let kind = pairs.iter().find(|(key, _)| key.eq_ignore_ascii_case("kind"));
        let kind = kind.ok_or_else(|| table.fault("the block has no kind"));
        let (kind, own) =
            self.noted(kind.and_then(|(_, it)| it.choice("kind of block", &KINDS, |kind| kind.0)))?;
        let keys = self.keys(table, &[&["kind", "name", "title", "text"], own].concat());
        let (task, title) = match kind {
            "consent" => (Task::Consent, Phrase::ConsentTitle),
            "instructions" => (Task::Instructions, Phrase::InstructionsTitle),
            "pair" => (self.pair(&keys), Phrase::PairTitle),
            "rank" => (self.rank(&keys), Phrase::RankTitle),
            "reading" => (self.reading(&keys), Phrase::ReadingTitle),
            "questions" => (self.questions_on_texts(&keys), Phrase::QuestionsTitle),
            "rating" => (self.rating(&keys), Phrase::RatingTitle),
            "true_false" => {
                let statements = self.questions(&keys, "statements", QuestionKind::Statement);
                (Task::TrueFalse { statements }, Phrase::StatementsTitle)
            }
            "cloze" => (self.cloze(&keys), Phrase::ClozeTitle),
            "form" => (self.form(&keys), Phrase::FormTitle),
            "debriefing" => (Task::Debriefing, Phrase::DebriefingTitle),
            _ => {
                let has_code = self.optional(&keys, "code", Setting::flag).unwrap_or(false);
                (Task::Completion { has_code }, Phrase::CompletionTitle)
            }
        };
        let text = match task {
            Task::Consent | Task::Instructions | Task::Debriefing => self.required(&keys, "text", prose),
            _ => self.optional(&keys, "text", prose),
        };
        let given = self.optional(&keys, "name", plain_name);
        let is_taken = |name: &String| self.study.blocks.iter().any(|block| block.name == *name);
        let mut usual = [kind.to_owned()].into_iter().chain((2..).map(|number| format!("{kind}_{number}")));
        let name = given.or_else(|| usual.find(|name| !is_taken(name)))?;
        if is_taken(&name) {
            self.note(table.fault(format!("another block is named \"{name}\"")));
        }
        let title = self.optional(&keys, "title", prose).unwrap_or(title.text(&self.study.lang).into());
        Some(Block { name, title, text: text.unwrap_or_default(), task })
    }

    fn draw(&mut self, keys: &Keys, (key, trials): (&str, u32), fewest_texts: u32) -> Draw {
        let set = self.required(keys, "texts", |it| Ok(it.clone())).and_then(|it| self.set(&it));
        if let Some(count) = set.map(|set| self.study.sets[set].count()).filter(|&count| count < fewest_texts)
        {
            self.note(
                keys.table.fault(format!("the block needs {fewest_texts} texts or more, and has {count}")),
            );
        }
        Draw {
            set: set.unwrap_or(usize::MAX),
            trials: self.optional(keys, key, |it| it.count(1..=1_000_000)).unwrap_or(trials),
            per_text: self.optional(keys, "per_text", |it| it.count(1..=1_000_000)),
            can_stop: self.optional(keys, "can_stop", Setting::flag).unwrap_or(true),
        }
    }

    fn labels(&mut self, keys: &Keys, key: &str, usual: &[Phrase]) -> Vec<String> {
        let given = self.optional(keys, key, |it| match it.texts()? {
            labels if labels.len() == usual.len() => Ok(labels.into_iter().map(String::from).collect()),
            labels => Err(it.fault(format!("{key} should list {}, not {}", usual.len(), labels.len()))),
        });
        given.unwrap_or_else(|| usual.iter().map(|phrase| phrase.text(&self.study.lang).into()).collect())
    }

    fn pair(&mut self, keys: &Keys) -> Task {
        let pairing =
            self.optional(keys, "pairing", |it| it.choice("pairing", &["random", "adaptive"], |name| name));
        let random_share = self.optional(keys, "random_share", |it| it.number(0.05..=1.0)).unwrap_or(0.2);
        Task::Pair {
            draw: self.draw(keys, ("pairs", 20), 2),
            labels: self.labels(keys, "labels", &PAIR_LABELS),
            delay_seconds: self.optional(keys, "delay_seconds", |it| it.number(0.0..=600.0)).unwrap_or(4.0),
            adaptive_share: if pairing == Some("adaptive") { 1.0 - random_share } else { 0.0 },
        }
    }

    fn rank(&mut self, keys: &Keys) -> Task {
        let fewest = self.optional(keys, "fewest", |it| it.count(2..=50)).unwrap_or(5);
        Task::Rank {
            draw: self.draw(keys, ("batches", 100), fewest),
            size: self.optional(keys, "size", |it| it.count(fewest..=50)).unwrap_or(fewest.max(8)),
            fewest,
            ends: self.labels(keys, "ends", &[Phrase::Easy, Phrase::Hard]),
        }
    }

    fn reading(&mut self, keys: &Keys) -> Task {
        let draw = self.draw(keys, ("readings", 10), 1);
        if let Some(set) = self.study.sets.get(draw.set) {
            for text in &mut self.study.texts[set.first as usize..][..set.count() as usize] {
                text.words = (self.reader.count_words)(&text.text, &self.study.lang).max(1);
            }
        }
        let fastest = self.optional(keys, "fastest_ms_per_word", |it| it.number(0.0..=1e4)).unwrap_or(50.0);
        let slowest = self.optional(keys, "slowest_ms_per_word", |it| it.number(fastest..=1e6));
        let trim = Trim {
            milliseconds_per_word: [fastest, slowest.unwrap_or(fastest.max(3000.0))],
            deviations: self.optional(keys, "deviations", |it| it.number(1.0..=10.0)),
        };
        Task::Reading { draw: Draw { per_text: draw.per_text.or(Some(4)), ..draw }, trim }
    }

    /// The block's own set, and the set that it is about, which may be that of the reading above it.
    fn subject(&mut self, keys: &Keys) -> (Option<usize>, Option<usize>) {
        if let Some(texts) = keys.get("texts") {
            let set = self.set(texts);
            return (set.or(Some(usize::MAX)), set);
        }
        match self.study.blocks.iter().rfind(|block| !block.task.follows_reading()).map(|block| &block.task) {
            Some(Task::Reading { draw, .. }) => (None, Some(draw.set)),
            _ => {
                self.note(
                    keys.table.fault("give this block texts, or put it straight after a reading block"),
                );
                (None, None)
            }
        }
    }

    fn questions_on_texts(&mut self, keys: &Keys) -> Task {
        let ((set, about), before) = (self.subject(keys), self.mistakes.len());
        let questions = self.questions(keys, "questions", QuestionKind::Choice);
        if self.mistakes.len() == before {
            self.match_questions(&keys.table, about, &questions);
        }
        Task::Questions { set, questions }
    }

    fn rating(&mut self, keys: &Keys) -> Task {
        let mut scales = Vec::new();
        for table in self.listed(keys, "scales") {
            let own = self.keys(&table, &["name", "question", "low", "high"]);
            let [question, low, high] =
                ["question", "low", "high"].map(|key| self.required(&own, key, prose).unwrap_or_default());
            let name = self.column_name(&own, scales.iter().map(|scale: &Scale| &scale.name));
            scales.push(Scale { name, question, low, high });
        }
        let points = self.optional(keys, "points", |it| it.count(2..=11)).unwrap_or(5);
        Task::Rating { set: self.subject(keys).0, points, scales }
    }

    fn cloze(&mut self, keys: &Keys) -> Task {
        let items = self.questions(keys, "items", QuestionKind::Cloze);
        let most = if items.is_empty() { u32::MAX } else { items.len() as u32 };
        let bands = self.optional(keys, "bands", |it| {
            let bands =
                it.pairs()?.into_iter().map(|(name, from)| Ok((name.to_owned(), from.count(0..=most)?)));
            let mut bands = bands.collect::<Result<Vec<_>, _>>()?;
            bands.sort_by_key(|(_, from)| *from);
            let is_whole = bands.first().is_some_and(|(_, from)| *from == 0);
            is_whole.then_some(bands).ok_or_else(|| it.fault("the lowest band must start at 0"))
        });
        let minutes = self.optional(keys, "minutes", |it| it.number(0.01..=600.0)).unwrap_or(7.0);
        Task::Cloze { items, seconds: 60.0 * minutes, bands: bands.unwrap_or_default() }
    }

    fn form(&mut self, keys: &Keys) -> Task {
        let mut fields = Vec::new();
        for table in self.listed(keys, "fields") {
            let own = self.keys(&table, &["name", "question", "options", "min", "max", "required"]);
            let [min, max] = ["min", "max"].map(|key| self.optional(&own, key, |it| it.number(-1e9..=1e9)));
            let range = min.or(max).map(|_| [min.unwrap_or(0.0), max.unwrap_or(1e9)]);
            let options = self.optional(&own, "options", Setting::texts).unwrap_or_default();
            if options.len() == 1 {
                self.note(table.fault("a choice needs two options or more, as in [\"a\", \"b\"]"));
            }
            if range.is_some_and(|[min, max]| min > max || !options.is_empty()) {
                self.note(table.fault("a field takes either options, or a min below its max"));
            }
            fields.push(Field {
                name: self.column_name(&own, fields.iter().map(|field: &Field| &field.name)),
                question: self.required(&own, "question", prose).unwrap_or_default(),
                options: options.into_iter().map(String::from).collect(),
                range,
                is_required: self.optional(&own, "required", Setting::flag).unwrap_or(false),
            });
        }
        Task::Form { fields }
    }

    fn listed<'a>(&mut self, keys: &Keys<'a>, key: &str) -> Vec<Setting<'a>> {
        let items = |it: &Setting<'a>| {
            Some(it.items())
                .filter(|items| !items.is_empty())
                .ok_or_else(|| it.fault(format!("{key} is empty")))
        };
        self.required(keys, key, items).unwrap_or_default()
    }

    fn column_name<'n>(&mut self, keys: &Keys, earlier: impl Iterator<Item = &'n String>) -> String {
        let name = self.required(keys, "name", plain_name).unwrap_or_default().to_lowercase();
        let mut taken = earlier.map(String::as_str).chain(crate::export::TEXT_COLUMNS);
        if !name.is_empty() && taken.any(|other| other == name) {
            self.note(keys.table.fault(format!("the name \"{name}\" is taken")));
        }
        name
    }
}
