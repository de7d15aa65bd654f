use std::ops::Range;

use super::{Grammar, Names, Wording};
use crate::thesaurus::Thesaurus;
use crate::{Sentence, WordClass};

pub(crate) struct Japanese;

const UNTOUCHABLE: [&str; 14] = [
    "ない",
    "無い",
    "ず",
    "ぬ",
    "不",
    "非",
    "無",
    "未",
    "以上",
    "以下",
    "未満",
    "以内",
    "グラム",
    "リットル",
];

impl Grammar for Japanese {
    fn names(&self) -> Names {
        Names { own: "日本語", umls: "JPN", space: "" }
    }

    /// Only what does not conjugate is replaced, and never a part of a longer compound.
    fn inflected(
        &self,
        wording: Wording,
        sentence: &Sentence,
        words: &Range<usize>,
        _: &Thesaurus,
    ) -> Option<String> {
        let last = &sentence.words[words.end - 1];
        let joins = |at: Option<usize>| {
            at.and_then(|at| sentence.words.get(at)).is_some_and(|word| {
                ["名詞", "接頭辞", "接尾辞"].iter().any(|class| word.xpos.starts_with(class))
            })
        };
        let is_noun = wording.class == Some(WordClass::Noun);
        let fits = !is_noun
            || (last.upos == "NOUN" && !joins(words.start.checked_sub(1)) && !joins(Some(words.end)));
        (fits
            && last.form == last.lemma
            && !matches!(wording.class, Some(WordClass::Verb | WordClass::Adjective))
            || (!is_noun && last.upos == "AUX" && wording.class != Some(WordClass::Verb) && words.len() > 1))
            .then(|| wording.text.into())
    }

    fn is_untouchable(&self, key: &str) -> bool {
        UNTOUCHABLE.contains(&key)
    }

    fn category(
        &self,
        broader: &str,
        _: Option<WordClass>,
        _: &Sentence,
        _: &Range<usize>,
        _: &Thesaurus,
    ) -> String {
        format!("{broader}の一種")
    }

    fn aside(&self, category: &str, _: &str) -> String {
        format!("（{category}）")
    }

    fn possible_definition(&self, term: &str, explanation: &str) -> String {
        format!("「{term}」には、「{explanation}」という意味があります。")
    }

    fn definition(&self, term: &str, explanation: &str) -> String {
        format!("「{term}」とは、{explanation}です。")
    }
}
