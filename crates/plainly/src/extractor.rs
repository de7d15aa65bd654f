use plainly_formats::Document;
use plainly_measure::Passage;
use plainly_measure::features::{Feature, Selection};

use crate::Warning;
use crate::detect::{Analysis, analyse};
use crate::packs::{self, Pack, UnknownLanguage};
use crate::record::rounded;

/// Measures a selection of features. Threads can share one.
#[derive(Clone)]
pub struct Extractor {
    pack: Option<&'static Pack>,
    selection: Selection,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measurements {
    pub lang: Option<&'static str>,
    /// One for each of [`Extractor::features`], or `None` where the text has no value for it.
    pub values: Vec<Option<f64>>,
    pub warnings: Vec<Warning>,
}

impl Extractor {
    /// With no language code, each text's language is detected.
    pub fn new(selection: Selection, lang: Option<&str>) -> Result<Extractor, UnknownLanguage> {
        Ok(Extractor { pack: lang.map(packs::find).transpose()?, selection })
    }

    pub fn features(&self) -> impl Iterator<Item = &'static Feature> {
        self.selection.features()
    }

    pub fn measure(&self, document: &Document) -> Measurements {
        let measured = |analysis: Analysis| {
            let passage = Passage::whole(&analysis.doc);
            let (language, syntax) = (&*analysis.pack.language, &analysis.pack.syntax);
            let values =
                (!passage.sentences.is_empty()).then(|| self.selection.measure(passage, language, syntax));
            Ok(Measurements {
                lang: Some(language.code()),
                values: values
                    .ok_or(Warning::NoWords)?
                    .into_iter()
                    .map(|value| Some(rounded(value?, 6)))
                    .collect(),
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
