use super::{Group, Layer, column};
use crate::STATE;

pub(super) const ENCODER: Group = Group {
    name: "encoder",
    layer: Layer::Encoder,
    columns: || {
        (1..=STATE).map(|axis| column(axis.to_string(), None, "A transformer's mean hidden state")).collect()
    },
    measure: |text| match text.state() {
        Some(state) => state.iter().map(|&value| Some(value.into())).collect(),
        None => vec![None; STATE],
    },
};
