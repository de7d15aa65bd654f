use std::path::Path;
use std::sync::{Arc, OnceLock};

use plainly_advise::lexicon::Lexicon;
use plainly_advise::{Adviser, Masked, Ranking, Suggestion};
use plainly_formats::{InputError, read_records};
use plainly_lang::LANGUAGES;
use plainly_measure::{Pack, Passage};
use rayon::prelude::*;
use serde::Serialize;

use crate::detect::analyse;
use crate::packs::{self, PACKS, UnknownLanguage};
use crate::record::rounded;
use crate::{DeepError, LexiconError, Lexicons, Warning, deep, read_text};

const LONGEST_WORD: usize = 200;

/// The alternatives for one word.
#[derive(Clone, Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Alternatives {
    pub word: String,
    pub lang: Option<&'static str>,
    /// How hard readers find the word here, from 0 to 1. English only.
    pub complexity: Option<f64>,
    pub suggestions: Vec<Suggestion>,
    /// Why there could be none.
    pub error: Option<String>,
}

/// Finds simpler words. Its copies share their data, and threads can share one. The default has no imported lexicons.
#[derive(Clone, Default)]
pub struct Suggester {
    lexicons: Arc<[Lexicon]>,
    advisers: Arc<[OnceLock<Adviser>; LANGUAGES.len()]>,
    pack: Option<&'static Pack>,
    ranking: Ranking,
    is_deep: bool,
}

impl Suggester {
    pub fn with_lexicons(lexicons: &Lexicons) -> Result<Suggester, LexiconError> {
        Ok(Suggester { lexicons: lexicons.open()?.into(), ..Suggester::default() })
    }

    /// With whatever the user has imported.
    pub fn of_user() -> Result<Suggester, LexiconError> {
        Lexicons::of_user().map_or(Ok(Suggester::default()), |lexicons| Suggester::with_lexicons(&lexicons))
    }

    /// With no language code, each sentence's language is detected.
    pub fn with_options(self, lang: Option<&str>, ranking: Ranking) -> Result<Suggester, UnknownLanguage> {
        Ok(Suggester { pack: lang.map(packs::find).transpose()?, ranking, ..self })
    }

    /// With a masked language model, which is fetched now if need be. It is for English, and for [`Suggester::suggest`] only.
    pub fn deep(self) -> Result<Suggester, DeepError> {
        deep::with_masked(self.pack.unwrap_or(&PACKS[0]), |_| ())?;
        Ok(Suggester { is_deep: true, ..self })
    }

    pub(crate) fn adviser(&self, pack: &'static Pack) -> &Adviser {
        self.advisers[packs::number_of(pack)]
            .get_or_init(|| Adviser::open(pack, self.lexicons.clone()).expect("the embedded packs are sound"))
    }

    /// With an empty sentence, the word stands alone.
    pub fn suggest(&self, word: &str, sentence: &str) -> Alternatives {
        let (word, is_alone) = (word.trim(), sentence.trim().is_empty() || sentence.trim() == word.trim());
        let failed =
            |error: String| Alternatives { word: word.into(), error: Some(error), ..Alternatives::default() };
        if word.is_empty() {
            return failed("the word is empty".into());
        }
        if word.len() > LONGEST_WORD {
            return failed(format!(
                "a word may be at most {LONGEST_WORD} bytes; give its sentence apart from it"
            ));
        }
        // The sentence is one line, however it was wrapped.
        let document = read_text(&plainly_formats::one_line(if is_alone { word } else { sentence }));
        // A lone term is often Latin, and says little about its language.
        let by_glossary = || {
            PACKS.iter().find(|pack| {
                is_alone && self.adviser(pack).glossary.find(&word.to_lowercase()).next().is_some()
            })
        };
        let analysis = analyse(&document, self.pack.or_else(by_glossary)).or_else(|warning| match warning {
            Warning::OtherLanguage(None) if is_alone => analyse(&document, PACKS.first()),
            warning => Err(warning),
        });
        let analysis = match analysis {
            Ok(analysis) => analysis,
            Err(warning) => return failed(warning.to_string()),
        };
        let (adviser, lang) = (self.adviser(analysis.pack), Some(analysis.pack.language.code()));
        let found = Passage::whole(&analysis.doc)
            .each_sentence()
            .map(|passage| adviser.parse(passage))
            .find_map(|sentence| Some((sentence.find(word)?, sentence)));
        match found {
            Some((words, sentence)) => {
                let suggest = |masked: Option<Masked>| {
                    adviser.suggest_with(&sentence, words.clone(), self.ranking, masked)
                };
                let found = if self.is_deep {
                    deep::with_masked(analysis.pack, |own| suggest(Some(own)))
                } else {
                    Ok(suggest(None))
                };
                let complexity = adviser.complexity(&sentence, &words).map(|own| rounded(own.into(), 3));
                match found {
                    Ok(suggestions) => {
                        Alternatives { word: word.into(), lang, complexity, suggestions, error: None }
                    }
                    Err(error) => Alternatives { lang, ..failed(error.to_string()) },
                }
            }
            // Where no spaces part the words, the user may cut them in other places than the dictionary does.
            None if analysis.pack.language.share_in_own_script("").is_some() && sentence.contains(word) => {
                Alternatives { word: word.into(), lang, ..Alternatives::default() }
            }
            None => Alternatives { lang, ..failed(format!("\"{word:.60}\" is not a word of its sentence")) },
        }
    }

    /// Hands over the id, the line and the alternatives of each row of a table with `word` and `sentence`, in order,
    /// until `each` returns false.
    pub fn suggest_table(
        &self,
        path: &Path,
        each: &mut dyn FnMut(&str, u64, Alternatives) -> bool,
    ) -> Result<(), InputError> {
        const ROWS_AT_ONCE: usize = 2048;
        let (mut rows, mut count, mut goes_on) = (Vec::<(String, u64, String, String)>::new(), 0, true);
        let mut work = |rows: &mut Vec<(String, u64, String, String)>| {
            let found: Vec<Alternatives> =
                rows.par_iter().map(|(_, _, word, sentence)| self.suggest(word, sentence)).collect();
            rows.drain(..).zip(found).all(|((id, line, ..), alternatives)| each(&id, line, alternatives))
        };
        let read = read_records(path, &["word"], &mut |record| {
            let cell = |column| record.get(column).unwrap_or_default().into_owned();
            let sentence = record.optional("sentence")?.unwrap_or_default().into_owned();
            count += 1;
            rows.push((
                Some(cell("id")).filter(|id| !id.is_empty()).unwrap_or(count.to_string()),
                record.line(),
                cell("word"),
                sentence,
            ));
            goes_on = rows.len() < ROWS_AT_ONCE || work(&mut rows);
            if goes_on { Ok(()) } else { Err(record.fault(String::new())) }
        });
        if goes_on && work(&mut rows) {
            read.map(drop).map_err(|cause| InputError { name: path.display().to_string(), cause })
        } else {
            Ok(())
        }
    }
}
