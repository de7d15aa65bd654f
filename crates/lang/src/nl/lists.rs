use crate::spaced::Abbreviation;

#[rustfmt::skip]
pub(super) fn abbreviation(key: &str) -> Option<Abbreviation> {
    Some(match key {
        "bijv" | "bv" | "bijvb" | "o.a" | "d.w.z" | "i.v.m" | "m.b.t" | "t.a.v" | "t.o.v" | "i.p.v" | "m.a.w" | "d.m.v" | "a.u.b"
        | "z.g" | "zgn" | "zg" | "resp" | "incl" | "excl" | "evt" | "ca" | "vgl" | "nl" | "vs" | "ong" | "afd" | "dhr" | "mevr"
        | "mw" | "mej" | "mr" | "dr" | "drs" | "ir" | "ing" | "prof" | "ds" | "mgr" | "jhr" | "fam" => Abbreviation::Leading,
        "st" | "th" | "ph" | "chr" | "joh" | "gen" | "kol" | "burg" | "gebr" | "min" => Abbreviation::Title,
        "nr" | "nrs" | "no" | "blz" | "p" | "pp" | "pag" | "art" | "artt" | "par" | "hfdst" | "hst" | "fig" | "afb" | "tab" | "tel"
        | "stb" | "stcrt" | "jan" | "ma" | "di" | "wo" | "do" | "vr" | "za" | "zo" | "jo" | "f" | "fl" => Abbreviation::Numbering,
        "enz" | "etc" | "max" | "gem" | "jl" | "jr" | "sr" | "mln" | "mld" | "pct" | "sec" | "feb" | "febr" | "mrt" | "apr" | "jun"
        | "jul" | "aug" | "sep" | "sept" | "okt" | "nov" | "dec" | "red" | "vnl" | "ev" | "co" | "mnd" | "str" => Abbreviation::Plain,
        _ => return None,
    })
}

/// "De" and "Van" are missing, as they open so many surnames after an initial.
#[rustfmt::skip]
pub(super) fn opens_sentence(key: &str) -> bool {
    matches!(
        key,
        "het" | "een" | "dit" | "dat" | "deze" | "die" | "er" | "hier" | "daar" | "ik" | "je" | "jij" | "u" | "hij" | "zij" | "ze"
        | "we" | "wij" | "jullie" | "men" | "mijn" | "uw" | "zijn" | "haar" | "ons" | "onze" | "hun" | "wie" | "wat" | "waar"
        | "wanneer" | "waarom" | "hoe" | "welke" | "en" | "maar" | "of" | "dus" | "want" | "als" | "omdat" | "hoewel" | "toen"
        | "dan" | "daarna" | "daarom" | "ook" | "nu" | "zo" | "toch" | "bij" | "voor" | "met" | "na" | "om" | "door" | "volgens"
        | "is" | "was" | "heeft" | "hebt" | "kunt" | "kan" | "wilt" | "bent" | "alle" | "veel" | "niet" | "geen" | "indien"
    )
}

#[rustfmt::skip]
pub(super) const CONNECTIVES: &[&str] = &[
    "aangezien", "als", "alhoewel", "alvorens", "bijgevolg", "bovendien", "daarentegen", "daardoor",
    "daarna", "daarnaast", "daarom", "derhalve", "desondanks", "doch", "doordat", "dus", "echter", "en",
    "evenwel", "hoewel", "immers", "indien", "intussen", "maar", "mits", "nadat", "namelijk", "niettemin",
    "noch", "of", "ofschoon", "omdat", "ook", "opdat", "tenslotte", "tenzij", "terwijl", "tevens", "toch",
    "toen", "totdat", "verder", "vervolgens", "voordat", "voorts", "wanneer", "want", "zodat", "zodra",
    "zolang",
];
