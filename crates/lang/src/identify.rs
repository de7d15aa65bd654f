//! Whether a text is in the language that it was segmented as. The evidence is each word's
//! nativeness, which the lexicon has already supplied, so the usual case costs one sum.

use crate::{Doc, Facts, Flags, Kind, Lexicon, Paragraph, Sentence, lookup_key};

/// A text in another language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foreign {
    /// The language's name in English, where the text is long enough to tell.
    pub language: Option<&'static str>,
}

/// Sums of nativeness, in its steps.
#[derive(Clone, Copy, Default)]
struct Evidence {
    all: i64,
    from_names: i64,
    words: usize,
    names: usize,
}

impl Evidence {
    fn of(doc: &Doc, sentences: &[Sentence]) -> Self {
        let mut evidence = Evidence::default();
        for token in &doc.tokens[sentences[0].tokens.start..sentences[sentences.len() - 1].tokens.end] {
            let (nativeness, is_name) = (i64::from(token.facts.nativeness), token.has(Flags::NAME));
            evidence.all += nativeness;
            evidence.from_names += nativeness * i64::from(is_name);
            evidence.words += usize::from(token.is_word());
            evidence.names += usize::from(is_name);
        }
        evidence
    }

    fn add(&mut self, other: Evidence) {
        self.all += other.all;
        self.from_names += other.from_names;
        self.words += other.words;
        self.names += other.names;
    }

    /// `doubt` and `doubt_per_word` are the log odds that are overlooked, for jargon and for short texts.
    fn is_against(self, doubt: f32, doubt_per_word: f32) -> bool {
        // Names travel between languages, so they say little. But in a title or a greeting, foreign words look like names.
        let name_weight = if self.names * 5 >= self.words * 4 || self.words <= 3 { 0.5 } else { 0.1 };
        let sum = (self.all - self.from_names) as f32 + name_weight * self.from_names as f32;
        sum * Facts::STEP < -(doubt + doubt_per_word * self.words as f32)
    }
}

/// The nativeness of a text's first words, without segmenting it. Above zero, it is likely the lexicon's language.
pub fn first_impression(text: &str, lexicon: &Lexicon) -> i32 {
    const WORDS: usize = 12;
    const PLAIN_ENOUGH: i32 = 100;
    let (mut key, mut sum) = (String::new(), 0i32);
    for word in text[..text.floor_char_boundary(256)]
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| word.len() > 1)
        .take(WORDS)
    {
        lookup_key(word, &mut key);
        sum += lexicon.find(&key).map_or(-25, |(_, facts)| facts.nativeness.into());
        if sum.abs() > PLAIN_ENOUGH {
            break;
        }
    }
    sum
}

/// Takes the paragraphs in other languages out of `doc` and returns how many words they held, unless
/// the text as a whole is in another language.
pub fn keep_native(doc: &mut Doc) -> Result<usize, Foreign> {
    let (mut rest, mut foreign_words) = (Evidence::default(), 0);
    let mut foreign = Vec::new();
    for (index, paragraph) in doc.paragraphs.iter().enumerate() {
        let evidence = Evidence::of(doc, &doc.sentences[paragraph.sentences.clone()]);
        if evidence.is_against(6.0, 0.4) {
            foreign.push(index);
            foreign_words += evidence.words;
        } else {
            rest.add(evidence);
        }
    }
    // Half of a bilingual text is enough, but the smaller half gets no benefit of the doubt.
    let is_unproven =
        foreign_words > 2 * rest.words || (foreign_words > rest.words && rest.is_against(0.0, -0.3));
    // Two or three words prove little, and "Datum plane" is English as well as German.
    let words = || doc.tokens.iter().filter(|token| token.kind == Kind::Word);
    let is_at_home =
        || words().all(|word| word.has(Flags::COMMON)) && words().any(|word| word.facts.nativeness > -12);
    // Nor may one borrowed word outvote a short sentence of the commonest ones, as in "We commence in May".
    let is_everyday = || {
        words().all(|word| word.has(Flags::COMMON.with(Flags::NAME)))
            && 2 * words().filter(|word| word.facts.zipf >= Facts::steps(5.3)).count() > rest.words
    };
    let is_excused = || rest.words <= 3 && is_at_home() || rest.words <= 12 && is_everyday();
    if is_unproven || (rest.is_against(1.0, 0.12) && !is_excused()) {
        let longest = foreign
            .iter()
            .map(|&index| doc.bytes_of(&doc.sentences[doc.paragraphs[index].sentences.clone()]));
        let sample = longest.max_by_key(|bytes| bytes.len()).filter(|bytes| bytes.len() > 200);
        let sample = sample.map_or(doc.text, |bytes| &doc.text[bytes]);
        let guess = whatlang::detect(&sample[..sample.floor_char_boundary(1000)]);
        let guess = guess.filter(|guess| guess.is_reliable() && guess.lang() != whatlang::Lang::Eng);
        return Err(Foreign { language: guess.map(|guess| guess.lang().eng_name()) });
    }
    if !foreign.is_empty() {
        remove_paragraphs(doc, &foreign);
    }
    Ok(foreign_words)
}

fn remove_paragraphs(doc: &mut Doc, removed: &[usize]) {
    let sentences = std::mem::take(&mut doc.sentences);
    for (index, paragraph) in std::mem::take(&mut doc.paragraphs).into_iter().enumerate() {
        if removed.binary_search(&index).is_err() {
            let start = doc.sentences.len();
            doc.sentences.extend_from_slice(&sentences[paragraph.sentences]);
            doc.paragraphs.push(Paragraph { sentences: start..doc.sentences.len() });
        }
    }
    doc.promote_fragments();
}
