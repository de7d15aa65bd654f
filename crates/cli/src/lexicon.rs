use std::process::ExitCode;

use plainly::{ImportOptions, Lexicons};

use crate::Stop;
use crate::arguments::LexiconCommand;
use crate::messages::{self, Progress};
use crate::render::{RowWriter, Value, counted, grouped};

pub fn run(command: LexiconCommand) -> Result<ExitCode, Stop> {
    let lexicons = Lexicons::of_user()?;
    match command {
        LexiconCommand::Import { path, from, name, lang } => {
            let bar = Progress::start(None);
            let imported = lexicons.import(&path, &ImportOptions { name, source: from, lang }, &|facts| {
                plainly::training::Progress::start(&bar, &format!("{} facts", grouped(facts as usize)), 0)
            });
            drop(bar);
            let (name, summary) = imported?;
            messages::note(&format!(
                "imported {} as \"{name}\" ({})",
                counted(summary.terms as usize, "term"),
                summary.source.name()
            ));
        }
        LexiconCommand::List(output) => {
            let (writer, all) = (RowWriter::open(&output)?, lexicons.open()?);
            if all.is_empty() && writer.is_for_people() {
                messages::note(&format!("nothing has been imported into {}", lexicons.folder().display()));
                return Ok(ExitCode::SUCCESS);
            }
            let languages: Vec<String> = all
                .iter()
                .map(|lexicon| lexicon.summary.languages.iter().cloned().collect::<Vec<_>>().join(" "))
                .collect();
            let rows = all.iter().zip(&languages).map(|(lexicon, languages)| {
                let texts = [
                    &*lexicon.name,
                    lexicon.summary.source.name(),
                    if languages.is_empty() { "all" } else { languages },
                ];
                texts
                    .map(Value::Text)
                    .into_iter()
                    .chain([Value::Count(lexicon.summary.terms.try_into().ok())])
                    .collect()
            });
            writer.write_rows(&["name", "source", "languages", "terms"], rows)?;
        }
        LexiconCommand::Remove { name } => lexicons.remove(&name)?,
    }
    Ok(ExitCode::SUCCESS)
}
