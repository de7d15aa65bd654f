use std::fs;
use std::io::{BufWriter, Write};
use std::process::Command;

use anyhow::Result;

use super::{Inputs, fastest_times, peak_megabytes};
use crate::product::Product;
use crate::scoreboard::Scoreboard;

const PAGES: usize = 300;

pub fn run(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (pages, umls) = (folder.path().join("pages"), folder.path().join("umls"));
    [&pages, &umls].into_iter().try_for_each(fs::create_dir)?;
    (0..PAGES).try_for_each(|page| {
        fs::copy(inputs.folder.join(format!("{page}.txt")), pages.join(format!("{page}.md"))).map(drop)
    })?;
    let (mut vale, mut check) = (Command::new("vale"), product.command());
    vale.arg("--config").arg(&inputs.vale_settings).arg(&pages);
    check.args(["check", "--format", "jsonl"]).arg(&pages);
    let [vale, ours] = fastest_times([vale, check], 3)?;
    board.add(
        &format!("`check` with suggestions on {PAGES} Markdown pages, times Vale's speed, both on all cores"),
        vale / ours,
        3.0..,
        &format!("{ours:.2} s against {vale:.2} s"),
    );

    let book = fs::read_to_string(&inputs.book)?;
    let words: Vec<&str> =
        book.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 3).collect();
    let [names, types] =
        ["MRCONSO.RRF", "MRSTY.RRF"].map(|name| fs::File::create(umls.join(name)).map(BufWriter::new));
    let (mut names, mut types, mut random) = (names?, types?, fastrand::Rng::with_seed(1));
    for row in 0..10_000_000 {
        let [first, second, third] = [(); 3].map(|()| words[random.usize(..words.len())]);
        writeln!(
            names,
            "C{:07}|ENG|P|L{row}|PF|S{row}|Y|A{row}||||MSH|MH|D{row}|{first} {second} {third}|0|N||",
            row / 3
        )?;
        if row % 3 == 0 {
            writeln!(types, "C{:07}|T047|B2|Disease or Syndrome|AT{row}||", row / 3)?;
        }
    }
    names.flush().and(types.flush())?;
    let mut import = product.command();
    import.env("PLAINLY_DATA_DIR", folder.path()).args(["lexicon", "import"]).arg(&umls);
    let start = std::time::Instant::now();
    let peak = peak_megabytes(&import)?;
    board.add(
        "Peak memory for importing ten million UMLS rows, MB",
        peak,
        ..=1000.0,
        &format!("{:.0} s", start.elapsed().as_secs_f64()),
    );
    Ok(())
}
