//! Rules about a sentence's length and shape, in any language.

use std::ops::Range;

use plainly_lang::{Flags, Kind, Word};

use super::{Limit, Message, Review, Rule};
use crate::Sentence;

/// A label of a few rare words is hard, but its words are found one by one.
const FEWEST_WORDS: usize = 10;

pub(super) fn find(review: &mut Review, sentence: &Sentence, difficulty: &dyn Fn() -> f64) {
    stacked_nouns(review, sentence);
    // Headings, labels and rows of figures have no grammar to mend.
    let is_prose = sentence.words.iter().any(|word| matches!(word.upos, "VERB" | "AUX"))
        && 2 * sentence.passage.words().filter(|token| token.kind == Kind::Word).count()
            > sentence.passage.words().count();
    if !is_prose {
        return;
    }
    let (words, whole) = (sentence.passage.words().count(), 0..sentence.words.len());
    let (length, limit, message) = match review.adviser.grammar.names().space {
        "" => (
            sentence.passage.words().map(|token| usize::from(token.characters)).sum(),
            Limit::SentenceCharacters,
            Message::ManyCharacters,
        ),
        _ => (words, Limit::SentenceWords, Message::ManyWords),
    };
    let (most, hardest) =
        (review.demands.limit(limit), review.demands.limit(Limit::SentenceDifficulty) as f64);
    let is_judged = || {
        words >= FEWEST_WORDS
            && !sentence.passage.sentences[0].is_fragment
            && review.is_on(Rule::HardSentence)
    };
    if length > most && review.is_on(Rule::LongSentence) {
        review.add(
            Rule::LongSentence,
            sentence,
            whole,
            (length as f32 / most as f32).powi(2),
            message,
            &[&length, &most],
        );
    } else if let Some(difficulty) =
        is_judged().then(difficulty).map(f64::round).filter(|&difficulty| difficulty > hardest)
    {
        review.add(
            Rule::HardSentence,
            sentence,
            whole,
            1.0 + (difficulty - hardest) as f32 / 15.0,
            Message::HardSentence,
            &[&difficulty],
        );
    }
    // A sentence that must be split anyway needs no finer advice on its subject.
    if length <= most {
        far_subject(review, sentence);
    }
    passives(review, sentence);
}

pub(super) fn words_between(sentence: &Sentence, first: usize, last: usize) -> usize {
    sentence.words[first + 1..last].iter().filter(|word| word.upos != "PUNCT").count()
}

fn far_subject(review: &mut Review, sentence: &Sentence) {
    // A Japanese verb always comes last, and its words are short.
    let most = review.demands.limit(Limit::DependencyWords)
        * if review.adviser.grammar.names().space.is_empty() { 3 } else { 1 };
    let gap = |(subject, word): (usize, &Word)| {
        let head =
            word.head?.checked_sub(1).filter(|&head| head > subject && word.relation.starts_with("nsubj"))?;
        let is_helper =
            |&at: &usize| sentence.words[at].head == Some(head + 1) && sentence.words[at].upos == "AUX";
        let verb = (subject + 1..head).take(200).find(is_helper).unwrap_or(head);
        // Across a dash or a colon, the parser is more likely wrong than the writer.
        let is_broken = || {
            sentence.tokens(&(subject..verb)).any(|token| {
                matches!(token.kind, Kind::Dash | Kind::Colon) && token.bytes().len() > 1
                    || token.kind == Kind::Colon
            })
        };
        (verb - subject > most
            && word.upos != "NUM"
            && !is_broken()
            && matches!(sentence.words[verb].upos, "VERB" | "AUX"))
        .then(|| (words_between(sentence, subject, verb), subject, verb))
    };
    if let Some((gap, subject, verb)) =
        sentence.words.iter().enumerate().filter_map(gap).max().filter(|(gap, ..)| *gap > most)
    {
        let values: [&dyn std::fmt::Display; 3] =
            [&sentence.words[subject].form, &sentence.words[verb].form, &gap];
        review.add(
            Rule::LongDependency,
            sentence,
            subject..verb + 1,
            gap as f32 / most as f32,
            Message::LongDependency,
            &values,
        );
    }
}

/// Most passives are fine. These two kinds can nearly always be turned round, and gain by it.
fn passives(review: &mut Review, sentence: &Sentence) {
    let (words, own) = (&sentence.words, review.own);
    let near = |at: usize| at.saturating_sub(20)..words.len().min(at + 20);
    let dependents = |head: usize| near(head).filter(move |&at| words[at].head == Some(head + 1));
    for (helper, verb) in words
        .iter()
        .enumerate()
        .filter(|(_, word)| word.relation == "aux:pass")
        .filter_map(|(at, word)| Some((at, word.head?.checked_sub(1)?)))
    {
        let is_marked = |noun: usize| {
            dependents(noun)
                .any(|at| words[at].relation == "case" && own.doer_marks.contains(&&*words[at].lemma))
        };
        let is_doer = |at: usize| {
            matches!(words[at].upos, "PRON" | "PROPN")
                || words[at].upos == "NOUN"
                    && review.adviser.thesaurus.form(&words[at].lemma, "acts").is_some()
        };
        let has_doer =
            dependents(verb).any(|at| words[at].relation.starts_with("obl") && is_marked(at) && is_doer(at));
        let duty = dependents(verb)
            .chain(words[verb].head.and_then(|head| head.checked_sub(1)))
            .find(|&at| own.duties.contains(&&*words[at].lemma) && at < verb && verb - at < 12);
        let span = duty.unwrap_or(helper).min(helper).min(verb)..helper.max(verb) + 1;
        if has_doer || duty.is_some() {
            let message = if has_doer { Message::LateDoer } else { Message::HiddenDoer };
            review.add(Rule::Passive, sentence, span.clone(), 1.0, message, &[&sentence.shown(&span)]);
        }
    }
}

fn stacked_nouns(review: &mut Review, sentence: &Sentence) {
    let is_unspaced = review.adviser.grammar.names().space.is_empty();
    let (most, mut start) = (review.demands.limit(Limit::StackedNouns) + usize::from(is_unspaced), 0);
    let is_noun = |word: &Word| {
        word.upos == "NOUN" && word.form.chars().all(|c| c.is_alphabetic() && !c.is_uppercase())
    };
    for run in sentence.words.chunk_by(|a, b| is_noun(a) && is_noun(b) && a.relation == "compound") {
        let words: Range<usize> = start..start + run.len();
        // Japanese prefixes and suffixes are tagged as nouns.
        let nouns = run.iter().filter(|word| word.form.chars().nth(1).is_some()).count();
        let has_code =
            || sentence.tokens(&words).any(|token| token.kind != Kind::Word || token.has(Flags::NAME));
        if nouns > most && !has_code() && !sentence.passage.sentences[0].is_fragment {
            review.add(
                Rule::NounStack,
                sentence,
                words.clone(),
                nouns as f32 / most as f32,
                Message::NounStack,
                &[&sentence.shown(&words), &nouns],
            );
        }
        start = words.end;
    }
}
