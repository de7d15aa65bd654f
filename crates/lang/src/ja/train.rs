use std::ops::Range;

use plainly_formats::conllu::Sentence;
use plainly_stats::{Perceptron, PerceptronLearner};

use super::Dictionary;
use super::bunsetsu::{Chunks, Morpheme};
use super::parser::{RELATIONS, Reader, Shaper, TAGS, chunk, tag_features};
use crate::pack::{PartBuf, PartWriter};

const EPOCHS: usize = 12;

/// A sentence with the byte at which each bunsetsu starts, and the number of that bunsetsu's head.
pub struct ChunkedSentence {
    pub text: String,
    pub bunsetsu: Vec<(usize, Option<usize>)>,
}

/// A [`ChunkedSentence`] in the dictionary's words.
struct Example<'a> {
    words: Vec<Morpheme>,
    opens: Vec<bool>,
    sentence: &'a ChunkedSentence,
}

/// Trains the parser and returns its file. Tags and relations come
/// from the treebank, and bunsetsu and their heads from the chunked sentences.
pub fn train_parser<'a>(
    chunked: &'a [ChunkedSentence],
    treebank: &[Sentence],
    dictionary: &Dictionary,
) -> PartBuf {
    let reader = Reader::new(dictionary);
    let example = |sentence: &'a ChunkedSentence| {
        let ChunkedSentence { text, bunsetsu } = sentence;
        let mut spans: Vec<Range<usize>> = Vec::new();
        dictionary.analyse(text, |bytes, _| spans.push(bytes));
        let starts: Vec<usize> =
            bunsetsu.iter().map(|(start, _)| text.len() - text[*start..].trim_start().len()).collect();
        let opens = spans.iter().map(|span| starts.contains(&span.start)).collect();
        Example { words: reader.look_up(spans.into_iter().map(|span| &text[span])).1, opens, sentence }
    };
    let examples: Vec<Example> = chunked.iter().map(example).collect();
    let chunker = train(18, 15, &examples, |learner, example| {
        chunk(&example.words, |index, features| {
            learner.learn::<2>(features, |_| true, |class| class == usize::from(example.opens[index]));
            example.opens[index]
        });
    });
    let attacher = train(20, 60, &examples, |learner, Example { words, opens, sentence }| {
        let spans = chunk(words, |index, _| opens[index]);
        // Where a word of the dictionary lies across a boundary, the heads cannot be carried over.
        if spans.len() == sentence.bunsetsu.len() {
            Chunks::new(words, &spans).attach(|dependent, candidates, features| {
                let right = candidates.iter().position(|&at| Some(at) == sentence.bunsetsu[dependent].1);
                right.inspect(|&right| learner.learn_choice(features, right)).unwrap_or(0)
            });
        }
    });

    let looked_up = |sentence: &Sentence| reader.look_up(sentence.words.iter().map(|word| &*word.form)).1;
    let treebank: Vec<(&Sentence, Vec<Morpheme>)> =
        treebank.iter().map(|sentence| (sentence, looked_up(sentence))).collect();
    let tagger = train(18, 10, &treebank, |learner, (sentence, words)| {
        for (index, word) in sentence.words.iter().enumerate().filter(|(_, word)| TAGS.contains(&word.upos)) {
            learner.learn::<{ TAGS.len() }>(
                &tag_features(words, index),
                |_| true,
                |class| TAGS[class] == word.upos,
            );
        }
    });
    let trained = |weights| Perceptron::new(weights).expect("it was just trained");
    let shaper =
        Shaper { tagger: trained(&tagger), chunker: trained(&chunker), attacher: trained(&attacher) };
    let shaped: Vec<_> =
        treebank.iter().map(|(sentence, words)| (sentence, words, shaper.shape(words))).collect();
    let labeller = train(18, 10, &shaped, |learner, (sentence, words, shape)| {
        for (index, _, arc) in shape.arcs(words) {
            let right = sentence.words[index].relation;
            if let Some((_, features)) = arc.filter(|_| RELATIONS.contains(&right)) {
                learner.learn::<{ RELATIONS.len() }>(&features, |_| true, |class| RELATIONS[class] == right);
            }
        }
    });
    let mut part = PartWriter::default();
    part.add("dictionary", &[dictionary.checksum()]).add("tagger", &tagger).add("chunker", &chunker);
    part.add("attacher", &attacher).add("labeller", &labeller).finish()
}

fn train<E>(bits: u32, margin: i32, examples: &[E], learn: impl Fn(&mut PerceptronLearner, &E)) -> Vec<i8> {
    let (mut learner, mut random) = (PerceptronLearner::new(bits, margin, 1), fastrand::Rng::with_seed(1));
    let mut order: Vec<&E> = examples.iter().collect();
    for _ in 0..EPOCHS {
        random.shuffle(&mut order);
        order.iter().for_each(|example| learn(&mut learner, example));
    }
    learner.finish()
}
