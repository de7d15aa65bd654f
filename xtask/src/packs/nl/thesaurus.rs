//! The Dutch thesaurus: WordNet's links, and each word's article and inflected forms.

use std::collections::BTreeMap;

use anyhow::Result;
use plainly_advise::WordClass;
use plainly_advise::grammar::nl::slot_of;
use plainly_formats::conllu;
use plainly_lang::pack::PartBuf;
use plainly_measure::Passage;

use crate::data::Data;
use crate::packs::thesaurus::unordered;
use crate::packs::{pack, with_doc};

/// Counts each lemma's forms in the tagged reference corpus, and its gender in the treebank.
pub fn build(data: &Data) -> Result<PartBuf> {
    let dutch = pack("nl")?;
    let mut uses: BTreeMap<String, BTreeMap<String, u32>> = BTreeMap::new();
    let mut count = |lemma: &str, asked: &str, form: &str| {
        *uses
            .entry(format!("{} {asked}", lemma.to_lowercase()))
            .or_default()
            .entry(form.to_lowercase())
            .or_default() += 1
    };
    let mut count_sentence = |words: &[conllu::Word]| {
        for (at, word) in words.iter().enumerate() {
            let slot = slot_of(word, WordClass::named(word.upos)).filter(|_| word.upos != "PROPN");
            let has_particle =
                words.iter().any(|other| other.head == Some(at + 1) && other.relation == "compound:prt");
            let article = at
                .checked_sub(1)
                .map(|before| &words[before])
                .filter(|before| before.head == Some(at + 1))
                .map(|before| before.form.to_lowercase());
            match (slot, article.as_deref()) {
                (Some(slot), _) if !has_particle => count(&word.lemma, slot, &word.form),
                (None, Some(article @ ("de" | "het"))) if word.upos == "NOUN" => {
                    count(&word.lemma, "article", article)
                }
                _ => {}
            }
        }
    };
    let treebank = data.text_for_fitting("nl/ud-alpino/train-rebuilt.conllu.gz")?;
    // People checked the treebank, so it counts twice.
    conllu::parse(&treebank)
        .flatten()
        .for_each(|sentence| (0..2).for_each(|_| count_sentence(&sentence.words)));
    for text in super::reference_documents(data)? {
        with_doc(dutch.language, &text, |doc| {
            Passage::whole(doc)
                .each_sentence()
                .for_each(|passage| count_sentence(&plainly_advise::Sentence::parse(passage, dutch).words))
        });
    }
    let settled = |(key, forms): (String, BTreeMap<String, u32>)| {
        let all: u32 = forms.values().sum();
        let (form, uses) = forms.into_iter().max_by_key(|(_, uses)| *uses)?;
        (uses >= 2 && 5 * uses >= 4 * all && !key.ends_with(" other")).then_some((key, form))
    };
    unordered(data, dutch.language, "nld", uses.into_iter().filter_map(settled).collect())
}
