use std::sync::OnceLock;

/// A position as a writer would look for it. All numbers start at 1; columns count Unicode scalar values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Line { line: u32, column: u32 },
    Page(u32),
    Paragraph(u32),
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Place::Line { line, column } => write!(f, "line {line}:{column}"),
            Place::Page(page) => write!(f, "page {page}"),
            Place::Paragraph(paragraph) => write!(f, "paragraph {paragraph}"),
        }
    }
}

/// Where each copied stretch begins in the copy, and where it came from.
#[derive(Debug, Default)]
pub(crate) struct Anchors(Vec<(u32, u32)>);

impl Anchors {
    pub fn push(&mut self, copy: usize, origin: usize) {
        self.0.push((copy as u32, origin as u32));
    }

    /// The origin of the stretch that holds `offset`, and how far into the stretch it lies.
    fn find(&self, offset: usize) -> (usize, usize) {
        let after = self.0.partition_point(|&(copy, _)| copy as usize <= offset);
        let (copy, origin) = after.checked_sub(1).map_or((0, 0), |last| self.0[last]);
        (origin as usize, offset - copy as usize)
    }

    fn origin_of(&self, offset: usize) -> usize {
        let (origin, distance) = self.find(offset);
        origin + distance
    }
}

/// What an anchor's origin counts.
#[derive(Debug)]
pub(crate) enum Origin {
    /// Bytes of a filtered copy of `source`. With no `filter` anchors, the copy is the source.
    Bytes {
        source: Lines,
        filter: Anchors,
    },
    Pages,
    Paragraphs,
}

impl Origin {
    pub fn bytes_of(source: String, filter: Anchors) -> Self {
        Origin::Bytes { source: Lines { text: source, checkpoints: OnceLock::new() }, filter }
    }
}

#[derive(Debug)]
pub(crate) struct SourceMap {
    pub anchors: Anchors,
    pub origin: Origin,
}

impl SourceMap {
    pub fn source(&self) -> Option<&str> {
        if let Origin::Bytes { source, .. } = &self.origin { Some(&source.text) } else { None }
    }

    /// The byte of [`SourceMap::source`] that a byte of the document came from.
    pub fn source_offset(&self, offset: usize) -> usize {
        let Origin::Bytes { filter, .. } = &self.origin else { return 0 };
        filter.origin_of(self.anchors.origin_of(offset))
    }

    pub fn place(&self, offset: usize) -> Place {
        match &self.origin {
            Origin::Bytes { source, .. } => source.place(self.source_offset(offset)),
            Origin::Pages => Place::Page(self.anchors.find(offset).0 as u32),
            Origin::Paragraphs => Place::Paragraph(self.anchors.find(offset).0 as u32),
        }
    }
}

/// A source text that finds lines and columns in constant time, however long its lines are.
#[derive(Debug)]
pub(crate) struct Lines {
    text: String,
    checkpoints: OnceLock<Vec<(u32, u32)>>,
}

impl Lines {
    const STRIDE: usize = 256;

    fn place(&self, offset: usize) -> Place {
        let offset = offset.min(self.text.len());
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut position = (1, 1);
            let starts = (0..=self.text.len()).step_by(Self::STRIDE);
            let advance = |start: usize| {
                position = self.advance(position, start.saturating_sub(Self::STRIDE), start);
                position
            };
            starts.map(advance).collect()
        });
        let (line, column) =
            self.advance(checkpoints[offset / Self::STRIDE], offset - offset % Self::STRIDE, offset);
        Place::Line { line, column }
    }

    fn advance(&self, (mut line, mut column): (u32, u32), from: usize, to: usize) -> (u32, u32) {
        let bytes = self.text.as_bytes();
        for at in from..to {
            if bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                (line, column) = (line + 1, 1);
            } else {
                column += u32::from(self.text.is_char_boundary(at));
            }
        }
        (line, column)
    }
}

/// Each line without its ending (LF, CRLF or CR), and the offset where it starts.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line = (start, &rest[..end]);
        start += end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// Where `part`, a slice of `whole`, starts in it.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}
