use plainly_lang::{Flags, lookup_key};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
struct Casing {
    lower: u32,
    capitalised: u32,
}

pub struct Casings(FxHashMap<String, Casing>);

impl Casings {
    /// How each word is written after a word in lower case, where nothing forces a capital.
    pub fn count(texts: &[String]) -> Self {
        let mut casings: FxHashMap<String, Casing> = FxHashMap::default();
        let mut key = String::new();
        for text in texts {
            let words: Vec<&str> = text.split(' ').collect();
            for pair in words.windows(2) {
                let word = pair[1]
                    .split(|c: char| !c.is_alphabetic() && c != '\'' && c != '’')
                    .next()
                    .unwrap_or_default();
                lookup_key(word, &mut key);
                let is_capitalised = word.starts_with(char::is_uppercase);
                // A surname follows a first name, but so do the words of a title.
                let is_free = pair[0].bytes().all(|byte| byte.is_ascii_lowercase());
                if !is_capitalised || is_free {
                    let casing = casings.entry(key.clone()).or_default();
                    *(if is_capitalised { &mut casing.capitalised } else { &mut casing.lower }) += 1;
                }
            }
        }
        Casings(casings)
    }

    /// [`Flags::COMMON`], [`Flags::PROPER`] or neither.
    pub fn flags(&self, word: &str) -> Flags {
        let Casing { lower, capitalised } = self.0.get(word).copied().unwrap_or_default();
        Flags::default()
            .with_if(Flags::COMMON, lower * 3 > capitalised)
            .with_if(Flags::PROPER, capitalised > 1 + 6 * lower)
    }
}
