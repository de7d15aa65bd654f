use std::process::Command;

use anyhow::Result;
use plainly_encoder::ROBERTA;

use super::{Inputs, fastest_times, peak_megabytes};
use crate::data::records;
use crate::packs::deep::folder;
use crate::product::{Product, json_lines, temporary};
use crate::scoreboard::Scoreboard;

const PASSAGES: usize = 100;

pub fn run(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let passages = records(&std::fs::read_to_string(&inputs.table)?)?;
    let texts =
        || passages.iter().map(|own| own.text("text")).filter(|text| text.len() < 1200).take(PASSAGES);
    let (table, words) =
        (temporary("jsonl", &json_lines(texts()))?, texts().flat_map(str::split_whitespace).count());
    let deep = |arguments: &[&str]| {
        let mut command = product.command();
        command.args(arguments).args(["--model", "deep"]);
        command
    };
    for threads in ["1", "2"] {
        let mut peer = Command::new("python3");
        peer.arg(crate::peer("encoder_peer.py")).arg(folder(&ROBERTA)?);
        let output = peer.args([&ROBERTA.layers_used.to_string(), threads]).arg(table.path()).output()?;
        anyhow::ensure!(
            output.status.success(),
            "PyTorch failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let theirs: f64 = String::from_utf8(output.stdout)?.trim().parse()?;
        let mut ours = deep(&["score", "--format", "jsonl", "--threads", threads]);
        ours.arg(table.path());
        let [ours] = fastest_times([ours], 2)?;
        board.add(
            &format!("`score --model deep` on {PASSAGES} passages with `--threads {threads}`, times PyTorch's speed"),
            theirs / ours,
            0.8..,
            &format!("{:.0} against {:.0} words a second", words as f64 / ours, words as f64 / theirs),
        );
    }
    let three = temporary(
        "jsonl",
        &json_lines(texts().take(20).chain(["U kunt geen geld krijgen.", "薬を飲んでください。"])),
    )?;
    let mut score = deep(&["score"]);
    score.arg(three.path());
    for (name, command) in [
        ("`score --model deep` in all three languages", score),
        ("`suggest --model deep`", deep(&["suggest", "purchased", "She purchased a car."])),
    ] {
        board.add(&format!("Peak memory of {name}, MB"), peak_megabytes(&command)?, ..=2000.0, "");
    }
    Ok(())
}
