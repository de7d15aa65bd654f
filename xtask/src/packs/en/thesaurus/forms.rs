//! Every inflected form of WordNet's lemmas.

use std::collections::BTreeMap;

use anyhow::Result;
use plainly_advise::WordClass;
use plainly_advise::grammar::en::{phrase_form, regular_form};
use plainly_formats::conllu;
use plainly_lang::Language;

use crate::data::Data;
use crate::packs::thesaurus::zipf;
use crate::packs::wordnet;

/// The tags of a class's forms. The first is the lemma's own.
pub fn tags(class: WordClass) -> &'static [&'static str] {
    match class {
        WordClass::Noun => &["", "NNS"],
        WordClass::Verb => &["", "VBZ", "VBD", "VBN", "VBG"],
        _ => &[""],
    }
}

/// Irregular forms, by lemma and tag with a space between.
pub struct Irregular(pub BTreeMap<String, String>);

impl Irregular {
    /// WordNet lists the forms, and the treebank tells a past tense from a participle.
    pub fn read(data: &Data, english: &dyn Language) -> Result<Irregular> {
        let mut candidates: BTreeMap<String, Vec<(f32, String)>> = BTreeMap::new();
        for (file, is_noun) in
            wordnet::files(data, ["wordnet/noun.exc", "wordnet/verb.exc"])?.iter().zip([true, false])
        {
            for (form, lemma) in
                file.lines().filter_map(|line| line.split_once(' ')).filter(|(form, lemma)| form != lemma)
            {
                let is_participle = form.ends_with(['n'])
                    || form.ends_with("ne")
                    || form.ends_with("ung")
                    || form.ends_with("unk");
                let tags: &[(&str, f32)] = match form {
                    _ if is_noun => &[("NNS", 0.0)],
                    _ if form.ends_with("ing") => &[("VBG", 0.0)],
                    _ if form.ends_with('s') => &[("VBZ", 0.0)],
                    _ if is_participle => &[("VBD", 0.0), ("VBN", 2.0)],
                    _ => &[("VBD", 2.0), ("VBN", 0.0)],
                };
                for (tag, lead) in tags.iter().filter(|(tag, _)| {
                    zipf(english, form) > zipf(english, &regular_form(lemma, tag))
                        || zipf(english, &regular_form(lemma, tag)) < 3.5 && !is_noun
                }) {
                    candidates
                        .entry(format!("{lemma} {tag}"))
                        .or_default()
                        .push((zipf(english, form) + lead, form.into()));
                }
            }
        }
        let treebank = data.text_for_fitting("en/ud-ewt/train.conllu.gz")?;
        let mut uses: BTreeMap<(String, String), f32> = BTreeMap::new();
        for word in conllu::parse(&treebank)
            .flatten()
            .flat_map(|sentence| sentence.words)
            .filter(|word| ["NNS", "VBZ", "VBD", "VBN"].contains(&word.xpos))
        {
            *uses.entry((format!("{} {}", word.lemma, word.xpos), word.form.to_lowercase())).or_default() +=
                1.0;
        }
        uses.into_iter()
            .filter(|(_, uses)| *uses >= 2.0)
            .for_each(|((key, form), uses)| candidates.entry(key).or_default().push((10.0 + uses, form)));
        let best = candidates
            .into_iter()
            .filter_map(|(key, forms)| Some((key, forms.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?.1)));
        Ok(Irregular(
            best.filter(|(key, form)| {
                key.rsplit_once(' ').is_some_and(|(lemma, tag)| regular_form(lemma, tag) != *form)
            })
            .collect(),
        ))
    }

    pub fn form(&self, lemma: &str, tag: &str) -> String {
        if tag.is_empty() {
            lemma.into()
        } else {
            phrase_form(lemma, tag, |lemma, tag| self.0.get(&format!("{lemma} {tag}")).map(String::as_str))
        }
    }
}
