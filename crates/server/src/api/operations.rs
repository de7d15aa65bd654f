//! What each operation takes and gives.

use plainly::check::{Draft, Finding};
use plainly::{Alternatives, Comparison, Document, Offsets, Ranking, ScoreOptions, Scorer};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Problem;
use crate::analyser::{Analyser, Choices};
use crate::problem::invalid;
use crate::upload::{LONGEST_TEXT, draft, too_long};

pub trait Operation: 'static {
    const NAME: &str;
    const ABOUT: &str;
    type Request: DeserializeOwned + ToSchema + Send;
    type Reply: Serialize + ToSchema;

    fn run(analyser: &Analyser, request: Self::Request) -> Result<Self::Reply, Problem>;

    fn is_quick(_: &Self::Request) -> bool {
        false
    }
}

pub trait ReadsDocuments: Operation {
    fn of_file(
        analyser: &Analyser,
        name: &str,
        document: &Document,
        choices: &Choices,
    ) -> Result<Self::Reply, Problem>;
}

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({ "text": "Treatment will commence in May." })))]
pub struct TextRequest {
    /// At most 2 MB.
    text: String,
    /// `txt` (the default), `md`, `mdx` or `html`.
    format: Option<String>,
    /// Comes back in the records.
    id: Option<String>,
    /// For `score`: adds `drivers`, `hardest_sentences` and `hardest_words`.
    explain: Option<bool>,
    #[serde(flatten)]
    choices: Choices,
}

fn scorer(analyser: &Analyser, choices: &Choices, explain: bool) -> Result<Scorer, Problem> {
    let settings = analyser.settings(choices)?;
    Scorer::new(&ScoreOptions {
        model: settings.model,
        lang: settings.lang,
        explain,
        ..ScoreOptions::default()
    })
    .map_err(invalid)
}

pub struct Score;

#[derive(Serialize, ToSchema)]
pub struct ScoreRecord {
    id: String,
    #[serde(flatten)]
    score: plainly::Score,
}

fn scored(id: String, score: plainly::Score) -> Result<ScoreRecord, Problem> {
    plainly::Warning::failure(&score.warnings)
        .map_err(|error| Problem::new(axum::http::StatusCode::SERVICE_UNAVAILABLE, error.to_string()))?;
    match score.warnings.iter().find(|warning| warning.is_wrong_language()) {
        Some(warning) => Err(invalid(warning)),
        None => Ok(ScoreRecord { id, score }),
    }
}

impl Operation for Score {
    const NAME: &str = "score";
    const ABOUT: &str = "How hard a text is, and how long it takes to read";
    type Request = TextRequest;
    type Reply = ScoreRecord;

    fn is_quick(request: &TextRequest) -> bool {
        request.text.len() < 1 << 13
    }

    fn run(analyser: &Analyser, request: TextRequest) -> Result<ScoreRecord, Problem> {
        let scorer = scorer(analyser, &request.choices, request.explain.unwrap_or(false))?;
        scored(
            request.id.unwrap_or("-".into()),
            scorer.score(&draft(request.text, request.format.as_deref())?.document),
        )
    }
}

impl ReadsDocuments for Score {
    fn of_file(
        analyser: &Analyser,
        name: &str,
        document: &Document,
        choices: &Choices,
    ) -> Result<ScoreRecord, Problem> {
        scored(name.into(), scorer(analyser, choices, false)?.score(document))
    }
}

pub struct Check;

/// Lines and columns count from 1, and columns are in Unicode scalar values.
#[derive(Serialize, ToSchema)]
pub struct FindingRecord {
    path: String,
    id: String,
    #[serde(flatten)]
    finding: Finding,
    /// From its start to just after its end in the request's text, in bytes from 0. Null for an upload.
    range_utf8: Option<[usize; 2]>,
    /// The same in UTF-16 code units, as JavaScript counts.
    range_utf16: Option<[usize; 2]>,
}

/// The worst first, with each term at its first use.
#[derive(Serialize, ToSchema)]
pub struct Findings(Vec<FindingRecord>);

fn findings(
    analyser: &Analyser,
    id: &str,
    document: &Document,
    draft: Option<&Draft>,
    choices: &Choices,
) -> Result<Findings, Problem> {
    // It is repeated in every finding.
    if id.len() > 256 {
        return Err(invalid("an id or a file name may be at most 256 bytes"));
    }
    let (review, offsets) = (
        analyser.checker(choices)?.check(document).map_err(invalid)?,
        draft.map(|draft| Offsets::new(&draft.source)),
    );
    let record = |finding: Finding| {
        let range_utf8 =
            draft.map(|draft| draft.in_source(finding.bytes())).map(|bytes| [bytes.start, bytes.end]);
        let range_utf16 =
            range_utf8.zip(offsets.as_ref()).map(|(ends, offsets)| ends.map(|end| offsets.utf16(end)));
        FindingRecord { path: id.into(), id: id.into(), finding, range_utf8, range_utf16 }
    };
    Ok(Findings(review.worst_first().into_iter().map(record).collect()))
}

impl Operation for Check {
    const NAME: &str = "check";
    const ABOUT: &str = "What to change in a text";
    type Request = TextRequest;
    type Reply = Findings;

    fn run(analyser: &Analyser, request: TextRequest) -> Result<Findings, Problem> {
        let draft = draft(request.text, request.format.as_deref())?;
        findings(
            analyser,
            request.id.as_deref().unwrap_or("-"),
            &draft.document,
            Some(&draft),
            &request.choices,
        )
    }
}

impl ReadsDocuments for Check {
    fn of_file(
        analyser: &Analyser,
        name: &str,
        document: &Document,
        choices: &Choices,
    ) -> Result<Findings, Problem> {
        findings(analyser, name, document, None, choices)
    }
}

pub struct Suggest;

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({ "word": "commence", "sentence": "Treatment will commence in May." })))]
pub struct WordRequest {
    word: Option<String>,
    /// The sentence that the word stands in.
    sentence: Option<String>,
    /// Stands for `sentence`, or for `word` if there is none.
    text: Option<String>,
    id: Option<String>,
    /// `en`, `nl` or `ja`. Without it, the language is detected.
    lang: Option<String>,
    /// `context` (the default) or `familiarity`.
    ranking: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct WordRecord {
    id: String,
    #[serde(flatten)]
    alternatives: Alternatives,
}

impl Operation for Suggest {
    const NAME: &str = "suggest";
    const ABOUT: &str = "Simpler wording for a word in its sentence";
    type Request = WordRequest;
    type Reply = WordRecord;

    fn run(
        analyser: &Analyser,
        WordRequest { word, sentence, text, id, lang, ranking }: WordRequest,
    ) -> Result<WordRecord, Problem> {
        let ranking =
            plainly::chosen(ranking.as_deref().unwrap_or("context"), "ranking", &Ranking::ALL, Ranking::name)
                .map_err(invalid)?;
        let (word, sentence) =
            (word.or(text.clone()).unwrap_or_default(), sentence.or(text).unwrap_or_default());
        if sentence.len() > LONGEST_TEXT {
            return Err(too_long());
        }
        let suggester =
            analyser.writing.suggester.clone().with_options(lang.as_deref(), ranking).map_err(invalid)?;
        match suggester.suggest(&word, &sentence) {
            Alternatives { error: Some(error), .. } => Err(invalid(error)),
            alternatives => Ok(WordRecord { id: id.unwrap_or("-".into()), alternatives }),
        }
    }
}

pub struct Compare;

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({ "left": "We start in May.", "right": "Treatment will commence in May." })))]
pub struct PairRequest {
    left: String,
    right: String,
    /// `txt` (the default), `md`, `mdx` or `html`.
    format: Option<String>,
    #[serde(flatten)]
    choices: Choices,
}

impl Operation for Compare {
    const NAME: &str = "compare";
    const ABOUT: &str = "Which of two texts is easier, how surely and why";
    type Request = PairRequest;
    type Reply = Comparison;

    fn run(
        analyser: &Analyser,
        PairRequest { left, right, format, choices }: PairRequest,
    ) -> Result<Comparison, Problem> {
        let (left, right) = (draft(left, format.as_deref())?, draft(right, format.as_deref())?);
        scorer(analyser, &choices, false)?.compare(&left.document, &right.document).map_err(invalid)
    }
}
