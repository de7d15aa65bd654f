//! Text for people: colour, width, and numbers as they are said.

use std::borrow::Cow;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use plainly::{Figure, Level};
use textwrap::core::display_width;

#[derive(Clone, Copy)]
pub struct Theme {
    pub has_colour: bool,
    /// The terminal's, if the output is one.
    pub columns: Option<usize>,
}

impl Theme {
    pub const PLAIN: Theme = Theme { has_colour: false, columns: None };

    /// Colour needs a terminal, and follows NO_COLOR and CLICOLOR.
    pub fn of_terminal() -> Theme {
        let stdout = std::io::stdout();
        let columns = terminal_size::terminal_size_of(&stdout).map(|(width, _)| usize::from(width.0));
        Theme { has_colour: AutoStream::choice(&stdout) != ColorChoice::Never, columns }
    }

    /// The columns that prose is wrapped to.
    pub fn width(self) -> usize {
        self.columns.unwrap_or(100).clamp(40, 100)
    }

    /// Whole lines, of which the first has its own indent.
    pub fn wrapped(self, text: &str, first: &str, others: &str) -> String {
        textwrap::fill(
            &printable(text),
            textwrap::Options::new(self.width()).initial_indent(first).subsequent_indent(others),
        ) + "\n"
    }

    pub fn paint(self, style: Style, text: &str) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.into() }
    }

    pub fn bold(self, text: &str) -> String {
        self.paint(Style::new().bold(), text)
    }

    pub fn dim(self, text: &str) -> String {
        self.paint(Style::new().dimmed(), text)
    }

    pub fn by_level(self, level: impl Into<Option<Level>>, text: &str) -> String {
        let Some(level) = level.into() else { return text.into() };
        let colour = match level {
            Level::VeryEasy | Level::Easy => AnsiColor::Green,
            Level::Moderate => AnsiColor::Yellow,
            Level::Hard | Level::VeryHard => AnsiColor::Red,
        };
        self.paint(colour.on_default(), text)
    }
}

/// Control characters, and those that reverse the direction of what follows.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) || !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|c| {
            if !is_unsafe(c) {
                c
            } else if c.is_whitespace() {
                ' '
            } else {
                '\u{fffd}'
            }
        })
        .collect()
}

/// At most `columns` wide, with an ellipsis for what is cut off.
pub fn clipped(text: &str, columns: usize) -> Cow<'_, str> {
    let mut width = 0;
    let mut last_fit = 0;
    for (index, c) in text.char_indices() {
        if width < columns {
            last_fit = index;
        }
        width += display_width(c.encode_utf8(&mut [0; 4]));
        if width > columns {
            return format!("{}…", text[..last_fit].trim_end()).into();
        }
    }
    text.into()
}

pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(display_width(text))))
}

/// With commas between the thousands.
pub fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// About three significant digits, and every digit before the point.
pub fn significant(value: f64) -> String {
    let decimals =
        if value.fract() == 0.0 { 0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize };
    format!("{value:.decimals$}")
}

/// The value, and its interval in brackets.
pub fn estimate(figure: &Figure) -> String {
    let interval = figure.interval.map(|[low, high]| format!(" ({low:.3} to {high:.3})"));
    figure.value.map_or("–".into(), |value| format!("{value:.3}") + &interval.unwrap_or_default())
}

pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// No more exact than the estimate is.
pub fn duration(seconds: f64) -> String {
    let (tens, minutes) = ((seconds / 10.0).round() as u64, (seconds / 60.0).round() as u64);
    match seconds {
        ..59.5 => format!("{:.0} s", seconds.max(1.0)),
        ..295.0 if tens % 6 != 0 => format!("{} min {} s", tens / 6, tens % 6 * 10),
        ..3570.0 => format!("{minutes} min"),
        _ => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_get_coarser_as_they_grow() {
        let spoken = [0.2, 42.4, 61.0, 97.0, 400.0, 7260.0].map(duration);
        assert_eq!(spoken, ["1 s", "42 s", "1 min", "1 min 40 s", "7 min", "2 h 1 min"]);
    }

    #[test]
    fn clipping_counts_wide_characters_twice() {
        assert_eq!(
            [clipped("abcde", 5), clipped("abcdef", 5), clipped("日本語です", 5)],
            ["abcde", "abcd…", "日本…"]
        );
    }
}
