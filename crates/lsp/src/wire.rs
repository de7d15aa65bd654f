//! The protocol's framing. It finds its feet again after a malformed message, which the usual libraries do not.

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde_json::Value;

const LARGEST_MESSAGE: u64 = 64 << 20;

/// `None` at the end of the input, and `Value::Null` for a body that is no JSON.
pub fn read(input: &mut impl BufRead) -> Option<Value> {
    let (mut line, mut length) = (Vec::new(), None);
    loop {
        line.clear();
        input.take(LARGEST_MESSAGE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        // What is left of a broken message can stand before the next header.
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (header.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => {
                length = number.trim().parse().ok().filter(|&length| length <= LARGEST_MESSAGE)
            }
            (None, Some(length)) if header.trim().is_empty() => {
                line.clear();
                input.take(length).read_to_end(&mut line).ok()?;
                return Some(serde_json::from_slice(&line).unwrap_or_default());
            }
            _ => {}
        }
    }
}

pub fn write(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    output.write_all(&[format!("Content-Length: {}\r\n\r\n", body.len()).into_bytes(), body].concat())?;
    output.flush()
}

#[derive(Serialize)]
pub struct Notification<T> {
    jsonrpc: &'static str,
    method: &'static str,
    params: T,
}

pub fn notification<T>(method: &'static str, params: T) -> Notification<T> {
    Notification { jsonrpc: "2.0", method, params }
}
