use plainly_formats::{Document, InputError, one_line};
use plainly_measure::{FORMULAS, Pack, Parse, Passage, Text};

use crate::detect::{Analysis, analyse};
use crate::models::{Resolved, reading_time};
use crate::packs::{self, UnknownLanguage};
use crate::record::rounded;
use crate::{DeepError, Explanation, Formulas, Level, Location, Model, Part, Score, Texts, Warning};

#[derive(Clone, Default)]
pub struct ScoreOptions {
    pub model: Model,
    pub reader_speed: ReaderSpeed,
    /// A language code. With none, each text's language is detected.
    pub lang: Option<String>,
    /// Leaves out the learned difficulty, grade and reading time.
    pub only_formulas: bool,
    /// Adds an [`Explanation`].
    pub explain: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ReaderSpeed {
    /// That of the readers whom the model was fitted on.
    #[default]
    Usual,
    /// So many times theirs.
    Times(f64),
    /// On a text of average difficulty.
    WordsPerMinute(f64),
}

#[derive(Debug, thiserror::Error)]
pub enum ScorerError {
    #[error(transparent)]
    Language(#[from] UnknownLanguage),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Deep(#[from] DeepError),
    #[error("the model is for {0}, not {1}")]
    ModelLanguage(&'static str, &'static str),
    #[error("the model reads texts, and the table has no text column")]
    NeedsTexts,
    #[error("{0} has {1} texts and {2} has {3}; give as many on each side, or just one on either")]
    Unpaired(String, usize, String, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Paragraph,
    Sentence,
}

/// Scores documents. It is cheap to make, and threads can share one.
#[derive(Clone, Default)]
pub struct Scorer {
    pub(crate) model: Model,
    reader_speed: ReaderSpeed,
    pack: Option<&'static Pack>,
    only_formulas: bool,
    pub(crate) explain: bool,
}

impl Scorer {
    pub fn new(options: &ScoreOptions) -> Result<Scorer, ScorerError> {
        let pack = options.lang.as_deref().map(packs::find).transpose()?;
        options.model.check_language(pack)?;
        Ok(Scorer {
            model: options.model.clone(),
            reader_speed: options.reader_speed,
            pack,
            only_formulas: options.only_formulas,
            explain: options.explain,
        })
    }

    pub fn score(&self, document: &Document) -> Score {
        self.score_with(document, &[])
    }

    /// One score for each row of a table, for a model that reads its columns.
    pub fn score_table(&self, texts: &Texts) -> Result<Vec<Score>, ScorerError> {
        let score = |(at, own): (usize, Vec<Option<f64>>)| match (texts.documents.get(at), self.model.own()) {
            (Some(document), _) => {
                let score = self.score_with(document, &own);
                Ok(Warning::failure(&score.warnings).map(|()| score)?)
            }
            (None, Some(model)) if model.features().is_empty() => {
                let resolved = Resolved::Trained(model);
                let difficulty = Some(resolved.rounded(model.predict(&model.row(None, &own))));
                Ok(Score {
                    model: Some(resolved.name()),
                    difficulty,
                    is_on_scale: model.is_on_scale(),
                    ..Score::default()
                })
            }
            _ => Err(ScorerError::NeedsTexts),
        };
        self.model.own_values(texts)?.into_iter().enumerate().map(score).collect()
    }

    fn score_with(&self, document: &Document, own: &[Option<f64>]) -> Score {
        let (Analysis { pack, doc, .. }, mut warnings) = match self.analyse(document) {
            Ok(analysis) => analysis,
            Err(warning) => return self.unscored(warning),
        };
        let score = self.score_passage(pack, Passage::whole(&doc), document, own);
        warnings.extend(score.warnings);
        warnings.extend(
            (score.formulas.get("smog").is_some() && score.counts.sentences < Warning::SMOG_SENTENCES)
                .then_some(Warning::FewSentencesForSmog),
        );
        Score { warnings, ..score }
    }

    /// Hands over a score for each paragraph or sentence. The first carries the document's warnings.
    /// A document that cannot be scored gives one score, with the reason and no text.
    pub fn score_each(&self, document: &Document, unit: Unit, mut each: impl FnMut(Score)) {
        let part = |number: usize, start: usize, text: &str| {
            Some(Part { number, location: Location(document.place(start)), text: one_line(text) })
        };
        let (Analysis { pack, doc, .. }, mut warnings) = match self.analyse(document) {
            Ok(analysis) => analysis,
            Err(warning) => return each(Score { part: part(1, 0, ""), ..self.unscored(warning) }),
        };
        let score_part = |(index, passage): (usize, Passage)| {
            let mut score = self.score_passage(pack, passage, document, &[]);
            score.warnings.splice(..0, warnings.drain(..));
            each(Score { part: part(index + 1, passage.start(), passage.text()), ..score });
        };
        match unit {
            Unit::Paragraph => Passage::each_paragraph(&doc).enumerate().for_each(score_part),
            Unit::Sentence => Passage::whole(&doc).each_sentence().enumerate().for_each(score_part),
        }
    }

    /// Also returns the warnings about the document as a whole.
    pub(crate) fn analyse<'t>(
        &self,
        document: &'t Document,
    ) -> Result<(Analysis<'t>, Vec<Warning>), Warning> {
        let analysis = analyse(document, self.pack)?;
        if let Err(ScorerError::ModelLanguage(model, own)) = self.model.check_language(Some(analysis.pack))
            && !analysis.doc.sentences.is_empty()
        {
            return Err(Warning::NotTheModelLanguage(own, model));
        }
        let warnings = Warning::about_whole(document, analysis.left_out);
        if analysis.doc.sentences.is_empty() {
            return Err(Warning::NoWords);
        }
        if self.model.is_deep() && !self.only_formulas {
            self.model.resolve(analysis.pack).encoder(analysis.pack).map_err(Warning::NoEncoder)?;
        }
        Ok((analysis, warnings))
    }

    fn unscored(&self, warning: Warning) -> Score {
        let lang = self.pack.map(|pack| pack.language.code());
        Score {
            lang,
            warnings: vec![warning],
            explanation: self.explain.then(Explanation::default),
            ..Score::default()
        }
    }

    pub(crate) fn score_passage(
        &self,
        pack: &'static Pack,
        passage: Passage,
        document: &Document,
        own: &[Option<f64>],
    ) -> Score {
        self.score_parsed(pack, passage, document, own, None)
    }

    pub(crate) fn score_parsed(
        &self,
        pack: &'static Pack,
        passage: Passage,
        document: &Document,
        own: &[Option<f64>],
        parse: Option<Parse>,
    ) -> Score {
        let resolved = (!self.only_formulas).then(|| self.model.resolve(pack));
        let corpus = resolved.and_then(Resolved::corpus);
        let text = resolved.map_or_else(
            || Text::new(passage, pack, None),
            |model| model.text(passage, pack, corpus.as_ref()),
        );
        let text = text.parsed_by(parse);
        let formulas = Formulas(text.formulas().map(|value| Some(rounded(value?, 2))));
        let mut score =
            Score { lang: Some(pack.language.code()), counts: text.tally.all, formulas, ..Score::default() };
        score
            .warnings
            .extend((text.tally.all.words < Warning::SHORT_TEXT_WORDS).then_some(Warning::ShortText));
        let Some(resolved) = resolved else {
            return Score { explanation: self.explain.then(Explanation::default), ..score };
        };
        let (difficulty, interval, grade) = match resolved {
            Resolved::Judged(judged) => {
                let estimate = judged.model.estimate(judged.model.profile(&text));
                let interval = estimate.interval.map(|latent| rounded(judged.scale.difficulty(latent), 2));
                (
                    judged.scale.difficulty(estimate.latent),
                    Some(interval),
                    Some(judged.model.grade(estimate.latent)),
                )
            }
            Resolved::Trained(model) => {
                let row = model.row(Some(&text), own);
                (model.predict(&row), None, model.grade(&row))
            }
        };
        let difficulty = resolved.rounded(difficulty);
        // A language's own levels come from a formula, and so hold with any model.
        let level =
            match FORMULAS.iter().zip(formulas.0).find(|(formula, _)| {
                formula.has_levels() && formula.languages.contains(&pack.language.code())
            }) {
                Some((formula, value)) => value.and_then(|value| formula.level(value)),
                None => resolved.is_on_scale().then(|| Level::of(difficulty).name()),
            };
        Score {
            model: Some(resolved.name()),
            difficulty: Some(difficulty),
            is_on_scale: resolved.is_on_scale(),
            difficulty_interval: interval,
            grade: grade.map(|grade| rounded(grade, 1)),
            level,
            reading_seconds: Some(rounded(self.reading_seconds(&text), 1)),
            explanation: self.explain.then(|| Explanation::of(resolved, &text, own, document)),
            ..score
        }
    }

    fn reading_seconds(&self, text: &Text) -> f64 {
        let model = reading_time(text.pack);
        let speed = match self.reader_speed {
            ReaderSpeed::Usual => 1.0,
            ReaderSpeed::Times(factor) => factor,
            ReaderSpeed::WordsPerMinute(words) => words * model.typical() / 60_000.0,
        };
        model.predict(&model.row(Some(text), &[])) * f64::from(text.tally.all.words) / 1000.0 / speed
    }
}
