//! Figures as SVG. Categories run down the side, where their names have room.

use maud::{Markup, html};
use plainly_stats::quantile;

use crate::page::number;

const MOST_POINTS: usize = 2500;
/// With more rows than this, evenly spaced ones are drawn.
pub(crate) const MOST_ROWS: usize = 120;
const ROW_HEIGHT: f64 = 17.0;
const LONGEST_NAME: usize = 30;

/// Round numbers that span some values, laid out between two places on the page.
struct Axis {
    ticks: Vec<f64>,
    decimals: usize,
    places: [f64; 2],
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, places: [f64; 2]) -> Axis {
        let ends = values
            .filter(|value| value.is_finite())
            .fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
        let [low, high] = match ends {
            [low, high] if low > high => [0.0, 1.0],
            [low, high] if high - low <= 1e-9 * high.abs().max(1e-9) => {
                [low - 0.5, high + 0.5 + 1e-6 * high.abs()]
            }
            ends => ends,
        };
        let rough = (high - low) / ((places[1] - places[0]).abs() / 45.0).clamp(3.0, 8.0);
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        let ticks = ((low / step + 1e-9).floor() as i64..=(high / step - 1e-9).ceil() as i64)
            .map(|tick| tick as f64 * step)
            .collect();
        Axis { ticks, decimals: (-step.log10().floor()).max(0.0) as usize, places }
    }

    fn ends(&self) -> [f64; 2] {
        [self.ticks[0], self.ticks[self.ticks.len() - 1]]
    }

    fn at(&self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.ends(), self.places);
        ((start + (value - low) / (high - low) * (end - start)) * 10.0).round() / 10.0
    }

    /// Grid lines from `top` to `bottom`, with the numbers and the name under them.
    fn across(&self, [top, bottom]: [f64; 2], name: &str) -> Markup {
        html! {
            @for &tick in &self.ticks {
                line.grid x1=(self.at(tick)) x2=(self.at(tick)) y1=(top) y2=(bottom) {}
                text x=(self.at(tick)) y=(bottom + 15.0) text-anchor="middle" { (number(tick, self.decimals)) }
            }
            text.title x=(self.places[0].midpoint(self.places[1])) y=(bottom + 32.0) text-anchor="middle" { (name) }
        }
    }
}

fn svg([width, height]: [f64; 2], label: &str, content: Markup) -> Markup {
    html! { svg role="img" aria-label=(label) width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } { (content) } }
}

/// `has_diagonal` puts both axes on one scale, with the line on which they are equal.
pub(crate) fn scatter(points: &[[f64; 2]], [x_name, y_name]: [&str; 2], has_diagonal: bool) -> Markup {
    let size = if has_diagonal { [330.0, 310.0] } else { [290.0, 240.0] };
    let values = |side: usize| {
        points.iter().flat_map(move |point| [point[side], point[if has_diagonal { 1 - side } else { side }]])
    };
    let (x, y) = (Axis::new(values(0), [56.0, size[0] - 16.0]), Axis::new(values(1), [size[1] - 40.0, 10.0]));
    let middle = y.places[0].midpoint(y.places[1]);
    let [low, high] = [x.ends()[0].max(y.ends()[0]), x.ends()[1].min(y.ends()[1])];
    let content = html! {
        (x.across([y.places[1], y.places[0]], x_name))
        @for &tick in &y.ticks {
            line.grid x1=(x.places[0]) x2=(x.places[1]) y1=(y.at(tick)) y2=(y.at(tick)) {}
            text x=(x.places[0] - 6.0) y=(y.at(tick) + 4.0) text-anchor="end" { (number(tick, y.decimals)) }
        }
        text.title transform={ "translate(12 " (middle) ") rotate(-90)" } text-anchor="middle" { (y_name) }
        @if has_diagonal { line.guide x1=(x.at(low)) y1=(y.at(low)) x2=(x.at(high)) y2=(y.at(high)) {} }
        g.dots {
            @for point in points.iter().step_by(points.len().div_ceil(MOST_POINTS).max(1)) {
                circle cx=(x.at(point[0])) cy=(y.at(point[1])) r=(if points.len() > 500 { 1.6 } else { 3.0 }) {}
            }
        }
    };
    svg(size, &format!("{y_name} against {x_name}"), content)
}

/// A row for each name, on which `draw` puts that row's marks, given the axis and the row's middle.
fn rows<T>(
    rows: &[(String, T)],
    values: impl Iterator<Item = f64>,
    name: &str,
    width: f64,
    draw: impl Fn(&T, &Axis, f64) -> Markup,
) -> Markup {
    let shown: Vec<&(String, T)> = rows.iter().step_by(rows.len().div_ceil(MOST_ROWS).max(1)).collect();
    let clipped = |name: &str| {
        if name.chars().count() > LONGEST_NAME {
            format!("{name:.0$}…", LONGEST_NAME - 1)
        } else {
            name.into()
        }
    };
    let width_of =
        |name: &str| clipped(name).chars().map(|c| if c.len_utf8() > 2 { 12.0 } else { 7.0 }).sum();
    let left = 16.0 + shown.iter().map(|(name, _)| width_of(name)).fold(0.0, f64::max);
    let (axis, bottom) = (Axis::new(values, [left, left + width]), 6.0 + ROW_HEIGHT * shown.len() as f64);
    let content = html! {
        (axis.across([0.0, bottom], name))
        @for (at, (name, row)) in shown.iter().enumerate() {
            @let middle = 3.0 + ROW_HEIGHT * (at as f64 + 0.5);
            text x=(left - 10.0) y=(middle + 4.0) text-anchor="end" { (clipped(name)) }
            (draw(row, &axis, middle))
        }
    };
    svg([left + width + 20.0, bottom + 40.0], name, content)
}

/// Whiskers reach the furthest value within 1.5 interquartile ranges of the box.
pub(crate) fn boxes(samples: &[(String, Vec<f64>)], name: &str, width: f64) -> Markup {
    rows(
        samples,
        samples.iter().flat_map(|(_, values)| values.iter().copied()),
        name,
        width,
        |values, axis, y| {
            let [first, median, third] = [0.25, 0.5, 0.75].map(|share| quantile(values, share));
            let reach = first - 1.5 * (third - first)..=third + 1.5 * (third - first);
            let (inside, outside): (Vec<f64>, Vec<f64>) =
                values.iter().partition(|value| reach.contains(value));
            let [low, high] =
                [inside.iter().copied().fold(first, f64::min), inside.iter().copied().fold(third, f64::max)];
            html! {
                @if !values.is_empty() {
                    g.mark {
                        @for [from, to] in [[low, first], [third, high]] { line x1=(axis.at(from)) x2=(axis.at(to)) y1=(y) y2=(y) {} }
                        rect.box x=(axis.at(first)) y=(y - 5.5) width=(format!("{:.1}", axis.at(third) - axis.at(first))) height="11" {}
                        line x1=(axis.at(median)) x2=(axis.at(median)) y1=(y - 5.5) y2=(y + 5.5) stroke-width="2.5" {}
                        @for &value in outside.iter().take(MOST_ROWS) { circle cx=(axis.at(value)) cy=(y) r="2" fill="none" {} }
                    }
                }
            }
        },
    )
}

#[derive(Clone, Copy)]
pub(crate) struct Dot {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    /// Drawn hollow and grey, as a baseline is.
    pub is_muted: bool,
}

/// The axis also reaches every value of `span`, so that several plots can share one. A dashed line marks `guide`.
pub(crate) fn dots(
    dots: &[(String, Dot)],
    name: &str,
    span: &[f64],
    guide: Option<f64>,
    width: f64,
) -> Markup {
    let values = dots.iter().flat_map(|(_, dot)| dot.interval.into_iter().flatten().chain([dot.value]));
    rows(dots, values.chain(span.iter().copied()).chain(guide), name, width, |dot, axis, y| {
        html! {
            @if let Some(guide) = guide { line.guide x1=(axis.at(guide)) x2=(axis.at(guide)) y1=(y - ROW_HEIGHT / 2.0) y2=(y + ROW_HEIGHT / 2.0) {} }
            g class=(if dot.is_muted { "muted" } else { "mark" }) {
                @if let Some([low, high]) = dot.interval { line x1=(axis.at(low)) x2=(axis.at(high)) y1=(y) y2=(y) {} }
                circle cx=(axis.at(dot.value)) cy=(y) r="3.5" fill=[dot.is_muted.then_some("none")] {}
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_ticks_around_any_values() {
        let ticks = |values: &[f64]| Axis::new(values.iter().copied(), [0.0, 200.0]).ticks;
        assert_eq!(ticks(&[3.0, 38.0]), [0.0, 10.0, 20.0, 30.0, 40.0]);
        assert!(
            [&[][..], &[7.0], &[f64::NAN], &[1e20, 1e20]]
                .iter()
                .all(|values| (2..12).contains(&ticks(values).len()))
        );
    }

    #[test]
    fn whiskers_stop_at_the_last_value_within_reach() {
        let plot = boxes(&[("a".into(), vec![0.0, 1.0, 2.0, 3.0, 10.0])], "x", 100.0).into_string();
        // The axis runs from 0 at 23 to 10 at 123.
        assert!(
            plot.contains(r#"<rect class="box" x="33""#)
                && plot.contains(r#"x1="53" x2="53""#)
                && plot.contains(r#"<circle cx="123""#),
            "{plot}"
        );
    }
}
