//! The features that researchers ask for. Each group declares its columns beside the code that fills
//! them, and output columns, selection and the reference page all come from [`features`].

mod discourse;
mod reference;
mod syntax;
mod vocabulary;
mod word_classes;

use std::sync::LazyLock;

use crate::{Direction, Text};

/// How much analysis a feature needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Words,
    /// Words, and the statistics of a reference corpus.
    Reference,
    Syntax,
}

#[derive(Clone, Debug)]
pub struct Feature {
    /// Its group, its part and perhaps a statistic, with dots between: `syntax.height.mean`.
    pub name: String,
    /// Empty for every language.
    pub languages: &'static [&'static str],
    pub layer: Layer,
    /// What is expected of it, where anything is.
    pub direction: Option<Direction>,
    pub meaning: String,
    group: usize,
}

/// A feature as its group declares it.
struct Column {
    name: String,
    languages: &'static [&'static str],
    direction: Option<Direction>,
    meaning: String,
}

const HARDER: Option<Direction> = Some(Direction::HigherIsHarder);
const EASIER: Option<Direction> = Some(Direction::HigherIsEasier);

fn column(name: impl Into<String>, direction: Option<Direction>, meaning: impl Into<String>) -> Column {
    Column { name: name.into(), languages: &[], direction, meaning: meaning.into() }
}

/// One value for each column, or `None` where it has none.
type Values = Vec<Option<f64>>;

struct Group {
    name: &'static str,
    layer: Layer,
    columns: fn() -> Vec<Column>,
    measure: fn(&Text) -> Values,
}

const GROUPS: [Group; 13] = [
    vocabulary::SURFACE,
    reference::CHARACTERS,
    reference::KEYNESS,
    word_classes::FAMILIARITY,
    reference::LIKELIHOOD,
    word_classes::POS,
    syntax::SYNTAX,
    discourse::CONNECTIVES,
    discourse::ENTITY_GRID,
    discourse::COHESION,
    vocabulary::DIVERSITY,
    vocabulary::VECTORS,
    vocabulary::LENGTH,
];

fn ratio(above: usize, below: usize) -> Option<f64> {
    (below > 0).then(|| above as f64 / below as f64)
}

/// Columns for the mean, maximum and minimum of something, which [`spread`] fills.
fn spread_columns(part: &str, direction: Option<Direction>, meaning: &str) -> [Column; 3] {
    [("mean", "Mean"), ("max", "Highest"), ("min", "Lowest")]
        .map(|(name, word)| column(format!("{part}.{name}"), direction, format!("{word} {meaning}")))
}

fn spread(values: impl Iterator<Item = f64>) -> [Option<f64>; 3] {
    let values: Vec<f64> = values.collect();
    let extreme = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick);
    [(!values.is_empty()).then(|| plainly_stats::mean(&values)), extreme(f64::max), extreme(f64::min)]
}

/// Every feature, in the order of output.
pub fn features() -> &'static [Feature] {
    static FEATURES: LazyLock<Vec<Feature>> = LazyLock::new(|| {
        let of_group = |(index, group): (usize, &'static Group)| {
            (group.columns)().into_iter().map(move |Column { name, languages, direction, meaning }| Feature {
                name: format!("{}.{name}", group.name),
                languages,
                layer: group.layer,
                direction,
                meaning,
                group: index,
            })
        };
        GROUPS.iter().enumerate().flat_map(of_group).collect()
    });
    &FEATURES
}

#[derive(Debug, thiserror::Error)]
#[error("there is no feature or group \"{0}\"; the groups are {groups}", groups = GROUPS.map(|group| group.name).join(", "))]
pub struct UnknownFeature(String);

/// Some of the features.
#[derive(Clone, Debug)]
pub struct Selection {
    is_chosen: Vec<bool>,
}

impl Selection {
    /// Each name is a group, a part of one, a feature, or `all`. No names means all.
    pub fn new(names: &[impl AsRef<str>]) -> Result<Selection, UnknownFeature> {
        let mut is_chosen = vec![names.is_empty(); features().len()];
        for name in names.iter().map(|name| name.as_ref().trim().to_lowercase()) {
            let is_named = |feature: &Feature| {
                name == "all"
                    || feature
                        .name
                        .strip_prefix(&name)
                        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            if !features().iter().any(is_named) {
                return Err(UnknownFeature(name));
            }
            is_chosen
                .iter_mut()
                .zip(features())
                .for_each(|(is_chosen, feature)| *is_chosen |= is_named(feature));
        }
        Ok(Selection { is_chosen })
    }

    pub fn features(&self) -> impl Iterator<Item = &'static Feature> {
        features()
            .iter()
            .zip(&self.is_chosen)
            .filter(|(_, is_chosen)| **is_chosen)
            .map(|(feature, _)| feature)
    }

    /// One value for each of [`Selection::features`].
    pub fn measure(&self, text: &Text) -> Vec<Option<f64>> {
        let language = text.pack.language;
        let (mut values, mut is_chosen) = (Vec::new(), &self.is_chosen[..]);
        for group in features().chunk_by(|a, b| a.group == b.group) {
            let chosen = is_chosen.split_off(..group.len()).expect("there is a flag for each feature");
            if chosen.contains(&true) {
                let measured = (GROUPS[group[0].group].measure)(text);
                assert_eq!(measured.len(), group.len(), "a group fills each of its columns");
                let applies = |feature: &Feature| {
                    feature.languages.is_empty() || feature.languages.contains(&language.code())
                };
                let kept = group.iter().zip(measured).zip(chosen).filter(|(_, is_chosen)| **is_chosen);
                values.extend(kept.map(|((feature, value), _)| value.filter(|_| applies(feature))));
            }
        }
        values
    }
}
