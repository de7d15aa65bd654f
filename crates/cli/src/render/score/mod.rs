mod report;
mod rows;

use plainly::batch::Item;
use plainly::{Level, Score};
use serde::Serialize;

use super::{Records, Value, significant};
use crate::Stop;
use crate::arguments::{OutputArguments, OutputFormat};

/// Which columns there are. It follows from the options alone, never from the input.
#[derive(Clone, Copy)]
pub struct Layout {
    pub has_parts: bool,
    pub only_formulas: bool,
    pub explain: bool,
}

/// The difficulty as people read it, and the fifth of the scale that colours it, if it is on the scale.
fn shown(difficulty: f64, score: &Score) -> (String, Option<Level>) {
    if score.is_on_scale {
        (format!("{difficulty:.0}"), Some(Level::of(difficulty)))
    } else {
        (significant(difficulty), None)
    }
}

pub struct Renderer {
    pub records: Records,
    layout: Layout,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    source: &'a str,
    #[serde(flatten)]
    score: &'a Score,
}

impl Renderer {
    pub fn new(output: &OutputArguments, layout: Layout) -> Result<Renderer, Stop> {
        let mut names = vec!["id".to_owned(), "source".into()];
        Score::default().each_cell(layout.has_parts, layout.explain, |name, _| names.push(name.into()));
        let mut records = Records::new(output, names)?;
        records.table_header = rows::header(layout, records.theme);
        Ok(Renderer { records, layout })
    }

    pub fn row(&self, item: &Item, score: &Score, out: &mut Vec<u8>) {
        match self.records.format {
            OutputFormat::Table => rows::write(item, score, self.layout, self.records.theme, out),
            OutputFormat::Csv => {
                [item.id(), item.source]
                    .into_iter()
                    .for_each(|name| self.records.write_cell(Value::Text(name), out));
                score.each_cell(self.layout.has_parts, self.layout.explain, |_, value| {
                    self.records.write_cell(value, out)
                });
                self.records.end_row(out);
            }
            _ => self.records.write_json(&Record { id: item.id(), source: item.source, score }, out),
        }
    }

    pub fn report(&self, item: &Item, score: &Score, out: &mut Vec<u8>) {
        out.push(b'\n');
        out.extend_from_slice(report::write(item, score, self.layout, self.records.theme).as_bytes());
    }
}
