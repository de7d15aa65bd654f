use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Bigrams, Language};
use rustc_hash::FxHashMap;

use super::with_doc;

/// Counts of tokens, and of their pairs inside sentences.
#[derive(Default)]
pub struct TokenCounts {
    pub singles: FxHashMap<u32, u32>,
    pub pairs: FxHashMap<[u32; 2], u32>,
}

/// `item` turns a token's id into the number that it is counted under.
pub fn count(language: &dyn Language, texts: &[String], item: impl Fn(u32) -> u32) -> TokenCounts {
    let mut counts = TokenCounts::default();
    for text in texts {
        with_doc(language, text, |doc| {
            doc.tokens.iter().for_each(|token| *counts.singles.entry(item(token.id)).or_default() += 1);
            let pairs = doc.sentences.iter().flat_map(|sentence| Bigrams::pairs(doc.tokens_of(sentence)));
            pairs.for_each(|pair| *counts.pairs.entry(pair.map(&item)).or_default() += 1);
        });
    }
    counts
}

pub fn build(language: &dyn Language, texts: &[String]) -> PartBuf {
    let TokenCounts { singles, pairs } = count(language, texts, |id| id);
    let mut part = PartWriter::default();
    Bigrams::write(&Vec::from_iter(singles), Vec::from_iter(pairs), language.lexicon(), &mut part);
    part.finish()
}
