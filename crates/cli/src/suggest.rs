use std::path::Path;
use std::process::ExitCode;

use plainly::{Alternatives, Format, Ranking, Suggester, with_threads};
use serde::Serialize;

use crate::arguments::{OutputFormat, RankingChoice, SuggestArguments};
use crate::destination::refuse_overwriting;
use crate::render::{Records, Theme, Value, listed, padded, printable};
use crate::run::Results;
use crate::{Stop, messages};

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    #[serde(flatten)]
    alternatives: &'a Alternatives,
}

pub fn run(arguments: SuggestArguments) -> Result<ExitCode, Stop> {
    with_threads(arguments.threads, || suggest(arguments))
}

fn suggest(
    SuggestArguments { word, sentence, ranking, model, lang, output, .. }: SuggestArguments,
) -> Result<ExitCode, Stop> {
    let ranking =
        if matches!(ranking, RankingChoice::Context) { Ranking::Context } else { Ranking::Familiarity };
    let (suggester, path) = (Suggester::of_user()?.with_options(lang.as_deref(), ranking)?, Path::new(&word));
    let is_deep = model.is_some_and(|name| name.eq_ignore_ascii_case("deep"));
    let suggester = if is_deep { suggester.deep()? } else { suggester };
    let has_extension = path.extension().is_some_and(|extension| {
        extension == "gz" || Format::from_name(&extension.to_string_lossy()).is_some()
    });
    let is_table = sentence.is_none()
        && (word == "-" || has_extension || (path.exists() && !word.chars().all(char::is_alphabetic)));
    refuse_overwriting(output.output.as_deref(), [path])?;
    let records = Records::new(
        &output,
        ["id", "word", "lang", "complexity", "suggestions", "kinds", "sources", "error"],
    )?;
    let mut results = Results::open(&records, output.output.as_deref())?;
    let (mut has_failed, mut outcome) = (false, Ok(()));
    let mut write = |id: &str, line: u64, found: Alternatives| {
        if let Some(error) = &found.error {
            messages::error(&if is_table { format!("{word}: line {line}: {error}") } else { error.clone() });
            has_failed = true;
        }
        outcome = results.push(rendered(id, &found, &records), false);
        outcome.is_ok()
    };
    match sentence.unwrap_or_default() {
        _ if is_table => suggester.suggest_table(path, &mut write)?,
        // Given the other way round, the longer is still the sentence.
        sentence if word.len() > sentence.len() && !sentence.is_empty() && word.contains(&sentence) => {
            _ = write("1", 1, suggester.suggest(&sentence, &word))
        }
        sentence => _ = write("1", 1, suggester.suggest(&word, &sentence)),
    }
    outcome?;
    results.finish(has_failed)
}

fn rendered(id: &str, found: &Alternatives, records: &Records) -> Vec<u8> {
    let mut bytes = Vec::new();
    match records.format {
        OutputFormat::Table if found.error.is_some() => {}
        OutputFormat::Table => bytes.extend(listing(found, records.theme).bytes()),
        OutputFormat::Csv => {
            let all = &found.suggestions;
            let lists = [
                listed(all, |one| one.text.clone()),
                listed(all, |one| one.kind.name().into()),
                listed(all, |one| one.source.clone()),
                found.error.clone().unwrap_or_default(),
            ];
            let first = [id, &found.word, found.lang.unwrap_or_default()]
                .map(Value::Text)
                .into_iter()
                .chain([Value::Number(found.complexity)]);
            records.write_cells(first.chain(lists.iter().map(|list| Value::Text(list))), &mut bytes);
        }
        _ => records.write_json(&Record { id, alternatives: found }, &mut bytes),
    }
    bytes
}

fn listing(found: &Alternatives, theme: Theme) -> String {
    let line = |one: &plainly::Suggestion| {
        let article = one.article.as_ref().map(|article| format!("({article}) ")).unwrap_or_default();
        format!(
            "  {} {article}{}  {}\n",
            theme.dim(&padded(one.kind.name(), 12)),
            printable(&one.text),
            theme.dim(&format!("[{}]", printable(&one.source)))
        )
    };
    let lines: String = found.suggestions.iter().map(line).collect();
    format!(
        "\n{}\n{}",
        theme.bold(&printable(&found.word)),
        if lines.is_empty() { "  Plainly knows nothing simpler that is safe here.\n" } else { &lines }
    )
}
