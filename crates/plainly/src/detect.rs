//! Which language a document is in.

use plainly_formats::Document;
use plainly_lang::{Doc, Foreign, first_impression, keep_native};
use plainly_measure::{Pack, Passage};

use crate::Warning;
use crate::packs::PACKS;

/// A document, segmented as a language that Plainly has.
pub(crate) struct Analysis<'t> {
    pub pack: &'static Pack,
    pub doc: Doc<'t>,
    /// Words in paragraphs of other languages, which `doc` no longer holds.
    pub left_out: usize,
}

/// With no `named` pack, takes the language that keeps the most words. Another language's paragraphs are
/// not counted rightly, so the words left out do not compare.
pub(crate) fn analyse<'t>(
    document: &'t Document,
    named: Option<&'static Pack>,
) -> Result<Analysis<'t>, Warning> {
    if let Some(pack) = named {
        return Ok(Analysis { pack, doc: pack.language.segment(document), left_out: 0 });
    }
    // Segmenting as the wrong language is slow, so the first words choose which is tried first.
    let impression = |pack: &&Pack| first_impression(document.text(), pack.language.lexicon());
    let shares = PACKS.each_ref().map(|pack| (pack, pack.language.share_in_own_script(document.text())));
    let by_script = shares.iter().find(|(_, share)| *share > Some(0.3)).map(|(pack, _)| *pack);
    let possible = || shares.iter().filter(|(_, share)| *share != Some(0.0)).map(|(pack, _)| *pack);
    let likeliest = by_script.or_else(|| possible().find(|pack| impression(pack) > 0)).unwrap_or(&PACKS[0]);
    let others = possible().filter(|&pack| !std::ptr::eq(pack, likeliest));
    let (mut best, mut verdict): (Option<Analysis>, _) = (None, Foreign { language: None });
    let words = |doc: &Doc| Passage::whole(doc).words().count();
    for pack in std::iter::once(likeliest).chain(others) {
        let mut doc = pack.language.segment(document);
        match keep_native(&mut doc) {
            // Most of it is in this language, so no other can do better.
            Ok(left_out) if left_out * 3 <= doc.tokens.len() && best.is_none() => {
                return Ok(Analysis { pack, doc, left_out });
            }
            Ok(left_out) if best.as_ref().is_none_or(|best| words(&doc) > words(&best.doc)) => {
                best = Some(Analysis { pack, doc, left_out })
            }
            Ok(_) => {}
            Err(foreign) => verdict = foreign,
        }
    }
    let is_lacking = |name: &&str| PACKS.iter().all(|pack| pack.language.name() != *name);
    best.ok_or(Warning::OtherLanguage(verdict.language.filter(is_lacking)))
}
