use plainly_formats::Document;
use plainly_formats::conllu::Sentence;
use plainly_measure::{Pack, Passage};

use crate::Warning;
use crate::detect::analyse;
use crate::packs::{self, UnknownLanguage};

/// Finds parts of speech, lemmas and dependency trees. It is cheap to make, and threads can share one.
#[derive(Clone, Copy, Default)]
pub struct Annotator {
    pack: Option<&'static Pack>,
}

impl Annotator {
    /// With no language code, each text's language is detected.
    pub fn new(lang: Option<&str>) -> Result<Annotator, UnknownLanguage> {
        Ok(Annotator { pack: lang.map(packs::find).transpose()? })
    }

    /// Hands over each sentence, with comments that name it after `id`. A CoNLL-U document keeps its
    /// own sentences, words and comments. Returns what had to be left out, or why everything was.
    pub fn annotate(
        &self,
        document: &Document,
        id: &str,
        mut each: impl FnMut(&Sentence),
    ) -> Result<Vec<Warning>, Warning> {
        let analysis = analyse(document, self.pack)?;
        let doc = &analysis.doc;
        if let Some(sentences) = document.given_sentences() {
            for mut sentence in sentences {
                analysis.pack.parser().annotate(&mut sentence.words);
                each(&sentence);
            }
            return Ok(Vec::new());
        }
        // A sentence's id may hold no space.
        let name = id.replace(char::is_whitespace, "_");
        let mut number = 0;
        for paragraph in Passage::each_paragraph(doc) {
            for (index, found) in paragraph.sentences.iter().enumerate() {
                number += 1;
                let mut sentence =
                    Sentence { comments: Vec::new(), words: analysis.pack.annotated(doc, found) };
                let mut text = String::from("text = ");
                sentence
                    .tokens()
                    .for_each(|(form, has_space)| text.extend([form, if has_space { " " } else { "" }]));
                text.truncate(text.trim_end().len());
                sentence.comments.extend((number == 1).then(|| format!("newdoc id = {name}").into()));
                sentence.comments.extend((index == 0).then(|| "newpar".into()));
                sentence.comments.extend([format!("sent_id = {name}-{number}").into(), text.into()]);
                each(&sentence);
            }
        }
        Ok(Warning::about_whole(document, analysis.left_out))
    }
}
