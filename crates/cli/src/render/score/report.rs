//! The full report on one text.

use plainly::batch::Item;
use plainly::{Direction, Explanation, FORMULAS, Level, Score, Warning};

use super::{Layout, shown};
use crate::render::text::{Theme, clipped, counted, duration, padded, printable};

const WIDEST: usize = 100;
const SCALE_CELLS: usize = 40;
const LONGEST_QUOTE: usize = 420;

struct Report {
    text: String,
    theme: Theme,
    width: usize,
}

pub fn write(item: &Item, score: &Score, layout: Layout, theme: Theme) -> String {
    let mut report =
        Report { text: String::new(), theme, width: theme.columns.unwrap_or(80).clamp(40, WIDEST) };
    let name = if item.id() == "-" { "standard input" } else { item.id() };
    let counts = [(score.counts.words, "word"), (score.counts.sentences, "sentence")]
        .map(|(n, noun)| counted(n as usize, noun));
    report.line(&format!("{}  {}", theme.bold(&printable(name)), theme.dim(&counts.join(", "))));
    report.summary(score);
    if let Some(explanation) = score.explanation.as_ref().filter(|_| score.difficulty.is_some()) {
        if layout.explain {
            report.drivers(explanation, score.is_on_scale);
        }
        report.hardest_sentences(explanation, score);
        report.hardest_words(explanation);
    }
    if score.counts.words > 0 {
        report.formulas(score);
    }
    // The note on SMOG stands beside SMOG.
    let warnings: Vec<_> =
        score.warnings.iter().filter(|&warning| *warning != Warning::FewSentencesForSmog).collect();
    if !warnings.is_empty() {
        report.line("");
    }
    warnings.into_iter().for_each(|warning| report.wrapped("", &format!("Note: {warning}.")));
    report.text
}

impl Report {
    fn line(&mut self, line: &str) {
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    fn heading(&mut self, title: &str) {
        self.line("");
        self.line(&self.theme.bold(title));
    }

    fn wrapped(&mut self, indent: &str, text: &str) {
        let options = textwrap::Options::new(self.width).initial_indent(indent).subsequent_indent(indent);
        self.line(&textwrap::fill(
            &printable(text),
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        ));
    }

    fn summary(&mut self, score: &Score) {
        let (Some(difficulty), theme) = (score.difficulty, self.theme) else { return };
        let (number, shade) = shown(difficulty, score);
        self.line("");
        match shade {
            Some(shade) => self.scale(difficulty, score.difficulty_interval, shade),
            None => {
                let model =
                    score.model.as_ref().map(|model| format!("(by the model {})", printable(&model.name)));
                self.line(&format!(
                    "  Prediction    {}  {}",
                    theme.bold(&number),
                    theme.dim(&model.unwrap_or_default())
                ));
            }
        }
        // In English the level is the fifth of the scale that is already named.
        if let Some(level) = score.level.filter(|&level| Some(level) != shade.map(Level::name)) {
            self.line(&format!("  Level         {}", theme.bold(level)));
        }
        if let Some(grade) = score.grade {
            let readers = match grade.round() {
                ..=12.0 => {
                    format!("(US school grade; age {:.0} to {:.0})", grade.round() + 5.0, grade.round() + 6.0)
                }
                ..=16.0 => "(US school grade; college)".into(),
                _ => "(US school grade; postgraduate)".into(),
            };
            self.line(&format!(
                "  Grade         {}  {}",
                theme.bold(&format!("{grade:.1}")),
                theme.dim(&readers)
            ));
        }
        if let Some(seconds) = score.reading_seconds {
            self.line(&format!("  Reading time  {}", theme.bold(&duration(seconds))));
        }
    }

    fn scale(&mut self, difficulty: f64, interval: Option<[f64; 2]>, level: Level) {
        let theme = self.theme;
        let verdict =
            theme.bold(&theme.by_level(level, &format!("{difficulty:.0} of 100, {}", level.name())));
        let likely = interval.map(|[low, high]| theme.dim(&format!("(likely {low:.0} to {high:.0})")));
        self.line(&format!("  Difficulty    {verdict}  {}", likely.unwrap_or_default()));

        let cells = SCALE_CELLS.min(self.width - 26);
        let cell = |value: f64| ((value / 100.0 * cells as f64) as usize).min(cells - 1);
        let ([low, high], at) = (interval.unwrap_or([difficulty; 2]).map(cell), cell(difficulty));
        let likely = theme.by_level(level, &format!("{}●{}", "━".repeat(at - low), "━".repeat(high - at)));
        let (before, after) =
            (format!("easy {}", "─".repeat(low)), format!("{} hard", "─".repeat(cells - 1 - high)));
        self.line(&format!("                {}{likely}{}", theme.dim(&before), theme.dim(&after)));
    }

    fn drivers(&mut self, explanation: &Explanation, is_on_scale: bool) {
        self.heading("What drives the score");
        for driver in &explanation.drivers {
            let level = if driver.points > 0.0 { Level::Hard } else { Level::Easy };
            self.line(&format!(
                "  {}  {}",
                self.theme.by_level(
                    is_on_scale.then_some(level),
                    &format!("{:>+3.*}", if is_on_scale { 0 } else { 3 }, driver.points)
                ),
                printable(&driver.message)
            ));
        }
        let footnote = if explanation.drivers.is_empty() { "Nothing stands out" } else { "What each adds" };
        self.line(&self.theme.dim(&format!("  {footnote}, next to the model's average text.")));
    }

    fn hardest_sentences(&mut self, explanation: &Explanation, score: &Score) {
        if score.counts.sentences < 2 {
            return;
        }
        self.heading("Hardest sentences");
        // A short text has few sentences that stand out from the rest.
        let most = (score.counts.sentences as usize / 3).max(1);
        for sentence in explanation.hardest_sentences.iter().take(most) {
            let (number, shade) = shown(sentence.difficulty, score);
            let difficulty = self.theme.by_level(shade, &format!("{number:>3}"));
            let place =
                self.theme.dim(&format!("{}, {}", sentence.location.0, counted(sentence.words, "word")));
            self.line(&format!("  {difficulty}  {place}"));
            self.wrapped("       ", &clipped(&sentence.text, LONGEST_QUOTE));
        }
    }

    fn hardest_words(&mut self, explanation: &Explanation) {
        let words: Vec<_> =
            explanation.hardest_words.iter().map(|word| (clipped(&word.text, 32), word)).collect();
        let Some(width) = words.iter().map(|(text, _)| textwrap::core::display_width(text)).max() else {
            return;
        };
        self.heading("Hardest words");
        for (text, word) in words {
            let more = if word.uses > 1 { format!(" and {} more", word.uses - 1) } else { String::new() };
            let place = self.theme.dim(&format!("{}{more}", word.location.0));
            self.line(&format!("  {}  {place}", padded(&printable(&text), width)));
        }
    }

    fn formulas(&mut self, score: &Score) {
        const CELL: usize = 32;
        self.heading("Formulas");
        let scored =
            || FORMULAS.iter().zip(score.formulas.0).filter_map(|(formula, value)| Some((formula, value?)));
        let cells: Vec<String> =
            scored().map(|(formula, value)| format!("  {:<21}{value:>6.1}", formula.title)).collect();
        let rows = cells.len().div_ceil((self.width / CELL).max(1));
        for row in 0..rows {
            self.line(
                &cells.iter().skip(row).step_by(rows).map(|cell| padded(cell, CELL)).collect::<String>(),
            );
        }
        let reversed = scored().filter(|(formula, _)| formula.direction == Direction::HigherIsEasier);
        let reversed: Vec<&str> = reversed.map(|(formula, _)| formula.title).collect();
        let key = if reversed.len() == cells.len() {
            "  Higher is easier.".into()
        } else {
            format!("  Higher is harder, except for {}.", reversed.join(", "))
        };
        self.line(&self.theme.dim(&key));
        if score.warnings.contains(&Warning::FewSentencesForSmog) {
            self.line(&self.theme.dim(&format!("  {}.", Warning::FewSentencesForSmog)));
        }
    }
}
