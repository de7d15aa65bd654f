//! Every accuracy figure.

mod contrast;
mod counting;
mod deep;
mod difficulty;
mod japanese;
mod learning;
mod lint;
mod reading_time;
mod studies;
mod suggestions;
mod syntax;

use crate::data::Data;
use crate::product::Product;
use crate::scoreboard::Scoreboard;

type Section = fn(&Data, &Product, &mut Scoreboard) -> anyhow::Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("difficulty", difficulty::english),
    ("reading-time", reading_time::english),
    ("counting", counting::run),
    ("syntax", syntax::run),
    ("japanese", japanese::run),
    ("lint", lint::run),
    ("contrast", contrast::run),
    ("models", learning::shipped),
    ("training", learning::evaluated),
    ("reliability", learning::reliability),
    ("suggestions", suggestions::run),
    ("studies", studies::run),
    ("deep-difficulty", deep::difficulty),
    ("deep-suggestions", deep::suggestions),
];

pub fn run(data: &Data, wanted: &[String]) -> anyhow::Result<()> {
    let (product, mut board) = (Product::build()?, Scoreboard::new());
    crate::chosen(SECTIONS, wanted)?.try_for_each(|(_, section)| section(data, &product, &mut board))?;
    board.finish()
}

fn percent(outcomes: impl Iterator<Item = bool>) -> f64 {
    let (right, all) = outcomes.fold((0, 0), |(right, all), is_right| (right + u32::from(is_right), all + 1));
    100.0 * f64::from(right) / f64::from(all)
}
