use crate::Document;
use crate::source_map::lines;

const MARKS: [(&str, &str); 2] = [("<!--", "-->"), ("{/*", "*/}")];

const LONGEST: usize = 1000;

impl Document {
    /// The source's one-line comments that open with `prefix`, without it. Each comes with its line, and with the
    /// offset of the text that it follows on that line, or else of the next text. Those shown as code are left out.
    pub fn comments(&self, prefix: &str) -> Vec<(u32, usize, &str)> {
        let (mut found, mut fence) = (Vec::new(), None);
        let Some(source) = self.map.source().filter(|source| source.contains(prefix)) else { return found };
        for ((start, line), number) in lines(source).zip(1..) {
            let opening = ["```", "~~~"].into_iter().find(|marks| line.trim_start().starts_with(marks));
            if opening.is_some() && fence.is_none_or(|open| Some(open) == opening) {
                fence = fence.xor(opening);
            }
            let (mut ticks, mut counted) = (0, 0);
            for (at, _) in line.match_indices(prefix).filter(|_| fence.is_none()) {
                ticks += line[std::mem::replace(&mut counted, at)..at].matches('`').count();
                let closer = MARKS
                    .iter()
                    .find(|(opener, _)| ticks % 2 == 0 && line[..at].trim_end().ends_with(opener));
                let Some((comment, _)) = closer.and_then(|(_, closer)| {
                    line[at + prefix.len()..line.floor_char_boundary(at + LONGEST)].split_once(closer)
                }) else {
                    continue;
                };
                let next = self.offset_from_source(start + at);
                let trailed = Some(self.text[..next].trim_end().len())
                    .filter(|&end| end > 0 && self.map.source_offset(end - 1) >= start);
                found.push((number, trailed.map_or(next, |end| end - 1), comment.trim()));
            }
        }
        found
    }

    /// The text at or after a byte of the source.
    pub fn offset_from_source(&self, source_offset: usize) -> usize {
        let (mut low, mut high) = (0, self.text.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.map.source_offset(middle) < source_offset { low = middle + 1 } else { high = middle }
        }
        let low = self.text.ceil_char_boundary(low);
        self.text.len() - self.text[low..].trim_start().len()
    }
}
