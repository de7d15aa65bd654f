use crate::spaced::Abbreviation;

#[rustfmt::skip]
pub(super) fn abbreviation(key: &str) -> Option<Abbreviation> {
    Some(match key {
        "e.g" | "eg" | "i.e" | "ie" | "cf" | "viz" | "vs" | "approx" | "esp" | "incl" | "excl" | "attn" => Abbreviation::Leading,
        "mr" | "mrs" | "ms" | "mx" | "messrs" | "mme" | "mlle" | "dr" | "drs" | "prof" | "rev" | "fr" | "st" | "mt"
        | "ft" | "hon" | "pres" | "gov" | "sen" | "rep" | "gen" | "col" | "maj" | "capt" | "lt" | "lieut" | "sgt"
        | "cpl" | "pvt" | "adm" | "cmdr" | "supt" | "insp" | "det" | "cllr" | "rt" | "wm" | "geo" | "thos" => Abbreviation::Title,
        "no" | "nos" | "p" | "pp" | "fig" | "figs" | "art" | "ch" | "chap" | "vol" | "vols" | "para" | "sect" | "ref"
        | "refs" | "eq" | "tab" | "tel" | "ext" | "ver" | "op" | "c" | "ca" | "b" | "d" | "mar" | "sat" | "sun"
        | "wed" | "est" | "rm" | "ex" => Abbreviation::Numbering,
        "etc" | "al" | "co" | "corp" | "inc" | "ltd" | "bros" | "jr" | "sr" | "esq" | "dept" | "univ" | "assn"
        | "assoc" | "govt" | "ave" | "blvd" | "rd" | "apt" | "jan" | "feb" | "apr" | "jun" | "jul" | "aug" | "sep"
        | "sept" | "oct" | "nov" | "dec" | "mon" | "tue" | "tues" | "thu" | "thur" | "thurs" | "fri" | "min" | "mins"
        | "max" | "sec" | "secs" | "hr" | "hrs" | "yr" | "yrs" | "wk" | "wks" | "oz" | "fl" | "lb" | "lbs" | "pt"
        | "qt" | "tsp" | "tbsp" | "sq" | "cu" | "temp" | "avg" | "misc" | "ed" | "eds" | "ibid" | "resp" | "pl"
        | "sp" | "spp" | "var" | "v" | "calif" | "fla" | "appt" => Abbreviation::Plain,
        _ => return None,
    })
}

#[rustfmt::skip]
pub(super) fn opens_sentence(key: &str) -> bool {
    matches!(
        key,
        "a" | "an" | "the" | "this" | "that" | "these" | "those" | "there" | "here" | "i" | "you" | "he" | "she" | "it"
        | "we" | "they" | "my" | "your" | "his" | "her" | "its" | "our" | "their" | "who" | "what" | "when" | "where"
        | "why" | "how" | "which" | "and" | "but" | "or" | "so" | "yet" | "if" | "as" | "because" | "although"
        | "though" | "while" | "since" | "however" | "then" | "also" | "now" | "thus" | "therefore" | "in" | "on" | "at"
        | "by" | "for" | "from" | "to" | "with" | "after" | "before" | "during" | "is" | "are" | "was" | "were" | "do"
        | "does" | "did" | "don" | "can" | "could" | "should" | "would" | "have" | "has" | "some" | "many" | "most"
        | "all" | "each" | "both" | "not" | "one" | "other" | "such" | "please" | "let" | "only" | "even" | "once"
    )
}

/// Prefixes that are not words, so that a hyphen after one splits nothing.
#[rustfmt::skip]
pub(super) const BOUND_PREFIXES: &[&str] = &[
    "anti", "bi", "co", "counter", "de", "e", "ex", "extra", "inter", "intra", "micro", "mid", "mini", "mis", "multi", "neo", "non",
    "over", "post", "pre", "pro", "re", "semi", "sub", "super", "tri", "ultra", "un", "vice", "x",
];

#[rustfmt::skip]
pub(super) const CONNECTIVES: &[&str] = &[
    "accordingly", "after", "afterwards", "also", "alternatively", "although", "and", "as", "because",
    "before", "besides", "but", "consequently", "conversely", "finally", "first", "firstly", "furthermore",
    "hence", "however", "if", "instead", "lastly", "likewise", "meanwhile", "moreover", "nevertheless",
    "next", "nonetheless", "nor", "once", "or", "otherwise", "second", "secondly", "similarly", "since",
    "so", "subsequently", "then", "thereafter", "thereby", "therefore", "though", "thus", "till", "unless",
    "until", "when", "whenever", "whereas", "whether", "while", "whilst", "yet",
];
