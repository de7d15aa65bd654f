use anyhow::{Context, Result};

use crate::data::Data;
use crate::product::{Product, json_lines, temporary};
use crate::scoreboard::Scoreboard;

/// What Leroy and colleagues found more of in hard text (1) and in easy text (−1).
const DIRECTIONS: [(&str, f64); 6] = [
    ("pos.function_words", -1.0),
    ("pos.verb", -1.0),
    ("pos.adv", -1.0),
    ("familiarity.zipf.mean", -1.0),
    ("pos.noun", 1.0),
    ("pos.adj", 1.0),
];

pub fn run(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let pairs = data.for_measuring("en/cochrane-plain-language/dev.jsonl.gz")?;
    let side = |field: &str| json_lines(pairs.iter().map(|pair| pair.text(field)));
    let easy = temporary("jsonl", &side("easier_text"))?;
    let rows = product.run(
        &["contrast", "--lang", "en", &easy.path().to_string_lossy()],
        "jsonl",
        &side("harder_text"),
    )?;
    for (feature, sign) in DIRECTIONS {
        let row = rows
            .iter()
            .find(|row| row.text("feature") == feature)
            .with_context(|| format!("contrast lacks {feature}"))?;
        let verdict = match (row.number("p_adjusted") < 0.05, row.number("effect_size") * sign > 0.0) {
            (false, _) => "no clear difference",
            (true, true) => "Leroy's direction",
            (true, false) => "against Leroy's direction",
        };
        board.add(
            &format!("Cochrane contrast, effect size of `{feature}`"),
            row.number("effect_size"),
            ..,
            verdict,
        );
    }
    Ok(())
}
