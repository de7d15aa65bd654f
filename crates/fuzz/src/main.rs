//! The program that `tests/fuzz.sh` runs. `FUZZ_TARGET` names the target, and its seeds go to the folder `FUZZ_CORPUS`.
#![no_main]

use std::sync::LazyLock;

use plainly_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set");
    TARGETS.iter().find(|target| target.name == name).expect("there is such a target")
});

fn start() {
    // libFuzzer's own hook would also stop at the panics that the PDF reader turns into errors.
    drop(std::panic::take_hook());
    let Ok(folder) = std::env::var("FUZZ_CORPUS") else { return };
    for (number, seed) in TARGET.seeds().iter().enumerate() {
        std::fs::write(format!("{folder}/seed-{number}"), seed).expect("the folder can be written to");
    }
}

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| {
    (TARGET.run)(input);
});
