use super::sentences::words_between;
use super::{Limit, Message, OwnRules, Review, Rule};
use crate::Sentence;

pub(super) const RULES: OwnRules = OwnRules {
    language: "nl",
    explains_after: &[
        "betekent",
        "kan betekenen",
        "is een ",
        "houdt in",
        "wil zeggen",
        "staat voor",
        "genoemd",
        "heet",
        ", of ",
        ", oftewel",
        ", ofwel",
        ", dat is",
        ", dat wil zeggen",
        ", een soort",
        ", een manier",
        ", ook wel",
        ": ",
        "– ",
        "— ",
        "- ",
        "= ",
    ],
    explains_before: &[
        "heet",
        "heet dat",
        "noemen we",
        "noemen we dat",
        "noemen wij",
        "ook wel",
        "zogeheten",
        "zogenoemde",
        "zogenaamde",
        "oftewel",
    ],
    prefixes: &["on", "her"],
    suffixes: &["baar", "heid", "je", "tje"],
    doer_marks: &["door"],
    duties: &["moeten", "dienen"],
    find,
};

fn find(review: &mut Review, sentence: &Sentence) {
    let (words, most) = (&sentence.words, review.demands.limit(Limit::DependencyWords) / 2);
    for (at, word) in words.iter().enumerate() {
        let verb = word
            .head
            .and_then(|head| head.checked_sub(1))
            .filter(|&verb| verb + most < at && word.relation == "compound:prt");
        if let Some((verb, gap)) =
            verb.map(|verb| (verb, words_between(sentence, verb, at))).filter(|(_, gap)| *gap > most)
        {
            review.add(
                Rule::SplitVerb,
                sentence,
                verb..at + 1,
                gap as f32 / most as f32,
                Message::SplitVerb,
                &[&words[verb].form, &word.form, &gap],
            );
        }
        let is_beside = |at: Option<usize>, forms: &[&str]| {
            at.and_then(|at| words.get(at))
                .is_some_and(|word| forms.iter().any(|form| word.form.eq_ignore_ascii_case(form)))
        };
        let (before, is_before_object) = (at.checked_sub(1), is_beside(Some(at + 1), &["van"]));
        // "Het indienen van" and "na ondertekening van" name an action. "De vergadering van" names a thing.
        let is_infinitive = word.xpos == "WW|inf" && is_beside(before, &["het"]) && is_before_object;
        let is_action = word.upos == "NOUN"
            && word.form.ends_with("ing")
            && is_before_object
            && is_beside(before, &["na", "bij", "ter", "tot", "door", "voor", "zonder", "middels"]);
        if (is_infinitive || is_action) && !sentence.passage.sentences[0].is_fragment {
            let span = at - 1..at + 2;
            review.add(
                Rule::Nominalisation,
                sentence,
                span.clone(),
                1.0,
                Message::Nominalisation,
                &[&sentence.shown(&span)],
            );
        }
    }
}
