//! How complex readers find a word in its sentence, from 0 to 1.

use std::ops::Range;

use plainly_lang::pack::{PackError, Part, PartWriter};
use plainly_lang::reference::Term;
use plainly_lang::{Facts, Flags};
use plainly_measure::{DIMENSIONS, Pack};
use plainly_stats::{BoostedTrees, Boosting, FitError, Matrix, Ridge, Tree, standard_deviation};

use crate::Sentence;
use crate::sentence::key_of;

/// The inputs before the vectors of the word and of the sentence.
const PLAIN: usize = 14;

const LONGEST_CONTEXT: usize = 200;

/// A ridge regression, and trees that mend it.
#[derive(Clone, Copy)]
pub struct Complexity<'a> {
    /// The intercept comes last.
    line: &'a [f32],
    trees: BoostedTrees<'a>,
}

fn line_at(line: &[f32], inputs: &[f32]) -> f32 {
    line.iter().zip(inputs.iter().chain(&[1.0])).map(|(weight, input)| weight * input).sum()
}

impl<'a> Complexity<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(Complexity {
            line: part.section("complexity_line")?,
            trees: BoostedTrees(part.section("complexity_trees")?),
        })
    }

    /// For a term of several words, they are those of its rarest.
    pub fn inputs(sentence: &Sentence, words: &Range<usize>, pack: &Pack) -> Vec<f32> {
        let passage = sentence.passage;
        let own = || sentence.tokens(words).filter(|token| token.is_word());
        // More words would say no more, and would cost time for each word of an endless sentence.
        let around = || passage.words().take(LONGEST_CONTEXT);
        let facts = own().map(|token| token.facts).min_by_key(|facts| facts.zipf).unwrap_or(Facts::NEUTRAL);
        let (key, lemma) = (key_of(sentence.written(words)), key_of(&sentence.words[words.end - 1].lemma));
        let seen = pack.reference().frequency(Term::of(&key));
        let of_lemma = pack.language.lexicon().find(&lemma).map_or(facts.zipf, |(_, facts)| facts.zipf);
        let context =
            around().map(|token| f32::from(token.facts.age)).sum::<f32>() / around().count().max(1) as f32;
        let steps = [
            facts.zipf,
            of_lemma,
            facts.hardness,
            facts.concreteness,
            facts.age,
            facts.syllables.min(8),
            key.len().min(20) as u8,
        ]
        .map(f32::from);
        let flags = [Flags::FAMILIAR, Flags::CAPITALISED, Flags::ALL_CAPITALS, Flags::COMMON]
            .map(|flag| f32::from(facts.flags.has(flag)));
        let vectors = [
            pack.embedding().mean(passage.doc, own()),
            *sentence.vector.get_or_init(|| pack.embedding().mean(passage.doc, around())),
        ];
        let vectors = vectors
            .into_iter()
            .flat_map(|vector| vector.unwrap_or([0.0; DIMENSIONS]))
            .map(|value| value as f32);
        steps
            .into_iter()
            .chain(flags)
            .chain([(seen.uses as f32).ln_1p(), (seen.documents as f32).ln_1p(), context])
            .chain(vectors)
            .collect()
    }

    pub fn predict(&self, inputs: &[f32]) -> f32 {
        let line = line_at(self.line, inputs);
        (line + self.trees.predict(&Matrix::from_rows([[&inputs[..PLAIN], &[line]].concat()]))[0])
            .clamp(0.0, 1.0)
    }

    pub fn fit(x: &Matrix, y: &[f64], part: &mut PartWriter) -> Result<(), FitError> {
        let penalty = |column: usize| {
            standard_deviation(&x.column(column).map(f64::from).collect::<Vec<_>>()).powi(2)
                * if column < PLAIN { 10.0 } else { 1500.0 }
                + 1e-6
        };
        let fitted = Ridge { penalties: (0..x.columns()).map(penalty).collect(), signs: Vec::new() }.fit(
            x,
            y,
            &vec![1.0; y.len()],
        )?;
        let line: Vec<f32> =
            fitted.weights.iter().chain([&fitted.intercept]).map(|&weight| weight as f32).collect();
        let inputs = Matrix::from_rows(x.rows().map(|row| [&row[..PLAIN], &[line_at(&line, row)]].concat()));
        let residuals: Vec<f64> = inputs.column(PLAIN).zip(y).map(|(line, y)| y - f64::from(line)).collect();
        let boosting = Boosting {
            trees: 250,
            learning_rate: 0.04,
            leaf_penalty: 30.0,
            candidates: 12,
            signs: Vec::new(),
            seed: 1,
        };
        let trees: Vec<Tree> = boosting.fit(&inputs, &residuals)?;
        part.add("complexity_line", &line).add("complexity_trees", &trees);
        Ok(())
    }
}
