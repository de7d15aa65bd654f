//! Places in a text as browsers and editors count them, in UTF-16 code units.

const STRIDE: usize = 64;

/// Converts in constant time, however long the lines are.
pub struct Offsets<'a> {
    text: &'a str,
    /// The units before each stride of bytes.
    strides: Vec<usize>,
    /// The byte at which each line starts.
    lines: Vec<usize>,
}

fn units(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| u32::from(byte & 0xc0 != 0x80) + u32::from(byte >= 0xf0)).sum::<u32>() as usize
}

impl<'a> Offsets<'a> {
    pub fn new(text: &'a str) -> Self {
        let (bytes, mut strides) = (text.as_bytes(), vec![0]);
        bytes.chunks(STRIDE).for_each(|chunk| strides.push(strides[strides.len() - 1] + units(chunk)));
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        Offsets { text, strides, lines: [0].into_iter().chain(ends.map(|end| end + 1)).collect() }
    }

    pub fn utf16(&self, byte: usize) -> usize {
        let byte = byte.min(self.text.len());
        self.strides[byte / STRIDE] + units(&self.text.as_bytes()[byte - byte % STRIDE..byte])
    }

    /// Past the end is the end, and inside a character is after it.
    pub fn byte(&self, utf16: usize) -> usize {
        let start =
            ((self.strides.partition_point(|&before| before <= utf16) - 1) * STRIDE).min(self.text.len());
        let is_there = |&byte: &usize| self.text.is_char_boundary(byte) && self.utf16(byte) >= utf16;
        (start..self.text.len()).find(is_there).unwrap_or(self.text.len())
    }

    /// The line and the column, both from zero.
    pub fn position(&self, byte: usize) -> [usize; 2] {
        let line = self.lines.partition_point(|&start| start <= byte) - 1;
        [line, self.utf16(byte) - self.utf16(self.lines[line])]
    }

    /// A column past the end of its line is that end.
    pub fn byte_at(&self, [line, column]: [usize; 2]) -> usize {
        let Some(&start) = self.lines.get(line) else { return self.text.len() };
        let own = &self.text[start..self.lines.get(line + 1).copied().unwrap_or(self.text.len())];
        self.byte(self.utf16(start).saturating_add(column))
            .min(start + own.trim_end_matches(['\r', '\n']).len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_converts_both_ways() {
        let text = "a😀é日本\r\n\rlast ".repeat(20);
        let offsets = Offsets::new(&text);
        for (byte, _) in text.char_indices().filter(|&(_, c)| c != '\n') {
            assert_eq!(offsets.utf16(byte), text[..byte].encode_utf16().count());
            assert_eq!(
                (offsets.byte(offsets.utf16(byte)), offsets.byte_at(offsets.position(byte))),
                (byte, byte)
            );
        }
        assert_eq!(
            (offsets.position(16), offsets.byte_at([0, usize::MAX]), offsets.byte_at([999, 0])),
            ([2, 0], 13, text.len())
        );
    }
}
