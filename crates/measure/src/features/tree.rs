use plainly_lang::Word;

/// One parsed sentence.
pub(super) struct Tree<'a> {
    pub words: Vec<Word<'a>>,
    /// For each word, whether it heads a clause: a verb that is not a mere modifier, or what a copula joins.
    pub is_predicate: Vec<bool>,
}

/// The relation without its subtype: `nsubj` for `nsubj:pass`.
pub(super) fn base_relation<'a>(word: &Word<'a>) -> &'a str {
    word.relation.split(':').next().unwrap_or_default()
}

/// The index of the word's head, unless it is the root.
pub(super) fn head_of(word: &Word) -> Option<usize> {
    word.head?.checked_sub(1)
}

pub(super) fn is_punctuation(word: &Word) -> bool {
    word.upos == "PUNCT"
}

impl<'a> Tree<'a> {
    pub fn new(words: Vec<Word<'a>>) -> Self {
        let is_verb = |word: &Word| {
            word.upos == "VERB" && !matches!(base_relation(word), "amod" | "case" | "fixed" | "compound")
        };
        let mut is_predicate: Vec<bool> = words.iter().map(is_verb).collect();
        words
            .iter()
            .filter(|word| word.relation == "cop")
            .filter_map(head_of)
            .for_each(|head| is_predicate[head] = true);
        Tree { words, is_predicate }
    }

    pub fn spoken_words(&self) -> impl Iterator<Item = &Word<'a>> {
        self.words.iter().filter(|word| !is_punctuation(word))
    }

    /// Reads words written as lemma/UPOS/head/relation.
    #[cfg(test)]
    pub fn by_hand(sentence: &'a str) -> Self {
        let word = |written: &'a str| {
            let [lemma, upos, head, relation] = written.split('/').collect::<Vec<_>>()[..] else {
                panic!("{written}")
            };
            Word {
                form: lemma.into(),
                lemma: lemma.into(),
                upos,
                head: head.parse().ok(),
                relation,
                ..Word::default()
            }
        };
        Tree::new(sentence.split_whitespace().map(word).collect())
    }
}
