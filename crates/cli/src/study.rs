use std::path::{Path, PathBuf};
use std::process::ExitCode;

use plainly::study::{self, DATABASE_NAME, Definition, NewStudy, Store, export, folder_of};

use crate::arguments::{DatabaseArgument, StudyArguments, StudyCommand};
use crate::destination::{Destination, refuse_overwriting, save};
use crate::render::{counted, printable};
use crate::{Stop, messages};

pub fn run(command: StudyCommand) -> Result<ExitCode, Stop> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(dispatch(command))?;
    Ok(ExitCode::SUCCESS)
}

pub fn print(text: &str) -> Result<(), Stop> {
    Destination::open(None, false)?.write(text.as_bytes())
}

/// Prints every mistake.
pub fn read(folder: &Path) -> Result<Definition, Stop> {
    study::read(folder).map_err(|mistakes| {
        mistakes.0.iter().for_each(|mistake| messages::error(mistake));
        Stop::Error(format!("the study has {}", counted(mistakes.0.len(), "mistake")))
    })
}

impl DatabaseArgument {
    pub async fn open(&self, folder: &Path, may_be_new: bool) -> Result<Store, Stop> {
        let usual = || folder_of(folder).join(DATABASE_NAME).display().to_string();
        Ok(Store::open(&self.database.clone().unwrap_or_else(usual), may_be_new).await?)
    }
}

impl StudyArguments {
    /// A half-edited folder must not stand between an owner and the answers, so only the name is read.
    async fn open(&self) -> Result<(Store, String), Stop> {
        let is_name = self.database.database.is_some() && !self.study.exists();
        let name = if is_name {
            self.study.display().to_string()
        } else {
            study::definition::name_in(folder_of(&self.study))?
        };
        Ok((self.database.open(&self.study, false).await?, name))
    }

    fn beside(&self, name: &str) -> PathBuf {
        if self.study.exists() { folder_of(&self.study).join(name) } else { name.into() }
    }

    async fn results(&self) -> Result<study::Results, Stop> {
        let (store, name) = self.open().await?;
        let results = store.results(&name, true).await;
        store.close().await;
        Ok(results?)
    }
}

async fn dispatch(command: StudyCommand) -> Result<(), Stop> {
    match command {
        StudyCommand::New { folder, template, lang, from, count } => {
            let files =
                NewStudy { template, lang: lang.as_deref(), from: from.as_deref().map(|from| (from, count)) }
                    .write(&folder, &mut |note| messages::note(&note))?;
            messages::note(&format!("wrote {} in {}", files.join(", "), folder.display()));
            if from.is_some() {
                messages::note("read texts.csv, and take out any snippet that is no prose, such as credits");
            }
            if from.is_some() && files.contains(&"questions.csv") {
                messages::note("write a question for each text in questions.csv");
            }
            messages::note(&format!(
                "edit them, and start the study with: plainly serve --study {}",
                folder.display()
            ));
        }
        StudyCommand::Check { folder } => {
            let study = read(&folder)?;
            let blocks: Vec<&str> = study.blocks.iter().map(|block| &*block.name).collect();
            let groups = if study.groups() > 1 {
                format!(", {} counterbalanced groups", study.groups())
            } else {
                String::new()
            };
            print(&format!(
                "{} is ready: {}{groups}\n{}\n",
                study.name,
                counted(study.texts.len(), "text"),
                blocks.join(" → ")
            ))?;
            if study.contact.is_empty() {
                messages::note("contact is empty, so participants cannot tell whom to ask");
            }
        }
        StudyCommand::Publish(arguments) => {
            let study = read(&arguments.study)?;
            let store = arguments.database.open(&arguments.study, true).await?;
            let (version, is_new) = store.publish(&study).await?;
            store.close().await;
            print(&format!(
                "{} {} version {version}\n",
                study.name,
                if is_new { "is now at" } else { "is unchanged at" }
            ))?;
        }
        StudyCommand::Invite { study, mut labels, preview, revoke, public_url } => {
            let (store, name) = study.open().await?;
            if let Some(id) = revoke {
                let was_found = store.revoke(&name, &id).await?;
                return was_found
                    .then_some(())
                    .ok_or_else(|| Stop::Error(format!("there is no invitation with the id \"{id}\"")));
            }
            let public_url = public_url.map(|url| url.to_string()).unwrap_or_else(|| {
                messages::note("these links are for a server on this machine; for others, give --public-url");
                "http://localhost:8080".into()
            });
            labels.resize(labels.len().max(1), String::new());
            for label in labels {
                let (id, path) = store.invite(&name, &label, preview).await?;
                print(&format!("{public_url}{path}\t{id}\t{}\n", printable(&label)))?;
            }
            store.close().await;
        }
        StudyCommand::Export { study, output } => {
            let (results, folder) =
                (study.results().await?, output.unwrap_or_else(|| study.beside("export")));
            write_tables(&results, &folder)?;
        }
        StudyCommand::Report { study, output } => {
            let (results, file) =
                (study.results().await?, output.unwrap_or_else(|| study.beside("report.html")));
            let database = study.database.database.as_ref().map(PathBuf::from);
            refuse_overwriting(
                Some(&file),
                database
                    .into_iter()
                    .chain([DATABASE_NAME, study::definition::FILE_NAME].map(|name| study.beside(name))),
            )?;
            save(&file, study::report(&results).as_bytes())?;
            messages::note(&format!("wrote {}", file.display()));
        }
    }
    Ok(())
}

fn write_tables(results: &study::Results, folder: &Path) -> Result<(), Stop> {
    let is_export = folder.join("participants.csv").exists();
    if let Some(taken) = export::file_names().find(|name| !is_export && folder.join(name).exists()) {
        return Err(Stop::Error(format!(
            "{} is not from an export, and would be replaced; choose another folder",
            folder.join(taken).display()
        )));
    }
    let failed = |error| Stop::Error(format!("cannot write {}: {error}", folder.display()));
    std::fs::create_dir_all(folder).map_err(failed)?;
    let (mut tables, payments) = (results.tables(), results.payments());
    let has_payments = payments.iter().filter(|&&byte| byte == b'\n').count() > 1;
    tables.extend(has_payments.then(|| (export::PAYMENTS.into(), payments)));
    tables.iter().try_for_each(|(name, bytes)| save(&folder.join(name), bytes))?;
    // A table from an earlier export may hold somebody who has since withdrawn.
    let stale = export::file_names().filter(|name| !tables.contains_key(name)).map(|name| folder.join(name));
    stale.filter(|path| path.exists()).try_for_each(std::fs::remove_file).map_err(failed)?;
    let names: Vec<&str> = tables.keys().map(String::as_str).collect();
    messages::note(&format!(
        "wrote {} in {}, for {}",
        names.join(", "),
        folder.display(),
        counted(results.participants.len(), "participant")
    ));
    if tables.keys().all(|name| ["texts.csv", "participants.csv", export::PAYMENTS].contains(&&**name)) {
        messages::note("there are no answers yet");
    }
    if has_payments {
        messages::note("payments.csv says who took part; leave it out when you share the others");
    }
    Ok(())
}
