//! Ontologies in the OBO flat file format.

use plainly_formats::InputError;

use super::{Import, Says, Writer, each_line};

#[derive(Default)]
struct Term {
    id: String,
    /// Its name and its exact synonyms, each with whether it is marked as lay wording.
    names: Vec<(String, bool)>,
    facts: Vec<(Says, String)>,
    is_current: bool,
}

impl Term {
    fn write(self, language: &str, out: &mut Writer) {
        for (name, is_lay) in self.names.iter().filter(|_| self.is_current) {
            out.of_term(language, name, Says::Sense, None, &self.id);
            // Other synonyms serve searching, and are often narrower or wider than they are marked.
            if *is_lay {
                out.of_sense(language, &self.id, Says::Synonym, name);
            }
        }
        self.facts
            .iter()
            .filter(|_| self.is_current)
            .for_each(|(says, text)| out.of_sense(language, &self.id, *says, text));
    }
}

/// The quoted text that opens a value, and what follows it.
fn quoted(value: &str) -> Result<(String, &str), String> {
    let (mut text, mut letters) = (String::new(), value.strip_prefix('"').unwrap_or_default().chars());
    loop {
        match letters.next().ok_or("the value should open and close with a quotation mark")? {
            '"' => return Ok((text, letters.as_str())),
            '\\' => {
                text.extend(letters.next().map(|escaped| if "ntW".contains(escaped) { ' ' } else { escaped }))
            }
            letter => text.push(letter),
        }
    }
}

pub(super) fn read(import: &mut Import) -> Result<(), InputError> {
    let (language, mut term) = (import.language.unwrap_or("en"), Term::default());
    each_line(import.path, |line| {
        match line.trim().split_once(':').map(|(tag, value)| (tag, value.trim())) {
            _ if line.starts_with('[') => {
                std::mem::replace(&mut term, Term { is_current: line.trim() == "[Term]", ..Term::default() })
                    .write(language, &mut import.out)
            }
            Some(("id", id)) => term.id = id.into(),
            Some(("name", name)) => term.names.push((name.replace('\\', ""), false)),
            Some(("def", value)) => term.facts.push((Says::Gloss, quoted(value)?.0.replace('_', " "))),
            Some(("is_a", value)) => {
                term.facts.extend(value.split_once(" ! ").map(|(_, name)| (Says::Broader, name.into())))
            }
            Some(("is_obsolete", "true")) => term.is_current = false,
            Some(("synonym", value)) => {
                let (name, rest) = quoted(value)?;
                let marks = rest.split('[').next().unwrap_or_default().trim();
                term.names
                    .extend(marks.starts_with("EXACT").then(|| (name, marks.to_lowercase().contains("lay"))));
            }
            _ => {}
        }
        Ok(())
    })?;
    term.write(language, &mut import.out);
    Ok(())
}
