//! Which model scores a text: one that is built in, or a user's own.

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use plainly_formats::{ReadError, open_bytes};
use plainly_lang::LANGUAGES;
use plainly_lang::pack::{PackError, PartBuf};
use plainly_measure::difficulty::{self, Scale};
use plainly_measure::learn::{self, Coefficient, ModelError};
use plainly_measure::{Card, Corpus, Encode, Pack, Passage, Text};
use rayon::prelude::*;

use crate::packs::{self, PACKS};
use crate::{DeepError, ScorerError, Texts, deep};

/// A model of difficulty.
#[derive(Clone, Default)]
pub enum Model {
    /// Each language's most accurate one that needs no download.
    #[default]
    Default,
    /// Each language's one that owes nothing to non-commercial data.
    Open,
    /// Each language's transformer, from [`Model::deep`].
    Deep(Deep),
    Trained(Arc<learn::Model>),
}

/// Shows that this build has the deep models.
#[derive(Clone, Copy)]
pub struct Deep(());

#[derive(Debug, thiserror::Error)]
pub enum ModelFileError {
    #[error("there is no model or file \"{0}\"; the built-in models are default, open and deep")]
    NotFound(String),
    #[error(transparent)]
    Deep(#[from] DeepError),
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
pub(crate) struct JudgedModel {
    pub model: difficulty::Model<'static>,
    pub scale: Scale<'static>,
}

/// The model for one language.
#[derive(Clone, Copy)]
pub(crate) enum Resolved<'a> {
    Judged(&'static JudgedModel),
    Trained(&'a learn::Model),
}

enum Shipped {
    Judged(JudgedModel),
    Trained(learn::Model),
}

/// A language's built-in models, each opened when it is first needed.
#[derive(Default)]
struct BuiltIn {
    default: OnceLock<Option<Shipped>>,
    deep: OnceLock<Option<Shipped>>,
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

/// The first of the named parts that this build holds.
fn shipped(
    slot: &'static OnceLock<Option<Shipped>>,
    pack: &Pack,
    names: &[&str],
) -> Option<Resolved<'static>> {
    let open = |part| -> Result<Shipped, PackError> {
        Ok(match learn::Model::open(&part) {
            Ok(model) => Shipped::Trained(model),
            Err(_) => Shipped::Judged(JudgedModel {
                model: difficulty::Model::open(&part, pack.language.lexicon())?,
                scale: Scale::open(&pack.part("scale")?)?,
            }),
        })
    };
    let found = slot.get_or_init(|| {
        names.iter().find_map(|name| pack.part(name).ok()).map(|part| open(part).expect(SOUND))
    });
    found.as_ref().map(|shipped| match shipped {
        Shipped::Judged(judged) => Resolved::Judged(judged),
        Shipped::Trained(model) => Resolved::Trained(model),
    })
}

fn default(pack: &Pack) -> Option<Resolved<'static>> {
    shipped(&built_in(pack).default, pack, &["difficulty", "distilled"])
}

fn deep(pack: &Pack) -> Option<Resolved<'static>> {
    shipped(&built_in(pack).deep, pack, &["deep"])
}

fn open(pack: &Pack) -> Resolved<'static> {
    Resolved::Trained(built_in(pack).open.get_or_init(|| trained(pack, "open")))
}

impl Model {
    /// Takes `default`, `open`, `deep` or the path of a file that `train` wrote.
    pub fn find(name: &str) -> Result<Model, ModelFileError> {
        match name.to_ascii_lowercase().as_str() {
            "default" => Ok(Model::Default),
            "open" => Ok(Model::Open),
            "deep" => Ok(Model::deep()?),
            _ => Model::read(Path::new(name)),
        }
    }

    /// A language's encoder is fetched when the first text in that language is scored.
    pub fn deep() -> Result<Model, DeepError> {
        let lacking = "the deep models are non-commercial, and this build has only the open ones; train your own with --features encoder";
        deep::check_built().and_then(|()| {
            PACKS[0].part("deep").map(|_| Model::Deep(Deep(()))).map_err(|_| DeepError(lacking.into()))
        })
    }

    /// Whether it runs a transformer, and so takes a part of a second for a page.
    pub fn is_deep(&self) -> bool {
        matches!(self, Model::Deep(_)) || self.own().is_some_and(learn::Model::needs_encoder)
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
        match self {
            Model::Default => default(pack).unwrap_or_else(|| open(pack)),
            Model::Open => open(pack),
            Model::Deep(_) => deep(pack).expect(SOUND),
            Model::Trained(model) => Resolved::Trained(model),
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
            [default(pack), Some(open(pack)), deep(pack), Some(Resolved::Trained(reading_time(pack)))]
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
        pack.map(|pack| resolved.encoder(pack)).transpose()?;
        let hardness = |at: usize| {
            let doc = pack.map(|pack| pack.language.segment(&texts.documents[at]));
            let text = doc
                .as_ref()
                .zip(pack)
                .map(|(doc, pack)| resolved.text(Passage::whole(doc), pack, corpus.as_ref()));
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

impl JudgedModel {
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

    /// Opens the encoder that it needs, if it needs one.
    pub fn encoder(self, pack: &Pack) -> Result<Option<&'static dyn Encode>, DeepError> {
        match self {
            Resolved::Judged(judged) => {
                judged.model.adapters().map(|own| deep::encoder(pack, Some(own))).transpose()
            }
            Resolved::Trained(model) => model.needs_encoder().then(|| deep::encoder(pack, None)).transpose(),
        }
    }

    /// Takes its own [`Resolved::corpus`], once [`Resolved::encoder`] has succeeded.
    pub fn text<'t>(self, passage: Passage<'t>, pack: &'t Pack, corpus: Option<&'t Corpus<'t>>) -> Text<'t> {
        Text::new(passage, pack, corpus).encoded_by(self.encoder(pack).expect("the encoder is open"))
    }

    pub fn corpus(self) -> Option<Corpus<'a>> {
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
