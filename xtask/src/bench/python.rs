//! The Python package, and Parquet.

use std::io::Write;

use anyhow::{Context, Result};
use plainly_formats::{Column, ParquetRows, ParquetWriter};

use super::{Inputs, fastest_times, peak_megabytes, python};
use crate::product::{Product, json_lines, temporary};
use crate::scoreboard::Scoreboard;

pub fn package(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let table = temporary("jsonl", &json_lines(inputs.pages()?))?;
    let output = python("python_peer.py").arg(table.path()).output()?;
    let seconds: std::collections::HashMap<String, f64> = serde_json::from_slice(&output.stdout)
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    let rows = [
        ("Formulas in Python, one call a page", "calls", "textstat", 30.0),
        ("A Python batch with the model, on one thread", "batch", "textstat", 12.0),
        ("Import to first result", "start", "textstat_start", 20.0),
    ];
    for (measure, own, peer, floor) in rows {
        let beside = format!("{:.0} ms against {:.0} ms", seconds[own] * 1e3, seconds[peer] * 1e3);
        board.add(
            &format!("{measure}, times Python textstat's speed"),
            seconds[peer] / seconds[own],
            floor..,
            &beside,
        );
    }
    let mut score = product.command();
    score.args(["score", "--format", "jsonl"]).arg(table.path());
    let [by_command] = fastest_times([score], 5)?;
    for kind in ["list", "pandas", "Polars", "Arrow"] {
        board.add(
            &format!("A batch of pages from {kind}, times the command line's throughput"),
            by_command / seconds[kind],
            0.9..,
            "",
        );
    }
    Ok(())
}

pub fn parquet(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let (folder, pages) = (tempfile::tempdir_in(crate::cache())?, inputs.pages()?);
    let rows = ParquetRows::of(vec![("text".into(), Column::Text(pages.into_iter().map(Some).collect()))]);
    let peak = |bytes: usize| {
        let (path, mut writer, mut written) = (folder.path().join("in.parquet"), ParquetWriter::default(), 0);
        let mut file = std::fs::File::create(&path)?;
        while written < bytes {
            let own = writer.write(&rows)?;
            written += file.write_all(&own).map(|()| own.len())?;
        }
        file.write_all(&writer.finish()?)?;
        let (mut score, start) = (product.command(), std::time::Instant::now());
        score.args(["score", "--only", "formulas", "--format", "parquet"]).arg(path);
        anyhow::Ok((peak_megabytes(&score)?, start.elapsed().as_secs_f64()))
    };
    let ((small, _), (large, seconds)) = (peak(250_000_000)?, peak(5_000_000_000)?);
    let beside = format!("{large:.0} MB against {small:.0} MB; {seconds:.0} s");
    board.add(
        "Peak memory for formulas on 5 GB of Parquet, times that on 250 MB",
        large / small,
        ..=1.25,
        &beside,
    );
    Ok(())
}
