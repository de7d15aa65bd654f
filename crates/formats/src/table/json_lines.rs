use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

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
    let mut reader = BufReader::with_capacity(1 << 16, Utf8Stream::new(stream));
    let mut number = 0;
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
        number += 1;
        if number == 1 {
            check_first_line(&bytes, line, text_column)?;
        }
        if each(Ok(Row { number, content: Content::Json { line, bytes } })).is_break() {
            break;
        }
    }
    Ok(())
}

/// A fault of the whole file is reported once, not for every line.
fn check_first_line(bytes: &[u8], line: u64, text_column: &str) -> Result<(), ReadError> {
    if is_binary(bytes) {
        return Err(ReadError::Binary);
    }
    if bytes.trim_ascii() == b"{" || bytes.trim_ascii().starts_with(b"[") {
        return Err(ReadError::Row { line, detail: "JSON Lines needs one whole object on each line".into() });
    }
    match serde_json::from_slice::<serde_json::Map<String, serde_json::Value>>(bytes) {
        Ok(object) if !object.keys().any(|key| is_named(key, text_column)) => Err(ReadError::MissingColumn {
            wanted: text_column.into(),
            found: object.keys().cloned().collect(),
        }),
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
        Err(error) => format!("not valid JSON ({})", error.to_string().replace(" line 1 ", " ")),
    };
    Err(ReadError::Row { line, detail })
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
