//! The features that researchers ask for. Each group declares its columns beside the code that fills
//! them, and output columns, selection and the reference page all come from [`features`].

mod discourse;
mod profile;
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

/// Changes whenever the meaning of a feature does.
pub(crate) const VERSION: u32 = 1;
const WINDOW_SENTENCES: usize = 5;

impl Feature {
    pub(crate) fn is_length(&self) -> bool {
        GROUPS[self.group].name == "length"
    }

    fn grows_with_length(&self) -> bool {
        matches!(GROUPS[self.group].name, "entity_grid" | "keyness")
            || self.name.ends_with(".max")
            || self.name.ends_with(".min")
    }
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

const GROUPS: [Group; 14] = [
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
    profile::PROFILE,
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
    /// Whether a model is to be kept from seeing the length of a text.
    hides_length: bool,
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
        Ok(Selection::of_flags(is_chosen))
    }

    fn of_flags(is_chosen: Vec<bool>) -> Selection {
        let chosen = || {
            features().iter().zip(&is_chosen).filter(|(_, is_chosen)| **is_chosen).map(|(feature, _)| feature)
        };
        Selection {
            hides_length: !chosen().any(Feature::is_length) && chosen().any(Feature::grows_with_length),
            is_chosen,
        }
    }

    pub fn none() -> Selection {
        Selection::of_flags(vec![false; features().len()])
    }

    /// What a model reads unless it is told otherwise: everything but length.
    pub fn for_models() -> Selection {
        Selection::of_flags(features().iter().map(|feature| !feature.is_length()).collect())
    }

    pub(crate) fn of_indices(indices: &[usize], counts_length: bool) -> Selection {
        let mut is_chosen = vec![false; features().len()];
        indices.iter().for_each(|&index| is_chosen[index] = true);
        let selection = Selection::of_flags(is_chosen);
        Selection { hides_length: selection.hides_length && !counts_length, ..selection }
    }

    /// Unless length is among the features, those that grow with it are the mean over windows of a few sentences.
    pub fn measure_for_model(&self, text: &Text) -> Vec<Option<f64>> {
        let (mut values, sentences) = (self.measure(text), text.passage.sentences.len());
        if !self.hides_length || sentences <= WINDOW_SENTENCES {
            return values;
        }
        let is_chosen = features()
            .iter()
            .zip(&self.is_chosen)
            .map(|(feature, &is_chosen)| is_chosen && feature.grows_with_length());
        let growing = Selection { is_chosen: is_chosen.collect(), hides_length: false };
        // The last window reaches back, so that all are of one size.
        let starts =
            (0..sentences).step_by(WINDOW_SENTENCES).map(|start| start.min(sentences - WINDOW_SENTENCES));
        let windows: Vec<Values> =
            starts.map(|start| growing.measure(&text.window(start..start + WINDOW_SENTENCES))).collect();
        for (at, (value, _)) in values
            .iter_mut()
            .zip(self.features())
            .filter(|(_, feature)| feature.grows_with_length())
            .enumerate()
        {
            [*value, ..] = spread(windows.iter().filter_map(|window| window[at]));
        }
        values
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
