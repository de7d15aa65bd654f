//! Findings as records, as SARIF 2.1.0, and as GitHub's workflow commands.

use plainly::batch::Item;
use plainly::check::{Finding, Rule, Severity};
use serde::Serialize;
use serde_json::json;

use super::people::SUGGESTIONS_SHOWN;
use crate::arguments::CheckFormat;
use crate::render::{Records, Value, listed, printable};
use crate::run::Frame;

pub const COLUMNS: [&str; 13] = [
    "path",
    "id",
    "line",
    "column",
    "page",
    "paragraph",
    "end_line",
    "end_column",
    "rule",
    "severity",
    "text",
    "message",
    "suggestions",
];

#[derive(Serialize)]
struct Record<'a> {
    path: &'a str,
    id: &'a str,
    #[serde(flatten)]
    finding: &'a Finding,
}

pub struct Framed {
    pub records: Records,
    pub is_sarif: bool,
}

/// A SARIF log is the list of results with this before it.
fn sarif_opening() -> Vec<u8> {
    let rules = Rule::ALL.map(|rule| json!({ "id": rule.name(), "shortDescription": { "text": rule.about() }, "defaultConfiguration": { "level": rule.usual_severity() } }));
    let tool =
        json!({ "driver": { "name": "Plainly", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
    format!(r#"{{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{{"tool":{tool},"columnKind":"unicodeCodePoints","results":"#).into()
}

impl Frame for Framed {
    fn destination(
        &self,
        path: Option<&std::path::Path>,
    ) -> Result<crate::destination::Destination, crate::Stop> {
        self.records.destination(path)
    }

    fn opened(&self, first: Vec<u8>, has_rows: bool) -> Vec<u8> {
        [if self.is_sarif { sarif_opening() } else { Vec::new() }, self.records.opened(first, has_rows)]
            .concat()
    }

    fn closing(&self, has_results: bool) -> Vec<u8> {
        let opening = if self.is_sarif && !has_results { sarif_opening() } else { Vec::new() };
        [opening, self.records.closing(has_results), if self.is_sarif { b"}]}\n".into() } else { Vec::new() }]
            .concat()
    }
}

fn percent_encoded(text: &str, is_special: impl Fn(char) -> bool) -> String {
    text.chars()
        .map(|c| {
            if is_special(c) {
                c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect()
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// GitHub finds a file by its path from the top of its repository.
pub fn path_for(format: CheckFormat, source: &str) -> String {
    let inside = || {
        let whole = std::path::absolute(source).ok().filter(|_| source != "-" && !source.contains(".."))?;
        let top = whole.ancestors().find(|folder| folder.join(".git").exists())?;
        Some(whole.strip_prefix(top).ok()?.display().to_string())
    };
    let path = matches!(format, CheckFormat::Sarif | CheckFormat::Github).then(inside).flatten();
    path.unwrap_or(source.into()).replace(std::path::MAIN_SEPARATOR, "/").trim_start_matches("./").into()
}

pub fn write(
    item: &Item,
    path: &str,
    finding: &Finding,
    format: CheckFormat,
    records: &Records,
    out: &mut Vec<u8>,
) {
    let [line, column, page, paragraph] = finding.location.values();
    let suggestions = &finding.suggestions[..finding.suggestions.len().min(SUGGESTIONS_SHOWN)];
    // The lines of a table's cell are not those of its file.
    let region =
        line.zip(column).zip(finding.end_line.zip(finding.end_column)).filter(|_| item.row_id.is_none());
    let message = || {
        let place = item
            .row_id
            .map(|id| format!("Row {id}: "))
            .or(region.is_none().then(|| format!("At {}: ", finding.location.0)));
        [place.unwrap_or_default(), finding.message.clone()]
            .into_iter()
            .chain(suggestions.iter().map(|suggestion| format!("\n→ {}", suggestion.text)))
            .collect::<String>()
    };
    match format {
        CheckFormat::Csv | CheckFormat::Parquet => {
            let (suggestions, numbers) = (
                listed(&finding.suggestions, |suggestion| suggestion.text.clone()),
                [line, column, page, paragraph, finding.end_line, finding.end_column],
            );
            let texts =
                [finding.rule.name(), finding.severity.name(), &finding.text, &finding.message, &suggestions]
                    .map(Value::Text);
            records.write_cells(
                [item.source, item.id()]
                    .map(Value::Text)
                    .into_iter()
                    .chain(numbers.map(Value::Count))
                    .chain(texts),
                out,
            );
        }
        CheckFormat::Sarif => {
            let ((line, column), (end_line, end_column)) = region.unwrap_or(((1, 1), (1, 1)));
            let uri = percent_encoded(path, |c| !c.is_ascii_alphanumeric() && !"/-._~".contains(c));
            let location = json!({
                "artifactLocation": { "uri": if path.starts_with('/') { format!("file://{uri}") } else { uri } },
                "region": { "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column },
            });
            // Brackets in a message would make a link.
            let text = message().replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
            records.write_json(&json!({ "ruleId": finding.rule, "level": finding.severity, "message": { "text": text }, "locations": [{ "physicalLocation": location }] }), out);
        }
        CheckFormat::Github => {
            // Columns are allowed only within one line.
            let place = region.map(|((line, column), (end_line, end_column))| match line == end_line {
                true => format!(",line={line},endLine={line},col={column},endColumn={end_column}"),
                false => format!(",line={line},endLine={end_line}"),
            });
            let (level, file) = (
                if finding.severity == Severity::Note { "notice" } else { finding.severity.name() },
                percent_encoded(path, |c| "%\r\n:,".contains(c)),
            );
            let command = format!(
                "::{level} file={file}{},title={}::{}",
                place.unwrap_or_default(),
                finding.rule.name(),
                percent_encoded(&message(), |c| "%\r\n".contains(c))
            );
            out.extend(printable(&command).bytes().chain([b'\n']));
        }
        _ => records.write_json(&Record { path: item.source, id: item.id(), finding }, out),
    }
}
