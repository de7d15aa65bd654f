use std::process::ExitCode;

use plainly::batch::Item;
use plainly::{Measurements, Warning};
use serde::{Serialize, Serializer};

use crate::Stop;
use crate::arguments::{FeatureArguments, OutputFormat};
use crate::render::{Records, Theme, Value, listed, padded, printable, significant, write_cells};
use crate::run::{Output, open_batch, write_results};

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    source: &'a str,
    lang: Option<&'a str>,
    features: Named<'a>,
    warnings: &'a [Warning],
}

struct Named<'a>(&'a [&'a str], &'a [Option<f64>]);

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

pub fn run(FeatureArguments { input, features, output }: FeatureArguments) -> Result<ExitCode, Stop> {
    let extractor = features.extractor(&input.options)?;
    let batch = open_batch(&input.paths, &input.options, output.output.as_deref())?;
    let names: Vec<&str> = extractor.features().map(|feature| feature.name.as_str()).collect();
    let records = Records::new(&output, ["id", "source", "lang"].iter().chain(&names).chain(&["warnings"]))?;
    write_results(batch, output.output.as_deref(), &records, |item: Item, output: &mut Output| {
        let text = extractor.measure(item.document);
        output.refuse_other_language(&item, &text.warnings);
        let Measurements { lang, values, warnings } = &text;
        match records.format {
            OutputFormat::Table => {
                output.results.extend(listing(item.id(), &names, &text, records.theme).bytes())
            }
            OutputFormat::Csv => {
                let warnings = listed(warnings, Warning::to_string);
                let first = [item.id(), item.source, lang.unwrap_or_default()].map(Value::Text);
                write_cells(
                    first
                        .into_iter()
                        .chain(values.iter().copied().map(Value::Number))
                        .chain([Value::Text(&warnings)]),
                    &mut output.results,
                );
            }
            _ => {
                let record = Record {
                    id: item.id(),
                    source: item.source,
                    lang: *lang,
                    features: Named(&names, values),
                    warnings,
                };
                records.write_json(&record, &mut output.results);
            }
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
