use anyhow::Result;
use plainly_stats::mean;

use crate::data::Data;
use crate::product::Product;
use crate::scoreboard::Scoreboard;

pub fn english(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let texts = data.for_measuring("en/meco-english/texts.jsonl")?;
    let times = data.for_measuring("en/meco-english/passage-times.jsonl")?;
    let scores = product.run_on_texts(&["score"], texts.iter().map(|text| text.text("text")))?;
    let ratios = texts.iter().zip(&scores).map(|(text, score)| {
        let readers = times.iter().filter(|time| time.0["text_id"] == text.0["id"]);
        score.number("reading_seconds")
            / mean(&readers.map(|time| time.number("milliseconds") / 1000.0).collect::<Vec<_>>())
    });
    board.add(
        "MECO passages, predicted time over readers' mean time",
        mean(&ratios.collect::<Vec<_>>()),
        ..,
        "",
    );
    Ok(())
}
