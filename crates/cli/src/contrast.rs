use std::path::PathBuf;
use std::process::ExitCode;

use plainly::batch::Item;
use plainly::{Contrast, Measurements, Sample};

use crate::Stop;
use crate::arguments::{ContrastArguments, OutputFormat};
use crate::render::{Records, Theme, Value, grouped, significant};
use crate::run::{Output, Results, open_batch, run_batch};

const COLUMNS: [&str; 9] =
    ["feature", "easy_texts", "hard_texts", "easy_mean", "hard_mean", "effect_size", "t", "p", "p_adjusted"];

pub fn run(
    ContrastArguments { easy, hard, input, features, output }: ContrastArguments,
) -> Result<ExitCode, Stop> {
    let extractor = features.extractor(&input)?;
    let records = Records::new(&output, COLUMNS)?;
    let open = |path: PathBuf| open_batch(&[path], &input, output.output.as_deref());
    let (mut samples, mut has_failed) = ([Sample::default(), Sample::default()], false);
    for (batch, sample) in [open(easy)?, open(hard)?].into_iter().zip(&mut samples) {
        let job = |item: Item, output: &mut Output<Vec<Measurements>>| {
            let text = extractor.measure(item.document);
            output.refuse(&item, &text.warnings);
            output.results.push(text);
        };
        has_failed |= run_batch(batch, job, |output, _| {
            output.results.iter().for_each(|text| sample.add(text));
            Ok(())
        })?;
    }
    let [easy, hard] = &samples;
    let rows = plainly::contrast(extractor.features(), easy, hard)?;

    let mut bytes = Vec::new();
    match records.format {
        OutputFormat::Table => bytes.extend(table(&rows, easy, hard, records.theme).bytes()),
        OutputFormat::Csv => rows.iter().for_each(|row| records.write_cells(cells(row), &mut bytes)),
        _ => rows.iter().for_each(|row| records.write_json(row, &mut bytes)),
    }
    let mut results = Results::open(&records, output.output.as_deref())?;
    results.push(bytes, false)?;
    results.finish(has_failed)
}

/// In the order of [`COLUMNS`].
fn cells(row: &Contrast) -> impl Iterator<Item = Value<'_>> {
    let counts = [row.easy_texts, row.hard_texts].map(|count| Value::Count(Some(count as u32)));
    let numbers =
        [row.easy_mean, row.hard_mean, row.effect_size, row.t, row.p, row.p_adjusted].map(Value::Number);
    [Value::Text(row.feature)].into_iter().chain(counts).chain(numbers)
}

fn table(rows: &[Contrast], easy: &Sample, hard: &Sample, theme: Theme) -> String {
    let width = rows.iter().map(|row| row.feature.len()).max().unwrap_or(0).max("Feature".len());
    let line = |[feature, easy, hard, effect, p]: [&str; 5]| {
        format!("{feature:<width$}  {easy:>10}  {hard:>10}  {effect:>6}  {p:>10}")
    };
    let shown = |value: Option<f64>, show: fn(f64) -> String| value.map_or("–".into(), show);
    let mut text =
        format!("\n{} easy texts and {} hard ones\n\n", grouped(easy.texts()), grouped(hard.texts()));
    text += &(theme.bold(&line(["Feature", "Easy", "Hard", "Effect", "Adjusted p"])) + "\n");
    // A vector's axes have no meaning that a reader could use, so they are shown only when alone.
    let is_axis = |row: &Contrast| row.feature.starts_with("vectors.");
    let only_axes = rows.iter().all(is_axis);
    for row in rows.iter().filter(|row| only_axes || !is_axis(row)) {
        let p = shown(row.p_adjusted, |p| if p < 0.001 { "< 0.001".into() } else { format!("{p:.3}") });
        let effect = shown(row.effect_size, |effect| format!("{effect:+.2}"));
        let line = line([
            row.feature,
            &shown(row.easy_mean, significant),
            &shown(row.hard_mean, significant),
            &effect,
            &p,
        ]);
        text += &(if row.p_adjusted.is_some_and(|p| p < 0.05) { line } else { theme.dim(&line) } + "\n");
    }
    text + "\n" + &theme.dim("The effect is Hedges' g: above zero, the hard texts have more.") + "\n"
}
