//! The texts that a deep model labels for its pupil.

use std::ops::Range;

use plainly_measure::{Pack, Passage};

use crate::packs::with_doc;

const PASSAGE_WORDS: Range<usize> = 70..170;
const SENTENCE_WORDS: Range<usize> = 4..60;
/// The share of the words that are in passages.
const IN_PASSAGES: f64 = 0.75;

/// Passages, and then single sentences.
pub type Sample = [Vec<String>; 2];

/// Each source is its documents and its share of `words`. A larger sample holds every smaller one, so raising
/// `words` costs only the texts that it adds.
pub fn draw(pack: &Pack, sources: &[(Vec<String>, f64)], words: usize) -> Sample {
    let mut sample = Sample::default();

    for (documents, share) in sources {
        let (mut random, mut cut) = (fastrand::Rng::with_seed(1), [Vec::new(), Vec::new()]);
        for document in documents {
            with_doc(pack.language, document, |doc| {
                let (mut passage, mut length, mut wanted) = (String::new(), 0, random.usize(PASSAGE_WORDS));
                for sentence in
                    Passage::whole(doc).each_sentence().filter(|own| !own.sentences[0].is_fragment)
                {
                    let own = sentence.words().count();
                    cut[1].extend(SENTENCE_WORDS.contains(&own).then(|| (sentence.text().to_owned(), own)));
                    passage.extend([sentence.text(), "\n\n"]);
                    length += own;
                    if length >= wanted {
                        cut[0].push((std::mem::take(&mut passage), length));
                        (length, wanted) = (0, random.usize(PASSAGE_WORDS));
                    }
                }
            });
        }
        for ((kept, mut texts), part) in sample.iter_mut().zip(cut).zip([IN_PASSAGES, 1.0 - IN_PASSAGES]) {
            random.shuffle(&mut texts);
            let mut left = words as f64 * share * part;
            let is_wanted = |(_, length): &(String, usize)| {
                left -= *length as f64;
                left >= 0.0
            };
            kept.extend(texts.into_iter().take_while(is_wanted).map(|(text, _)| text));
        }
    }
    sample
}
