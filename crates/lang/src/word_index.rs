use unicode_normalization::UnicodeNormalization;

use crate::pack::{PackError, Part};

const ID_BITS: u32 = 22;
const ID_MASK: u64 = (1 << ID_BITS) - 1;

/// Finds a word's number from its hash alone. A slot keeps 42 bits of the hash beside the number,
/// so a wrong match is too rare to meet and no text has to be compared.
#[derive(Clone, Copy)]
pub struct WordIndex<'a> {
    slots: &'a [u64],
}

impl<'a> WordIndex<'a> {
    pub fn open(part: &Part<'a>, section: &str) -> Result<Self, PackError> {
        let slots: &[u64] = part.section(section)?;
        // A search ends at an empty slot.
        let is_sound = slots.len().is_power_of_two() && slots.contains(&0);
        if is_sound { Ok(WordIndex { slots }) } else { Err(PackError::Section(section.into())) }
    }

    /// The slots that number `words` from zero. Earlier words are found sooner.
    pub fn build<S: AsRef<str>>(words: &[S]) -> Vec<u64> {
        assert!(words.len() < ID_MASK as usize, "too many words for an index");
        let mut slots = vec![0; (words.len() * 10 / 7 + 2).next_power_of_two()];
        let mask = slots.len() - 1;
        for (id, word) in words.iter().enumerate() {
            let hash = hash(word.as_ref().as_bytes());
            let free = (hash as usize & mask..).map(|at| at & mask).find(|&at| slots[at] == 0);
            slots[free.expect("the table is never full")] = hash & !ID_MASK | (id as u64 + 1);
        }
        slots
    }

    pub fn find(&self, word: &str) -> Option<u32> {
        self.find_hash(hash(word.as_bytes()))
    }

    #[inline]
    pub(crate) fn find_hash(&self, hash: u64) -> Option<u32> {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize;
        loop {
            let slot = self.slots[at & mask];
            if (slot ^ hash) <= ID_MASK || slot == 0 {
                return ((slot & ID_MASK) as u32).checked_sub(1);
            }
            at = at.wrapping_add(1);
        }
    }
}

/// The hash of up to 16 bytes, padded with zeros.
#[inline]
pub(crate) fn hash_chunk(chunk: u128) -> u64 {
    let product = u128::from(chunk as u64 ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from((chunk >> 64) as u64 ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

/// Up to 16 bytes from the start of `bytes`, padded with zeros.
#[inline]
pub(crate) fn load_chunk(bytes: &[u8]) -> u128 {
    match bytes.first_chunk() {
        Some(chunk) => u128::from_le_bytes(*chunk),
        None => bytes.iter().rev().fold(0, |chunk, &byte| chunk << 8 | u128::from(byte)),
    }
}

pub(crate) fn hash(bytes: &[u8]) -> u64 {
    bytes.chunks(16).fold(0, |hash, chunk| hash_chunk(load_chunk(chunk) ^ u128::from(hash)))
}

/// Characters that split nothing and are not read: those that take no room, and the raised digits of note marks.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '¹' | '²' | '³' | '⁰' | '⁴'..='⁹')
}

/// Writes the form under which `word` is listed: lower case, composed, with plain apostrophes and hyphens.
pub fn lookup_key(word: &str, key: &mut String) {
    key.clear();
    if word.is_ascii() {
        key.push_str(word);
        return key.make_ascii_lowercase();
    }
    let plain = word.chars().filter(|&c| !is_invisible(c)).map(|c| match c {
        '’' | '‘' | 'ʼ' | '´' => '\'',
        '‐' | '‑' => '-',
        _ => c,
    });
    // Normalising is slow, and leaves these as they are.
    if plain
        .clone()
        .all(|c| matches!(c, '\0'..='\x7f' | 'ß'..='ÿ' | 'ぁ'..='ゖ' | 'ァ'..='ー' | '\u{4e00}'..='\u{9fff}'))
    {
        key.extend(plain.map(|c| c.to_ascii_lowercase()));
    } else {
        key.extend(plain.nfkc().flat_map(char::to_lowercase));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_short_and_long_words_and_no_others() {
        let words = ["a", "sixteen-letters!", "pneumonoultramicroscopic", "pneumonoultramicroscopics"];
        let slots = WordIndex::build(&words);
        let index = WordIndex { slots: &slots };
        assert_eq!(words.map(|word| index.find(word)), [Some(0), Some(1), Some(2), Some(3)]);
        assert_eq!(["", "b", "pneumonoultramic"].map(|word| index.find(word)), [None; 3]);
    }

    #[test]
    fn the_short_cut_gives_what_normalising_does() {
        let mut key = String::new();
        for word in
            ('ß'..='ÿ').chain('ぁ'..='\u{9fff}').filter(|&c| !is_invisible(c)).map(|c| format!("A{c}"))
        {
            lookup_key(&word, &mut key);
            assert_eq!(key, word.nfkc().flat_map(char::to_lowercase).collect::<String>());
        }
    }

    #[test]
    fn spellings_of_one_word_share_a_key() {
        let mut key = String::new();
        for (written, listed) in [("Didn’t", "didn't"), ("CAFE\u{301}", "café"), ("ﬁ\u{ad}nal", "final")]
        {
            lookup_key(written, &mut key);
            assert_eq!(key, listed);
        }
    }
}
