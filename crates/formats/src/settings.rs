//! Settings files in TOML, read so that every mistake names its line and the nearest thing that would be right.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use toml::de::{DeTable, DeValue};

use crate::ReadError;
use crate::decode::decode;

#[derive(Debug, thiserror::Error)]
#[error("{name}{}: {detail}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct SettingsError {
    pub name: String,
    pub line: Option<usize>,
    pub detail: String,
}

/// The one of `options` that is named `given`, in any letter case and with - or _. The error suggests the nearest.
pub fn chosen<T: Copy>(
    given: &str,
    what: &str,
    options: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, String> {
    let plain = |name: &str| name.trim().to_lowercase().replace(['-', ' '], "_");
    let (wanted, likeness) = (plain(&given[..given.floor_char_boundary(100)]), |a: &str, b: &str| {
        strsim::jaro_winkler(a, b) + strsim::normalized_damerau_levenshtein(a, b)
    });
    let nearest = options
        .iter()
        .map(|&option| (likeness(&wanted, &plain(name(option))), option))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((_, option)) if plain(name(option)) == wanted => Ok(option),
        Some((_, option)) => {
            let all: Vec<&str> = options.iter().map(|&option| name(option)).collect();
            Err(format!(
                "there is no {what} \"{given:.60}\"; did you mean \"{}\"? The choices are {}",
                name(option),
                all.join(", ")
            ))
        }
        None => Err(format!("there is no {what} \"{given:.60}\"")),
    }
}

/// A settings file's text.
pub fn source_of(path: &Path) -> Result<String, ReadError> {
    decode(std::fs::read(path)?)
}

const CURLY: [char; 5] = ['“', '”', '‘', '’', '„'];
const NOT_CURLY: &str = "write straight quotation marks (\"), not curly ones";
const NO_BACKSLASH: &str = "write / or \\\\ in place of \\";

/// The likely cause where a line cannot be parsed.
fn hint_for(line: &str) -> Option<&'static str> {
    let value = line.split_once('=').map_or(line, |(_, value)| value).trim_start();
    match value.matches('"').count() {
        _ if value.starts_with(|c: char| c.is_ascii_digit()) && value.contains(',') => {
            Some("write a number with a decimal point, and with no thousands marks")
        }
        quotes if (quotes == 0 || quotes % 2 == 1) && value.contains(CURLY) => Some(NOT_CURLY),
        _ if value.contains('\\') => Some(NO_BACKSLASH),
        3.. if value.starts_with('"') && !value.starts_with("\"\"\"") => {
            Some("write \\\" for a quotation mark inside a text")
        }
        _ => None,
    }
}

/// A value in a settings file, with its place.
#[derive(Clone)]
pub struct Setting<'a> {
    name: &'a str,
    source: &'a str,
    key: &'a str,
    start: usize,
    value: &'a DeValue<'a>,
}

impl<'a> Setting<'a> {
    /// Hands the whole file to `read`, as a table.
    pub fn read<T>(
        path: &Path,
        read: impl FnOnce(Setting) -> Result<T, SettingsError>,
    ) -> Result<T, SettingsError> {
        let name = path.display().to_string();
        let source = source_of(path).map_err(|error| SettingsError {
            name: name.clone(),
            line: None,
            detail: error.to_string(),
        })?;
        let at = |span: Option<Range<usize>>, value| Setting {
            name: &name,
            source: &source,
            key: "the file",
            start: span.unwrap_or_default().start,
            value,
        };
        let table = DeTable::parse(&source).map_err(|error| {
            let start = error.span().unwrap_or_default().start;
            let line = crate::source_map::lines(&source).take_while(|(at, _)| *at <= start).last();
            let hint = source[start..]
                .starts_with(CURLY)
                .then_some(NOT_CURLY)
                .or(line.and_then(|(_, line)| hint_for(line)));
            at(error.span(), &DeValue::Boolean(false)).fault(hint.unwrap_or(error.message()))
        })?;
        read(at(None, &DeValue::Table(table.into_inner())))
    }

    pub fn fault(&self, detail: impl Display) -> SettingsError {
        let line = self.source.as_bytes()[..self.start].iter().filter(|&&byte| byte == b'\n').count() + 1;
        SettingsError { name: self.name.into(), line: Some(line), detail: detail.to_string() }
    }

    fn expected(&self, what: &str) -> SettingsError {
        self.fault(format!("{} should be {what}", self.key))
    }

    /// A table's keys as they are written, with their values, in the file's order.
    pub fn pairs(&self) -> Result<Vec<(&'a str, Setting<'a>)>, SettingsError> {
        let table =
            self.value.as_table().ok_or_else(|| self.expected(&format!("a table, under [{}]", self.key)))?;
        let pair = |(key, value): (&'a toml::Spanned<_>, &'a toml::Spanned<_>)| {
            let name: &'a std::borrow::Cow<str> = key.get_ref();
            (&**name, Setting { key: name, start: key.span().start, value: value.get_ref(), ..self.clone() })
        };
        let mut pairs: Vec<_> = table.iter().map(pair).collect();
        pairs.sort_by_key(|(_, setting)| setting.start);
        Ok(pairs)
    }

    /// The same, where each key must name one of `keys`.
    pub fn entries<T: Copy>(
        &self,
        what: &str,
        keys: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<Vec<(T, Setting<'a>)>, SettingsError> {
        let entry = |(key, setting): (&str, Setting<'a>)| {
            Ok((chosen(key, what, keys, &name).map_err(|detail| setting.fault(detail))?, setting))
        };
        self.pairs()?.into_iter().map(entry).collect()
    }

    /// A list's items. Anything else is a list of one.
    pub fn items(&self) -> Vec<Setting<'a>> {
        match self.value.as_array() {
            Some(items) => items
                .iter()
                .map(|item| Setting { start: item.span().start, value: item.get_ref(), ..self.clone() })
                .collect(),
            None => vec![self.clone()],
        }
    }

    pub fn text(&self) -> Result<&'a str, SettingsError> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotation marks"))
    }

    pub fn texts(&self) -> Result<Vec<&'a str>, SettingsError> {
        let text = |item: &Setting<'a>| match item.text()? {
            text if text.contains(char::is_control) => Err(item.fault(NO_BACKSLASH)),
            text if text.contains("”, “") => Err(item.fault(NOT_CURLY)),
            text => Ok(text),
        };
        self.items().iter().map(text).collect()
    }

    pub fn choice<T: Copy>(
        &self,
        what: &str,
        options: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T, SettingsError> {
        chosen(self.text()?, what, options, name).map_err(|detail| self.fault(detail))
    }

    pub fn flag(&self) -> Result<bool, SettingsError> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, SettingsError> {
        let number = match self.value {
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).ok().map(|number| number as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            other => other.as_str().and_then(|text| text.trim().replace(',', ".").parse().ok()),
        };
        match number.ok_or_else(|| self.expected("a number"))? {
            number if range.contains(&number) => Ok(number),
            _ => Err(self.expected(&format!("from {} to {}", range.start(), range.end()))),
        }
    }

    pub fn count(&self, range: RangeInclusive<u32>) -> Result<u32, SettingsError> {
        let number = self.number(f64::from(*range.start())..=f64::from(*range.end()))?;
        // 1.000 is one, and was meant as a thousand.
        let written =
            self.value.as_float().map(|number| number.as_str()).or(self.value.as_str()).unwrap_or_default();
        let is_plain =
            number.fract() == 0.0 && written.rsplit_once([',', '.']).is_none_or(|(_, end)| end.len() != 3);
        if is_plain {
            Ok(number as u32)
        } else {
            Err(self.expected("a whole number, with no thousands marks"))
        }
    }
}
