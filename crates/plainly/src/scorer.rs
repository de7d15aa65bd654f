use plainly_formats::Document;
use plainly_measure::{Pack, Passage, Text};

use crate::detect::{Analysis, analyse};
use crate::models::Models;
use crate::packs::{self, UnknownLanguage};
use crate::record::{one_line, rounded};
use crate::{Explanation, Formulas, Level, Location, ModelName, Part, Score, Warning};

#[derive(Clone, Debug, Default)]
pub struct ScoreOptions {
    /// A language code. With none, each text's language is detected.
    pub lang: Option<String>,
    /// Leaves out the learned difficulty, grade and reading time.
    pub only_formulas: bool,
    /// Adds an [`Explanation`].
    pub explain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Paragraph,
    Sentence,
}

/// Scores documents. It is cheap to make, and threads can share one.
#[derive(Clone, Copy, Default)]
pub struct Scorer {
    pack: Option<&'static Pack>,
    only_formulas: bool,
    explain: bool,
}

impl Scorer {
    pub fn new(options: &ScoreOptions) -> Result<Scorer, UnknownLanguage> {
        let pack = options.lang.as_deref().map(packs::find).transpose()?;
        Ok(Scorer { pack, only_formulas: options.only_formulas, explain: options.explain })
    }

    pub fn score(&self, document: &Document) -> Score {
        let (Analysis { pack, doc, .. }, mut warnings) = match self.analyse(document) {
            Ok(analysis) => analysis,
            Err(warning) => return self.unscored(warning),
        };
        let score = self.score_passage(pack, Passage::whole(&doc), document);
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
            let mut score = self.score_passage(pack, passage, document);
            score.warnings.splice(..0, warnings.drain(..));
            each(Score { part: part(index + 1, passage.start(), passage.text()), ..score });
        };
        match unit {
            Unit::Paragraph => Passage::each_paragraph(&doc).enumerate().for_each(score_part),
            Unit::Sentence => Passage::whole(&doc).each_sentence().enumerate().for_each(score_part),
        }
    }

    /// Also returns the warnings about the document as a whole.
    fn analyse<'t>(&self, document: &'t Document) -> Result<(Analysis<'t>, Vec<Warning>), Warning> {
        let analysis = analyse(document, self.pack)?;
        let mut warnings = Warning::about_whole(document, analysis.left_out);
        let lacks_model = !self.only_formulas && Models::of(analysis.pack).is_none();
        warnings.extend(lacks_model.then_some(Warning::NoModel(analysis.pack.language.name())));
        if analysis.doc.sentences.is_empty() { Err(Warning::NoWords) } else { Ok((analysis, warnings)) }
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

    fn score_passage(&self, pack: &'static Pack, passage: Passage, document: &Document) -> Score {
        let lang = pack.language.code();
        let text = Text::new(passage, pack, None);
        let tally = text.tally;
        let formulas = text.formulas().map(|value| Some(rounded(value?, 2)));
        let mut score =
            Score { lang: Some(lang), counts: tally.all, formulas: Formulas(formulas), ..Score::default() };
        score.warnings.extend((tally.all.words < Warning::SHORT_TEXT_WORDS).then_some(Warning::ShortText));
        let Some(models) = (!self.only_formulas).then(|| Models::of(pack)).flatten() else {
            return Score { explanation: self.explain.then(Explanation::default), ..score };
        };
        let (model, card) = (&models.difficulty, models.difficulty.card());
        let profile = model.profile(models.profiler, passage);
        let estimate = model.estimate(&profile);
        let difficulty = rounded(models.scale.difficulty(estimate.latent), 2);
        Score {
            model: Some(ModelName { name: &card.name, version: &card.version }),
            difficulty: Some(difficulty),
            difficulty_interval: Some(
                estimate.interval.map(|latent| rounded(models.scale.difficulty(latent), 2)),
            ),
            grade: Some(rounded(model.grade(estimate.latent), 1)),
            level: Some(Level::of(difficulty)),
            reading_seconds: Some(rounded(models.reading_time.seconds(&profile), 1)),
            explanation: self.explain.then(|| Explanation::of(models, passage, &tally, &profile, document)),
            ..score
        }
    }
}
