use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use plainly::judgments::{Boundaries, Conversion, Repeats, ScaleOptions};

use super::{OutputArguments, positive};

#[derive(Subcommand)]
pub enum JudgmentCommand {
    /// Turn experts' batches into judged pairs, or make one label of each pair's judgments
    Pairs {
        #[command(flatten)]
        source: Source,
        /// Give one label for all experts together, not one for each
        #[arg(long)]
        pooled: bool,
        /// What is made of a pair that was judged more than once [default: average, or majority if no judgment has a degree]
        #[arg(long, value_name = "HOW", ignore_case = true)]
        repeats: Option<RepeatChoice>,
        #[command(flatten)]
        output: OutputArguments,
    },
    /// Give each text its Pe, Pm and Bradley-Terry score
    Scale {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        scale: Scaling,
        #[command(flatten)]
        output: OutputArguments,
    },
    /// Measure how far the judges agree
    Agreement {
        #[command(flatten)]
        source: Source,
        /// Give each judge's fit, side bias and weight
        #[arg(long, value_name = "UNIT", value_parser = ["judge"], ignore_case = true)]
        by: Option<String>,
        #[command(flatten)]
        scale: Scaling,
        #[command(flatten)]
        output: OutputArguments,
    },
    /// Write one HTML page of tables and figures, on one source of judgments or on two
    Report {
        #[command(flatten)]
        source: Source,
        /// A second table, such as a crowd's beside the experts'
        #[arg(value_name = "SECOND")]
        second: Option<PathBuf>,
        /// The judged texts, as a table with id and text or as a folder; adds genres and formulas
        #[arg(long, value_name = "TEXTS")]
        texts: Option<PathBuf>,
        /// The column that holds the texts
        #[arg(long, value_name = "NAME", default_value = "text")]
        text_column: String,
        /// The column that holds each text's genre [default: genre]
        #[arg(long, value_name = "NAME", requires = "texts")]
        genre_column: Option<String>,
        /// The language of the texts [default: detected]
        #[arg(long, value_name = "CODE")]
        lang: Option<String>,
        #[command(flatten)]
        scale: Scaling,
        /// Write the page to this file, not to standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Source {
    /// A table of pairs (judge, left, right, outcome) or of batches (judge, batch, id, score)
    #[arg(value_name = "JUDGMENTS")]
    pub path: PathBuf,
    /// Batches with fewer texts are left out
    #[arg(long, value_name = "N", default_value_t = Conversion::default().smallest_batch)]
    min_batch: usize,
    /// The sizes of WND from which a pair is somewhat and much easier [default: 0.077,0.403]
    #[arg(long, value_name = "B1,B2", value_parser = boundaries)]
    boundaries: Option<Boundaries>,
    /// Fit the boundaries so that the labels' shares match those in this table of pairs
    #[arg(long = "match", value_name = "CROWD", conflicts_with = "boundaries")]
    pub crowd: Option<PathBuf>,
    /// Seeds the drawing of judgments and the resampling of judges
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl Source {
    pub fn conversion(&self) -> Conversion {
        Conversion {
            smallest_batch: self.min_batch,
            boundaries: self.boundaries.unwrap_or(Boundaries::PUBLISHED),
        }
    }
}

fn boundaries(given: &str) -> Result<Boundaries, &'static str> {
    match given.split(',').map(|number| number.trim().parse().ok()).collect::<Vec<_>>()[..] {
        [Some(somewhat), Some(much)] if 0.0 <= somewhat && somewhat <= much => {
            Ok(Boundaries([somewhat, much]))
        }
        _ => Err("give two rising numbers, as in 0.077,0.403"),
    }
}

#[derive(Args)]
pub struct Scaling {
    /// The standard deviation, in logits, of the prior that keeps scores finite [default: 3]
    #[arg(long, value_name = "SD", value_parser = positive)]
    prior_sd: Option<f64>,
    /// Fit by maximum likelihood, which fails if a text never wins or never loses
    #[arg(long, conflicts_with = "prior_sd")]
    no_prior: bool,
    /// Give less say to judges who do not follow the others
    #[arg(long)]
    weigh_judges: bool,
}

impl Scaling {
    pub fn options(&self) -> ScaleOptions {
        ScaleOptions {
            prior_sd: self.prior_sd.or(ScaleOptions::default().prior_sd).filter(|_| !self.no_prior),
            weigh_judges: self.weigh_judges,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum RepeatChoice {
    Average,
    Majority,
    Draw,
}

impl RepeatChoice {
    pub fn with_seed(self, seed: u64) -> Repeats {
        [Repeats::Average, Repeats::Majority, Repeats::Draw(seed)][self as usize]
    }
}
