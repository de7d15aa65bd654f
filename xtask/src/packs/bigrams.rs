use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Bigrams, Language};
use rustc_hash::FxHashMap;

use super::with_doc;

/// Counts tokens, and their pairs inside sentences.
pub fn build(language: &dyn Language, texts: &[String]) -> PartBuf {
    let mut counts: FxHashMap<[u32; 2], u32> = FxHashMap::default();
    let mut singles: FxHashMap<u32, u32> = FxHashMap::default();
    for text in texts {
        with_doc(language, text, |doc| {
            doc.tokens.iter().for_each(|token| *singles.entry(token.id).or_default() += 1);
            let pairs = doc.sentences.iter().flat_map(|sentence| Bigrams::pairs(doc.tokens_of(sentence)));
            pairs.for_each(|pair| *counts.entry(pair).or_default() += 1);
        });
    }
    let mut part = PartWriter::default();
    Bigrams::write(&Vec::from_iter(singles), Vec::from_iter(counts), language.lexicon(), &mut part);
    part.finish()
}
