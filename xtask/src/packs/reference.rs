use anyhow::Result;
use plainly_lang::Language;
use plainly_lang::pack::PartBuf;
use plainly_lang::reference::{Limits, ReferenceBuilder, Sentences};

use super::with_doc;

const LIMITS: Limits = Limits { words: 110_000, pairs: 260_000, ngrams: 460_000 };

pub fn build(language: &dyn Language, texts: &[String]) -> Result<PartBuf> {
    let mut builder = ReferenceBuilder::new(&std::env::temp_dir());
    texts.iter().try_for_each(|text| builder.add(&with_doc(language, text, Sentences::of)))?;
    println!("  {} words in {} documents", builder.tokens, builder.documents);
    Ok(builder.finish(language.code(), LIMITS)?)
}
