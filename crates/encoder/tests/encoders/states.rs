//! These fetch the smallest model, so only `cargo test -- --include-ignored` runs them.

use std::path::PathBuf;

use plainly_encoder::{Encoder, Hub, MINILM, Options, Precision, ROBERTA};
use serde::Deserialize;

#[derive(Deserialize)]
struct Oracle {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    text: String,
    layers: usize,
    pieces: Vec<u32>,
    /// Every sixteenth dimension of each piece's state.
    states: Vec<f32>,
}

fn folder() -> PathBuf {
    Hub::new(|name| std::env::var(name).ok()).fetch(&MINILM, &|_| ()).unwrap()
}

fn open(layers: usize, precision: Precision) -> Encoder {
    Encoder::open(&MINILM, &folder(), Options { layers, precision, adapters: None }).unwrap()
}

fn length(values: impl Iterator<Item = f32>) -> f32 {
    values.map(|value| value * value).sum::<f32>().sqrt()
}

#[test]
#[ignore = "fetches a model"]
fn hidden_states_match_those_of_transformers() {
    let oracle: Oracle =
        serde_json::from_str(include_str!("../../../../tests/oracles/encoder_states.json")).unwrap();
    assert!(oracle.cases.len() > 2);
    for case in oracle.cases {
        for (precision, tolerance) in [(Precision::Single, 1e-3), (Precision::Bytes, 0.1)] {
            let encoder = open(case.layers, precision);
            assert_eq!(encoder.pieces(&case.text), case.pieces[1..case.pieces.len() - 1]);
            let states = encoder.states(std::slice::from_ref(&case.pieces));
            assert_eq!(states.len(), 16 * case.states.len());
            let errors = states.iter().step_by(16).zip(&case.states).map(|(own, right)| own - right);
            let error = length(errors) / length(case.states.iter().copied());
            assert!(error < tolerance, "{precision:?} is off by {error} on {}", case.text);
        }
    }
}

#[test]
#[ignore = "fetches a model"]
fn a_text_has_the_same_states_alone_and_among_others_and_any_length_can_be_read() {
    let encoder = open(2, Precision::Bytes);
    let texts = ["Take one tablet.", "Swallow it whole with some water."].map(|text| encoder.pieces(text));
    assert_eq!(encoder.states(&texts), [encoder.states(&texts[..1]), encoder.states(&texts[1..])].concat());
    assert_eq!(encoder.mean_state(&["word ".repeat(1020)]), encoder.mean_state(&["word ".repeat(510)]));
    assert_eq!(encoder.mean_state(&["", " "]), vec![0.0; encoder.width()]);
    assert!(!encoder.pieces("Write [SEP] here.").contains(&102));
}

#[test]
#[ignore = "fetches a model"]
fn a_folder_with_another_model_or_half_of_one_is_refused() {
    let (real, copy) = (folder(), tempfile::tempdir().unwrap());
    let message =
        |model, folder| Encoder::open(model, folder, Options::usual(model, None)).err().unwrap().to_string();
    assert!(
        message(&ROBERTA, &real)
            .contains("does not hold the encoder FacebookAI/roberta-base: its weights are another")
    );
    assert!(message(&MINILM, copy.path()).contains("config.json"));
    for file in MINILM.files {
        let bytes = std::fs::read(real.join(file.name)).unwrap();
        std::fs::write(copy.path().join(file.name), &bytes[..bytes.len().min(1 << 20)]).unwrap();
    }
    assert!(message(&MINILM, copy.path()).contains("model.safetensors: it is cut short"));
}
