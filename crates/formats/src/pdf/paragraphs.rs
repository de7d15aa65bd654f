//! Splits columns into paragraphs, and joins those that a column's or a page's end cut in two.

use super::layout::{Column, same_size};
use super::lines::Line;
use crate::builder::{Builder, ends_sentence, is_unspaced_script};
use crate::{BlockKind, list_marker_len};

/// Footnotes, captions and the cells of a table may stand between the two halves of a paragraph.
const LOOK_BACK: usize = 64;

struct Paragraph {
    /// Each with its page number.
    lines: Vec<(usize, Line)>,
    /// Whether the last line fills a column of several lines.
    is_cut_off: bool,
}

impl Paragraph {
    fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1].1
    }
}

pub(super) fn write(pages: impl Iterator<Item = Vec<Column>>, builder: &mut Builder) {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for (index, columns) in pages.enumerate() {
        for column in columns {
            let mut parts = split(column, index + 1).into_iter();
            let Some(first) = parts.next() else { continue };
            match unfinished(&mut paragraphs, &first.lines[0].1) {
                Some(start) => {
                    start.lines.extend(first.lines);
                    start.is_cut_off = first.is_cut_off;
                }
                None => paragraphs.push(first),
            }
            paragraphs.extend(parts);
        }
    }
    for paragraph in paragraphs {
        builder.start_block(BlockKind::Paragraph);
        for (page, line) in paragraph.lines {
            builder.push_numbered(&line.text, page);
            builder.wrap();
        }
    }
}

fn starts_lower_case(line: &Line) -> bool {
    line.text.starts_with(char::is_lowercase) && list_marker_len(&line.text).is_none()
}

/// "Figure 1:" or "Tabel 2.", in any language.
fn is_caption(line: &Line) -> bool {
    let mut words = line.text.split(' ');
    let is_number =
        |word: &str| word.strip_suffix([':', '.']).is_some_and(|number| number.parse::<u8>().is_ok());
    words.next().is_some_and(|word| word.starts_with(char::is_uppercase))
        && words.next().is_some_and(is_number)
}

/// The paragraph that `line`, at the top of a column, continues.
fn unfinished<'a>(paragraphs: &'a mut [Paragraph], line: &Line) -> Option<&'a mut Paragraph> {
    let is_body =
        |paragraph: &&mut Paragraph| same_size(paragraph.last(), line) && !is_caption(&paragraph.lines[0].1);
    let start = paragraphs.iter_mut().rev().take(LOOK_BACK).find(is_body).filter(|_| !is_caption(line))?;
    let last = start.last();
    let is_elsewhere = line.baseline < last.baseline;
    let is_running_text = start.is_cut_off || last.right - last.left > 12.0 * last.size;
    let is_new = list_marker_len(&line.text).is_some() || last.text.ends_with(['-', '_']);
    let runs_on =
        if starts_lower_case(line) { is_running_text } else { start.is_cut_off && is_elsewhere && !is_new };
    (runs_on && !ends_sentence(&last.text)).then_some(start)
}

fn split(column: Column, page: usize) -> Vec<Paragraph> {
    let Column { lines, left, right } = column;
    let pitches = lines.windows(2).map(|pair| pair[1].baseline - pair[0].baseline);
    let usual_pitch = pitches.fold(f64::MAX, f64::min);
    let is_running_text = lines.len() > 1 && right - left > 12.0 * lines[0].size;
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for line in lines {
        let is_cut_off = is_running_text && line.right > right - 2.0 * line.size;
        match paragraphs.last_mut() {
            Some(paragraph) if runs_on(paragraph, &line, right, usual_pitch) => {
                paragraph.lines.push((page, line));
                paragraph.is_cut_off = is_cut_off;
            }
            _ => paragraphs.push(Paragraph { lines: vec![(page, line)], is_cut_off }),
        }
    }
    paragraphs
}

fn runs_on(paragraph: &Paragraph, line: &Line, right: f64, usual_pitch: f64) -> bool {
    let last = paragraph.last();
    let pitch = line.baseline - last.baseline;
    let ends_in_blank = last.text.ends_with("___") && !starts_lower_case(line);
    if pitch > 1.25 * usual_pitch || ends_in_blank {
        return false;
    }
    let letter_width = (line.right - line.left) / line.text.chars().count() as f64;
    let first_word = line.text.chars().take_while(|&c| c != ' ' && !is_unspaced_script(c)).count();
    let is_full = last.right + (first_word + 2) as f64 * letter_width > right;
    let is_closed = ends_sentence(&last.text);
    if list_marker_len(&line.text).is_some() {
        // A wrapped line may open with a bracketed letter or a number by chance.
        let in_list = list_marker_len(&paragraph.lines[0].1.text).is_some();
        let is_numbered = line.text.starts_with(|c: char| c == '(' || c.is_ascii_alphanumeric());
        return is_numbered && is_full && !is_closed && !in_list && paragraph.lines.len() > 1;
    }
    if starts_lower_case(line) {
        return true;
    }
    let is_hanging = paragraph.lines.len() == 1 && list_marker_len(&last.text).is_some();
    let is_indented = line.left > last.left + 0.5 * line.size && !is_hanging;
    let leaves_item =
        list_marker_len(&paragraph.lines[0].1.text).is_some() && line.left < last.left - 0.5 * line.size;
    // The only line of a label sets its column's width itself, and so always looks full.
    let is_label =
        last.right - last.left < 10.0 * last.size && paragraph.lines.len() == 1 && !last.text.ends_with('-');
    let is_spaced_out = pitch > 1.7 * line.size && paragraph.lines.len() == 1 && is_closed;
    let is_set_apart = is_label || leaves_item || is_spaced_out || (is_closed && is_indented);
    is_full && !is_set_apart
}
