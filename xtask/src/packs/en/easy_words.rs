//! The Dale-Chall and Spache lists, and the regular forms that their rules also count as familiar.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::american_spellings;
use crate::data::Data;
use crate::sources::member;

pub struct EasyWords {
    listed: FxHashSet<String>,
    endings: &'static [&'static str],
}

impl EasyWords {
    pub fn dale_chall(data: &Data) -> Result<Self> {
        Self::read(data, "dale-chall", &["s", "es", "ed", "ing", "er", "est", "ly"])
    }

    pub fn spache(data: &Data) -> Result<Self> {
        Self::read(data, "spache", &["s", "es", "ed", "ing"])
    }

    fn read(data: &Data, package: &str, endings: &'static [&'static str]) -> Result<Self> {
        let script = String::from_utf8(member(&data.manifest.download(package)?, "package/index.js")?)?;
        let entries = script
            .lines()
            .map(|line| line.trim().trim_end_matches(','))
            .filter(|line| line.starts_with(['\'', '"']));
        let listed =
            entries.map(|entry| entry[1..entry.len() - 1].trim_end_matches('.').to_lowercase()).collect();
        Ok(EasyWords { listed, endings })
    }

    pub fn contains(&self, word: &str) -> bool {
        american_spellings(word).any(|word| {
            let is_form = |ending: &&str| stems(&word, ending).any(|stem| self.listed.contains(&stem));
            self.listed.contains(&word) || self.endings.iter().any(is_form)
        })
    }
}

/// The words that `word` could be with `ending` added: "stop" for "stopped", "carry" for "carried".
pub fn stems(word: &str, ending: &str) -> impl Iterator<Item = String> {
    let stem = word.strip_suffix(ending).filter(|stem| stem.len() > 1 && stem.is_ascii());
    let forms = stem.map(|stem| {
        let (body, last) = stem.split_at(stem.len() - 1);
        let takes_vowel = ending.starts_with(['e', 'i']) && ending != "es";
        let takes_ending = match ending {
            "es" => stem.ends_with(['s', 'x', 'z', 'h', 'o']),
            "s" => stem.len() > 2 && !stem.ends_with('s'),
            _ => stem.len() > 2 || ending == "ing",
        };
        [
            takes_ending.then(|| stem.to_owned()),
            takes_vowel.then(|| format!("{stem}e")),
            (takes_vowel && body.ends_with(last)).then(|| body.to_owned()),
            (last == "i" && ending != "s").then(|| format!("{body}y")),
        ]
    });
    forms.into_iter().flatten().flatten()
}
