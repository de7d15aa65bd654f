//! Gathers the glyphs of a page into lines.

use hayro_interpret::font::{Glyph, GlyphRun, PositionedGlyph};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::object::{Dict, Name};
use hayro_interpret::{BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask};
use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use crate::builder::is_unspaced_script;
use crate::marker::{is_note_mark, list_marker_len};

/// Gaps in ems. The first is wider than kerning, and the second than a space in justified text.
const WORD_GAP: f64 = 0.13;
const COLUMN_GAP: f64 = 1.6;
const GLYPH_UNITS_PER_EM: f64 = 1000.0;

/// Coordinates are turned with the text, so that it always runs to the right and down.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// The direction of writing, in quarter turns.
    pub turn: u8,
    /// How far down the page it stands, from 0 to 1.
    pub depth: f64,
}

#[derive(Default)]
pub(super) struct Page {
    pub lines: Vec<Line>,
    pub has_image: bool,
    /// Glyphs with and without a known character.
    pub mapped: usize,
    pub unmapped: usize,
}

/// Forms that draw one another can make a tiny file draw for ever, and the interpreter stops only by unwinding.
pub(super) struct OutOfSteps;

pub(super) struct LineCollector<'s> {
    /// How many more things the file may draw.
    steps: &'s mut usize,
    page: Page,
    bounds: Rect,
    /// For each open stretch of marked content, whether it is marked as a header, footer or watermark.
    marks: Vec<bool>,
    last_origin: Point,
    pending_space: bool,
}

impl<'s> LineCollector<'s> {
    pub fn new(bounds: Rect, steps: &'s mut usize) -> Self {
        LineCollector {
            steps,
            page: Page::default(),
            bounds,
            marks: Vec::new(),
            last_origin: Point::ZERO,
            pending_space: false,
        }
    }

    fn spend(&mut self, steps: usize) {
        *self.steps =
            self.steps.checked_sub(steps).unwrap_or_else(|| std::panic::resume_unwind(Box::new(OutOfSteps)));
    }

    pub fn finish(mut self) -> Page {
        // Bold and shadows are often faked by drawing a line twice.
        self.page.lines.dedup_by(|a, b| {
            a.text == b.text && (a.left - b.left).abs() + (a.baseline - b.baseline).abs() < 0.3 * a.size
        });
        super::vertical::turn_stacks(&mut self.page.lines);
        self.page
    }

    fn add(&mut self, glyph: &PositionedGlyph, transform: Affine, is_vertical: bool) {
        let origin = transform * Point::ZERO;
        let axis = |x, y| transform * Point::new(x, y) - origin;
        let size = axis(0.0, GLYPH_UNITS_PER_EM).length();
        if !self.bounds.inflate(size, size).contains(origin) || !size.is_normal() {
            return;
        }
        let mut buffer = [0; 4];
        let unicode = glyph.as_unicode();
        let text = match &unicode {
            Some(BfString::Char(character)) => &*character.encode_utf8(&mut buffer),
            Some(BfString::String(text)) => text,
            None => "",
        };
        let text = plain_letters(text);
        if text.is_empty() || text.starts_with(['\0', '\u{fffd}']) {
            self.page.unmapped += 1;
            return;
        }
        self.page.mapped += 1;
        if text.chars().all(|c| c.is_whitespace() || c.is_control()) {
            self.pending_space = true;
            return;
        }
        let width = match &**glyph {
            Glyph::Outline(glyph) => glyph.advance_width(),
            Glyph::Type3(glyph) => glyph.advance_width(),
        };
        let advance = match is_vertical {
            true => axis(0.0, -GLYPH_UNITS_PER_EM),
            false => axis(width.filter(|&width| width > 0.0).map_or(1.0, f64::from), 0.0),
        };
        let Some(turn) = quarter_turns(advance) else { return };
        let at = (0..turn).fold(origin, |point, _| Point::new(point.y, -point.x));
        let depth = origin.y / self.bounds.height();
        let glyph = Line {
            text: String::new(),
            left: at.x,
            right: at.x + advance.length(),
            baseline: at.y,
            size,
            turn,
            depth,
        };
        let is_overprint = (origin - self.last_origin).length() < 0.08 * size
            && self.page.lines.last().is_some_and(|line| line.text.ends_with(text));
        self.last_origin = origin;
        if !is_overprint {
            self.extend_line(text, glyph);
        }
    }

    fn extend_line(&mut self, text: &str, glyph: Line) {
        let pending_space = std::mem::take(&mut self.pending_space);
        if let Some(line) = self.page.lines.last_mut().filter(|line| line.turn == glyph.turn) {
            let em = line.size.max(glyph.size);
            let (gap, rise) = ((glyph.left - line.right) / em, (line.baseline - glyph.baseline) / em);
            let is_marker = || {
                line.text.len() < 12 && list_marker_len(&format!("{} Xx", line.text)) == Some(line.text.len())
            };
            // A subscript steps back to stand under a superscript.
            let most_overlap = if glyph.size < 0.85 * line.size { 4.0 } else { 1.0 };
            if rise.abs() < 0.6 && gap > -most_overlap && (gap < COLUMN_GAP || (gap < 4.0 && is_marker())) {
                let is_raised = rise > 0.2 && glyph.size < 0.85 * line.size;
                let is_mark = is_raised && is_note_mark(text);
                if !is_mark {
                    // Some lists have bare numbers, set off only by the gap.
                    if gap > 0.8
                        && line.text.len() < 3
                        && line.text.parse::<u8>().is_ok()
                        && text.starts_with(char::is_uppercase)
                    {
                        line.text.push('.');
                    }
                    let is_unspaced =
                        line.text.ends_with(is_unspaced_script) || text.starts_with(is_unspaced_script);
                    // A footnote opens with its raised mark, and a bullet has a size of its own.
                    if line.size < 0.85 * glyph.size && rise < -0.2 && line.text.len() < 4 {
                        line.text.clear();
                    }
                    if !line.text.chars().rev().take(4).any(char::is_alphabetic) && line.text.len() < 5 {
                        (line.size, line.baseline) = (glyph.size, glyph.baseline);
                    }
                    if !line.text.is_empty()
                        && (gap > WORD_GAP && !is_unspaced || pending_space && gap > 0.02)
                    {
                        line.text.push(' ');
                    }
                    line.text.push_str(text);
                }
                line.right = line.right.max(glyph.right);
                return;
            }
        }
        self.page.lines.push(Line { text: text.into(), ..glyph });
    }
}

/// `None` for slanted text, which is a watermark or part of a picture.
fn quarter_turns(direction: Vec2) -> Option<u8> {
    let turns = direction.atan2() / std::f64::consts::FRAC_PI_2;
    ((turns - turns.round()).abs() < 0.15).then_some(turns.round().rem_euclid(4.0) as u8)
}

fn plain_letters(text: &str) -> &str {
    match text {
        "ﬀ" => "ff",
        "ﬁ" => "fi",
        "ﬂ" => "fl",
        "ﬃ" => "ffi",
        "ﬄ" => "ffl",
        // Fonts give this code to the ordinary hyphen too, and a drawn one is not invisible.
        "\u{ad}" => "-",
        _ => text,
    }
}

impl Device<'_> for LineCollector<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        self.spend(run.glyphs().len());
        // Text that is both filled and stroked arrives twice.
        let last = run.glyphs().last().map(|glyph| props.transform * glyph.transform() * Point::ZERO);
        if self.marks.last() != Some(&true) && last != Some(self.last_origin) {
            for glyph in run.glyphs() {
                self.add(
                    glyph,
                    props.transform * glyph.transform(),
                    run.writing_mode() == WritingMode::Vertical,
                );
            }
        }
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        let kind = properties.and_then(|properties| properties.get::<Name>(b"Type"));
        let is_furniture = tag == b"Artifact" && kind.is_some_and(|kind| kind.as_str() == "Pagination");
        self.marks.push(is_furniture || self.marks.last() == Some(&true));
    }

    fn end_marked_content(&mut self) {
        self.marks.pop();
    }

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.page.has_image = true;
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {
        self.spend(1);
    }

    /// Every form has one.
    fn push_clip_path(&mut self, _: &ClipPath) {
        self.spend(10);
    }

    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
