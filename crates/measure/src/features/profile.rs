//! The inputs of the built-in English model, for other models to use. They need no parser.

use plainly_stats::Sign;

use super::{Column, EASIER, Group, HARDER, Layer, column};
use crate::profile::{COUNT, FEATURES, Feature};

pub(super) const PROFILE: Group = Group {
    name: "profile",
    layer: Layer::Words,
    columns: || {
        let declared = |feature: &Feature| {
            let direction = match feature.sign {
                Sign::Positive => HARDER,
                Sign::Negative => EASIER,
                Sign::Free => None,
            };
            Column {
                languages: &["en"],
                ..column(feature.name.replace('.', "_"), direction, feature.meaning)
            }
        };
        FEATURES.iter().map(declared).collect()
    },
    measure: |text| match text.profile() {
        Some(profile) => {
            let value = |(feature, &value): (&Feature, &f32)| {
                (profile.breadth > 0.0 || !feature.needs_breadth()).then_some(value.into())
            };
            FEATURES.iter().zip(profile.features()).map(value).collect()
        }
        None => vec![None; COUNT],
    },
};
