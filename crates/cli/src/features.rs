use std::process::ExitCode;

use plainly::batch::Item;
use plainly::rows::RowJob;
use plainly::{Measurements, NamedMeasurements};
use serde::Serialize;

use crate::arguments::{FeatureArguments, OutputFormat};
use crate::render::{Records, Theme, Value, padded, printable, significant};
use crate::run::{Output, open_batch, write_results};
use crate::{Stop, parquet};

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    source: &'a str,
    #[serde(flatten)]
    measured: NamedMeasurements,
}

pub fn run(FeatureArguments { input, features, output }: FeatureArguments) -> Result<ExitCode, Stop> {
    let extractor = features.extractor(&input.options)?;
    let batch = open_batch(&input.paths, &input.options, output.output.as_deref())?;
    let names: Vec<&str> = extractor.features().map(|feature| feature.name.as_str()).collect();
    let records = Records::new(&output, ["id", "source", "lang"].iter().chain(&names).chain(&["warnings"]))?;
    if records.is_parquet && parquet::is_all_parquet(&batch, &input.options) {
        return parquet::pass_through(
            &batch,
            &input.options,
            &RowJob::Features(extractor),
            output.output.as_deref(),
        );
    }
    write_results(batch, output.output.as_deref(), &records, |item: Item, output: &mut Output| {
        let text = extractor.measure(item.document);
        output.refuse(&item, &text.warnings);
        let out = &mut output.results;
        match records.format {
            OutputFormat::Table => out.extend(listing(item.id(), &names, &text, records.theme).bytes()),
            OutputFormat::Csv => {
                [item.id(), item.source]
                    .into_iter()
                    .for_each(|name| records.write_cell(Value::Text(name), out));
                extractor.each_cell(&text, |_, value| records.write_cell(value, out));
                records.end_row(out);
            }
            _ => records.write_json(
                &Record { id: item.id(), source: item.source, measured: extractor.named(text) },
                out,
            ),
        }
    })
}

/// There are too many features for one line, so each text gets a list of those that it has.
fn listing(id: &str, names: &[&str], text: &Measurements, theme: Theme) -> String {
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    let values = names.iter().zip(&text.values).filter_map(|(name, value)| Some((name, (*value)?)));
    let (axes, values): (Vec<_>, Vec<_>) =
        values.partition(|(name, _)| name.starts_with("vectors.") && names.len() > 20);
    let mut lines: String = values
        .into_iter()
        .map(|(name, value)| format!("  {}  {:>10}\n", padded(name, width), significant(value)))
        .collect();
    if !axes.is_empty() {
        lines += &theme.dim(&format!("  and {} vector axes, which CSV and JSON output hold\n", axes.len()));
    }
    let notes: String = text.warnings.iter().map(|warning| format!("  Note: {warning}.\n")).collect();
    format!("\n{}  {}\n{lines}{notes}", theme.bold(&printable(id)), theme.dim(text.lang.unwrap_or_default()))
}
