use std::collections::BTreeMap;

use maud::{Markup, html};
use plainly_measure::judgments::{Agreement, Batches, Judgments, Scale, ScaledText, Verdict, outcome_name};
use plainly_measure::{Counts, FORMULAS};
use plainly_stats::{Correlation, quantile};

use crate::page::{estimate, figure, number, page, table};
use crate::plots::{Dot, MOST_ROWS, boxes, dots, scatter};

/// One file of judgments, with what was made of it.
pub struct Source<'a> {
    pub name: &'a str,
    pub judgments: &'a Judgments,
    pub batches: Option<&'a Batches>,
    pub scale: Scale,
    pub agreement: Agreement,
}

pub struct DescribedText {
    pub id: String,
    pub genre: String,
    pub counts: Counts,
    pub formulas: [Option<f64>; FORMULAS.len()],
}

type Genres<'a> = BTreeMap<&'a str, Vec<&'a DescribedText>>;

/// With two sources, it also compares them. With `texts`, it adds their genres and formulas.
pub fn judgments_page(sources: &[Source], texts: &[DescribedText]) -> String {
    page("Readers' judgments", judgments_body(sources, texts))
}

pub(crate) fn judgments_body(sources: &[Source], texts: &[DescribedText]) -> Markup {
    let mut genres = Genres::new();
    texts.iter().for_each(|text| genres.entry(&text.genre).or_default().push(text));
    html! {
        p.note { "Pe is the share of a text's judgments in which it was the easier, and Pm the share in which it was the harder. Intervals are at 95%." }
        @if !texts.is_empty() { (corpus(&genres)) }
        @for source in sources { (source.section(texts, &genres)) }
        @if let [first, second] = sources { (crate::sources::compared(first, second)) }
    }
}

fn corpus(genres: &Genres) -> Markup {
    let row = |name: &str, texts: &[&DescribedText]| {
        let sum =
            |count: fn(&Counts) -> u32| texts.iter().map(|text| f64::from(count(&text.counts))).sum::<f64>();
        let length = sum(|counts| counts.words - counts.fragment_words) / sum(|counts| counts.sentences);
        vec![name.into(), texts.len().to_string(), number(sum(|counts| counts.words), 0), number(length, 1)]
    };
    let total =
        (genres.len() > 1).then(|| row("All", &genres.values().flatten().copied().collect::<Vec<_>>()));
    let plot = |(at, formula): (usize, &plainly_measure::Formula)| {
        let sample = |(genre, texts): (&&str, &Vec<&DescribedText>)| {
            (genre.to_string(), texts.iter().filter_map(|text| text.formulas[at]).collect())
        };
        let samples: Vec<(String, Vec<f64>)> = genres.iter().map(sample).collect();
        samples.iter().any(|(_, values)| !values.is_empty()).then(|| boxes(&samples, formula.title, 270.0))
    };
    html! {
        h2 { "The texts" }
        (table("Each genre's size.", &["Genre", "Texts", "Words", "Words per sentence"], genres.iter().map(|(name, texts)| row(name, texts)).chain(total)))
        (figure("Each formula's scores by genre. Whiskers reach 1.5 interquartile ranges.", FORMULAS.iter().enumerate().filter_map(plot)))
    }
}

impl Source<'_> {
    fn scaled(&self, id: &str) -> Option<ScaledText> {
        self.scale.texts[self.judgments.texts.find(id)? as usize].filter(ScaledText::has_shares)
    }

    fn section(&self, texts: &[DescribedText], genres: &Genres) -> Markup {
        let ids = &self.judgments.texts;
        let mut ranked: Vec<(&str, ScaledText)> = self
            .scale
            .texts
            .iter()
            .zip(0..)
            .filter_map(|(text, at)| Some((ids.name(at), (*text)?)))
            .collect();
        ranked.sort_by(|a, b| a.1.logit.total_cmp(&b.1.logit));
        let sampled = if ranked.len() > MOST_ROWS { " Evenly spaced texts are shown." } else { "" };
        let dot = |&(id, text): &(&str, ScaledText)| {
            let interval = [-1.96, 1.96].map(|side| text.logit + side * text.standard_error);
            (id.to_owned(), Dot { value: text.logit, interval: Some(interval), is_muted: false })
        };
        let row = |(id, text): &(&str, ScaledText)| {
            let numbers = text
                .shares
                .into_iter()
                .chain([text.logit, text.standard_error])
                .map(|value| number(value, 3));
            [id.to_string(), text.judgments.to_string()].into_iter().chain(numbers).collect()
        };
        html! {
            h2 { (self.name) }
            p { (self.judgments.list.len()) " judged pairs, of " (ranked.len()) " texts, by " (self.judgments.judges.count()) " judges." }
            @if self.scale.groups > 1 {
                p.warning { "The texts fall into " (self.scale.groups) " groups that no judgment links, so scores compare only within a group." }
            }
            @if self.judgments.list.iter().any(|judgment| judgment.is_adaptive) {
                p.note { "Some pairs were chosen adaptively. Pe, Pm and the reliabilities come from the random pairs alone." }
            }
            (self.outcomes())
            (self.agreement())
            h3 { "The scale" }
            @if let Some(batches) = self.batches { (expert_scores(batches, sampled)) }
            (figure(&format!("Bradley-Terry scores with their intervals.{sampled}"), [dots(&ranked.iter().map(dot).collect::<Vec<_>>(), "Logit (higher is harder)", &[], None, 520.0)]))
            (table("The texts, from the easiest.", &["Text", "Judgments", "Pe", "Equal", "Pm", "Logit", "Standard error"], ranked.iter().map(row)))
            (shares_matrix(&ranked.iter().copied().filter(|(_, text)| text.has_shares()).collect::<Vec<_>>()))
            @if !texts.is_empty() { (self.by_genre(genres)) (self.against_formulas(texts)) }
        }
    }

    fn outcomes(&self) -> Markup {
        let list = &self.judgments.list;
        let counts = Verdict::ALL.map(|verdict| {
            (outcome_name(verdict), list.iter().filter(|judgment| judgment.verdict == verdict).count())
        });
        let row = |(name, count): (&str, usize)| {
            vec![name.into(), count.to_string(), number(100.0 * count as f64 / list.len() as f64, 1)]
        };
        table(
            "How often each outcome was given. LME and LSE are left much and somewhat easier, ED is equally difficult, and RSE and RME are the same for the right.",
            &["Outcome", "Judgments", "%"],
            counts.into_iter().filter(|(_, count)| *count > 0).map(row),
        )
    }

    fn agreement(&self) -> Markup {
        let mut judges: Vec<_> =
            self.agreement.judges.iter().zip(0..).filter(|(judge, _)| judge.judgments > 0).collect();
        judges.sort_by(|a, b| b.0.infit.total_cmp(&a.0.infit));
        let judges = judges.into_iter().map(|(judge, at)| {
            let numbers = [judge.infit, judge.side_bias, judge.weight].map(|value| number(value, 2));
            [self.judgments.judges.name(at).into(), judge.judgments.to_string()]
                .into_iter()
                .chain(numbers)
                .collect()
        });
        let figures = self.agreement.figures.iter().map(|figure| vec![figure.title(), estimate(figure)]);
        html! {
            h3 { "Agreement" }
            (table("Intervals resample the judges. A dash means that too few judges share a pair.", &["Measure", "Value"], figures))
            (table(
                "The judges, worst fit first. An infit above about 1.3 is careless or contrary. A side bias above zero favours the left text as easier.",
                &["Judge", "Judgments", "Infit", "Side bias", "Weight"],
                judges,
            ))
        }
    }

    fn by_genre(&self, genres: &Genres) -> Markup {
        let plot = |(genre, texts): (&&str, &Vec<&DescribedText>)| {
            let dot = |text: &&DescribedText| {
                Some((
                    text.id.clone(),
                    Dot { value: self.scaled(&text.id)?.shares[0], interval: None, is_muted: false },
                ))
            };
            let mut ranked: Vec<(String, Dot)> = texts.iter().filter_map(dot).collect();
            ranked.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
            (!ranked.is_empty()).then(|| dots(&ranked, &format!("Pe: {genre:.30}"), &[0.0, 1.0], None, 230.0))
        };
        figure("Pe ranked within each genre.", genres.iter().take(MOST_ROWS).filter_map(plot))
    }

    fn against_formulas(&self, texts: &[DescribedText]) -> Markup {
        let plot = |(at, formula): (usize, &plainly_measure::Formula)| {
            let (x, y): (Vec<f64>, Vec<f64>) = texts
                .iter()
                .filter_map(|text| text.formulas[at].zip(Some(self.scaled(&text.id)?.shares[0])))
                .unzip();
            let name = format!(
                "{} (r = {})",
                formula.title,
                number(Correlation::pearson(&x, &y).map(|r| r.value), 2)
            );
            (!x.is_empty()).then(|| {
                scatter(&x.iter().zip(&y).map(|(&x, &y)| [x, y]).collect::<Vec<_>>(), [&name, "Pe"], false)
            })
        };
        figure("Each formula against Pe.", FORMULAS.iter().enumerate().filter_map(plot))
    }
}

fn expert_scores(batches: &Batches, sampled: &str) -> Markup {
    let mut samples: Vec<(String, Vec<f64>)> =
        (0..batches.texts.count() as u32).map(|text| (batches.texts.name(text).into(), Vec::new())).collect();
    batches
        .list
        .iter()
        .flat_map(|batch| &batch.scores)
        .for_each(|&(text, score)| samples[text as usize].1.push(score));
    samples.retain(|(_, scores)| !scores.is_empty());
    samples.sort_by_cached_key(|(_, scores)| (quantile(scores, 0.5) * 1e6) as i64);
    figure(
        &format!("The scores that each text was given.{sampled}"),
        [boxes(&samples, "Score (0 is easy)", 520.0)],
    )
}

fn shares_matrix(ranked: &[(&str, ScaledText)]) -> Markup {
    const NAMES: [&str; 3] = ["Easier (Pe)", "Equal", "Harder (Pm)"];
    let plot = |across: usize, up: usize| {
        let points: Vec<[f64; 2]> =
            ranked.iter().map(|(_, text)| [text.shares[across], text.shares[up]]).collect();
        scatter(&points, [NAMES[across], NAMES[up]], false)
    };
    let has_ties = ranked.iter().any(|(_, text)| text.shares[1] > 0.0);
    html! {
        @if has_ties {
            figure {
                div.matrix {
                    @for up in 0..3 { @for across in 0..3 {
                        @if up == across { (boxes(&[(String::new(), ranked.iter().map(|(_, text)| text.shares[up]).collect())], NAMES[up], 230.0)) }
                        @else { (plot(across, up)) }
                    } }
                }
                figcaption { "The shares of each text's judgments in which it was easier, equal and harder, against each other." }
            }
        } @else {
            (figure("No pair was judged equal, so Pm is one less Pe.", [plot(0, 2)]))
        }
    }
}
