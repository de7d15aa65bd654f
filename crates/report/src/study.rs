//! The report on a study.

use maud::{Markup, html};
use plainly_stats::mean;
use plainly_study::analysis::{Analysis, Demographic, Mean, Outcome, Statistic, Stimulus};

use crate::judgments::{DescribedText, Source, judgments_body};
use crate::page::{estimate, figure, number, page, table};
use crate::plots::{Dot, dots};

pub struct StudyReport<'a> {
    pub title: &'a str,
    pub analysis: &'a Analysis,
    pub sources: &'a [Source<'a>],
    pub texts: &'a [DescribedText],
}

impl StudyReport<'_> {
    pub fn page(&self) -> String {
        page(self.title, self.body())
    }

    /// For a page of the caller's own, which needs [`crate::STYLE`].
    pub fn body(&self) -> Markup {
        let analysis = self.analysis;
        html! {
            @for outcome in &analysis.outcomes { (self::outcome(outcome)) }
            @if !self.sources.is_empty() { (judgments_body(self.sources, self.texts)) }
            @for (title, means) in &analysis.by_text { h2 { (title) } (self::means(means, "Mean", "Text")) }
            @for (block, figures) in &analysis.reader_agreement {
                h2 { "Agreement on " (block) }
                (table("How far readers agree on the time per word.", &["Measure", "Value"], figures.iter().map(|own| vec![own.title(), estimate(own)])))
            }
            (participants(analysis))
            @if !analysis.stimuli.is_empty() {
                h2 { "The stimuli" }
                (table(
                    "Means for each version. Familiarity is the mean Zipf frequency of content words.",
                    &["Texts", "Number", "Words", "Distinct words", "Grade", "Difficulty", "Familiarity"],
                    analysis.stimuli.iter().map(|(name, texts)| stimuli(name, texts)),
                ))
            }
        }
    }
}

fn stimuli(name: &str, texts: &[Stimulus]) -> Vec<String> {
    let measures: [fn(&Stimulus) -> Option<f64>; 5] = [
        |own| Some(own.words),
        |own| Some(own.distinct_words),
        |own| own.grade,
        |own| own.difficulty,
        |own| own.familiarity,
    ];
    let means = measures.into_iter().zip([1, 1, 1, 0, 2]);
    let means =
        means.map(|(of, decimals)| number(mean(&texts.iter().filter_map(of).collect::<Vec<_>>()), decimals));
    [name.into(), texts.len().to_string()].into_iter().chain(means).collect()
}

fn counts<'a>(rows: impl IntoIterator<Item = (&'a str, usize)>) -> Vec<Vec<String>> {
    rows.into_iter().map(|(name, count)| vec![name.into(), count.to_string()]).collect()
}

fn participants(analysis: &Analysis) -> Markup {
    let progress = &analysis.progress;
    let stages = [
        ("Started", progress.started),
        ("Under way", progress.active),
        ("Abandoned", progress.abandoned),
        ("Withdrew", progress.withdrawn),
        ("Completed", progress.completed),
        ("Analysed", progress.analysed),
    ];
    let groups: Vec<String> = progress.groups.iter().map(usize::to_string).collect();
    html! {
        h2 { "The participants" }
        (table("Those who refused consent left no trace, and are not counted.", &["Stage", "Participants"], counts(stages)))
        @if groups.len() > 1 { p { "The counterbalanced groups hold " (groups.join(", ")) "." } }
        (table("How many reached each block.", &["Block", "Participants"], counts(analysis.funnel.iter().map(|(name, count)| (&**name, *count)))))
        @if analysis.exclusions.is_empty() { p { "Nothing is excluded." } } @else {
            (table("Every exclusion.", &["Participant", "Left out", "Reason"], analysis.exclusions.iter().map(|row| row.to_vec())))
        }
        @for (title, answers) in &analysis.demographics {
            @match answers {
                Demographic::Counts(own) => (table(title, &["Answer", "Participants"], counts(own.iter().map(|(name, count)| (&**name, *count))))),
                Demographic::Numbers { count, mean, spread, range } => (table(
                    title,
                    &["Participants", "Mean", "Standard deviation", "Lowest", "Highest"],
                    [[count.to_string()].into_iter().chain([*mean, *spread, range[0], range[1]].map(|value| number(value, 1))).collect()],
                )),
            }
        }
    }
}

fn interval(ends: Option<[f64; 2]>) -> String {
    ends.map_or("–".into(), |[low, high]| format!("{} to {}", number(low, 2), number(high, 2)))
}

fn means(means: &[Mean], unit: &str, of: &str) -> Markup {
    let dot =
        |own: &Mean| (own.name.clone(), Dot { value: own.value, interval: own.interval, is_muted: false });
    let row = |own: &Mean| {
        vec![own.name.clone(), own.count.to_string(), number(own.value, 2), interval(own.interval)]
    };
    html! {
        (figure("Means over participants, with 95% intervals.", [dots(&means.iter().map(dot).collect::<Vec<_>>(), unit, &[], None, 520.0)]))
        (table(&format!("{unit}, for each {}.", of.to_lowercase()), &[of, "Participants", "Mean", "Interval"], means.iter().map(row)))
    }
}

fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".into() } else { number(p, 3) }
}

fn test_row((name, statistic): &(String, Statistic)) -> Vec<String> {
    let (value, difference, effect) = match statistic {
        Statistic::T(test) => (
            format!("t({}) = {}", test.freedom, number(test.t(), 2)),
            format!("{} ({})", number(test.estimate, 2), interval(Some(test.interval()))),
            format!("d = {}", number(test.effect_size, 2)),
        ),
        Statistic::F(test, _) => (
            format!("F({}, {}) = {}", test.freedom, test.error_freedom, number(test.f(), 2)),
            String::new(),
            format!("partial η² = {}", number(test.partial_eta_squared(), 2)),
        ),
        Statistic::Ranks(test) => (
            format!("W = {}, n = {}", test.positive.min(test.negative), test.count),
            String::new(),
            format!("r = {}", number((test.positive - test.negative) / (test.positive + test.negative), 2)),
        ),
    };
    vec![name.clone(), value, p_value(statistic.p()), effect, difference]
}

fn outcome(outcome: &Outcome) -> Markup {
    let plan = |(size, counts): &(f64, [Option<usize>; 2])| {
        [number(*size, 2)]
            .into_iter()
            .chain(counts.map(|count| count.map_or("–".into(), |count| count.to_string())))
            .collect()
    };
    html! {
        h2 { (outcome.title) }
        @match outcome.main.as_ref().map(|(_, test)| (test, test.p())).filter(|(_, p)| p.is_finite()) {
            None => p { "There is no main test: the answers are too few or too alike, or nobody met every version." },
            Some((test, p)) => p {
                strong { @if p < 0.05 { "The version made a difference" } @else { "No clear difference between the versions" } }
                @if let Statistic::T(test) = test {
                    ": " (outcome.versions[1]) " less " (outcome.versions[0]) " is " (number(test.estimate, 2)) ", with an interval of " (interval(Some(test.interval())))
                }
                " (p " @if p >= 0.001 { "= " } (p_value(p)) ")."
            },
        }
        (means(&outcome.means, &outcome.unit, "Condition"))
        (table(
            "The main test, if there is one, comes first. The between-subjects tests take one person's answers as independent, and are for comparing with published work. No p is corrected for the number of tests.",
            &["Test", "Statistic", "p", "Effect size", "Difference (95% interval)"],
            outcome.main.iter().chain(&outcome.others).map(test_row),
        ))
        (table(
            "The participants that a next study needs, for a paired test at 5%. An effect found in a small study is a poor guide.",
            &["Effect size (dz)", "For 80% power", "For 90% power"],
            outcome.planned.iter().map(plan),
        ))
    }
}
