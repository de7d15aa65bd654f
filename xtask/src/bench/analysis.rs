//! Parsing, features and Japanese, beside their peers in Python.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Inputs, fastest_times, peak_megabytes, python};
use crate::product::Product;
use crate::scoreboard::Scoreboard;

pub fn run(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let ours = |arguments: &str, input: &Path| {
        let mut command = product.command();
        command.args(arguments.split(' ')).arg(input).args(["--threads", "1"]);
        command
    };
    let races = [
        (
            "`annotate` on 1,500 passages, times spaCy's speed",
            "annotate",
            "spacy_peer.py en_core_web_sm",
            &inputs.short_table,
            20.0,
        ),
        (
            "`annotate` on 200 Japanese articles, times GiNZA's speed",
            "annotate",
            "spacy_peer.py ja_ginza",
            &inputs.short_japanese,
            40.0,
        ),
        (
            "`features`, all groups, on 1,500 passages, times TextDescriptives' speed",
            "features --format jsonl",
            "textdescriptives_peer.py",
            &inputs.short_table,
            30.0,
        ),
        (
            "Formulas on 3,668 Japanese articles, times jreadability's speed",
            "score --only formulas --format jsonl",
            "jreadability_peer.py",
            &inputs.japanese,
            4.0,
        ),
    ];
    for (name, arguments, peer, input, floor) in races {
        let (script, model) =
            peer.split_once(' ').map_or((peer, None), |(script, model)| (script, Some(model)));
        let mut theirs = python(script);
        theirs.args(model).arg(input);
        let [theirs, ours] = fastest_times([theirs, ours(arguments, input)], 1)
            .with_context(|| format!("python3 lacks what {peer} imports"))?;
        board.add(name, theirs / ours, floor.., &format!("{ours:.2} s against {theirs:.0} s"));
    }
    for (language, page) in
        [("English", &inputs.page), ("Dutch", &inputs.dutch_page), ("Japanese", &inputs.japanese_page)]
    {
        board.add(
            &format!("Peak memory for all features on a page of {language}, MB"),
            peak_megabytes(&ours("features", page))?,
            ..=200.0,
            "",
        );
    }
    let mut corpus = ours("corpus build", &inputs.table);
    corpus.arg("--output").arg(inputs.table.with_extension("corpus"));
    let name = format!("Peak memory for `corpus build` on {:.1} million words, MB", inputs.words / 1e6);
    board.add(&name, peak_megabytes(&corpus)?, .., "");
    board.add("Seconds on the same", fastest_times([corpus], 1)?[0], .., "");
    Ok(())
}
