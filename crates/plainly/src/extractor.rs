use std::sync::Arc;

use plainly_formats::Document;
use plainly_measure::features::{Feature, Selection};
use plainly_measure::{Pack, Passage, Text};

use crate::detect::{Analysis, analyse};
use crate::packs::{self, UnknownLanguage};
use crate::record::rounded;
use crate::{Corpus, Warning, deep};

/// Measures a selection of features. Threads can share one.
#[derive(Clone)]
pub struct Extractor {
    pack: Option<&'static Pack>,
    selection: Selection,
    corpus: Option<Arc<Corpus>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ExtractorError {
    #[error(transparent)]
    Language(#[from] UnknownLanguage),
    #[error("the corpus is in the language \"{0}\", and --lang says \"{1}\"")]
    CorpusLanguage(String, &'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measurements {
    pub lang: Option<&'static str>,
    /// One for each of [`Extractor::features`], or `None` where the text has no value for it.
    pub values: Vec<Option<f64>>,
    pub warnings: Vec<Warning>,
}

/// [`Measurements`] as a record, with each feature under its name.
#[derive(serde::Serialize)]
pub struct NamedMeasurements {
    lang: Option<&'static str>,
    #[serde(serialize_with = "as_map")]
    features: Vec<(&'static str, Option<f64>)>,
    warnings: Vec<Warning>,
}

fn as_map<S: serde::Serializer>(features: &[(&str, Option<f64>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(features.iter().copied())
}

impl Extractor {
    /// Takes measurements that it has made.
    pub fn named(&self, Measurements { lang, values, warnings }: Measurements) -> NamedMeasurements {
        NamedMeasurements {
            lang,
            features: self.features().map(|feature| &*feature.name).zip(values).collect(),
            warnings,
        }
    }

    /// With no language code, each text's language is detected.
    /// A corpus stands in for the pack's reference statistics.
    pub fn new(
        selection: Selection,
        lang: Option<&str>,
        corpus: Option<Arc<Corpus>>,
    ) -> Result<Extractor, ExtractorError> {
        let pack = lang.map(packs::find).transpose()?;
        let languages =
            corpus.as_deref().and_then(Corpus::language).zip(pack.map(|pack| pack.language.code()));
        if let Some((own, named)) = languages.filter(|(own, named)| own != named) {
            return Err(ExtractorError::CorpusLanguage(own.into(), named));
        }
        Ok(Extractor { pack, selection, corpus })
    }

    pub fn features(&self) -> impl Iterator<Item = &'static Feature> {
        self.selection.features()
    }

    pub fn measure(&self, document: &Document) -> Measurements {
        let measured = |analysis: Analysis| {
            let passage = Passage::whole(&analysis.doc);
            let (language, corpus) = (analysis.pack.language, self.corpus.as_deref().map(Corpus::statistics));
            if corpus
                .and_then(|corpus| corpus.reference)
                .is_some_and(|reference| reference.language != language.code())
            {
                return Err(Warning::NotTheCorpusLanguage(language.name()));
            }
            if passage.sentences.is_empty() {
                return Err(Warning::NoWords);
            }
            let encoder = deep::encoder_for(&self.selection, analysis.pack).map_err(Warning::NoEncoder)?;
            let values = self
                .selection
                .measure(&Text::new(passage, analysis.pack, corpus.as_ref()).encoded_by(encoder));
            Ok(Measurements {
                lang: Some(language.code()),
                values: values.into_iter().map(|value| Some(rounded(value?, 6))).collect(),
                warnings: Warning::about_whole(document, analysis.left_out),
            })
        };
        analyse(document, self.pack).and_then(measured).unwrap_or_else(|warning| Measurements {
            lang: self.pack.map(|pack| pack.language.code()),
            values: vec![None; self.features().count()],
            warnings: vec![warning],
        })
    }
}
