//! `plainly.toml`, and what it asks of each file.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use plainly_advise::check::{Audience, Demands, KnownWords, Limit, Rule, Severity};
use plainly_measure::{Direction, FORMULAS};

use crate::packs::language_code;
use crate::{Model, Score};
use plainly_formats::settings::{Setting, SettingsError, chosen, source_of};

pub const FILE_NAME: &str = "plainly.toml";

/// The most that a measure may be, or the least where higher is easier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub measure: &'static str,
    pub bound: f64,
}

impl Target {
    fn measures() -> Vec<&'static str> {
        ["difficulty", "grade"].into_iter().chain(FORMULAS.iter().map(|formula| formula.name)).collect()
    }

    /// Takes `grade=8`.
    pub fn parse(given: &str) -> Result<Target, String> {
        let (measure, bound) = given.split_once('=').ok_or("write a measure and a number, as in grade=8")?;
        let bound = bound.trim().replace(',', ".").parse().ok().filter(|bound: &f64| bound.is_finite());
        Ok(Target {
            measure: chosen(measure, "measure", &Target::measures(), |name| name)?,
            bound: bound.ok_or("a number must follow the = sign")?,
        })
    }

    fn formula(&self) -> Option<&'static plainly_measure::Formula> {
        FORMULAS.iter().find(|formula| formula.name == self.measure)
    }

    pub fn title(&self) -> &'static str {
        self.formula().map_or(self.measure, |formula| formula.title)
    }

    pub fn is_missed_by(&self, value: f64) -> bool {
        self.sign() * (value - self.bound) > 0.0
    }

    /// One where higher is harder, and otherwise minus one.
    pub(super) fn sign(&self) -> f64 {
        if self.formula().is_some_and(|formula| formula.direction == Direction::HigherIsEasier) {
            -1.0
        } else {
            1.0
        }
    }

    /// To one decimal as it is shown, unless it is in a user's own units.
    pub fn value(&self, score: &Score) -> Option<f64> {
        match self.measure {
            "difficulty" if !score.is_on_scale => return score.difficulty,
            "difficulty" => score.difficulty,
            "grade" => score.grade,
            formula => score.formulas.get(formula),
        }
        .and_then(|value| format!("{value:.1}").parse().ok())
    }
}

/// What is asked of one document.
#[derive(Clone, Default)]
pub struct Settings {
    pub demands: Demands,
    pub targets: Vec<Target>,
    pub lang: Option<String>,
    pub model: Model,
    pub is_excluded: bool,
}

/// One thing that a settings file sets.
enum Change {
    Audience(Audience),
    Severity(Rule, Severity),
    Limit(Limit, u32),
    /// A bound that is not a number takes the target away.
    Target(Target),
    KnownWords(KnownWords),
    Lang(&'static str),
    Messages(&'static str),
    Model(Model),
    Exclude,
}

impl Settings {
    pub fn set_target(&mut self, target: Target) {
        self.targets.retain(|other| other.measure != target.measure);
        self.targets.extend(target.bound.is_finite().then_some(target));
    }

    fn change(&mut self, change: &Change) {
        match change {
            Change::Audience(audience) => self.demands.audience = *audience,
            Change::Severity(rule, severity) => self.demands.severities.push((*rule, *severity)),
            Change::Limit(limit, value) => self.demands.limits.push((*limit, *value)),
            Change::Target(target) => self.set_target(*target),
            Change::KnownWords(words) => self.demands.known_words.add(words),
            Change::Lang(code) => self.lang = Some((*code).into()),
            Change::Messages(code) => self.demands.messages = Some(code),
            Change::Model(model) => self.model = model.clone(),
            Change::Exclude => self.is_excluded = true,
        }
    }
}

#[derive(Default)]
pub struct SettingsFile {
    pub path: PathBuf,
    /// The first has no globs, and is for every file. Later ones win.
    sections: Vec<(GlobSet, Vec<Change>)>,
}

/// As in `.gitignore`, a pattern with no slash matches at any depth, and one that matches a folder matches all inside it.
fn globs(setting: &Setting) -> Result<GlobSet, SettingsError> {
    let glob = |pattern: &str| {
        let pattern = pattern.replace('\\', "/");
        let (depth, pattern) = (
            if pattern.trim_end_matches('/').contains('/') { "" } else { "**/" },
            pattern.trim_start_matches("./").trim_matches('/'),
        );
        let glob = GlobBuilder::new(&format!("{depth}{pattern}"))
            .literal_separator(true)
            .case_insensitive(true)
            .build();
        glob.map_err(|error| setting.fault(error))
    };
    let globs = setting.texts()?.into_iter().map(glob).collect::<Result<Vec<_>, _>>()?;
    GlobSet::new(globs).map_err(|error| setting.fault(error))
}

impl SettingsFile {
    /// The nearest one in a folder or above it.
    pub fn find(folder: &Path) -> Option<PathBuf> {
        let folder = Path::new(".").join(folder).canonicalize().ok()?;
        folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file())
    }

    /// The file that is `named`, or else the nearest to a folder, or else one with no settings.
    pub fn open(named: Option<&Path>, folder: Option<&Path>) -> Result<SettingsFile, SettingsError> {
        let path = named.map(PathBuf::from).or_else(|| SettingsFile::find(folder?));
        Ok(path.as_deref().map(SettingsFile::read).transpose()?.unwrap_or_default())
    }

    pub fn read(path: &Path) -> Result<SettingsFile, SettingsError> {
        let mut file =
            SettingsFile { path: path.canonicalize().unwrap_or(path.into()), sections: Vec::new() };
        Setting::read(path, |root| file.add_section(&root, true))?;
        Ok(file)
    }

    fn add_section(&mut self, table: &Setting, is_root: bool) -> Result<(), SettingsError> {
        const KEYS: [&str; 8] =
            ["audience", "lang", "messages", "model", "known_words", "targets", "rules", "limits"];
        let (at, mut changes, mut patterns) = (self.sections.len(), Vec::new(), GlobSet::empty());
        let keys = [&KEYS[..], if is_root { &["files", "exclude"] } else { &["glob"] }].concat();
        for (key, setting) in table.entries("setting", &keys, |key| key)? {
            let inner = setting.pairs().unwrap_or_default();
            if let Some((name, misplaced)) = inner.iter().find(|(name, _)| is_root && keys.contains(name)) {
                return Err(misplaced
                    .fault(format!("{name} is under [{key}] here; move it above the first [section]")));
            }
            let language = || language_code(setting.text()?).map_err(|error| setting.fault(error));
            match key {
                "audience" => changes.push(Change::Audience(setting.choice(
                    "audience",
                    &Audience::ALL,
                    Audience::name,
                )?)),
                "lang" => changes.push(Change::Lang(language()?)),
                "messages" => changes.push(Change::Messages(language()?)),
                "model" => {
                    let (name, beside) = (setting.text()?, self.path.with_file_name(setting.text()?));
                    changes.push(Change::Model(
                        if beside.is_file() { Model::read(&beside) } else { Model::find(name) }
                            .map_err(|error| setting.fault(error))?,
                    ));
                }
                "known_words" => {
                    let words = setting.texts()?;
                    if setting.text().is_ok_and(|words| words.contains(", ")) {
                        return Err(
                            setting.fault("give each word its own quotation marks, as in [\"a\", \"b\"]")
                        );
                    }
                    changes.push(Change::KnownWords(KnownWords::of(words)))
                }
                "targets" => {
                    for (measure, bound) in setting.entries("measure", &Target::measures(), |name| name)? {
                        changes.push(Change::Target(Target {
                            measure,
                            bound: if is_off(&bound) { f64::NAN } else { bound.number(-1e9..=1e9)? },
                        }));
                    }
                }
                "rules" => {
                    for (rule, level) in setting.entries("rule", &Rule::ALL, Rule::name)? {
                        changes.push(Change::Severity(
                            rule,
                            if is_off(&level) {
                                Severity::Off
                            } else {
                                level.choice("level", &Severity::ALL, Severity::name)?
                            },
                        ));
                    }
                }
                "limits" => {
                    for (limit, value) in setting.entries("limit", &Limit::ALL, Limit::name)? {
                        changes.push(Change::Limit(limit, value.count(1..=1_000_000)?));
                    }
                }
                "glob" => patterns = globs(&setting)?,
                "exclude" => self.sections.extend(
                    Some((globs(&setting)?, vec![Change::Exclude])).filter(|(globs, _)| !globs.is_empty()),
                ),
                _ => setting.items().iter().try_for_each(|section| self.add_section(section, false))?,
            }
        }
        if !is_root && patterns.is_empty() {
            return Err(table.fault("a [[files]] section needs a glob"));
        }
        self.sections.insert(at, (patterns, changes));
        Ok(())
    }

    /// Adds a word to `known_words` in a file, which need not exist. The rest of it stays as it is written.
    pub fn add_known_word(path: &Path, word: &str) -> std::io::Result<()> {
        let path = path.canonicalize().unwrap_or(path.into());
        let text =
            if path.exists() { source_of(&path).map_err(std::io::Error::other)? } else { String::new() };
        let mut settings: toml_edit::DocumentMut = text.parse().map_err(std::io::Error::other)?;
        let is_meant = |key: &&str| chosen(key, "setting", &["known_words"], |name| name).is_ok();
        let key = settings.iter().map(|(key, _)| key).find(is_meant).unwrap_or("known_words").to_owned();
        let known = settings.get(&key).and_then(|item| item.as_value().cloned());
        let mut words = known.map_or_else(Default::default, |one| {
            one.as_array().cloned().unwrap_or_else(|| [one].into_iter().collect())
        });
        if words.iter().all(|own| own.as_str() != Some(word)) {
            words.push(word);
        }
        settings[&key] = toml_edit::value(words);
        let file = tempfile::Builder::new().make_in(path.parent().unwrap_or(Path::new(".")), |name| {
            std::fs::write(name, settings.to_string())
        })?;
        if let Ok(existing) = path.metadata() {
            std::fs::set_permissions(file.path(), existing.permissions())?;
        }
        Ok(file.persist(path)?)
    }

    /// Without what is set for some files only.
    pub fn for_any_file(&self) -> Settings {
        let mut settings = Settings::default();
        self.sections
            .iter()
            .take(1)
            .flat_map(|(_, changes)| changes)
            .for_each(|change| settings.change(change));
        settings
    }

    /// For a file, which need not exist.
    pub fn settings_for(&self, file: &Path) -> Settings {
        let (file, mut settings) = (Path::new(".").join(file), Settings::default());
        let whole = file
            .parent()
            .and_then(|folder| folder.canonicalize().ok())
            .zip(file.file_name())
            .map(|(folder, name)| folder.join(name))
            .unwrap_or(file);
        let inside = self.path.parent().and_then(|folder| whole.strip_prefix(folder).ok()).unwrap_or(&whole);
        let applies =
            |globs: &GlobSet| globs.is_empty() || inside.ancestors().any(|path| globs.is_match(path));
        self.sections
            .iter()
            .filter(|(globs, _)| applies(globs))
            .flat_map(|(_, changes)| changes)
            .for_each(|change| settings.change(change));
        settings
    }
}

fn is_off(setting: &Setting) -> bool {
    setting.flag().is_ok_and(|is_on| !is_on)
        || setting.text().is_ok_and(|text| text.eq_ignore_ascii_case("off"))
}
