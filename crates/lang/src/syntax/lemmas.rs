//! A lemma is an edit of the form. The edit comes from the word and its tag where the treebank had
//! them, and else from the longest ending that it had with that tag.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::pack::{PackError, Part, PartWriter};
use crate::{WordIndex, lookup_key};

const LONGEST_ENDING: usize = 7;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Edit<'a> {
    /// The lemma is the form as it is written.
    is_verbatim: bool,
    /// Bytes to take from the start and from the end of the form's key, and what to add after.
    cut: [u8; 2],
    added: &'a str,
}

impl<'a> Edit<'a> {
    fn between(form: &str, key: &str, lemma: &'a str) -> Self {
        if form == lemma && form != key {
            return Edit { is_verbatim: true, cut: [0; 2], added: "" };
        }
        let shared = |start: usize| {
            let pairs = key.get(start..).unwrap_or_default().chars().zip(lemma.chars());
            pairs.take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum::<usize>()
        };
        // A participle may have a prefix, as Dutch "gewerkt" has.
        let start = if shared(2) > shared(0) + 1 { 2 } else { 0 };
        Edit {
            is_verbatim: false,
            cut: [start as u8, (key.len() - start - shared(start)) as u8],
            added: &lemma[shared(start)..],
        }
    }
}

/// The index's key: a mark for the tag, one for the capital and for whole word or ending, and then the text.
fn entry(tag: u8, is_capitalised: bool, is_whole: bool, key: &str, entry: &mut String) {
    entry.clear();
    entry.extend([
        char::from(b'!' + tag),
        char::from(b'0' + u8::from(is_capitalised) + 2 * u8::from(is_whole)),
    ]);
    entry.push_str(key);
}

fn endings(key: &str) -> impl Iterator<Item = &str> {
    (key.len().saturating_sub(LONGEST_ENDING).max(1)..=key.len()).filter_map(|start| key.get(start..))
}

pub(super) struct Lemmas<'a> {
    index: WordIndex<'a>,
    /// For each entry: whether it is verbatim, its two cuts, and the length of its addition.
    edits: &'a [[u8; 4]],
    starts: &'a [u32],
    additions: &'a [u8],
}

impl<'a> Lemmas<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(Lemmas {
            index: WordIndex::open(part, "lemma_index")?,
            edits: part.section("lemma_edits")?,
            starts: part.section("lemma_starts")?,
            additions: part.section("lemma_additions")?,
        })
    }

    /// Learns from forms with their tags and lemmas. Words that hold more than letters, such as addresses, are not kept.
    pub fn write<'w>(examples: impl Iterator<Item = (&'w str, u8, &'w str)>, part: &mut PartWriter) {
        let mut votes: BTreeMap<String, BTreeMap<Edit, u32>> = BTreeMap::new();
        let (mut key, mut name) = (String::new(), String::new());
        let is_word =
            |text: &str| text.len() < 40 && text.chars().all(|c| c.is_alphabetic() || "'’-".contains(c));
        for (form, tag, lemma) in
            examples.filter(|(form, _, lemma)| is_word(form) && is_word(lemma) && !lemma.is_empty())
        {
            lookup_key(form, &mut key);
            let (edit, is_capitalised) =
                (Edit::between(form, &key, lemma), form.starts_with(char::is_uppercase));
            entry(tag, is_capitalised, true, &key, &mut name);
            let is_new = !votes.contains_key(&name);
            *votes.entry(name.clone()).or_default().entry(edit.clone()).or_default() += 1;
            // Each word votes once on endings, as unseen words behave like rare ones.
            for ending in endings(&key).filter(|ending| is_new && ending.len() >= usize::from(edit.cut[1])) {
                entry(tag, is_capitalised, false, ending, &mut name);
                *votes.entry(name.clone()).or_default().entry(edit.clone()).or_default() += 1;
            }
        }
        let (mut edits, mut starts, mut additions) = (Vec::new(), Vec::new(), Vec::new());
        for (edit, _) in
            votes.values().filter_map(|votes| votes.iter().rev().max_by_key(|(_, count)| **count))
        {
            edits.push([u8::from(edit.is_verbatim), edit.cut[0], edit.cut[1], edit.added.len() as u8]);
            starts.push(additions.len() as u32);
            additions.extend_from_slice(edit.added.as_bytes());
        }
        part.add("lemma_index", &WordIndex::build(&votes.keys().collect::<Vec<_>>()));
        part.add("lemma_edits", &edits).add("lemma_starts", &starts).add("lemma_additions", &additions);
    }

    pub fn lemma<'t>(&self, form: Cow<'t, str>, tag: u8, key: &mut String) -> Cow<'t, str> {
        if !form.contains(char::is_alphabetic) || form.contains(['/', '@', '_']) {
            return form;
        }
        lookup_key(&form, key);
        let is_capitalised = form.starts_with(char::is_uppercase);
        let mut name = String::with_capacity(key.len() + 2);
        let wholes = [is_capitalised, false].map(|is_capitalised| (is_capitalised, true, key.as_str()));
        let mut candidates =
            wholes.into_iter().chain(endings(key).map(|ending| (is_capitalised, false, ending)));
        let edit = candidates.find_map(|(is_capitalised, is_whole, text)| {
            entry(tag, is_capitalised, is_whole, text, &mut name);
            let id = self.index.find(&name)? as usize;
            let [is_verbatim, front, back, length] = self.edits.get(id)?.map(usize::from);
            let added =
                std::str::from_utf8(self.additions.get(*self.starts.get(id)? as usize..)?.get(..length)?)
                    .ok()?;
            // An ending says nothing of the opening, and "betracht" is no form of "trachten".
            let front = if is_whole || key.starts_with("ge") { front } else { 0 };
            let stem =
                key.get(front..key.len().checked_sub(back)?).filter(|stem| is_whole || !stem.is_empty())?;
            Some((is_verbatim == 0 && (stem != form || !added.is_empty())).then(|| [stem, added].concat()))
        });
        edit.flatten().map_or(form, Cow::Owned)
    }
}
