//! Vertical text that is drawn a glyph at a time with a horizontal font, so that each glyph looks like a line.

use super::lines::Line;
use crate::builder::is_unspaced_script;

/// Fewer glyphs in stacks are a table's narrow column.
const FEWEST_STACKED: usize = 20;

/// A piece of a stack as a line that runs down the page. Brackets and stops often come from a vertical
/// font already, whose glyphs hang from the middle of their top edge.
fn turned(line: &Line) -> Option<Line> {
    let is_glyph =
        line.turn == 0 && line.right - line.left < 1.7 * line.size && line.text.chars().count() <= 3;
    // A depth in mid-page keeps it from being taken for a running head.
    let piece = Line { turn: 1, depth: 0.5, ..line.clone() };
    match line.turn {
        1 => Some(piece),
        _ => is_glyph.then(|| Line {
            left: line.baseline - 0.88 * line.size,
            right: line.baseline + 0.12 * line.size,
            baseline: -line.left - 0.5 * line.size,
            ..piece
        }),
    }
}

/// The gap from one piece down to the next, in ems, if they stand in one stack.
fn gap(piece: &Line, next: &Line) -> Option<f64> {
    let is_aligned =
        piece.turn == 1 && next.turn == 1 && (next.baseline - piece.baseline).abs() < 0.6 * piece.size;
    is_aligned.then(|| (next.left - piece.right) / piece.size)
}

/// Makes one line of each stack of glyphs.
pub(super) fn turn_stacks(lines: &mut Vec<Line>) {
    let is_solid = |pair: &&[Line]| {
        let is_upright =
            pair[0].turn == 0 && pair[0].text.len() == 3 && pair[0].text.starts_with(is_unspaced_script);
        is_upright
            && turned(&pair[0])
                .zip(turned(&pair[1]))
                .and_then(|(piece, next)| gap(&piece, &next))
                .is_some_and(|gap| gap.abs() < 0.15)
    };
    if lines.windows(2).filter(is_solid).count() < FEWEST_STACKED {
        return;
    }
    lines.iter_mut().for_each(|line| turned(line).into_iter().for_each(|piece| *line = piece));
    lines.dedup_by(|next, stack| {
        let joins = gap(stack, next).is_some_and(|gap| (-1.0..2.1).contains(&gap));
        if joins {
            stack.text.push_str(&next.text);
            stack.right = next.right;
        }
        joins
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stack(text: &str, left: f64, pitch: f64) -> impl Iterator<Item = Line> {
        let glyph = move |(c, row): (char, u8)| Line {
            text: c.into(),
            left,
            right: left + 10.0,
            baseline: pitch * f64::from(row),
            size: 10.0,
            turn: 0,
            depth: 0.5,
        };
        text.chars().zip(1..).map(glyph)
    }

    #[test]
    fn solid_stacks_become_lines_and_a_table_column_does_not() {
        let (first, second) = ("朝と夜に一錠ずつ飲んで", "ください。水と一緒に飲みます。");
        for (pitch, expected) in [(10.0, 2), (16.0, 26)] {
            let mut lines: Vec<Line> = stack(first, 100.0, pitch).chain(stack(second, 85.0, pitch)).collect();
            turn_stacks(&mut lines);
            assert_eq!(lines.len(), expected);
            assert!(pitch > 10.0 || (lines[0].text == first && lines[0].baseline < lines[1].baseline));
        }
    }
}
