//! Comments in a document that switch rules off.

use std::ops::Range;

use plainly_advise::check::Rule;
use plainly_formats::Document;
use plainly_formats::settings::chosen;

const COMMANDS: [&str; 4] = ["ignore", "ignore-file", "off", "on"];

/// For each rule, the bytes of the document's text in which it is off, in order.
pub(super) struct Ignores([Vec<Range<usize>>; Rule::ALL.len()]);

impl Ignores {
    /// An error has the comment's line.
    pub fn of(document: &Document) -> Result<Ignores, String> {
        let mut ranges: [Vec<Range<usize>>; Rule::ALL.len()] = Default::default();
        for (line, offset, comment) in document.comments("plainly-") {
            let (mut words, on_line) =
                (comment.split([' ', ',', ':']).filter(|word| !word.is_empty()), |detail| {
                    format!("line {line}: {detail}")
                });
            let command =
                chosen(words.next().unwrap_or_default(), "plainly- comment", &COMMANDS, |name| name)
                    .map_err(on_line)?;
            let named = words
                .map(|word| chosen(word, "rule", &Rule::ALL, Rule::name))
                .collect::<Result<Vec<_>, _>>()
                .map_err(on_line)?;
            let block =
                document.blocks().get(document.blocks().partition_point(|block| block.bytes.end <= offset));
            // A target is for the whole document, which no part of it can excuse.
            let is_meant = |rule: &Rule| {
                (named.is_empty() || named.contains(rule))
                    && (*rule != Rule::Target || command == "ignore-file")
            };
            for rule in Rule::ALL.into_iter().filter(is_meant) {
                let own = &mut ranges[rule as usize];
                match (command, own.last_mut().filter(|last| last.end == usize::MAX)) {
                    ("ignore-file", _) => *own = std::iter::once(0..usize::MAX - 1).collect(),
                    ("on", Some(open)) => open.end = offset,
                    ("off", None) => own.push(offset..usize::MAX),
                    ("ignore", None) => own.extend(block.map(|block| block.bytes.clone())),
                    _ => {}
                }
            }
        }
        Ok(Ignores(ranges))
    }

    pub fn cover(&self, rule: Rule, offset: usize) -> bool {
        let ranges = &self.0[rule as usize];
        let last = ranges[..ranges.partition_point(|range| range.start <= offset)].last();
        ranges.first().into_iter().chain(last).any(|range| range.contains(&offset))
    }
}
