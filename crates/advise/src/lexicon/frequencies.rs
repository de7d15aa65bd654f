//! Lists of words with counts, ranks or ratings of familiarity, or of familiar words alone.
//!
//! Only the order of the numbers is used. The listed words share out the frequencies that the pack has for them, in
//! that order, so a list of any length and in any unit fits the pack's scale.

use plainly_formats::{Decimals, InputError, ReadError, parse_column, read_records};

use super::{Import, Says, each_line, fault};
use crate::suggest::built_in_familiarity;

const WORD_COLUMNS: [&str; 8] = ["word", "term", "lemma", "token", "woord", "english", "単語", "語"];
/// In order of preference. A column matches if its name holds one of these.
const HIGH_IS_FAMILIAR: [&str; 9] =
    ["familiar", "zipf", "freq", "count", "prevalence", "known", "aantal", "頻度", "親密度"];
const LOW_IS_FAMILIAR: [&str; 3] = ["rank", "aoa", "age"];
/// What a word counts as when the list has no numbers.
const FAMILIAR: f32 = 4.6;

#[derive(Default)]
struct List {
    /// A word a line.
    words: String,
    numbers: Vec<f32>,
    /// The row, the line and the text of each number that is not whole. They are read together, to tell decimal commas.
    fractions: Vec<(usize, u64, String)>,
}

impl List {
    fn push(&mut self, word: &str, number: &str, line: u64) {
        let whole = number.parse::<u64>();
        self.fractions.extend(whole.is_err().then(|| (self.numbers.len(), line, number.to_owned())));
        self.numbers.push(whole.map_or(f32::NAN, |whole| whole as f32));
        self.words.extend([&*word.replace('\n', " "), "\n"]);
    }
}

pub(super) fn read(import: &mut Import) -> Result<(), InputError> {
    let (path, mut list, mut sign) = (import.path, List::default(), 1.0);
    let table = read_records(path, &WORD_COLUMNS, &mut |record| {
        let named = |names: &[&str]| {
            names.iter().find_map(|name| {
                record.columns.iter().find(|column| column.contains(name) && column.as_str() != "language")
            })
        };
        let column = named(&HIGH_IS_FAMILIAR).or_else(|| named(&LOW_IS_FAMILIAR).inspect(|_| sign = -1.0));
        if column.is_none() && record.columns.len() > 1 {
            return Err(ReadError::Text("a glossary needs a column named plain or explanation, and a word list one named count, frequency, familiarity or rank".into()));
        }
        let word = WORD_COLUMNS.iter().find_map(|column| record.get(column)).unwrap_or_default();
        list.push(&word, &column.and_then(|column| record.get(column)).unwrap_or_default(), record.line());
        Ok(())
    });
    let decimals = match table {
        Err(ReadError::LacksColumn { .. } | ReadError::NotATable | ReadError::Unsupported { .. }) => {
            let mut line = 0;
            each_line(path, |row| {
                let is_number = |cell: &str| cell.trim().starts_with(|c: char| c.is_ascii_digit());
                let split = ['\t', ';', ' ', ','].into_iter().find_map(|separator| {
                    row.trim().rsplit_once(separator).filter(|(_, last)| is_number(last))
                });
                let (word, number) = split.unwrap_or((row, ""));
                line += 1;
                list.push(word.trim_matches([' ', ',', '"']), number.trim(), line);
                let is_word = word.split_whitespace().count() <= 4
                    && !word.contains(['\t', ';', '|', '{', '<'])
                    && !word.trim_end_matches(',').contains(',');
                if is_word {
                    Ok(())
                } else {
                    Err("this is neither a word nor a word and its count; a table needs a header with word or term in it".into())
                }
            })?;
            Decimals::Unknown
        }
        table => table.map_err(|cause| fault(path, cause))?,
    };
    let cells: Vec<&str> = list.fractions.iter().map(|(.., cell)| cell.as_str()).collect();
    let fractions = parse_column(&cells, decimals)
        .map_err(|(row, detail)| fault(path, ReadError::Row { line: list.fractions[row].1, detail }))?;
    list.fractions
        .iter()
        .zip(fractions)
        .for_each(|((row, ..), number)| list.numbers[*row] = number.map_or(f32::NAN, |number| number as f32));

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
