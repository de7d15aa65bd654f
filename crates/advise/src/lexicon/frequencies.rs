//! Lists of words with counts, ranks or ratings of familiarity, or of familiar words alone.
//!
//! Only the order of the numbers is used. The listed words share out the frequencies that the pack has for them, in
//! that order, so a list of any length and in any unit fits the pack's scale.

use std::path::Path;

use plainly_formats::{Decimals, Format, InputError, ReadError, parse_column, read_records};

use super::{Import, Says, each_numbered_line, fault};
use crate::adviser::built_in_familiarity;
use crate::sentence::key_of;

const WORD_COLUMNS: [&str; 8] = ["word", "term", "lemma", "token", "woord", "english", "単語", "語"];
/// What a column's name holds, and whether a high number is familiar. In order of preference.
#[rustfmt::skip]
const NUMBER_COLUMNS: [(&str, bool); 12] = [
    ("familiar", true), ("zipf", true), ("freq", true), ("count", true),  ("prevalence", true), ("known", true),
    ("aantal", true), ("頻度", true), ("親密度", true), ("rank", false), ("aoa", false), ("age", false),
];
/// What a word counts as when the list has no numbers.
const FAMILIAR: f32 = 4.6;

#[derive(Default)]
struct List {
    /// A word a line.
    words: String,
    numbers: Vec<f32>,
    /// The row, the line and the text of each number that is not whole. They are read together, to tell decimal commas.
    fractions: Vec<(usize, u64, String)>,
    /// Beside a whole number of three digits, the point in "1.200" is likely a thousands mark.
    has_hundreds: bool,
    decimals: Decimals,
    is_low_familiar: bool,
}

/// The column with the numbers, and whether a low one is familiar.
fn number_column(columns: &[String]) -> Option<(&str, bool)> {
    let has = |column: &str, name: &str| {
        let is_meant = |word: &str| match name {
            "age" => word.trim_end_matches('s') == name,
            "count" => word.trim_end_matches('s').ends_with(name),
            _ => word.contains(name) && !word.starts_with("un"),
        };
        column.split(|c: char| !c.is_alphabetic()).any(is_meant)
    };
    NUMBER_COLUMNS.iter().find_map(|&(name, is_high)| {
        columns
            .iter()
            .find(|column| has(column, name))
            .map(|column| (&**column, !is_high || has(column, "rank")))
    })
}

impl List {
    fn push(&mut self, word: &str, number: &str, line: u64) {
        let whole = number.parse::<u64>();
        self.has_hundreds |= whole.is_ok() && number.len() == 3;
        self.fractions.extend(whole.is_err().then(|| (self.numbers.len(), line, number.to_owned())));
        self.numbers.push(whole.map_or(f32::NAN, |whole| whole as f32));
        self.words.extend([&*key_of(word), "\n"]);
    }

    fn of_table(path: &Path) -> Result<List, ReadError> {
        let mut list = List::default();
        list.decimals = read_records(path, &WORD_COLUMNS, &mut |record| {
            let column = number_column(record.columns);
            if column.is_none() && record.columns.len() > 1 {
                return Err(ReadError::Other("a glossary needs a column named plain or explanation, and a word list one named count, frequency, familiarity or rank".into()));
            }
            // In lines of words alone, "word" is one of them.
            if column.is_none()
                && matches!(Format::of(path, &[]), Ok(Format::Document(_) | Format::Delimited))
            {
                return Err(ReadError::NotATable);
            }
            let word = WORD_COLUMNS.iter().find_map(|column| record.get(column)).unwrap_or_default();
            list.is_low_familiar = column.is_some_and(|(_, is_low)| is_low);
            list.push(
                &word,
                &column.and_then(|(name, _)| record.get(name)).unwrap_or_default(),
                record.line(),
            );
            Ok(())
        })?;
        Ok(list)
    }

    fn of_lines(path: &Path) -> Result<List, InputError> {
        let mut list = List { decimals: Decimals::Unknown, ..List::default() };
        each_numbered_line(path, |line, row| {
            let is_number =
                |cell: &str| cell.trim().trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
            let split = ['\t', ';', ' ', ',']
                .into_iter()
                .find_map(|separator| row.trim().rsplit_once(separator).filter(|(_, last)| is_number(last)));
            let (word, number) = split.unwrap_or((row, ""));
            let bare = word.trim_matches([' ', ',', '"']);
            if !list.numbers.is_empty() || !WORD_COLUMNS.contains(&&*bare.to_lowercase()) {
                list.push(bare, number.trim(), line);
            }
            let parts: Vec<&str> = word.split_whitespace().take(5).collect();
            let is_stray = |part: &&str| !part.contains(char::is_alphabetic) || part.ends_with(':');
            let is_word = (parts.len() < 2 || parts.len() < 5 && !parts.iter().any(is_stray))
                && !word.contains(['\t', ';', '|', '{', '<'])
                && !word.trim_end_matches(',').contains(',');
            let fault = "this is neither a word nor a word and then its count; a table needs a header with word or term in it";
            is_word.then_some(()).ok_or_else(|| fault.into())
        })?;
        Ok(list)
    }

    fn read_fractions(&mut self) -> Result<(), ReadError> {
        let cells = self.fractions.iter().map(|(.., cell)| cell.as_str());
        let cells: Vec<&str> = cells.chain(self.has_hundreds.then_some("100")).collect();
        let numbers = parse_column(&cells, self.decimals)
            .map_err(|(row, detail)| ReadError::Row { line: self.fractions[row].1, detail })?;
        for ((row, ..), number) in self.fractions.iter().zip(numbers) {
            self.numbers[*row] = number.map_or(f32::NAN, |number| number as f32);
        }
        Ok(())
    }
}

pub(super) fn read(import: &mut Import) -> Result<(), InputError> {
    let path = import.path;
    let mut list = match List::of_table(path) {
        Err(ReadError::NoColumn { .. } | ReadError::NotATable | ReadError::Unsupported { .. }) => {
            List::of_lines(path)?
        }
        Ok(list) if list.numbers.is_empty() => List::of_lines(path)?,
        table => table.map_err(|cause| fault(path, cause))?,
    };
    list.read_fractions().map_err(|cause| fault(path, cause))?;
    let sign = if list.is_low_familiar { -1.0 } else { 1.0 };

    let fit = |pack| list.words.lines().take(2000).map(|word| built_in_familiarity(pack, word)).sum::<f32>();
    let packs =
        import.packs.iter().filter(|pack| import.language.is_none_or(|named| named == pack.language.code()));
    let pack = packs.max_by(|a, b| fit(a).total_cmp(&fit(b))).expect("the language is one of the packs");
    let has_numbers = list.numbers.iter().any(|number| !number.is_nan());
    let rows = || {
        list.words
            .lines()
            .zip(&list.numbers)
            .filter(|(_, number)| !has_numbers || !number.is_nan())
            .map(|(word, number)| (word, sign * number))
    };
    let (mut zipfs, mut numbers): (Vec<f32>, Vec<f32>) =
        rows().map(|(word, number)| (built_in_familiarity(pack, word), number)).unzip();
    zipfs.sort_unstable_by(f32::total_cmp);
    numbers.sort_unstable_by(f32::total_cmp);
    for (word, number) in rows() {
        let middle_of_ties = || {
            (numbers.partition_point(|other| *other < number)
                + numbers.partition_point(|other| *other <= number))
                / 2
        };
        let zipf = if has_numbers {
            zipfs[middle_of_ties()]
        } else {
            built_in_familiarity(pack, word).max(FAMILIAR)
        };
        import.out.of_term(pack.language.code(), word, Says::Familiarity, None, &format!("{zipf:.2}"));
    }
    Ok(())
}
