use std::hash::{DefaultHasher, Hash, Hasher};

use plainly_lang::{Doc, Sentence, Token};

/// Consecutive sentences of a [`Doc`]: the whole text, a paragraph or one sentence.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub doc: &'a Doc<'a>,
    pub sentences: &'a [Sentence],
}

impl<'a> Passage<'a> {
    pub fn whole(doc: &'a Doc<'a>) -> Self {
        Passage { doc, sentences: &doc.sentences }
    }

    pub fn each_paragraph(doc: &'a Doc<'a>) -> impl Iterator<Item = Passage<'a>> {
        doc.paragraphs
            .iter()
            .map(move |paragraph| Passage { doc, sentences: &doc.sentences[paragraph.sentences.clone()] })
    }

    pub fn each_sentence(self) -> impl Iterator<Item = Passage<'a>> {
        self.sentences.chunks(1).map(move |sentences| Passage { sentences, ..self })
    }

    pub fn words(self) -> impl DoubleEndedIterator<Item = &'a Token> + Clone {
        self.sentences
            .iter()
            .flat_map(move |sentence| self.doc.tokens_of(sentence))
            .filter(|token| token.is_word())
    }

    /// Where it starts in the document's text.
    pub fn start(self) -> usize {
        self.doc.bytes_of(self.sentences).start
    }

    pub fn text(self) -> &'a str {
        &self.doc.text[self.doc.bytes_of(self.sentences)]
    }

    /// Whether fragments stand in for sentences, as they do where there is nothing else.
    pub(crate) fn has_only_fragments(self) -> bool {
        self.sentences.iter().all(|sentence| sentence.is_fragment)
    }

    /// The same wherever in whatever document it stands, as long as it is read the same way.
    pub fn fingerprint(self) -> u64 {
        let (mut reading, mut all) = (rustc_hash::FxHasher::default(), DefaultHasher::new());
        for sentence in self.sentences {
            sentence.is_fragment.hash(&mut reading);
            self.doc
                .tokens_of(sentence)
                .iter()
                .for_each(|token| (token.id, token.bytes().len()).hash(&mut reading));
        }
        (self.text(), reading.finish()).hash(&mut all);
        all.finish()
    }
}
