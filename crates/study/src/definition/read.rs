//! `study.toml`, read so that one run names every mistake.

use std::fmt;
use std::path::Path;

use plainly_formats::InputError;
use plainly_formats::settings::{Setting, SettingsError, chosen};

use super::{Definition, Panel, Task};
use crate::phrases::LANGUAGES;

pub const FILE_NAME: &str = "study.toml";
const PROLIFIC_RETURN: &str = "https://app.prolific.com/submissions/complete?cc={code}";

#[derive(Debug, thiserror::Error)]
pub struct Mistakes(pub Vec<String>);

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

/// The id and the prose of each document in a folder.
type Documents = Result<Vec<(String, String)>, InputError>;

/// What reading a study needs from the layers above.
pub struct Reader<'a> {
    pub documents: &'a dyn Fn(&Path) -> Documents,
    /// Takes a text and its language.
    pub count_words: &'a dyn Fn(&str, &str) -> u32,
}

/// A table's settings by key.
pub(super) struct Keys<'a> {
    pub table: Setting<'a>,
    entries: Vec<(&'static str, Setting<'a>)>,
}

impl<'a> Keys<'a> {
    pub fn get(&self, key: &str) -> Option<&Setting<'a>> {
        self.entries.iter().find(|(own, _)| *own == key).map(|(_, setting)| setting)
    }
}

/// A study that is being read. A faulty value is noted, and its default stands in so that reading can go on.
pub(super) struct Draft<'r> {
    pub reader: &'r Reader<'r>,
    pub folder: &'r Path,
    pub study: Definition,
    pub mistakes: Vec<String>,
}

impl Reader<'_> {
    pub fn read(&self, folder: &Path) -> Result<Definition, Mistakes> {
        let mut draft = Draft { reader: self, folder, study: Definition::default(), mistakes: Vec::new() };
        let read = Setting::read(&folder.join(FILE_NAME), |root| {
            draft.read(&root);
            Ok(())
        });
        draft.noted(read);
        if draft.mistakes.is_empty() { Ok(draft.study) } else { Err(Mistakes(draft.mistakes)) }
    }
}

/// The name of the study in a folder, whatever else is wrong with it.
pub fn name_in(folder: &Path) -> Result<String, SettingsError> {
    Setting::read(&folder.join(FILE_NAME), |root| {
        let name = root.pairs()?.into_iter().find(|(key, _)| key.eq_ignore_ascii_case("name"));
        plain_name(&name.ok_or_else(|| root.fault("name is missing"))?.1)
    })
}

/// Fit for an address, a file name and a column name.
pub(crate) fn is_plain_name(name: &str) -> bool {
    (1..=60).contains(&name.len())
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

pub(super) fn plain_name(setting: &Setting) -> Result<String, SettingsError> {
    let name = Some(setting.text()?.trim()).filter(|name| is_plain_name(name));
    name.map(String::from).ok_or_else(|| setting.fault("use up to 60 of the letters a to z, digits, - and _"))
}

pub(super) fn prose(setting: &Setting) -> Result<String, SettingsError> {
    Ok(setting.text()?.trim().replace("\r\n", "\n"))
}

impl Draft<'_> {
    pub fn noted<T>(&mut self, result: Result<T, impl fmt::Display>) -> Option<T> {
        result.map_err(|mistake| self.note(mistake)).ok()
    }

    pub fn note(&mut self, mistake: impl fmt::Display) {
        let mistake = mistake.to_string();
        // A table that is wrong in every row would bury the other mistakes.
        if self.mistakes.len() < 200 && !self.mistakes.contains(&mistake) {
            self.mistakes.push(mistake);
        }
    }

    pub fn keys<'a>(&mut self, table: &Setting<'a>, known: &[&'static str]) -> Keys<'a> {
        let mut entries = Vec::new();
        for (key, setting) in self.noted(table.pairs()).unwrap_or_default() {
            let key = chosen(key, "setting", known, |key| key).map_err(|detail| setting.fault(detail));
            entries.extend(self.noted(key).map(|key| (key, setting)));
        }
        Keys { table: table.clone(), entries }
    }

    pub fn optional<'a, T>(
        &mut self,
        keys: &Keys<'a>,
        key: &str,
        read: impl FnOnce(&Setting<'a>) -> Result<T, SettingsError>,
    ) -> Option<T> {
        self.noted(read(keys.get(key)?))
    }

    pub fn required<'a, T>(
        &mut self,
        keys: &Keys<'a>,
        key: &str,
        read: impl FnOnce(&Setting<'a>) -> Result<T, SettingsError>,
    ) -> Option<T> {
        self.noted(keys.get(key).ok_or_else(|| keys.table.fault(format!("{key} is missing"))).and_then(read))
    }

    fn read(&mut self, root: &Setting) {
        let known =
            ["name", "title", "lang", "contact", "access", "places", "abandon_minutes", "panel", "blocks"];
        let keys = self.keys(root, &known);
        let access =
            self.optional(&keys, "access", |it| it.choice("access", &["open", "invited"], |name| name));
        let lang = self.optional(&keys, "lang", |it| it.choice("language", &LANGUAGES, |code| code));
        self.study = Definition {
            name: self.required(&keys, "name", plain_name).unwrap_or_default(),
            title: self.required(&keys, "title", prose).unwrap_or_default(),
            lang: lang.unwrap_or("en").into(),
            contact: self.optional(&keys, "contact", prose).unwrap_or_default(),
            is_by_invitation: access == Some("invited"),
            places: self.optional(&keys, "places", |it| it.count(1..=10_000_000)),
            abandon_seconds: 60.0
                * self.optional(&keys, "abandon_minutes", |it| it.number(0.001..=1e6)).unwrap_or(30.0),
            panel: keys.get("panel").map(|panel| self.panel(panel)),
            ..Definition::default()
        };
        if let Some(panel) = keys.get("panel").filter(|_| self.study.is_by_invitation) {
            self.note(panel.fault("a study by invitation cannot also take participants from a panel"));
        }
        let tables = self.required(&keys, "blocks", |it| Ok(it.items())).unwrap_or_default();
        for (at, table) in tables.iter().enumerate() {
            let Some(block) = self.block(table) else { continue };
            let (is_first, is_last) = (at == 0, at + 1 == tables.len());
            let misplaced = match block.task {
                Task::Consent if !is_first => Some("consent must be the first block"),
                Task::Completion { .. } if !is_last => Some("completion must be the last block"),
                Task::Completion { .. } if !is_first => None,
                _ if is_last => Some("the last block must be of the kind \"completion\""),
                Task::Consent | Task::Instructions => None,
                _ => {
                    is_first.then_some("the first block must be of the kind \"consent\" or \"instructions\"")
                }
            };
            misplaced.into_iter().for_each(|detail| self.note(table.fault(detail)));
            self.study.blocks.push(block);
        }
        if self.mistakes.is_empty() && self.study.blocks.iter().all(|block| block.task.is_only_shown()) {
            self.note(root.fault("no block asks the participants anything"));
        }
    }

    fn panel(&mut self, table: &Setting) -> Panel {
        let known = ["kind", "id_parameter", "return_url", "completed", "failed_attention", "no_consent"];
        let keys = self.keys(table, &known);
        let is_prolific = self
            .required(&keys, "kind", |it| it.choice("panel", &["prolific", "other"], |name| name))
            == Some("prolific");
        let [completed, failed_attention, no_consent] =
            ["completed", "failed_attention", "no_consent"].map(|key| {
                if is_prolific {
                    self.required(&keys, key, plain_name)
                } else {
                    self.optional(&keys, key, plain_name)
                }
            });
        if completed.is_some() && [&failed_attention, &no_consent].contains(&&completed) {
            self.note(
                table.fault("the code for completing must differ from the others, which anybody can get"),
            );
        }
        let address = |it: &Setting| {
            let url = prose(it)?;
            let is_web = url.starts_with("https://") || url.starts_with("http://");
            is_web.then_some(url).ok_or_else(|| it.fault("return_url should start with https://"))
        };
        Panel {
            is_prolific,
            id_parameter: self
                .optional(&keys, "id_parameter", plain_name)
                .unwrap_or(if is_prolific { "PROLIFIC_PID" } else { "id" }.into()),
            return_url: self
                .optional(&keys, "return_url", address)
                .or(is_prolific.then(|| PROLIFIC_RETURN.into())),
            completed,
            failed_attention,
            no_consent,
        }
    }
}
