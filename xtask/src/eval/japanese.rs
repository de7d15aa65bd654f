use std::process::Command;

use anyhow::{Context, Result};
use plainly_formats::conllu::{self, Sentence};
use plainly_lang::ja::{BUNSETSU_START, ChunkedSentence};
use plainly_stats::pearson;
use rustc_hash::FxHashMap;

use super::percent;
use crate::data::Data;
use crate::packs::ja::chunked;
use crate::product::{Product, json_lines, temporary};
use crate::scoreboard::{Scoreboard, at_least};

/// Each bunsetsu's first and last byte, with those of its head.
type Arcs = FxHashMap<[usize; 2], Option<[usize; 2]>>;

fn arcs(bunsetsu: &[(usize, Option<usize>)], length: usize) -> Arcs {
    let span = |index: usize| [bunsetsu[index].0, bunsetsu.get(index + 1).map_or(length, |next| next.0)];
    bunsetsu.iter().enumerate().map(|(index, (_, head))| (span(index), head.map(span))).collect()
}

/// Spaces are not words, so offsets do not count them.
fn right_arcs(ChunkedSentence { text, bunsetsu }: &ChunkedSentence) -> Arcs {
    let offset = |byte: usize| text[..byte].split_whitespace().map(str::len).sum();
    arcs(&bunsetsu.iter().map(|&(start, head)| (offset(start), head)).collect::<Vec<_>>(), offset(text.len()))
}

/// Reads bunsetsu from CoNLL-U: a bunsetsu's head is the one that its word with an outside head points into.
fn found_arcs(sentences: &[Sentence]) -> Arcs {
    let (mut bunsetsu, mut length) = (Vec::new(), 0);
    for sentence in sentences {
        let mut owners = Vec::new();
        for word in &sentence.words {
            bunsetsu.extend(word.misc.contains(BUNSETSU_START).then_some((length, None)));
            owners.push(bunsetsu.len() - 1);
            length += word.form.len();
        }
        for (word, &owner) in sentence.words.iter().zip(&owners) {
            let head = word.head.and_then(|head| head.checked_sub(1)).map(|head| owners[head]);
            bunsetsu[owner].1 = head.filter(|&head| head != owner).or(bunsetsu[owner].1);
        }
    }
    arcs(&bunsetsu, length)
}

pub fn run(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    for (split, floors) in [("dev", [None; 2]), ("test", [Some(92.0), Some(82.0)])] {
        let right: Vec<_> = data
            .for_measuring(&format!("ja/wikipedia-annotated/{split}.jsonl"))?
            .iter()
            .map(chunked)
            .collect();
        let output = product.output(
            &["annotate", "--lang", "ja"],
            "jsonl",
            &json_lines(right.iter().map(|sentence| &sentence.text)),
        )?;
        let sentences = conllu::parse(&output).collect::<Result<Vec<_>, _>>()?;
        let documents: Vec<&[Sentence]> =
            sentences.chunk_by(|_, next| !next.comments[0].starts_with("newdoc")).collect();
        anyhow::ensure!(documents.len() == right.len(), "annotate left out a sentence");
        let pairs = right.iter().zip(documents).map(|(right, found)| (right_arcs(right), found_arcs(found)));
        let pairs: Vec<(Arcs, Arcs)> = pairs.collect();
        let shared: usize = pairs
            .iter()
            .map(|(right, found)| right.keys().filter(|span| found.contains_key(*span)).count())
            .sum();
        let all: usize = pairs.iter().map(|(right, found)| right.len() + found.len()).sum();
        let name = format!("Japanese Wikipedia {split}, from raw text");
        board.add(
            &format!("{name}, bunsetsu F1"),
            200.0 * shared as f64 / all as f64,
            at_least(floors[0]),
            "",
        );
        let heads = pairs.iter().flat_map(|(right, found)| {
            right.iter().filter(|(_, head)| head.is_some()).map(|(span, head)| found.get(span) == Some(head))
        });
        board.add(
            &format!("{name}, head accuracy, %"),
            percent(heads),
            at_least(floors[1]),
            "both spans must match; roots are left out",
        );
    }

    let articles = data.for_measuring("ja/reference-corpus/wikinews.jsonl.gz")?;
    let matcha = data.for_measuring("ja/matcha/pairs.jsonl.gz")?;
    let mut passages: Vec<String> =
        articles.iter().step_by(14).take(250).map(|article| article.text("text").into()).collect();
    let body: Vec<_> = matcha.iter().filter(|pair| pair.text("part") == "body").collect();
    for side in ["easy", "hard"] {
        passages.extend(
            body.chunks(8)
                .take(125)
                .map(|pairs| pairs.iter().map(|pair| pair.text(side)).collect::<String>()),
        );
    }
    let table = temporary("jsonl", &json_lines(&passages))?;
    let peer = Command::new("python3").arg(crate::peer("jreadability_peer.py")).arg(table.path()).output()?;
    let theirs = String::from_utf8(peer.stdout)?.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let ours = product.run_on_texts(&["score", "--lang", "ja", "--only", "formulas"], &passages)?;
    let ours = ours
        .iter()
        .map(|score| score.0["formulas"]["lee_hasebe"].as_f64())
        .collect::<Option<Vec<f64>>>()
        .context("a passage has no score")?;
    anyhow::ensure!(theirs.len() == ours.len(), "python3 needs jreadability");
    let gap =
        ours.iter().zip(&theirs).map(|(ours, theirs)| (ours - theirs).abs()).sum::<f64>() / ours.len() as f64;
    let name = format!("Lee-Hasebe against jreadability on {} passages, Pearson", ours.len());
    board.add(&name, pearson(&ours, &theirs), 0.95.., &format!("mean gap {gap:.2}"));
    Ok(())
}
