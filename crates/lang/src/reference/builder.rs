use std::io;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::kneser_ney::{self, PADDING};
use super::ngrams::{END, ORDER, START, UNKNOWN};
use super::spool::{Histogram, Spool};
use super::table::Table;
use super::{Frequency, PAIR_DISTANCE, SEQUENCE_LENGTHS, Term, extended, sequences};
use crate::Doc;
use crate::pack::{PartBuf, PartWriter};

/// A word that is first met after so many others is counted as unknown. By then it is a very rare one.
const MOST_WORDS_MET: usize = 1_500_000;
const LONGEST_KEY: usize = 48;
const SPOOL_BYTES: usize = 40 << 20;
/// The first numbers stand for these.
const MARKS: [&str; 3] = [UNKNOWN, START, END];

/// The most entries of each kind that are kept. The rarest go first.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub words: usize,
    pub pairs: usize,
    pub ngrams: usize,
}

/// A document's keys, with a tab after each and a line for each sentence. Any thread can make one.
pub struct Sentences(String);

impl Sentences {
    pub fn of(doc: &Doc) -> Sentences {
        let (mut lines, mut key) = (String::with_capacity(doc.text.len()), String::new());
        for sentence in &doc.sentences {
            for token in doc.tokens_of(sentence).iter().filter(|token| token.is_word()) {
                Term::key_of(doc, token, &mut key);
                lines.extend([key.as_str(), "\t"]);
            }
            lines.push('\n');
        }
        Sentences(lines)
    }
}

struct Word {
    key: Box<str>,
    uses: u64,
    documents: u32,
    last_document: u64,
}

/// Counts any amount of text in bounded memory. What does not fit goes to nameless files in a folder.
pub struct ReferenceBuilder {
    numbers: FxHashMap<Term, u32>,
    words: Vec<Word>,
    terms: Vec<Term>,
    pairs: Spool<2>,
    ngrams: Spool<ORDER>,
    pub documents: u64,
    pub tokens: u64,
}

impl ReferenceBuilder {
    pub fn new(folder: &Path) -> Self {
        let (pairs, ngrams) = (Spool::new(folder, SPOOL_BYTES), Spool::new(folder, SPOOL_BYTES));
        let (numbers, words, terms) = Default::default();
        let mut builder = ReferenceBuilder { numbers, words, terms, pairs, ngrams, documents: 0, tokens: 0 };
        MARKS.iter().for_each(|mark| _ = builder.number(mark));
        builder
    }

    fn number(&mut self, key: &str) -> u32 {
        let term = Term::of(key);
        if self.words.len() == MOST_WORDS_MET {
            return self.numbers.get(&term).copied().unwrap_or(0);
        }
        *self.numbers.entry(term).or_insert_with(|| {
            let key = key[..key.floor_char_boundary(LONGEST_KEY)].into();
            self.words.push(Word { key, uses: 0, documents: 0, last_document: 0 });
            self.terms.push(term);
            self.words.len() as u32 - 1
        })
    }

    pub fn add(&mut self, document: &Sentences) -> io::Result<()> {
        self.documents += u64::from(!document.0.is_empty());
        let mut recent = [PADDING; PAIR_DISTANCE];
        for sentence in document.0.lines() {
            let mut key = [PADDING; ORDER];
            key[0] = self.number(START);
            for word in sentence.split_terminator('\t').map(Some).chain([None]) {
                let number = self.number(word.unwrap_or(END));
                key[ORDER - 1] = number;
                self.ngrams.add(key)?;
                key.rotate_right(1);
                if word.is_some() {
                    let counted = &mut self.words[number as usize];
                    counted.documents += u32::from(
                        std::mem::replace(&mut counted.last_document, self.documents) != self.documents,
                    );
                    (counted.uses, self.tokens) = (counted.uses + 1, self.tokens + 1);
                    recent
                        .iter()
                        .filter(|&&first| first != PADDING)
                        .try_for_each(|&first| self.pairs.add([first, number]))?;
                    recent.rotate_right(1);
                    recent[0] = number;
                }
            }
        }
        Ok(())
    }

    /// The file of a [`Reference`](super::Reference).
    pub fn finish(self, language: &str, limits: Limits) -> io::Result<PartBuf> {
        let ReferenceBuilder { numbers, words, terms, mut pairs, mut ngrams, documents, tokens } = self;
        drop(numbers);
        let mut part = PartWriter::default();
        part.add("language", language.as_bytes()).add("corpus_size", &[[tokens, documents]]);
        let capped = |uses: u64| uses.min(u32::MAX.into()) as u32;

        let mut histogram = Histogram::default();
        words.iter().for_each(|word| histogram.add(word.uses));
        let least_uses = histogram.least_kept(limits.words).max(1);
        let listed = words.iter().zip(&terms).filter(|(word, _)| word.uses >= least_uses);
        let frequency = |(word, term): (&Word, &Term)| {
            (term.0, Frequency { uses: capped(word.uses), documents: word.documents })
        };
        Table::write(listed.map(frequency).collect(), "words", &mut part);
        Table::write(sequence_frequencies(&words, least_uses, limits.words), "sequences", &mut part);

        // The statistics of a pair need those of its words.
        let is_listed = |pair: [u32; 2]| pair.iter().all(|&word| words[word as usize].uses >= least_uses);
        let (mut histogram, mut kept) = (Histogram::default(), Vec::new());
        pairs.each(|_, uses| histogram.add(uses))?;
        let least = histogram.least_kept(limits.pairs);
        pairs.each(|pair, uses| {
            let [first, second] = pair.map(|word| terms[word as usize]);
            kept.extend(
                (uses >= least && is_listed(pair)).then(|| (extended(second.0, first), capped(uses))),
            );
        })?;
        drop((pairs, words));
        Table::write(kept, "pairs", &mut part);

        kneser_ney::write(&mut ngrams, &terms, [0, 2], least_uses, limits.ngrams, &mut part)?;
        Ok(part.finish())
    }
}

/// Uses in a million, of the `most` commonest sequences of each length.
fn sequence_frequencies(words: &[Word], least_uses: u64, most: usize) -> Vec<(u64, f32)> {
    let of_length = |length| {
        let (mut counts, mut total) = (FxHashMap::<u64, u64>::default(), 0);
        for word in words.iter().filter(|word| word.uses >= least_uses && !word.key.starts_with('<')) {
            for sequence in sequences(&word.key, length) {
                *counts.entry(sequence).or_default() += word.uses;
                total += word.uses;
            }
        }
        let mut ranked: Vec<(u64, u64)> = counts.into_iter().collect();
        ranked.sort_unstable_by_key(|&(sequence, uses)| (std::cmp::Reverse(uses), sequence));
        ranked
            .into_iter()
            .take(most)
            .map(move |(sequence, uses)| (sequence, (1e6 * uses as f64 / total as f64) as f32))
    };
    SEQUENCE_LENGTHS.into_iter().flat_map(of_length).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::reference::Reference;

    fn built(sentences: &[Vec<String>], limits: Limits) -> PartBuf {
        let folder = tempfile::tempdir().unwrap();
        let mut builder = ReferenceBuilder::new(folder.path());
        sentences.iter().for_each(|words| builder.add(&Sentences(words.join("\t") + "\t\n")).unwrap());
        builder.finish("en", limits).unwrap()
    }

    #[test]
    fn a_bigram_worked_out_by_hand() {
        let file = built(
            &[vec!["a".into(), "b".into()], vec!["b".into()]],
            Limits { words: 9, pairs: 9, ngrams: 99 },
        );
        let model = Reference::open(&file.open().unwrap()).unwrap().ngrams;
        // a, b and the end follow 1, 2 and 1 words, and give up half of that to four words. So b has 1/4 + 1/8.
        let found: Vec<f32> = model.log_probabilities(&["a", "b"].map(Term::of), 2).collect();
        assert!((10f32.powf(found[0]) - (0.5 + 0.5 * 0.375)).abs() < 1e-3, "{found:?}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn probabilities_sum_to_one_after_any_context_and_any_pruning(
            sentences in prop::collection::vec(prop::collection::vec("[a-c]|[a-p]", 1..9), 1..80),
            context in prop::collection::vec("[a-d]", 0..6),
            (words, ngrams, order) in (3usize..20, 0usize..900, 1..=ORDER),
        ) {
            let file = built(&sentences, Limits { words, pairs: 10, ngrams });
            let reference = Reference::open(&file.open().unwrap()).unwrap();
            let is_listed = |word: &String| reference.frequency(Term::of(word)).uses > 0;
            let known = |word: &String| Term::of(if is_listed(word) { word } else { UNKNOWN });
            let vocabulary = ('a'..='p').map(String::from).filter(is_listed).chain([END.into(), UNKNOWN.into()]);
            let chance = |word: String| {
                let terms: Vec<Term> = [Term::of(START)].into_iter().chain(context.iter().map(known)).chain([Term::of(&word)]).collect();
                10f32.powf(reference.ngrams.log_probabilities(&terms, order).last().unwrap())
            };
            let sum: f32 = vocabulary.map(chance).sum();
            prop_assert!((sum - 1.0).abs() < 0.004, "{sum}");
        }
    }
}
