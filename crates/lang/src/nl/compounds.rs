//! Dutch writes compounds as one word, so most are rare although readers know their parts.

use crate::Facts;

/// Endings and beginnings that are also words, and would split any word that has them.
#[rustfmt::skip]
const AFFIXES: &[&str] = &[
    "ing", "ingen", "heid", "heden", "lijk", "lijke", "baar", "bare", "loos", "loze", "schap", "sche", "ste", "ster", "sters", "ten",
    "den", "ken", "len", "ren", "gen", "nen", "sen", "men", "pen", "ven", "zen", "der", "ter", "ers", "end", "ende", "eren", "tie", "ties",
    "ver", "her", "ont", "aal", "ale", "ief", "ies", "ist", "tje", "jes", "eer", "eert", "eerd", "ment", "ent", "ant", "ine", "ose",
    "con", "pro", "pre", "per", "dis", "mis", "des", "het", "een", "die", "dat", "tot", "the", "and",
];
/// A compound is taken to be ten times as rare as its rarest part, and never a common word.
const PENALTY: u8 = Facts::steps(1.0);
const HIGHEST: u8 = Facts::steps(3.8);
const LONGEST_WORD: usize = 64;

/// The frequency that a word's parts give it, if it is made of known words. `zipf_of` looks a word up.
pub fn compound_zipf(key: &str, zipf_of: &dyn Fn(&str) -> Option<u8>) -> Option<u8> {
    let (rarest, _) = best_split(key, zipf_of, 2).filter(|_| key.len() <= LONGEST_WORD)?;
    Some((rarest - PENALTY).min(HIGHEST))
}

/// The last part of a word that is made of commoner ones.
pub fn compound_head<'k>(key: &'k str, zipf_of: &dyn Fn(&str) -> Option<u8>) -> Option<&'k str> {
    let is_compound = |&(rarest, head): &(u8, &str)| {
        key.len() <= LONGEST_WORD && Some(rarest) > zipf_of(key) && zipf_of(head) > zipf_of(key)
    };
    best_split(key, zipf_of, 2).filter(is_compound).map(|(_, head)| head)
}

/// The frequency of the rarest part, and the head, under the best split into a head and up to `modifiers` words before it.
fn best_split<'k>(
    key: &'k str,
    zipf_of: &dyn Fn(&str) -> Option<u8>,
    modifiers: u8,
) -> Option<(u8, &'k str)> {
    // Short strings are words by chance, so they must be common ones.
    let part = |word: &str| {
        let least = Facts::steps(if word.len() == 3 { 4.0 } else { 3.0 });
        zipf_of(word).filter(|&zipf| word.len() >= 3 && zipf >= least && !AFFIXES.contains(&word))
    };
    let splits = (3..key.len().min(LONGEST_WORD).saturating_sub(2)).filter_map(|at| key.split_at_checked(at));
    let scored = splits.filter_map(|(first, head)| {
        let head_zipf = part(head)?;
        let stems = || ["", "s", "en", "e"].into_iter().filter_map(|link| first.strip_suffix(link));
        let nested = || {
            stems()
                .filter(|_| modifiers > 1)
                .filter_map(|stem| Some(best_split(stem, zipf_of, modifiers - 1)?.0))
                .max()
        };
        Some((head_zipf.min(stems().filter_map(part).max().or_else(nested)?), head))
    });
    scored.max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compound_is_a_little_rarer_than_its_rarest_part() {
        let known = [("fiets", 4.8), ("stalling", 3.4), ("dak", 4.4), ("station", 4.6), ("heid", 3.5)];
        let zipf_of =
            |word: &str| known.iter().find(|(known, _)| *known == word).map(|(_, zipf)| Facts::steps(*zipf));
        let found = ["fietsenstalling", "stationsdak", "stationsfietsdak", "fietsheid", "fietsxyz"]
            .map(|word| compound_zipf(word, &zipf_of));
        assert_eq!(found, [Some(2.4), Some(3.4), Some(3.4), None, None].map(|zipf| zipf.map(Facts::steps)));
    }
}
