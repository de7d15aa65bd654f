//! WordNet's database files, as its manual page wndb(5) describes them.

use plainly_formats::InputError;

use super::{Import, Says, each_line, member};
use crate::WordClass;

pub(super) fn read(import: &mut Import) -> Result<(), InputError> {
    let (language, out) = (import.language.unwrap_or("en"), &mut import.out);
    for (class, name) in WordClass::ALL.into_iter().zip(["noun", "verb", "adj", "adv"]) {
        let sense = |offset: &str| format!("{}{offset}", class.letter());
        // The licence at the top is indented.
        each_line(&member(import.path, &format!("index.{name}"))?, |line| {
            let fields: Vec<&str> = line.split_whitespace().collect();
            let offsets =
                fields.get(2).and_then(|count| fields.get(fields.len().checked_sub(count.parse().ok()?)?..));
            for offset in if line.starts_with(' ') {
                &[]
            } else {
                offsets.ok_or("this is not a line of a WordNet index")?
            } {
                out.of_term(language, &fields[0].replace('_', " "), Says::Sense, Some(class), &sense(offset));
            }
            Ok(())
        })?;
        each_line(&member(import.path, &format!("data.{name}"))?, |line| {
            if line.starts_with(' ') {
                return Ok(());
            }
            let (fields, gloss) = line.split_once(" |").unwrap_or((line, ""));
            let fields: Vec<&str> = fields.split(' ').collect();
            let parts = fields.get(3).and_then(|count| {
                fields[4..].split_at_checked(2 * usize::from(u8::from_str_radix(count, 16).ok()?))
            });
            let ((words, pointers), own) =
                (parts.ok_or("this is not a line of WordNet's data")?, sense(fields[0]));
            for word in words.iter().step_by(2).filter_map(|word| word.split('(').next()) {
                out.of_sense(language, &own, Says::Synonym, &word.replace('_', " "));
            }
            pointers
                .windows(2)
                .filter(|pointer| pointer[0] == "@")
                .take(1)
                .for_each(|pointer| out.of_sense(language, &own, Says::Hypernym, &sense(pointer[1])));
            out.of_sense(language, &own, Says::Gloss, gloss.split('"').next().unwrap_or_default());
            Ok(())
        })?;
    }
    Ok(())
}
