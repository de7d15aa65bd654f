//! Every accuracy figure.

mod contrast;
mod counting;
mod difficulty;
mod reading_time;
mod syntax;

use crate::data::Data;
use crate::product::Product;
use crate::scoreboard::Scoreboard;

pub fn run(data: &Data) -> anyhow::Result<()> {
    let product = Product::build()?;
    let mut board = Scoreboard::new();
    difficulty::english(data, &product, &mut board)?;
    reading_time::english(data, &product, &mut board)?;
    counting::run(data, &product, &mut board)?;
    syntax::run(data, &product, &mut board)?;
    contrast::run(data, &product, &mut board)?;
    board.finish()
}

fn percent(outcomes: impl Iterator<Item = bool>) -> f64 {
    let (right, all) = outcomes.fold((0, 0), |(right, all), is_right| (right + u32::from(is_right), all + 1));
    100.0 * f64::from(right) / f64::from(all)
}
