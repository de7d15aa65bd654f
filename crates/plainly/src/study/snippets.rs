//! Documents cut into snippets of whole sentences, and a sample of those across genre and difficulty.

use std::collections::BTreeMap;
use std::path::Path;

use plainly_measure::{Pack, Passage, Text};
use rayon::prelude::*;

use super::NewStudyError;
use crate::batch::BatchOptions;
use crate::detect::analyse;
use crate::{Document, Model, Texts};
use plainly_formats::one_line;

const WORDS: std::ops::RangeInclusive<usize> = 100..=200;

/// The document's language, and each snippet's difficulty and text.
fn snippets(document: &Document) -> Option<(&'static str, Vec<(f64, String)>)> {
    let analysis = analyse(document, None).ok()?;
    let (doc, model) = (&analysis.doc, Model::Default.resolve(analysis.pack));
    let (mut found, mut start, mut words) = (Vec::new(), 0, 0);
    for (at, sentence) in Passage::whole(doc).each_sentence().enumerate() {
        words += sentence.words().count();
        // A heading or a table cell breaks the prose.
        if doc.sentences[at].is_fragment || words > *WORDS.end() {
            (start, words) = (at + 1, 0);
        } else if WORDS.contains(&words) {
            let first = doc.paragraphs.partition_point(|paragraph| paragraph.sentences.end <= start);
            let paragraphs = doc.paragraphs[first..]
                .iter()
                .take_while(|paragraph| paragraph.sentences.start <= at)
                .map(|paragraph| {
                    let own = paragraph.sentences.start.max(start)..paragraph.sentences.end.min(at + 1);
                    one_line(Passage { doc, sentences: &doc.sentences[own] }.text())
                });
            let text = Text::new(Passage { doc, sentences: &doc.sentences[start..=at] }, analysis.pack, None);
            found.push((model.difficulty(&text), paragraphs.collect::<Vec<_>>().join("\n\n")));
            (start, words) = (at + 1, 0);
        }
    }
    Some((analysis.pack.language.code(), found))
}

/// Gives the main language, and each snippet's id, genre and text. A genre is a subfolder, or a table's `genre`.
pub(super) fn cut(
    path: &Path,
    pack: Option<&'static Pack>,
    most: usize,
    note: &mut dyn FnMut(String),
) -> Result<(&'static str, Vec<[String; 3]>), NewStudyError> {
    let mut skip = |error| {
        note(format!("skipped {error}"));
        Ok(())
    };
    let table = (!path.is_dir()).then(|| Texts::read(path, &["text"], "").ok()).flatten();
    let texts = table.map_or_else(|| Texts::read_some(path, &BatchOptions::default(), &mut skip), Ok)?;
    let (named, all): (_, Vec<_>) =
        (texts.cells("genre").ok(), texts.documents.par_iter().map(|document| snippets(document)).collect());
    let count = |lang: &&str| {
        all.iter().flatten().filter(|(own, _)| own == lang).map(|(_, found)| found.len()).sum::<usize>()
    };
    let lang = pack.map(|pack| pack.language.code()).or(packs_codes().max_by_key(count)).unwrap_or("en");
    let used = all.iter().flatten().filter(|(own, found)| *own == lang && !found.is_empty()).count();
    if used < all.len() {
        note(format!(
            "{} of {} texts gave no snippet, being too short or in another language than {lang}",
            all.len() - used,
            all.len()
        ));
    }
    let (mut genres, mut seen) = (BTreeMap::<&str, Vec<_>>::new(), rustc_hash::FxHashSet::default());
    for (at, (_, found)) in all
        .iter()
        .enumerate()
        .filter_map(|(at, own)| Some((at, own.as_ref().filter(|(own, _)| *own == lang)?)))
    {
        let id = texts.ids.name(at as u32);
        let id = if path.is_dir() { id } else { id.rsplit(['/', '\\']).next().unwrap_or(id) };
        let genre = named
            .as_ref()
            .map_or_else(|| id.split_once('/').map_or("", |(folder, _)| folder), |genres| genres[at]);
        let new = found.iter().zip(1..).filter(|((_, text), _)| seen.insert(text));
        genres
            .entry(genre)
            .or_default()
            .extend(new.map(|((difficulty, text), number)| (*difficulty, format!("{id}-{number}"), &**text)));
    }
    // The smallest genres go first, so that the larger ones make up for them.
    let mut genres: Vec<_> = genres.into_iter().collect();
    genres.sort_by_key(|(_, own)| own.len());
    let (mut sample, all_genres) = (Vec::new(), genres.len());
    for (at, (genre, mut own)) in genres.into_iter().enumerate() {
        own.sort_by(|a, b| a.0.total_cmp(&b.0));
        let share = own.len().min((most - sample.len()) / (all_genres - at));
        let spread = (0..share).map(|step| &own[(2 * step + 1) * own.len() / (2 * share)]);
        sample.extend(spread.map(|(_, id, text)| [id.clone(), genre.into(), text.to_string()]));
    }
    sample.sort();
    if sample.len() < 5 {
        Err(NewStudyError::FewSnippets(texts.name, sample.len()))
    } else {
        Ok((lang, sample))
    }
}

fn packs_codes() -> impl Iterator<Item = &'static str> {
    crate::packs::PACKS.iter().rev().map(|pack| pack.language.code())
}
