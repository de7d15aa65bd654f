//! Which model scores a text: one that is built in, or a user's own.

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use plainly_formats::{ReadError, open_bytes};
use plainly_lang::LANGUAGES;
use plainly_lang::pack::{PackError, PartBuf};
use plainly_measure::difficulty::{self, Scale};
use plainly_measure::learn::{self, Coefficient, ModelError};
use plainly_measure::{Card, Pack, Passage, Text};
use rayon::prelude::*;

use crate::packs::{self, PACKS};
use crate::{ScorerError, Texts};

/// A model of difficulty.
#[derive(Clone, Default)]
pub enum Model {
    /// Each language's most accurate one.
    #[default]
    Default,
    /// Each language's one that owes nothing to non-commercial data.
    Open,
    Trained(Arc<learn::Model>),
}

#[derive(Debug, thiserror::Error)]
pub enum ModelFileError {
    #[error("there is no model or file \"{0}\"; the built-in models are default and open")]
    NotFound(String),
    #[error("{0}: {1}")]
    Read(String, ReadError),
    #[error("{0}: {1}")]
    Unsound(String, ModelError),
}

/// A model's card, and what else its file says.
pub struct ModelCard<'a> {
    pub card: &'a Card,
    pub features: Vec<&'a str>,
    pub coefficients: &'a [Coefficient],
}

/// The English model that was fitted on readers' judgments.
pub(crate) struct Judged {
    pub model: difficulty::Model<'static>,
    pub scale: Scale<'static>,
}

/// The model for one language.
#[derive(Clone, Copy)]
pub(crate) enum Resolved<'a> {
    Judged(&'static Judged),
    Trained(&'a learn::Model),
}

/// A language's built-in models, each opened when it is first needed.
#[derive(Default)]
struct BuiltIn {
    judged: OnceLock<Option<Judged>>,
    open: OnceLock<learn::Model>,
    reading_time: OnceLock<learn::Model>,
}

const SOUND: &str = "the embedded packs are sound";

fn built_in(pack: &Pack) -> &'static BuiltIn {
    static ALL: OnceLock<[BuiltIn; LANGUAGES.len()]> = OnceLock::new();
    &ALL.get_or_init(Default::default)[packs::number_of(pack)]
}

fn trained(pack: &Pack, name: &str) -> learn::Model {
    learn::Model::open(&pack.part(name).expect(SOUND)).expect(SOUND)
}

/// It predicts milliseconds for each word.
pub(crate) fn reading_time(pack: &Pack) -> &'static learn::Model {
    built_in(pack).reading_time.get_or_init(|| trained(pack, "reading-time"))
}

fn judged(pack: &Pack) -> Option<&'static Judged> {
    let open = |part| -> Result<Judged, PackError> {
        Ok(Judged {
            model: difficulty::Model::open(&part, pack.language.lexicon())?,
            scale: Scale::open(&pack.part("scale")?)?,
        })
    };
    built_in(pack)
        .judged
        .get_or_init(|| pack.part("difficulty").ok().map(|part| open(part).expect(SOUND)))
        .as_ref()
}

impl Model {
    /// Takes `default`, `open` or the path of a file that `train` wrote.
    pub fn find(name: &str) -> Result<Model, ModelFileError> {
        match name.to_ascii_lowercase().as_str() {
            "default" => Ok(Model::Default),
            "open" => Ok(Model::Open),
            _ => Model::read(Path::new(name)),
        }
    }

    pub fn read(path: &Path) -> Result<Model, ModelFileError> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let mut read = || {
            // What is no model is known by its first bytes, however large it is.
            let mut source = open_bytes(path)?;
            source.by_ref().take(8).read_to_end(&mut bytes)?;
            Ok(if PartBuf::is_opened_by(&bytes) { source.read_to_end(&mut bytes)? } else { 0 })
        };
        match read() {
            Err(ReadError::NotFound) => Err(ModelFileError::NotFound(name)),
            Err(error) => Err(ModelFileError::Read(name, error)),
            Ok(_) => Model::from_bytes(&bytes).map_err(|error| ModelFileError::Unsound(name, error)),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        let model = learn::Model::open(&PartBuf::new(bytes).open()?)?;
        match model.card().language.as_deref().filter(|&code| packs::find(code).is_err()) {
            Some(code) => Err(ModelError::UnknownLanguage(code.into())),
            None => Ok(Model::Trained(Arc::new(model))),
        }
    }

    /// The file of a trained model.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        self.own().map(|model| model.write().bytes().to_vec())
    }

    pub(crate) fn own(&self) -> Option<&learn::Model> {
        if let Model::Trained(model) = self { Some(model) } else { None }
    }

    /// The columns that a table must have for it, besides its texts.
    pub fn own_columns(&self) -> &[String] {
        self.own().map_or(&[], learn::Model::own_columns)
    }

    /// The only language that it is for, if there is one.
    pub fn language(&self) -> Option<&str> {
        self.own()?.card().language.as_deref()
    }

    /// Whether it was fitted on features that this version of Plainly measures with other data.
    pub fn is_outdated(&self) -> bool {
        let pack = self.language().and_then(|code| packs::find(code).ok());
        self.own()
            .and_then(learn::Model::made_with)
            .zip(pack)
            .is_some_and(|(made_with, pack)| made_with != pack.fingerprint())
    }

    pub(crate) fn resolve(&self, pack: &Pack) -> Resolved<'_> {
        match (self, matches!(self, Model::Default).then(|| judged(pack)).flatten()) {
            (_, Some(judged)) => Resolved::Judged(judged),
            (Model::Trained(model), _) => Resolved::Trained(model),
            _ => Resolved::Trained(built_in(pack).open.get_or_init(|| trained(pack, "open"))),
        }
    }

    /// A trained model's card, or a built-in one's for each language.
    pub fn cards(&self) -> Vec<ModelCard<'_>> {
        PACKS
            .iter()
            .take(if self.own().is_some() { 1 } else { PACKS.len() })
            .map(|pack| self.resolve(pack).card())
            .collect()
    }

    /// Those of every built-in model, of difficulty and of reading time.
    pub fn built_in_cards() -> Vec<ModelCard<'static>> {
        let of_language = |pack: &'static Pack| {
            [
                judged(pack).map(Resolved::Judged),
                Some(Model::resolve(&Model::Open, pack)),
                Some(Resolved::Trained(reading_time(pack))),
            ]
        };
        PACKS.iter().flat_map(of_language).flatten().map(Resolved::card).collect()
    }

    /// Its name, and a number for each text that is higher where the text is harder.
    pub(crate) fn hardness(
        &self,
        texts: &Texts,
        pack: Option<&'static Pack>,
    ) -> Result<(String, Vec<f64>), ScorerError> {
        self.check_language(pack)?;
        if pack.is_none() && (self.own().is_none() || self.language().is_some()) {
            return Err(ScorerError::NeedsTexts);
        }
        let (resolved, own) = (self.resolve(pack.unwrap_or(&PACKS[0])), self.own_values(texts)?);
        let corpus = resolved.corpus();
        let hardness = |at: usize| {
            let doc = pack.map(|pack| pack.language.segment(&texts.documents[at]));
            let text = doc
                .as_ref()
                .zip(pack)
                .map(|(doc, pack)| Text::new(Passage::whole(doc), pack, corpus.as_ref()));
            match (resolved, &text) {
                (Resolved::Trained(model), _) => {
                    model.sign() * model.predict(&model.row(text.as_ref(), &own[at]))
                }
                (Resolved::Judged(judged), text) => {
                    text.as_ref().map_or(f64::NAN, |text| judged.latent(text).into())
                }
            }
        };
        Ok((
            format!("model {}", resolved.card().card.name),
            (0..texts.ids.count()).into_par_iter().map(hardness).collect(),
        ))
    }

    /// For each text, its values in the model's own columns.
    pub(crate) fn own_values(&self, texts: &Texts) -> Result<Vec<Vec<Option<f64>>>, ScorerError> {
        let columns =
            self.own_columns().iter().map(|name| texts.numbers(name)).collect::<Result<Vec<_>, _>>()?;
        Ok((0..texts.ids.count()).map(|text| columns.iter().map(|values| values[text]).collect()).collect())
    }

    pub(crate) fn check_language(&self, pack: Option<&Pack>) -> Result<(), ScorerError> {
        match self.language().zip(pack).filter(|(own, pack)| *own != pack.language.code()) {
            Some((own, pack)) => {
                Err(ScorerError::ModelLanguage(packs::find(own)?.language.name(), pack.language.name()))
            }
            None => Ok(()),
        }
    }
}

impl Judged {
    pub fn latent(&self, text: &Text) -> f32 {
        self.model.estimate(self.model.profile(text)).latent
    }
}

impl<'a> Resolved<'a> {
    pub fn card(self) -> ModelCard<'a> {
        match self {
            Resolved::Judged(judged) => {
                ModelCard { card: judged.model.card(), features: Vec::new(), coefficients: &[] }
            }
            Resolved::Trained(model) => {
                let features =
                    model.features().iter().chain(model.own_columns()).map(String::as_str).collect();
                ModelCard { card: model.card(), features, coefficients: model.coefficients() }
            }
        }
    }

    pub fn name(self) -> crate::ModelName {
        let card = match self {
            Resolved::Judged(judged) => judged.model.card(),
            Resolved::Trained(model) => model.card(),
        };
        crate::ModelName { name: card.name.clone(), version: card.version.clone() }
    }

    pub fn corpus(self) -> Option<plainly_measure::Corpus<'a>> {
        if let Resolved::Trained(model) = self { model.corpus() } else { None }
    }

    /// The prediction, as it is shown. A trained model's own columns are left at their means.
    pub fn difficulty(self, text: &Text) -> f64 {
        match self {
            Resolved::Judged(judged) => judged.scale.difficulty(judged.latent(text)),
            Resolved::Trained(model) => model.predict(&model.row(Some(text), &[])),
        }
    }

    /// To two decimals on the scale of 0 to 100, and to four in a user's own units.
    pub fn rounded(self, difficulty: f64) -> f64 {
        crate::record::rounded(difficulty, if self.is_on_scale() { 2 } else { 4 })
    }

    pub fn is_on_scale(self) -> bool {
        !matches!(self, Resolved::Trained(model) if !model.is_on_scale())
    }
}
