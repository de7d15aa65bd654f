//! Whether a sentence is about health or research, where even a general word may have a special sense.

use plainly_lang::Word;

use crate::sentence::key_of;
use crate::{Adviser, Field, Sentence};

/// Nouns that mark a sentence as one about health or research, though they are no hard terms.
#[rustfmt::skip]
const CLINICAL: &[&str] = &[
    "patient", "clinical", "clinic", "treatment", "therapy", "symptom", "dose", "dosage", "disease", "diagnosis", "surgery", "medicine",
    "medication", "tablet", "cohort", "participant", "placebo", "randomized", "randomised", "study", "analysis", "baseline", "p",
    "doctor", "nurse", "pharmacist", "dentist", "midwife", "pill", "prescription", "outcome", "efficacy", "intervention", "assess", "pain", "acuity", "postoperative",
    "patiënt", "behandeling", "ziekte", "medicijn", "患者", "治療", "症状", "薬",
];
/// With a colon, these open the parts of an abstract.
const HEADS: [&str; 9] =
    ["background", "objective", "aim", "purpose", "method", "result", "finding", "conclusion", "design"];
/// The Zipf frequency below which a long word that WordNet lacks is taken for a scientist's.
const LEARNED: f32 = 2.3;

impl Adviser {
    pub(crate) fn is_medical(&self, sentence: &Sentence) -> bool {
        *sentence.is_medical.get_or_init(|| {
            let is_abstract = matches!(&sentence.words[..], [head, mark, ..] if mark.form == ":" && HEADS.contains(&key_of(&head.form).trim_end_matches('s')));
            is_abstract || (0..sentence.words.len()).any(|at| self.is_medical_word(sentence, at))
        })
    }

    fn is_medical_word(&self, sentence: &Sentence, at: usize) -> bool {
        let Word { lemma, upos, form, .. } = &sentence.words[at];
        if !matches!(*upos, "NOUN" | "PROPN" | "ADJ" | "VERB" | "ADV" | "X" | "SYM") {
            return false;
        }
        let lemma = key_of(lemma);
        let is_term = |key: &str| {
            self.glossary.find(key).any(|entry| entry.field == Field::Medical && entry.has_one_sense)
        };
        let opens_term = || {
            at + 1 < sentence.words.len()
                && self.glossary.has_opening(&lemma)
                && sentence.keys(&(at..at + 2)).iter().any(|key| is_term(key))
        };
        let is_technical = || {
            let mut senses = self
                .thesaurus
                .sense_numbers(&lemma)
                .filter_map(|number| self.thesaurus.synset(number))
                .peekable();
            match senses.peek() {
                Some(_) => senses.all(|sense| sense.is_medical),
                None => {
                    self.pack.language.code() == "en"
                        && form.len() > 7
                        && form.bytes().all(|byte| byte.is_ascii_lowercase())
                        && self.familiarity(&lemma) < LEARNED
                }
            }
        };
        CLINICAL.contains(&&*lemma)
            || is_term(&lemma)
            || opens_term()
            || matches!(*upos, "NOUN" | "ADJ") && is_technical()
    }
}
