use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Content, EachRow, Row, is_named};
use crate::ReadError;
use crate::decode::{Utf8Stream, is_binary};
use crate::limits::ROW_BYTES;

pub(crate) fn read_json_lines(
    stream: Box<dyn Read + '_>,
    text_column: &str,
    each: EachRow,
) -> Result<(), ReadError> {
    let mut number = 0;
    each_line(stream, &[text_column], &mut |line, bytes| {
        number += 1;
        each(Ok(Row { number, content: Content::Json { line, bytes } }))
    })
}

/// Hands over each line with content, and its number. The first must have one of `keys`.
pub(super) fn each_line(
    stream: Box<dyn Read + '_>,
    keys: &[&str],
    each: &mut dyn FnMut(u64, Vec<u8>) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let mut reader = BufReader::with_capacity(1 << 16, Utf8Stream::new(stream));
    let mut is_first = true;
    for line in 1.. {
        let mut bytes = Vec::new();
        if reader.by_ref().take(ROW_BYTES + 1).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        if bytes.len() as u64 > ROW_BYTES {
            return Err(ReadError::TooLarge { what: "a row", limit: ROW_BYTES });
        }
        if bytes.trim_ascii().is_empty() {
            continue;
        }
        if std::mem::take(&mut is_first) {
            check_first_line(&bytes, line, keys)?;
        }
        if each(line, bytes).is_break() {
            break;
        }
    }
    Ok(())
}

/// A fault of the whole file is reported once, not for every line.
fn check_first_line(bytes: &[u8], line: u64, keys: &[&str]) -> Result<(), ReadError> {
    if is_binary(bytes) {
        return Err(ReadError::Binary);
    }
    if bytes.trim_ascii() == b"{" || bytes.trim_ascii().starts_with(b"[") {
        return Err(ReadError::Row { line, detail: "JSON Lines needs one whole object on each line".into() });
    }
    match serde_json::from_slice::<serde_json::Map<String, serde_json::Value>>(bytes) {
        Ok(object) if !object.keys().any(|name| keys.iter().any(|key| is_named(name, key))) => {
            Err(ReadError::NoTextColumn { wanted: keys[0].into(), found: object.keys().cloned().collect() })
        }
        _ => Ok(()),
    }
}

pub(super) fn parse(
    bytes: &[u8],
    line: u64,
    text_column: &str,
) -> Result<(Option<String>, String), ReadError> {
    let json = encoding_rs::UTF_8.decode_without_bom_handling(bytes).0;
    let mut deserializer = serde_json::Deserializer::from_str(json.trim_end());
    let fields = deserializer.deserialize_map(Fields { text_column });
    let detail = match fields.and_then(|fields| deserializer.end().map(|()| fields)) {
        Ok((id, Some(text))) => return Ok((id, text)),
        Ok((_, None)) => format!("the object has no \"{text_column}\""),
        Err(error) if error.is_data() => {
            format!("each line must be an object whose \"{text_column}\" is a string")
        }
        Err(error) => invalid(&error),
    };
    Err(ReadError::Row { line, detail })
}

fn invalid(error: &serde_json::Error) -> String {
    format!("not valid JSON ({})", error.to_string().replace(" line 1 ", " "))
}

/// Hands over each field's name, and its value as a cell would hold it.
pub(super) fn fields(bytes: &[u8], line: u64, each: impl FnMut(&str, &str)) -> Result<(), ReadError> {
    let json = encoding_rs::UTF_8.decode_without_bom_handling(bytes).0;
    let mut deserializer = serde_json::Deserializer::from_str(json.trim_end());
    let read = deserializer.deserialize_map(EachField(each)).and_then(|()| deserializer.end());
    read.map_err(|error| ReadError::Row { line, detail: invalid(&error) })
}

struct EachField<F>(F);

impl<'de, F: FnMut(&str, &str)> Visitor<'de> for EachField<F> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
        while let Some((Key(name), value)) = object.next_entry::<Key, &RawValue>()? {
            match value.get() {
                "null" => self.0(&name, ""),
                text if text.starts_with('"') => {
                    self.0(&name, &serde_json::from_str::<Key>(text).map_err(serde::de::Error::custom)?.0)
                }
                other => self.0(&name, other),
            }
        }
        Ok(())
    }
}

/// Picks the id and the text out of an object, and builds nothing else.
struct Fields<'a> {
    text_column: &'a str,
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = (Option<String>, Option<String>);

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let (mut id, mut text) = (None, None);
        while let Some(Key(key)) = object.next_key()? {
            if key == self.text_column || (text.is_none() && is_named(&key, self.text_column)) {
                text = Some(object.next_value::<Option<String>>()?.unwrap_or_default());
            } else if is_named(&key, "id") {
                // A number keeps its digits, however many there are.
                let raw = object.next_value::<&RawValue>()?.get();
                id = serde_json::from_str(raw).unwrap_or_else(|_| Some(raw.to_owned()));
            } else {
                object.next_value::<IgnoredAny>()?;
            }
        }
        Ok((id, text))
    }
}
