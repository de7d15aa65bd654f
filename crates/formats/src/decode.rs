//! The one place where bytes become text.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::ReadError;

/// Bytes shown to the detector, which is slow.
const SAMPLE: usize = 1 << 16;

pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(64)..];
    let sample = &sample[..sample.len().min(SAMPLE)];
    // The sample may stop inside a character.
    let valid = Encoding::utf8_valid_up_to(sample);
    if valid == sample.len() || (valid + 4 > sample.len() && !sample[..valid].is_ascii()) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() < SAMPLE);
    detector.guess(None, Utf8Detection::Allow)
}

pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, ReadError> {
    let text = match encoding_of(&bytes).decode(&bytes).0 {
        std::borrow::Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).expect("the decoder borrows only valid UTF-8")
        }
        text => text.into_owned(),
    };
    if is_binary(text.as_bytes()) { Err(ReadError::Binary) } else { Ok(text) }
}

/// A stray NUL happens in text, but binary formats are full of them and of other control bytes.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(4096)];
    let controls = head.iter().filter(|&&b| matches!(b, 0..=6 | 14..=26 | 28..=31)).count();
    controls > 2 && controls * 25 > head.len()
}

/// Text in any encoding, as UTF-8.
pub fn as_utf8<'a>(stream: impl Read + 'a) -> impl Read + 'a {
    Utf8Stream::new(Box::new(stream))
}

/// A stream as UTF-8. ASCII is the same in every candidate, so the choice waits for a byte that is not.
pub(crate) struct Utf8Stream<'a> {
    inner: Box<dyn Read + 'a>,
    decided: bool,
    at_start: bool,
}

impl<'a> Utf8Stream<'a> {
    pub fn new(inner: Box<dyn Read + 'a>) -> Self {
        Utf8Stream { inner, decided: false, at_start: true }
    }
}

impl Read for Utf8Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        let at_start = std::mem::take(&mut self.at_start);
        if self.decided || buffer[..length].is_ascii() {
            return Ok(length);
        }
        let mut sample = buffer[..length].to_vec();
        self.inner.by_ref().take(SAMPLE as u64).read_to_end(&mut sample)?;
        let encoding = Some(encoding_of(&sample)).filter(|&encoding| encoding != UTF_8);
        let rest = Cursor::new(sample).chain(std::mem::replace(&mut self.inner, Box::new(io::empty())));
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding).utf8_passthru(true).bom_override(at_start).strip_bom(true);
        (self.inner, self.decided) = (Box::new(decoder.build(rest)), true);
        self.inner.read(buffer)
    }
}
