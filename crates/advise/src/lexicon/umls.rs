//! The UMLS Metathesaurus: each concept's names from MRCONSO.RRF, and its semantic types from MRSTY.RRF.

use std::collections::BTreeSet;

use plainly_formats::InputError;

use super::{Import, Says, each_line, member};
use crate::adviser::built_in_familiarity;
use crate::grammar;

/// A name with a rarer word is no help to a lay reader, and is kept only to be looked up.
const LEAST_FAMILIAR: f32 = 3.0;

fn fields<const N: usize>(line: &str) -> Result<[&str; N], String> {
    let fields: Vec<&str> = line.strip_suffix('|').unwrap_or(line).split('|').collect();
    fields.try_into().map_err(|fields: Vec<_>| {
        format!("the row has {} columns, and this file's rows have {N}", fields.len())
    })
}

pub(super) fn read(import: &mut Import) -> Result<(), InputError> {
    let is_types = import.path.to_string_lossy().to_uppercase().contains("MRSTY");
    let names = if import.path.is_dir() || is_types {
        member(import.path, "MRCONSO.RRF")?
    } else {
        import.path.into()
    };
    let types = member(import.path, "MRSTY.RRF")?;
    let wanted =
        import.packs.iter().filter(|pack| import.language.is_none_or(|named| named == pack.language.code()));
    let languages: Vec<_> =
        wanted.filter_map(|pack| Some((grammar::of(pack.language.code())?.names().umls, pack))).collect();
    // A concept has the same name in many vocabularies, and its rows stand together.
    let (mut last_concept, mut seen, out) = (String::new(), BTreeSet::new(), &mut import.out);
    each_line(&names, |line| {
        let [concept, language, .., name, _, suppressed, _] = fields::<18>(line)?;
        if concept != last_concept {
            (last_concept, seen) = (concept.into(), BTreeSet::new());
        }
        let pack =
            languages.iter().find(|(code, _)| *code == language && !matches!(suppressed, "O" | "E" | "Y"));
        if let Some((_, pack)) = pack.filter(|(code, _)| seen.insert((*code, name.to_lowercase()))) {
            out.of_term(pack.language.code(), name, Says::Sense, None, concept);
            if built_in_familiarity(pack, name) >= LEAST_FAMILIAR {
                out.of_sense(pack.language.code(), concept, Says::Synonym, name);
            }
        }
        Ok(())
    })?;
    // The types are named in English only.
    each_line(&types, |line| {
        fields(line).map(|[concept, _, _, name, _, _]| {
            out.of_sense("en", concept, Says::Broader, &name.to_lowercase())
        })
    })
}
