use plainly_formats::conllu::Word;

use crate::word_index::hash;
use crate::{Flags, Lexicon, lookup_key};

/// What can be seen of a word before it is tagged. The default stands beyond either end of a sentence.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues {
    /// Hashes of the word in lower case, and of its first and last letters.
    pub word: u32,
    pub prefixes: [u32; 2],
    pub suffixes: [u32; 4],
    /// Its pattern of capitals, letters, digits and signs.
    pub shape: u32,
    pub is_mark: bool,
    /// A coarse and a fine class of words that keep the same company, from 1; 0 if it has none.
    pub clusters: [u16; 2],
    /// Whether the lexicon lists it, how rare it is and how it is usually capitalised.
    pub habit: u8,
}

impl Clues {
    pub fn of_sentence(words: &[Word], lexicon: &Lexicon, clusters: &[[u16; 2]]) -> Vec<Clues> {
        let mut key = String::new();
        words.iter().map(|word| Clues::of(&word.form, lexicon, clusters, &mut key)).collect()
    }

    fn of(form: &str, lexicon: &Lexicon, clusters: &[[u16; 2]], key: &mut String) -> Clues {
        lookup_key(plain_mark(form), key);
        let whole = hash(key.as_bytes());
        let listed = lexicon.find_hash(whole);
        let cluster = |(id, _): (u32, _)| clusters.get(id as usize).copied().filter(|found| found[0] != 0);
        // A compound behaves as its last part does.
        let ends =
            || key.char_indices().skip(2).take(24).map(|(at, _)| &key[at..]).filter(|end| end.len() > 3);
        let found = listed.and_then(cluster).or_else(|| ends().find_map(|end| cluster(lexicon.find(end)?)));
        let bytes = key.as_bytes();
        let packed = |bytes: &[u8]| bytes.iter().fold(0, |packed, &byte| packed << 8 | u32::from(byte));
        let shape = shape(form);
        Clues {
            word: if key.bytes().all(|byte| byte.is_ascii_digit()) { key.len() as u32 } else { whole as u32 },
            prefixes: [1, 3].map(|length| packed(&bytes[..length.min(bytes.len())])),
            suffixes: [1, 2, 3, 4].map(|length| packed(&bytes[bytes.len().saturating_sub(length)..])),
            shape,
            is_mark: !form.contains(char::is_alphanumeric),
            clusters: found.unwrap_or([0; 2]),
            habit: listed.map_or(0, |(_, facts)| {
                let [common, proper] =
                    [Flags::COMMON, Flags::PROPER].map(|flag| u8::from(facts.flags.has(flag)));
                (1 + facts.zipf / 32) << 2 | common << 1 | proper
            }),
        }
    }
}

/// Treebanks mostly have typewriter punctuation.
fn plain_mark(form: &str) -> &str {
    match form {
        "“" | "”" | "„" | "«" | "»" => "\"",
        "—" | "–" => "-",
        "•" | "●" | "▪" => "*",
        _ => form,
    }
}

/// The last few runs of like characters.
fn shape(form: &str) -> u32 {
    let class = |c: char| match c {
        _ if c.is_lowercase() => 1,
        _ if c.is_uppercase() => 2,
        _ if c.is_numeric() => 3,
        '-' => 4,
        '.' => 5,
        '\'' | '’' => 6,
        _ => 7,
    };
    let runs = form
        .chars()
        .map(class)
        .fold(0u32, |shape, class| if shape & 7 == class { shape } else { shape << 3 | class });
    (runs & 0x7fff) << 1 | u32::from(form.len() == 1)
}
