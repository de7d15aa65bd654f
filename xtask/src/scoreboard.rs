use std::ops::{Bound, RangeBounds};

/// Prints figures as the rows of a Markdown table, and remembers those that miss their range.
pub struct Scoreboard {
    missed: Vec<String>,
    has_header: bool,
}

impl Scoreboard {
    pub fn new() -> Self {
        Scoreboard { missed: Vec::new(), has_header: false }
    }

    /// Prints a table of another shape.
    pub fn aside(&mut self, table: &str) {
        println!("\n{table}");
        self.has_header = false;
    }

    pub fn add(&mut self, measure: &str, value: f64, required: impl RangeBounds<f64>, beside: &str) {
        if !std::mem::replace(&mut self.has_header, true) {
            println!("| Measure | Plainly | Required | Beside it |\n|---|---|---|---|");
        }
        let floor = match (required.start_bound(), required.end_bound()) {
            (Bound::Included(low), Bound::Included(high)) => format!("{low} to {high}"),
            (Bound::Included(low), _) => format!("{low} or more"),
            (_, Bound::Included(high)) => format!("{high} or less"),
            _ => String::new(),
        };
        let decimals = if value.fract() == 0.0 {
            0
        } else if value.abs() < 1.0 {
            3
        } else {
            1 + usize::from(value.abs() < 3.0)
        };
        let is_met = value.is_finite() && required.contains(&value);
        println!(
            "| {measure} | {value:.decimals$}{} | {floor} | {beside} |",
            if is_met { "" } else { " MISSED" }
        );
        if !is_met {
            self.missed.push(measure.into());
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        anyhow::ensure!(self.missed.is_empty(), "missed: {}", self.missed.join("; "));
        Ok(())
    }
}

/// No floor lets any figure pass.
pub fn at_least(floor: Option<f64>) -> (Bound<f64>, Bound<f64>) {
    (floor.map_or(Bound::Unbounded, Bound::Included), Bound::Unbounded)
}
