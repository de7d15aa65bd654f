use std::sync::OnceLock;

use plainly_lang::LANGUAGES;
use plainly_lang::pack::PackError;
use plainly_measure::difficulty::{Model, Scale};
use plainly_measure::profile::Profiler;
use plainly_measure::{Pack, ReadingTime};

pub(crate) struct Models {
    pub profiler: &'static Profiler<'static>,
    pub scale: Scale<'static>,
    pub difficulty: Model<'static>,
    pub reading_time: ReadingTime,
}

impl Models {
    pub fn of(pack: &'static Pack) -> Option<&'static Models> {
        static MODELS: [OnceLock<Models>; LANGUAGES.len()] = [const { OnceLock::new() }; _];
        let (profiler, place) =
            (pack.profiler()?, LANGUAGES.iter().position(|(code, _)| *code == pack.language.code())?);
        let open = || -> Result<Models, PackError> {
            Ok(Models {
                profiler,
                scale: Scale::open(&pack.part("scale")?)?,
                difficulty: Model::open(&pack.part("difficulty")?, pack.language.lexicon())?,
                reading_time: ReadingTime::open(&pack.part("reading-time")?)?,
            })
        };
        Some(MODELS[place].get_or_init(|| open().expect("the embedded packs are sound")))
    }
}
