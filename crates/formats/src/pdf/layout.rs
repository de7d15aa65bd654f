//! Stacks lines into columns and puts the columns in reading order.

use super::lines::Line;
use crate::builder::breaks_off_unspaced;

/// Lines set one under another, in one size, with no more than ordinary space between them.
pub(super) struct Column {
    pub lines: Vec<Line>,
    pub left: f64,
    pub right: f64,
}

/// The most distance between two baselines of a paragraph, in ems. Double spacing is about 2.3.
const WIDEST_PITCH: f64 = 2.5;
/// Columns further back than this are finished. It keeps a crowded page linear.
const OPEN_COLUMNS: usize = 64;
const DEEPEST_CUT: usize = 24;

impl Column {
    fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }

    fn horizontal_extent(&self) -> (f64, f64) {
        (self.left, self.right)
    }

    fn vertical_extent(&self) -> (f64, f64) {
        (self.lines[0].baseline - 0.7 * self.lines[0].size, self.last().baseline)
    }

    fn is_above(&self, line: &Line) -> bool {
        let last = self.last();
        let overlaps = line.left < last.right && last.left < line.right
            || (line.left - last.left).abs() < 3.0 * line.size;
        last.turn == line.turn && overlaps && line.baseline - last.baseline > 0.5 * line.size
    }

    fn takes(&self, line: &Line, page_pitch: f64) -> bool {
        let last = self.last();
        let pitch = line.baseline - last.baseline;
        let usual = self.lines.iter().rev().nth(1).map(|before| last.baseline - before.baseline);
        let expected = if continues(last, line) { WIDEST_PITCH } else { page_pitch };
        same_size(last, line)
            && pitch < (1.3 * usual.unwrap_or(expected * line.size)).min(WIDEST_PITCH * line.size)
    }
}

pub(super) fn same_size(a: &Line, b: &Line) -> bool {
    (a.size - b.size).abs() < 0.07 * a.size
}

/// Whether `next` plainly goes on with running text, and is not just the next cell of a table.
fn continues(line: &Line, next: &Line) -> bool {
    (next.text.starts_with(char::is_lowercase) || breaks_off_unspaced(&line.text, &next.text))
        && line.right - line.left > 10.0 * line.size
}

/// The median distance, in ems, to a line that plainly continues the one drawn before it.
fn usual_pitch(lines: &[Line]) -> f64 {
    let continued = lines.windows(2).filter(|pair| continues(&pair[0], &pair[1]));
    let pitches = continued.map(|pair| (pair[1].baseline - pair[0].baseline) / pair[1].size);
    let mut pitches: Vec<f64> = pitches.filter(|pitch| (0.8..WIDEST_PITCH).contains(pitch)).collect();
    pitches.sort_by(f64::total_cmp);
    pitches.get(pitches.len() / 2).copied().unwrap_or(1.3)
}

pub(super) fn columns(mut lines: Vec<Line>) -> Vec<Column> {
    let page_pitch = usual_pitch(&lines);
    lines.sort_by(|a, b| {
        a.turn.cmp(&b.turn).then(a.baseline.total_cmp(&b.baseline)).then(a.left.total_cmp(&b.left))
    });
    let mut columns: Vec<Column> = Vec::new();
    for line in join_rows(lines) {
        let above = columns.iter_mut().rev().take(OPEN_COLUMNS).filter(|column| column.is_above(&line));
        let nearest = above.max_by(|a, b| a.last().baseline.total_cmp(&b.last().baseline));
        match nearest.filter(|column| column.takes(&line, page_pitch)) {
            Some(column) => {
                (column.left, column.right) = (column.left.min(line.left), column.right.max(line.right));
                column.lines.push(line);
            }
            None => columns.push(Column { left: line.left, right: line.right, lines: vec![line] }),
        }
    }
    let mut ordered = Vec::with_capacity(columns.len());
    while let Some(turn) = columns.first().map(|column| column.last().turn) {
        let others = columns.split_off(columns.partition_point(|column| column.last().turn == turn));
        cut(std::mem::replace(&mut columns, others), 0, &mut ordered);
    }
    ordered
}

/// Joins the pieces of a line that were not drawn one after the other, such as a link or a bullet.
fn join_rows(mut lines: Vec<Line>) -> Vec<Line> {
    let level =
        |a: &Line, b: &Line| a.turn == b.turn && (a.baseline - b.baseline).abs() < 0.15 * a.size.min(b.size);
    lines.chunk_by_mut(level).for_each(|row| row.sort_by(|a, b| a.left.total_cmp(&b.left)));
    lines.dedup_by(|next, line| {
        let gap = (next.left - line.right) / next.size;
        let is_bullet = line.text.len() <= 3 && line.text.starts_with(crate::is_bullet);
        let joins = level(line, next) && gap > -0.3 && gap < if is_bullet { 3.0 } else { 0.6 };
        if joins {
            line.text.extend((gap > 0.13).then_some(' '));
            line.text.push_str(&next.text);
            line.right = next.right;
            if is_bullet {
                line.size = next.size;
            }
        }
        joins
    });
    lines
}

/// Splits at each gap that no column reaches across.
fn split(mut columns: Vec<Column>, extent: fn(&Column) -> (f64, f64)) -> Vec<Vec<Column>> {
    columns.sort_by(|a, b| extent(a).0.total_cmp(&extent(b).0));
    let mut groups: Vec<Vec<Column>> = Vec::new();
    let mut reach = f64::MIN;
    for column in columns {
        let (start, end) = extent(&column);
        match groups.last_mut() {
            Some(group) if start <= reach => group.push(column),
            _ => groups.push(vec![column]),
        }
        reach = reach.max(end);
    }
    groups
}

/// The widest gap between left and right that no column reaches across.
fn gutter(columns: &[Column]) -> Option<(f64, f64)> {
    let mut extents: Vec<(f64, f64)> = columns.iter().map(Column::horizontal_extent).collect();
    extents.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut reach = extents.first()?.1;
    let gaps = extents.into_iter().map(|(start, end)| {
        let gap = (reach, start);
        reach = reach.max(end);
        gap
    });
    gaps.filter(|(from, to)| from < to).max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)))
}

/// The XY cut: left before right where a gutter runs all the way down, and else top before bottom.
fn cut(columns: Vec<Column>, depth: usize, ordered: &mut Vec<Column>) {
    let mut parts = split(columns, Column::horizontal_extent);
    if let [only] = parts.as_mut_slice() {
        parts = join_bands(split(std::mem::take(only), Column::vertical_extent));
    }
    if parts.len() == 1 || depth == DEEPEST_CUT {
        let start = ordered.len();
        ordered.extend(parts.into_iter().flatten());
        ordered[start..].sort_by(|a, b| a.lines[0].baseline.total_cmp(&b.lines[0].baseline));
    } else {
        parts.into_iter().for_each(|part| cut(part, depth + 1, ordered));
    }
}

/// Two columns may both have a gap at one height. Bands that share a gutter are still read as columns.
fn join_bands(bands: Vec<Vec<Column>>) -> Vec<Vec<Column>> {
    let mut joined: Vec<Vec<Column>> = Vec::new();
    let mut open_gutter = None;
    for band in bands {
        let middle = open_gutter.map(|(from, to)| (from + to) / 2.0);
        let is_clear = middle.is_some_and(|x| band.iter().all(|column| column.right < x || x < column.left));
        match joined.last_mut() {
            Some(last) if is_clear => last.extend(band),
            _ => {
                open_gutter = gutter(&band);
                joined.push(band);
            }
        }
    }
    joined
}
