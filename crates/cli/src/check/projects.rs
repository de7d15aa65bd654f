//! The settings for each file, found before any work starts.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use plainly::check::{Choices, Settings, SettingsFile};

use crate::Stop;
use crate::arguments::{SettingsArguments, find_model};

pub struct Projects<'a> {
    arguments: &'a SettingsArguments,
    choices: Choices,
    model: Option<plainly::Model>,
    by_folder: HashMap<PathBuf, Rc<SettingsFile>>,
    by_path: HashMap<Option<PathBuf>, Rc<SettingsFile>>,
}

impl<'a> Projects<'a> {
    pub fn new(arguments: &'a SettingsArguments, lang: Option<&'a str>) -> Result<Self, Stop> {
        let model = arguments.model.as_deref().map(find_model).transpose()?;
        let choices = Choices {
            lang: lang.map(String::from),
            audience: arguments.audience.map(|audience| audience.name().into()),
            messages: arguments.messages.clone(),
            ..Choices::default()
        };
        Ok(Projects { arguments, choices, model, by_folder: HashMap::new(), by_path: HashMap::new() })
    }

    pub fn settings_for(&mut self, file: &Path) -> Result<Settings, Stop> {
        let folder = file.parent().unwrap_or(Path::new(""));
        if !self.by_folder.contains_key(folder) {
            let path = self.arguments.config.clone().or_else(|| SettingsFile::find(folder));
            if !self.by_path.contains_key(&path) {
                self.by_path.insert(
                    path.clone(),
                    Rc::new(path.as_deref().map(SettingsFile::read).transpose()?.unwrap_or_default()),
                );
            }
            self.by_folder.insert(folder.into(), self.by_path[&path].clone());
        }
        let mut settings =
            self.by_folder[folder].settings_for(file).with(&self.choices).map_err(Stop::Error)?;
        self.arguments.targets.iter().for_each(|target| settings.set_target(*target));
        Ok(Settings { model: self.model.clone().unwrap_or(settings.model), ..settings })
    }
}
