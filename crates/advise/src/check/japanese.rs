use plainly_lang::{Flags, Word};

use super::{Audience, Message, OwnRules, Review, Rule};
use crate::{Kind, Sentence, Suggestion};

pub(super) const RULES: OwnRules = OwnRules {
    language: "ja",
    explains_after: &[
        "とは",
        "には、「",
        "というのは",
        "といいます",
        "と言います",
        "と呼",
        "つまり",
        "、つまり",
        "、すなわち",
        "：",
        ": ",
    ],
    explains_before: &["いわゆる", "これを"],
    prefixes: &[],
    suffixes: &[],
    doer_marks: &["に"],
    duties: &[],
    find,
};

const NEGATIONS: [&str; 5] = ["ない", "無い", "ぬ", "ず", "ん"];
/// What may stand between the negations of a double negative. A duty, as in なければならない, is not one.
const BETWEEN: [&str; 16] = [
    "こと",
    "事",
    "わけ",
    "訳",
    "もの",
    "はず",
    "と",
    "は",
    "も",
    "で",
    "だ",
    "限る",
    "言う",
    "言える",
    "ある",
    "ます",
];
const HONORIFICS: [&str; 17] = [
    "いただく",
    "頂く",
    "申し上げる",
    "申す",
    "いたす",
    "致す",
    "存じる",
    "存ずる",
    "存じ上げる",
    "賜る",
    "参る",
    "伺う",
    "ござる",
    "いらっしゃる",
    "おっしゃる",
    "なさる",
    "拝見",
];
/// The list has other forms of these, which few fonts and keyboards give.
const ALSO_JOYO: &str = "叱填剥頬𠮟塡剝頰";

fn find(review: &mut Review, sentence: &Sentence) {
    let words = &sentence.words;
    let is_negation = |word: &Word| NEGATIONS.contains(&&*word.lemma) && !word.xpos.starts_with("助詞");
    for at in 0..words.len() {
        let between =
            words[at + 1..].iter().take(6).take_while(|word| BETWEEN.contains(&&*word.lemma)).count();
        if is_negation(&words[at]) && between > 0 && words.get(at + between + 1).is_some_and(is_negation) {
            let span = at..at + between + 2;
            review.add(
                Rule::DoubleNegative,
                sentence,
                span.clone(),
                1.5,
                Message::DoubleNegative,
                &[&sentence.shown(&span)],
            );
        }
        rare_kanji(review, sentence, at);
    }
    // お〜になる and the causative of させていただく each count as one more.
    let is_respectful = |window: &[Word]| {
        matches!(&*window[0].form, "お" | "ご") && window[2].form == "に" && window[3].lemma == "なる"
    };
    let is_permitted = |window: &[Word]| {
        matches!(&*window[0].lemma, "せる" | "させる") && matches!(&*window[2].lemma, "いただく" | "頂く")
    };
    let count = words.iter().filter(|word| HONORIFICS.contains(&&*word.lemma)).count()
        + words.windows(4).filter(|window| is_respectful(window)).count()
        + words.windows(3).filter(|window| is_permitted(window)).count();
    if count >= if review.demands.audience == Audience::Basic { 1 } else { 2 } {
        review.add(
            Rule::Honorifics,
            sentence,
            0..words.len(),
            count as f32 / 2.0,
            Message::Honorifics,
            &[&count],
        );
    }
}

fn rare_kanji(review: &mut Review, sentence: &Sentence, at: usize) {
    let (word, span, thesaurus) = (&sentence.words[at], at..at + 1, review.adviser.thesaurus);
    let is_rare = |c: char| {
        matches!(c, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{2ffff}')
            && !ALSO_JOYO.contains(c)
            && thesaurus.form(c.encode_utf8(&mut [0; 4]), "list").is_none()
    };
    let reading = word.misc.split('|').find_map(|field| field.strip_prefix("Reading="));
    let Some(reading) = reading.filter(|_| word.upos != "PROPN" && word.form.contains(is_rare)) else {
        return;
    };
    let reading: String = reading
        .chars()
        .map(|c| if ('ァ'..='ヶ').contains(&c) { char::from_u32(c as u32 - 0x60).unwrap_or(c) } else { c })
        .collect();
    let after = &sentence.passage.doc.text[sentence.bytes(&span).end..];
    let has_reading = after
        .strip_prefix(['（', '(', '《'])
        .is_some_and(|inside| inside.starts_with(|c| ('ぁ'..='ー').contains(&c)));
    let term = format!("{} reading", word.lemma);
    if has_reading
        || sentence.tokens(&span).any(|token| token.has(Flags::INTERRUPTED))
        || review.demands.known_words.contains(&word.lemma)
    {
        review.explained.push(term);
        return;
    }
    let finding =
        review.add(Rule::RareKanji, sentence, span, 1.2, Message::RareKanji, &[&word.form, &reading]);
    let suggestion =
        |text| Suggestion { is_reading: true, ..Suggestion::new(text, Kind::Replacement, "reading") };
    (finding.term, finding.suggestions) =
        (Some(term), vec![suggestion(format!("{}（{reading}）", word.form))]);
}
