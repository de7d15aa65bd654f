//! Tells how hard a text is, how long it takes to read, and what to change.
//!
//! ```
//! let score = plainly::score("Take one tablet each morning. Swallow it whole with water.");
//! assert_eq!(score.counts.words, 10);
//! assert!(score.difficulty.is_some_and(|difficulty| difficulty < 50.0));
//! ```
//!
//! A [`Document`] is the prose of a text or a file, and comes from [`read_text`], [`read`] or [`read_file`].
//! Each kind of work on one has a type that is cheap to make, and that threads can share.
//!
//! | To | Use |
//! |---|---|
//! | Score and compare, with any [`Model`] | [`Scorer`] |
//! | Find what to change | [`check::Checker`], or [`check::Session`] for a text that is being edited |
//! | Find simpler wording | [`Suggester`] |
//! | Get features, or tags and trees | [`Extractor`], [`Annotator`] |
//! | Work through folders and tables | [`batch::Batch`], [`rows::RowJob`] |
//! | Collect judgments and learn from them | [`study`], [`judgments`], [`training`] |
//!
//! # Comparing
//!
//! ```
//! use plainly::{Model, ScoreOptions, Scorer, read_text};
//!
//! let scorer = Scorer::new(&ScoreOptions { model: Model::Open, ..Default::default() })?;
//! let (plain, formal) = (read_text("We start in May."), read_text("Implementation will commence in May."));
//! assert!(scorer.compare(&plain, &formal)?.p_left_easier > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Checking a file
//!
//! ```
//! use plainly::check::{Checker, Settings, Target};
//! use plainly::{DocumentFormat, Suggester};
//!
//! let document = plainly::read(b"You can take an **analgesic** today.".into(), DocumentFormat::Markdown)?;
//! let settings = Settings { targets: vec![Target::parse("grade=12")?], ..Default::default() };
//! let review = Checker::new(settings, &Suggester::default())?.check(&document)?;
//! assert!(!review.has_failed());
//! assert_eq!(review.worst_first()[0].suggestions[0].text, "painkiller");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Measuring features
//!
//! ```
//! use plainly::{Extractor, Selection, read_text};
//!
//! let extractor = Extractor::new(Selection::new(&["syntax.height"])?, Some("nl"), None)?;
//! let measured = extractor.measure(&read_text("Bel uw huisarts als u vragen heeft."));
//! for (feature, value) in extractor.features().zip(measured.values) {
//!     assert!(feature.name.starts_with("syntax.height") && value > Some(1.0));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotator;
pub mod batch;
pub mod check;
mod compare;
mod contrast;
mod corpus;
mod deep;
mod detect;
mod explanation;
mod extractor;
pub mod judgments;
mod lexicons;
mod models;
mod offsets;
mod packs;
mod record;
mod revision;
pub mod rows;
mod scorer;
pub mod study;
mod suggester;
mod texts;
pub mod training;
mod workers;

pub use annotator::Annotator;
pub use compare::{CompareError, Comparison, Reason};
pub use contrast::{Contrast, ContrastError, Sample, contrast};
pub use corpus::{Corpus, CorpusBuilder, CorpusError, CorpusReader, CorpusText};
pub use deep::{DeepError, DownloadListener, on_download, read_encoders_from};
pub use explanation::{Driver, Explanation, HardSentence, HardWord};
pub use extractor::{Extractor, ExtractorError, Measurements, NamedMeasurements};
pub use lexicons::{ImportOptions, LexiconError, Lexicons};
pub use models::{Deep, Model, ModelCard, ModelFileError};
pub use offsets::Offsets;
pub use packs::{UnknownLanguage, language_code, language_codes};
pub use plainly_advise::lexicon::Source as LexiconSource;
pub use plainly_advise::{Kind as SuggestionKind, Ranking, Side, Suggestion};
pub use plainly_formats::settings::chosen;
pub use plainly_formats::{
    Block, Document, DocumentFormat, Edit, EditError, Format, InputError, Original, Place, ReadError, conllu,
    push_csv_cell, zipped,
};
pub use plainly_measure::features::{Feature, Layer, Selection, UnknownFeature};
pub use plainly_measure::learn::{Coefficient, ModelError};
pub use plainly_measure::{Card, Counts, Direction, FORMULAS, Figure, Formula, TrainingSource};
pub use plainly_report::{STYLE as REPORT_STYLE, findings_page};
pub use record::{Formulas, Level, Location, ModelName, Part, Score, Warning};
pub use revision::{Choice, Revision, open_original, read_original};
pub use scorer::{ReaderSpeed, ScoreOptions, Scorer, ScorerError, Unit};
pub use suggester::{Alternatives, Suggester};
pub use texts::Texts;
pub use workers::with_threads;

/// Scores plain text with the default settings. A [`Scorer`] has the others.
pub fn score(text: &str) -> Score {
    Scorer::default().score(&read_text(text))
}

/// Finds the paragraphs of plain text.
pub fn read_text(text: &str) -> Document {
    Document::from_text(text.to_owned(), packs::judge_hyphen)
}

/// Finds the prose in the bytes of a file.
pub fn read(bytes: Vec<u8>, format: DocumentFormat) -> Result<Document, ReadError> {
    format.read(bytes, packs::judge_hyphen)
}

/// The same where the file's name and first bytes tell its format, unless one is given.
pub fn read_named(
    bytes: Vec<u8>,
    name: &std::path::Path,
    format: Option<Format>,
) -> Result<Document, ReadError> {
    match format.map_or_else(|| Format::of(name, &bytes), Ok)? {
        Format::Document(format) => read(bytes, format),
        _ => Err(ReadError::Other("this is a table, not a document".into())),
    }
}

/// Reads a document from a file, which may be compressed.
pub fn read_file(path: &std::path::Path, format: Option<Format>) -> Result<Document, InputError> {
    let texts = Texts::read_documents(path, &batch::BatchOptions { format, ..Default::default() })?;
    let is_document = texts.ids.name(0) == path.display().to_string();
    let fault = texts.fault(ReadError::Other("this is a table or a folder, not one document".into()));
    texts.documents.into_iter().next().filter(|_| is_document).ok_or(fault)
}
