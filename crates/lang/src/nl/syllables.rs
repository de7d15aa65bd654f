//! Dutch spelling shows its syllables, except in loans.

/// Letters that make one vowel, longest first. A letter with a trema is in none, so it starts a new one.
#[rustfmt::skip]
const VOWELS: &[&str] = &[
    "ieuw", "eeuw", "aai", "ooi", "oei", "eau", "oeu", "aa", "ee", "oo", "uu", "ie", "ei", "ij", "ui", "ou", "au", "oe", "eu",
    "ai", "oi", "ay", "ey", "oy", "ée", "éé", "óó", "áá", "íe", "íé", "óe", "úi", "éi", "oû", "aî",
];

/// Letters that look like one vowel and are two, as in "officieel", "serieus" and "museum".
const HIATUSES: &[&str] = &["iee", "ieu", "eum"];

/// Loans with a vowel letter that is not sounded, and the syllables they have. They are also found in compounds.
#[rustfmt::skip]
const LOANS: &[(&str, u8)] = &[
    ("online", 2), ("offline", 2), ("deadline", 2), ("headline", 2), ("hotline", 2), ("website", 2), ("homepage", 2),
    ("software", 2), ("hardware", 2), ("malware", 2), ("update", 2), ("upgrade", 2), ("database", 3), ("interface", 3),
    ("smartphone", 2), ("iphone", 2), ("facebook", 2), ("youtube", 2), ("service", 2), ("release", 2), ("lease", 1),
    ("cake", 1), ("shake", 1), ("intake", 2), ("make", 1), ("game", 1), ("site", 1), ("live", 1), ("race", 1), ("date", 1),
    ("tape", 1), ("home", 1), ("time", 1), ("style", 1), ("cruise", 1), ("house", 1), ("single", 2), ("team", 1),
    ("coach", 1), ("goal", 1), ("board", 1), ("load", 1), ("toast", 1), ("sweater", 2), ("dealer", 2), ("stream", 1),
    ("jeans", 1), ("steak", 1), ("deal", 1), ("leasing", 2), ("speaker", 2), ("keeper", 2), ("business", 2),
    ("management", 3), ("statement", 2), ("barbecue", 3), ("issue", 2), ("guerrilla", 3), ("milieu", 2), ("patiënt", 2),
    ("cheque", 1), ("crème", 1), ("blues", 1), ("penalty", 3), ("lounge", 1), ("privacy", 3), ("musea", 3),
];

/// Zero for a word with no vowel.
pub fn syllables(key: &str) -> u8 {
    let mut count: u8 = 0;
    let (mut at, mut after_vowel) = (0, false);
    while let Some(letter) = key[at..].chars().next() {
        let rest = &key[at..];
        let (length, added) = match loan_at(key, at) {
            Some((loan, syllables)) => (loan.len(), syllables),
            None if rest.starts_with("qu") => (2, 0),
            // Between vowels, or opening a word before one, y is a consonant.
            None if letter == 'y' && (at == 0 || after_vowel) && rest[1..].starts_with(is_vowel) => (1, 0),
            None if !is_vowel(letter) => (letter.len_utf8(), 0),
            None if is_hiatus(rest) => (1, 1),
            None => (
                VOWELS
                    .iter()
                    .find(|vowel| rest.starts_with(**vowel))
                    .map_or(letter.len_utf8(), |vowel| vowel.len()),
                1,
            ),
        };
        (at, after_vowel, count) = (at + length, added > 0, count.saturating_add(added));
    }
    count
}

fn is_vowel(letter: char) -> bool {
    matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u' | 'y' | 'à'..='æ' | 'è'..='ï' | 'ò'..='ö' | 'ù'..='ý' | 'ĳ')
}

fn is_hiatus(rest: &str) -> bool {
    let is_single = rest.starts_with("ieuw") || rest.starts_with("euma");
    !is_single && HIATUSES.iter().any(|hiatus| rest.starts_with(hiatus))
}

/// A short loan is also the start of Dutch words ("make" of "maken", "live" of "olive"), so it must end the word.
fn loan_at(key: &str, at: usize) -> Option<(&'static str, u8)> {
    let rest = &key.as_bytes()[at..];
    LOANS.iter().copied().filter(|(loan, _)| loan.as_bytes()[0] == rest[0]).find(|(loan, _)| {
        let Some(after) = rest.strip_prefix(loan.as_bytes()) else { return false };
        let is_inflected = loan.ends_with('e') && matches!(after, b"n" | b"r" | b"rs" | b"nd" | b"nde");
        let is_whole = matches!(after, b"" | b"s" | b"je" | b"jes")
            && (at == 0 || (at > 3 && !matches!(*loan, "site" | "deal" | "date")));
        !is_inflected && (is_whole || loan.len() > 5 || matches!(*loan, "team" | "coach" | "load" | "board"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_spoken_syllables() {
        let words = [
            ("idee", 2),
            ("ideeën", 3),
            ("knieën", 2),
            ("ruïne", 3),
            ("mooie", 2),
            ("leeuwen", 2),
            ("nieuwe", 2),
            ("vrijheid", 2),
            ("officieel", 4),
            ("serieus", 3),
            ("museum", 3),
            ("reuma", 2),
            ("chaos", 2),
            ("bureau", 2),
            ("quiz", 1),
            ("royaal", 2),
            ("yoga", 2),
            ("systeem", 2),
            ("één", 1),
            ("appelcake", 3),
            ("maken", 2),
            ("visite", 3),
            ("ideaal", 3),
            ("gamen", 2),
            ("softwarepakket", 4),
            ("updaten", 3),
            ("wijkteams", 2),
            ("pc", 0),
        ];
        assert_eq!(words.map(|(word, _)| (word, syllables(word))), words);
    }
}
