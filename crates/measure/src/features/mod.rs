//! The features that researchers ask for. Each group declares its columns beside the code that fills
//! them, and output columns, selection and the reference page all come from [`features`].

mod discourse;
mod encoder;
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
    /// A transformer, which is fetched. Its features are measured only when they are named.
    Encoder,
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
    /// Its place in its group.
    column: usize,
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

const GROUPS: [Group; 15] = [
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
    encoder::ENCODER,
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
            (group.columns)().into_iter().zip(0..).map(
                move |(Column { name, languages, direction, meaning }, column)| Feature {
                    name: format!("{}.{name}", group.name),
                    languages,
                    layer: group.layer,
                    direction,
                    meaning,
                    group: index,
                    column,
                },
            )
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
    /// In the order of output.
    chosen: Vec<&'static Feature>,
    /// Whether a model is to be kept from seeing the length of a text.
    hides_length: bool,
}

impl Selection {
    /// Each name is a group, a part of one, a feature, or `all`. No names means all, which leaves out the encoder.
    pub fn new(names: &[impl AsRef<str>]) -> Result<Selection, UnknownFeature> {
        let mut names: Vec<String> = names.iter().map(|name| name.as_ref().trim().to_lowercase()).collect();
        names.extend(names.is_empty().then(|| "all".into()));
        let is_named = |feature: &Feature, name: &str| {
            name == "all" && feature.layer != Layer::Encoder
                || feature
                    .name
                    .strip_prefix(name)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        match names.iter().find(|name| !features().iter().any(|feature| is_named(feature, name))) {
            Some(name) => Err(UnknownFeature(name.clone())),
            None => Ok(Selection::of(
                features().iter().filter(|own| names.iter().any(|name| is_named(own, name))),
            )),
        }
    }

    fn of(chosen: impl Iterator<Item = &'static Feature>) -> Selection {
        let chosen: Vec<&Feature> = chosen.collect();
        let hides_length =
            !chosen.iter().any(|own| own.is_length()) && chosen.iter().any(|own| own.grows_with_length());
        Selection { chosen, hides_length }
    }

    pub fn none() -> Selection {
        Selection::of(std::iter::empty())
    }

    /// What a model reads unless it is told otherwise: everything but length and the encoder.
    pub fn for_models() -> Selection {
        Selection::of(features().iter().filter(|own| !own.is_length() && own.layer != Layer::Encoder))
    }

    /// `indices` are in order.
    pub(crate) fn of_indices(indices: &[usize], counts_length: bool) -> Selection {
        let selection = Selection::of(indices.iter().map(|&index| &features()[index]));
        Selection { hides_length: selection.hides_length && !counts_length, ..selection }
    }

    pub fn needs_encoder(&self) -> bool {
        self.chosen.last().is_some_and(|feature| feature.layer == Layer::Encoder)
    }

    /// Unless length is among the features, those that grow with it are the mean over windows of a few sentences.
    pub fn measure_for_model(&self, text: &Text) -> Vec<Option<f64>> {
        let (mut values, sentences) = (self.measure(text), text.passage.sentences.len());
        if !self.hides_length || sentences <= WINDOW_SENTENCES {
            return values;
        }
        let growing = Selection::of(self.features().filter(|feature| feature.grows_with_length()));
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
        self.chosen.iter().copied()
    }

    /// One value for each of [`Selection::features`].
    pub fn measure(&self, text: &Text) -> Vec<Option<f64>> {
        let (language, mut values) = (text.pack.language.code(), Vec::with_capacity(self.chosen.len()));
        for chosen in self.chosen.chunk_by(|a, b| a.group == b.group) {
            let measured = (GROUPS[chosen[0].group].measure)(text);
            let applies =
                |feature: &Feature| feature.languages.is_empty() || feature.languages.contains(&language);
            values.extend(chosen.iter().map(|feature| measured[feature.column].filter(|_| applies(feature))));
        }
        values
    }
}
