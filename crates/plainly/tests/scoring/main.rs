mod annotation;
mod checks;
mod corpus;
mod counting;
mod dutch;
mod features;
mod japanese;
mod judgments;
mod languages;
mod lexicons;
mod model;
mod properties;
mod sentences;
mod sessions;
mod suggestions;
mod training;

use plainly::{Document, Score, ScoreOptions, Scorer, Unit};

const LEAFLET: &str = include_str!("../../../../examples/leaflet.md");

fn english() -> Scorer {
    scorer("en")
}

fn scorer(lang: &str) -> Scorer {
    Scorer::new(&ScoreOptions { lang: Some(lang.into()), ..ScoreOptions::default() }).unwrap()
}

fn markdown(text: &str) -> Document {
    plainly::read(text.into(), plainly::DocumentFormat::Markdown).unwrap()
}

fn parts(scorer: Scorer, document: &Document, unit: Unit) -> Vec<Score> {
    let mut scores = Vec::new();
    scorer.score_each(document, unit, |score| scores.push(score));
    scores
}
