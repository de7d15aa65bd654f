//! Reads UniDic in the compiled form of MeCab.

use std::ops::Range;

use anyhow::Result;
use plainly_lang::ja::{Connections, Listing, Origin, Script};

use crate::data::Data;
use crate::sources::member;

const FOLDER: &str = "unidic-lite-1.0.8/unidic_lite/dicdir";
const HEADER_BYTES: usize = 72;

/// Where each script's entries stand in the file of unknown words.
const UNKNOWN: [(Script, Range<usize>); 7] = [
    (Script::Alphabet, 0..2),
    (Script::Code, 0..1),
    (Script::Symbol, 9..10),
    (Script::Hiragana, 14..20),
    (Script::Kanji, 20..25),
    (Script::Katakana, 26..32),
    (Script::Digit, 32..33),
];

/// The listings in order of surface, without those that an equal but cheaper one always beats.
pub fn read(data: &Data) -> Result<(Vec<Listing>, Connections)> {
    let archive = data.manifest.download("unidic")?;
    let file = |name: &str| member(&archive, &format!("{FOLDER}/{name}"));
    let mut listings = entries(&file("sys.dic")?)?;
    // Numbers, Latin words and runs of marks are found by rule.
    listings.retain(|listing| {
        let is_japanese =
            |c| matches!(Script::of(c), Script::Hiragana | Script::Katakana | Script::Kanji) || c == '・';
        let is_mark = listing.surface.chars().count() == 1
            && listing.surface.starts_with(|c| Script::of(c) == Script::Symbol);
        (is_mark || listing.surface.chars().all(is_japanese))
            && listing.surface.chars().all(|c| c < '\u{ffff}' && !c.is_whitespace())
    });
    let unknown = entries(&file("unk.dic")?)?;
    for (script, places) in UNKNOWN {
        listings.extend(
            unknown[places]
                .iter()
                .map(|listing| Listing { surface: script.stand_in().into(), ..listing.clone() }),
        );
    }
    listings.retain(|listing| !listing.surface.is_empty());
    listings.sort_by(|a, b| (&a.surface, a.sides, a.cost).cmp(&(&b.surface, b.sides, b.cost)));
    listings.dedup_by(|a, b| a.surface == b.surface && a.sides == b.sides);
    listings.sort_by(|a, b| (&a.surface, a.cost).cmp(&(&b.surface, b.cost)));
    let listings = listings
        .chunk_by(|a, b| a.surface == b.surface)
        .flat_map(|same| same.iter().take(31))
        .cloned()
        .collect();
    let matrix: Vec<i16> = bytemuck::pod_collect_to_vec(&file("matrix.bin")?);
    Ok((listings, Connections { classes: matrix[0] as usize, costs: matrix[2..].to_vec() }))
}

/// After the header come a trie, sixteen bytes for each entry, and each entry's fields as a line of CSV.
fn entries(file: &[u8]) -> Result<Vec<Listing>> {
    let [.., trie_bytes, entry_bytes] =
        bytemuck::pod_read_unaligned::<[u32; 8]>(&file[..32]).map(|size| size as usize);
    let (entries, lines) = file[HEADER_BYTES + trie_bytes..].split_at(entry_bytes);
    let listing = |entry: &[u8]| {
        let [left, right, _, cost] = bytemuck::pod_read_unaligned::<[u16; 4]>(&entry[..8]);
        let start = bytemuck::pod_read_unaligned::<u32>(&entry[8..12]) as usize;
        let line = std::ffi::CStr::from_bytes_until_nul(&lines[start..])?.to_str()?;
        // Only fields after those that are read here hold commas, but for the entry of the comma itself.
        let fields: Vec<&str> = line.split(',').map(|field| if field == "*" { "" } else { field }).collect();
        let field = |index: usize| fields.get(index).copied().unwrap_or_default().to_owned();
        Ok(Listing {
            surface: field(8),
            sides: [left, right],
            cost: cost as i16,
            part_of_speech: fields[..4].join("-").trim_end_matches('-').into(),
            conjugation: field(4),
            inflection: field(5),
            lemma: field(10),
            reading: field(17),
            origin: match &*field(12) {
                "和" => Origin::Wago,
                "漢" => Origin::Kango,
                "外" => Origin::Gairaigo,
                "混" => Origin::Mixed,
                "固" => Origin::Name,
                _ => Origin::None,
            },
        })
    };
    entries.chunks(16).map(listing).collect()
}
