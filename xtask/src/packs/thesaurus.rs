//! The part of a thesaurus that every language builds alike.

use std::collections::BTreeMap;

use anyhow::Result;
use plainly_advise::WordClass;
use plainly_advise::thesaurus::{Reach, Tables};
use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Facts, Language};

use super::wordnet::{Field, Senses, WordNet};
use crate::data::Data;

/// A rarer word is no help as a synonym.
const LEAST_OFFERED: f32 = 2.8;

/// The Zipf frequency of a lemma's rarest word, or zero if the lexicon lacks one.
pub fn zipf(language: &dyn Language, lemma: &str) -> f32 {
    lemma
        .split([' ', '-'])
        .map(|word| language.lexicon().find(word).map_or(0.0, |(_, facts)| Facts::rating(facts.zipf)))
        .fold(9.0, f32::min)
}

/// `reach` says how far a lemma is a general word in a class.
pub fn tables(
    wordnet: &WordNet,
    senses: &Senses,
    language: &dyn Language,
    reach: impl Fn(&str, WordClass) -> Reach,
) -> Tables {
    let (mut tables, mut members) = (Tables::default(), vec![Vec::new(); wordnet.synsets.len()]);
    let mut is_used = vec![false; wordnet.synsets.len()];
    let kept =
        || senses.iter().filter(|(lemma, _)| zipf(language, lemma) > 0.0 && lemma.split(' ').count() <= 3);
    for (lemma, own) in kept() {
        for &(number, _) in own {
            members[number].extend((zipf(language, lemma) >= LEAST_OFFERED).then_some(lemma.as_str()));
            is_used[number] = true;
        }
    }
    let used = || (0..is_used.len()).filter(|&number| is_used[number]);
    let mut places = vec![String::new(); is_used.len()];
    used().enumerate().for_each(|(place, number)| places[number] = format!("{place:x}"));
    for (lemma, own) in kept() {
        let classes: String =
            WordClass::ALL.into_iter().filter_map(|class| reach(lemma, class).letter(class)).collect();
        let is_ordered = own.iter().any(|(_, uses)| *uses > 0);
        if own
            .iter()
            .take(if is_ordered { 1 } else { usize::MAX })
            .any(|(number, _)| wordnet.synsets[*number].can_act())
            && zipf(language, lemma) >= LEAST_OFFERED
        {
            tables.forms.insert(format!("{lemma} acts"), "yes".into());
        }
        if own.first().is_some_and(|(number, _)| {
            wordnet.synsets[*number].is_species() && wordnet.synsets[*number].field != Field::Medical
        }) && zipf(language, lemma) >= 2.3
        {
            tables.forms.insert(format!("{lemma} species"), "yes".into());
        }
        tables.senses.insert(
            lemma.clone(),
            format!(
                "{classes}|{}",
                own.iter().map(|(number, _)| &*places[*number]).collect::<Vec<_>>().join(" ")
            ),
        );
    }
    for number in used() {
        let synset = &wordnet.synsets[number];
        members[number].sort_by_key(|word| synset.words.iter().position(|known| known == word));
        let (field, hypernym) = (
            ['G', 'T', 'M'][synset.field as usize],
            synset.linked(&["@"]).next().map_or("", |above| &places[above]),
        );
        tables.synsets.push(format!(
            "{}{field}{hypernym}|{}",
            synset.class.letter(),
            members[number].join("|")
        ));
    }
    tables
}

/// The thesaurus of a language such as `nld`, whose WordNet does not say which senses are the usual ones. So a
/// word is general only if all its senses are.
pub fn unordered(
    data: &Data,
    language: &dyn Language,
    name: &str,
    forms: BTreeMap<String, String>,
) -> Result<PartBuf> {
    let wordnet = WordNet::read(data)?;
    let senses = wordnet.other(data, name)?;
    let reach = |lemma: &str, class: WordClass| {
        let mut own = senses[lemma]
            .iter()
            .map(|(number, _)| &wordnet.synsets[*number])
            .filter(|synset| synset.class == class)
            .peekable();
        let is_general = own.peek().is_some()
            && own.all(|synset| synset.field == Field::General)
            && zipf(language, lemma) >= LEAST_OFFERED;
        if is_general { Reach::OutsideMedicine } else { Reach::Technical }
    };
    let mut part = PartWriter::default();
    let mut tables = tables(&wordnet, &senses, language, reach);
    tables.forms.extend(forms);
    tables.write(&mut part);
    Ok(part.finish())
}
