use maud::{Markup, html};
use plainly_measure::judgments::LABELS;
use plainly_measure::learn::{Kind, Record, Task};

use crate::page::{confusion, estimate, figure, page, table};
use crate::plots::{Dot, dots, scatter};

/// Models, baselines and ablations that were tried on one set of folds.
pub struct Experiment {
    pub task: Task,
    /// What was predicted.
    pub target: String,
    /// The texts and the folds, in a sentence.
    pub design: String,
    pub records: Vec<Record>,
}

pub fn evaluation_page(experiments: &[Experiment], notes: &[String]) -> String {
    page(
        "Evaluation",
        html! {
            @for note in notes { p.warning { "Note: " (note) "." } }
            @for experiment in experiments { (experiment.section()) }
        },
    )
}

impl Experiment {
    fn of_kinds(&self, kinds: &[Kind]) -> Vec<&Record> {
        self.records.iter().filter(|record| kinds.contains(&record.kind)).collect()
    }

    /// The records as a table, and their first measure as a plot.
    fn results(caption: &str, records: &[&Record], guide: Option<f64>) -> Markup {
        let columns: Vec<String> = ["Predictor".into()]
            .into_iter()
            .chain(records[0].figures.iter().map(|figure| figure.title()))
            .collect();
        let row = |record: &&Record| {
            [record.name.clone()].into_iter().chain(record.figures.iter().map(estimate)).collect()
        };
        let dot = |record: &&Record| {
            let (value, interval) = (record.figures[0].value?, record.figures[0].interval);
            Some((record.name.clone(), Dot { value, interval, is_muted: record.kind == Kind::Baseline }))
        };
        let plot = dots(&records.iter().filter_map(dot).collect::<Vec<_>>(), &columns[1], &[], guide, 460.0);
        let key = if guide.is_some() {
            "The dashed line is the model with every feature."
        } else {
            "Baselines are hollow."
        };
        html! { (table(caption, &columns, records.iter().map(row))) (figure(key, [plot])) }
    }

    fn section(&self) -> Markup {
        let models = self.of_kinds(&[Kind::Model]);
        let whole = models.first().and_then(|model| model.figures[0].value);
        let predicted = |model: &&Record| {
            let points: Vec<[f64; 2]> =
                model.outcomes.scores.iter().map(|&(_, predicted, label)| [predicted, label]).collect();
            scatter(&points, [&format!("Predicted by {}", model.name), "Label"], true)
        };
        html! {
            h2 { "Task " (self.task.name()) ": " (self.target) }
            p { (self.design) }
            (Experiment::results("Results on held-out folds, with 95% intervals.", &self.of_kinds(&[Kind::Model, Kind::Baseline]), None))
            @if self.task == Task::Score { (figure("Held-out predictions against the labels.", models.iter().map(predicted))) }
            @for model in models.iter().filter(|_| self.task == Task::Pair5) {
                (confusion(&format!("The labels that {} gave.", model.name), "Judged ↓  predicted →", LABELS, model.outcomes.confusion()))
            }
            @for (kind, title) in [(Kind::Only, "Each group or part alone"), (Kind::Without, "Each group or part left out")] {
                @let records = self.of_kinds(&[kind]);
                @if !records.is_empty() { h3 { (title) } (Experiment::results(&format!("{title}, on the same folds."), &records, whole)) }
            }
        }
    }
}
