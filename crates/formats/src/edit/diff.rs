//! The edits that turn a document's prose into what a writer has made of it.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices_deadline};

use super::Edit;
use crate::builder::is_unspaced_script;
use crate::{BlockKind, Document};

/// Past this the edits are coarser, and still right.
const PATIENCE: Duration = Duration::from_secs(2);

/// Words, and every other character on its own.
fn pieces(text: &str) -> Vec<&str> {
    let is_letter = |c: char| c.is_alphanumeric() && !is_unspaced_script(c);
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let (piece, after) =
            rest.split_at(rest.find(|c| !is_letter(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
    pieces
}

impl Document {
    /// As plain text, with an empty line between its blocks.
    pub fn prose(&self) -> String {
        self.text.trim_end_matches('\n').replace('\n', "\n\n")
    }

    /// Each line of `prose` that is not empty is a block.
    pub fn edits_to(&self, prose: &str) -> Vec<Edit> {
        let wanted: String =
            prose.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]).collect();
        let (deadline, mut edits, mut at) = (Some(Instant::now() + PATIENCE), Vec::<Edit>::new(), 0);
        let diff = |old: &[&str], new: &[&str]| {
            capture_diff_slices_deadline(Algorithm::Patience, old, new, deadline)
        };
        // Whole blocks are matched first, so that a change does not slide into a neighbour that opens alike.
        let [old, new] = [&self.text, &wanted].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let changes = diff(&old, &new).into_iter().flat_map(|blocks| {
            let [old, new]: [Vec<&str>; 2] = [&old[blocks.old_range()], &new[blocks.new_range()]]
                .map(|own| own.iter().flat_map(|block| pieces(block)).collect());
            let change =
                |own: DiffOp| (own.tag(), old[own.old_range()].concat().len(), new[own.new_range()].concat());
            diff(&old, &new).into_iter().map(change).collect::<Vec<_>>()
        });
        for (tag, length, text) in changes {
            let bytes = at..at + length;
            at = bytes.end;
            match edits.last_mut() {
                _ if tag == DiffTag::Equal => {}
                // A phrase reads better as one change than as one for each word.
                Some(last) if matches!(&self.text[last.bytes.end..bytes.start], "" | " ") => {
                    last.text = [&last.text, &self.text[last.bytes.end..bytes.start], &text].concat();
                    last.bytes.end = bytes.end;
                }
                _ => edits.push(Edit { bytes, text }),
            }
        }
        // A new paragraph takes the style of the one that it is split from, which should not be a heading.
        let mut changed_to = 0;
        for edit in &mut edits {
            let start = edit.bytes.start;
            let opens_heading = || {
                let block = self.blocks.binary_search_by_key(&start, |block| block.bytes.start);
                start == self.text.len() || block.is_ok_and(|at| self.blocks[at].kind == BlockKind::Heading)
            };
            if edit.bytes.is_empty()
                && start > changed_to
                && edit.text.ends_with('\n')
                && self.text[..start].ends_with('\n')
                && opens_heading()
            {
                *edit = Edit {
                    bytes: start - 1..start - 1,
                    text: format!("\n{}", edit.text.trim_end_matches('\n')),
                };
            }
            changed_to = edit.bytes.end;
        }
        edits
    }
}
