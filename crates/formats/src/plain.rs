//! Plain text. The work is to tell the line ends that a writer meant from those that wrapping made.

use crate::builder::{Builder, breaks_off_unspaced, ends_sentence, is_unspaced_script};
use crate::marker::list_marker_len;
use crate::source_map::{Anchors, Origin, lines, offset_in};
use crate::{BlockKind, Document, HyphenJudge};

/// No editor wraps wider than this.
const WIDEST_WRAP: usize = 200;
/// With no other sign of wrapping, a line shorter than this was ended on purpose.
const NARROWEST_WRAP: usize = 38;

#[derive(Clone, Copy)]
struct Line<'a> {
    /// Without indentation, quotation marks of mail, and borders.
    prose: &'a str,
    indent: usize,
}

impl<'a> Line<'a> {
    /// `None` for a line that is blank or only a rule.
    fn new(line: &'a str) -> Option<Self> {
        let mut prose = line.trim().trim_start_matches('\u{feff}');
        while let Some(quoted) = prose.strip_prefix("> ") {
            prose = quoted.trim_start();
        }
        for border in ['*', '|', '#'] {
            let boxed = prose.strip_prefix(border).and_then(|rest| rest.strip_suffix(border));
            prose = boxed.filter(|inside| inside.starts_with(' ')).map_or(prose, str::trim);
        }
        let is_rule = prose.chars().all(|c| "-=_*~#+|>─━═ ".contains(c));
        (!is_rule).then(|| Line { prose, indent: offset_in(line, prose) })
    }

    /// Very long lines are not counted out, as they are past any wrap.
    fn width(&self) -> usize {
        self.indent
            + if self.prose.len() > 4 * WIDEST_WRAP { self.prose.len() } else { self.prose.chars().count() }
    }

    fn starts_lower_case(&self) -> bool {
        self.prose.starts_with(char::is_lowercase) && list_marker_len(self.prose).is_none()
    }
}

pub(crate) fn read(source: String, judge_hyphen: HyphenJudge) -> Document {
    let mut builder = Builder::new(judge_hyphen, source.len());
    let mut group = Vec::new();
    for (_, line) in lines(&source).chain([(0, "")]) {
        match Line::new(line) {
            Some(line) => group.push(line),
            None => {
                write_group(&group, &source, &mut builder);
                group.clear();
            }
        }
    }
    builder.finish(Origin::bytes_of(source, Anchors::default()))
}

/// Writes lines that no blank line separates.
fn write_group(group: &[Line], source: &str, builder: &mut Builder) {
    builder.start_block(BlockKind::Paragraph);
    let layout = (group.len() > 1).then(|| Layout::of(group));
    let mut in_list = false;
    for (index, line) in group.iter().enumerate() {
        if let Some(layout) = layout.as_ref().filter(|_| index > 0) {
            if layout.runs_on(&group[index - 1], line, in_list) {
                builder.wrap();
            } else {
                builder.start_block(BlockKind::Paragraph);
            }
        }
        let marker = list_marker_len(line.prose);
        in_list |= marker.is_some();
        write_cells(line.prose, marker.unwrap_or(0), offset_in(source, line.prose), builder);
    }
}

/// Word processors save a table's row as one line, with tabs between the cells.
fn write_cells(prose: &str, marker_len: usize, origin: usize, builder: &mut Builder) {
    let mut start = 0;
    for tab in memchr::memchr_iter(b'\t', prose.as_bytes()).filter(|&tab| tab > marker_len) {
        builder.push(&prose[start..tab], origin + start);
        builder.line_break();
        start = tab;
    }
    builder.push(&prose[start..], origin + start);
}

struct Layout {
    /// The width at which the lines were wrapped, if they were.
    wrap_width: Option<usize>,
    /// Several short lines with no sentence among them.
    is_bare_list: bool,
}

impl Layout {
    fn of(group: &[Line]) -> Self {
        let has_sentence = group.iter().any(|line| {
            ends_sentence(line.prose) || line.prose.ends_with([',', ';', '—']) || line.prose.contains(". ")
        });
        let is_bare_list = !has_sentence && group.len() > 2 && group.iter().all(|line| line.width() < 24);
        let broken_off = group.windows(2).filter(|pair| !ends_sentence(pair[0].prose));
        let proven = broken_off.filter(|pair| pair[1].starts_lower_case()).map(|pair| pair[0].width());
        let proven = proven.filter(|&width| width <= WIDEST_WRAP).max();
        let widest = group.iter().map(Line::width).max().unwrap_or(0);
        let is_unspaced = group[0].prose.chars().take(8).any(is_unspaced_script);
        let narrowest = if is_unspaced { NARROWEST_WRAP / 2 } else { NARROWEST_WRAP };
        let may_be_wrapped = has_sentence && (narrowest..=WIDEST_WRAP).contains(&widest);
        Layout { wrap_width: proven.or(may_be_wrapped.then_some(widest)), is_bare_list }
    }

    fn runs_on(&self, line: &Line, next: &Line, in_list: bool) -> bool {
        let next_word =
            next.prose.chars().take(40).take_while(|&c| c != ' ' && !is_unspaced_script(c)).count();
        // A tenth is allowed for lines that were wrapped by hand.
        let is_full = self.wrap_width.is_some_and(|width| (line.width() + 1 + next_word) * 10 > width * 9);
        let is_closed = ends_sentence(line.prose);
        if let Some(marker_len) = list_marker_len(next.prose) {
            // Wrapping can put a dash, or a number that ends a sentence, at the start of a line.
            let marker = &next.prose[..marker_len];
            let is_bullet = !marker.contains(|c: char| c.is_alphanumeric() || c == '–' || c == '—');
            let opens_list = is_bullet || matches!(marker, "1." | "1)" | "a." | "a)");
            return (is_full || line.width() >= NARROWEST_WRAP)
                && !is_closed
                && !in_list
                && !opens_list
                && next.indent <= line.indent;
        }
        if self.is_bare_list || line.prose.contains('\t') {
            return false;
        }
        // No Japanese heading or sentence ends in one of these.
        let ends_in_particle = line.prose.ends_with(['の', 'を', 'が', '、', '，'])
            && next.prose.starts_with(is_unspaced_script);
        let is_cut_off = line.width() >= NARROWEST_WRAP / 2 && breaks_off_unspaced(line.prose, next.prose);
        if (ends_in_particle || is_cut_off) && next.indent <= line.indent {
            return true;
        }
        if next.starts_lower_case() {
            return is_full || !is_closed || next.indent > line.indent || line.width() < NARROWEST_WRAP;
        }
        let is_indented_paragraph = is_closed && next.indent > line.indent && !in_list;
        let is_heading = is_closed && !ends_sentence(next.prose) && next.width() * 2 < line.width();
        is_full && !is_indented_paragraph && !is_heading
    }
}

/// With a single space for each run of white space, and none at the ends.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
