//! Numbers as spreadsheets in any country save them. A column is read as a whole, because only its other
//! cells can tell whether the mark in "1,234" is a decimal one.

/// What a table's format says of its decimal mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Decimals {
    /// Its numbers are typed, and were written out with points.
    #[default]
    Points,
    /// Semicolons part its cells.
    LikelyCommas,
    Unknown,
}

const MISSING: [&str; 10] = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"];

/// Whether a cell is empty, or holds one of the marks that stand for no value.
pub fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(cell))
}

/// The ASCII character for a full-width one.
pub fn narrowed(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
}

/// Without the spaces and apostrophes that group digits, and with ASCII digits and minus.
fn plain(cell: &str) -> String {
    cell.chars()
        .filter(|&c| !c.is_whitespace() && !matches!(c, '\'' | '’'))
        .map(|c| if c == '−' { '-' } else { narrowed(c) })
        .collect()
}

/// Whether every `mark` in the number could part thousands.
fn could_group(number: &str, mark: char) -> bool {
    let whole = number
        .trim_start_matches(['-', '+'])
        .split(if mark == ',' { '.' } else { ',' })
        .next()
        .unwrap_or_default();
    let mut groups = whole.split(mark);
    let opens = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    opens
        && whole.contains(mark)
        && groups.all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A fault comes with its row.
pub fn parse_column(cells: &[&str], decimals: Decimals) -> Result<Vec<Option<f64>>, (usize, String)> {
    let numbers: Vec<String> = cells.iter().map(|cell| plain(cell)).collect();
    let is_number = |number: &&String| number.bytes().all(|byte| b"0123456789.,+-eE%".contains(&byte));
    let shows = |decimal: char, other: char| {
        let shows = |number: &String| {
            number.matches(other).count() > 1 && could_group(number, other)
                || number.contains(decimal) && !could_group(number, decimal)
        };
        numbers.iter().filter(is_number).any(shows)
    };
    // Whole hundreds beside "1.234" suggest thousands that were grouped.
    let has_hundreds =
        numbers.iter().any(|number| number.len() == 3 && number.bytes().all(|byte| byte.is_ascii_digit()));
    let [points, commas] = [shows('.', ','), shows(',', '.')];
    let parse = |(row, number): (usize, &String)| {
        if is_missing(number) {
            return Ok(None);
        }
        let decimal = match (['.', ','].into_iter().find(|&mark| could_group(number, mark)), points, commas) {
            (None, ..) => {
                if number.contains(',') {
                    ','
                } else {
                    '.'
                }
            }
            (Some(mark), ..) if number.contains('.') && number.contains(',') => {
                if mark == '.' {
                    ','
                } else {
                    '.'
                }
            }
            (Some('.'), _, false) if decimals == Decimals::Points => '.',
            (_, true, false) => '.',
            (_, false, true) => ',',
            (Some(mark), ..) if !has_hundreds && (mark == '.' || decimals == Decimals::LikelyCommas) => mark,
            _ => {
                return Err((
                    row,
                    format!(
                        "\"{}\" could hold a decimal or a thousands mark; save the numbers without thousands marks, and with decimal points",
                        cells[row]
                    ),
                ));
            }
        };
        let digits: String = number
            .chars()
            .filter(|&c| c != if decimal == '.' { ',' } else { '.' } || !could_group(number, c))
            .collect();
        let (digits, unit) = digits.strip_suffix('%').map_or((&*digits, 1.0), |digits| (digits, 100.0));
        let value = digits.replace(decimal, ".").parse::<f64>().ok().filter(|value| value.abs() < 1e30);
        value
            .map(|value| Some(value / unit))
            .ok_or_else(|| (row, format!("\"{:.30}\" is not a number", cells[row])))
    };
    let values = numbers.iter().enumerate().map(parse).collect::<Result<Vec<_>, _>>()?;
    let is_bare = |(number, value): (&String, &Option<f64>)| !number.ends_with('%') && *value > Some(1.0);
    match numbers.iter().position(|number| number.ends_with('%')) {
        Some(row) if numbers.iter().zip(&values).any(is_bare) => Err((
            row,
            format!("\"{:.30}\" has a % sign and other numbers lack it; write them all one way", cells[row]),
        )),
        _ => Ok(values),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cells: &[&str]) -> Result<Vec<f64>, usize> {
        parse_column(cells, Decimals::Unknown)
            .map(|values| values.into_iter().flatten().collect())
            .map_err(|(row, _)| row)
    }

    #[test]
    fn other_cells_tell_what_a_mark_is() {
        assert_eq!(read(&["1,234", "0,5", "NA", "−2"]), Ok(vec![1.234, 0.5, -2.0]));
        assert_eq!(read(&["1,234", "2.5", "1,234,567.5"]), Ok(vec![1234.0, 2.5, 1_234_567.5]));
        assert_eq!(read(&["1.234", "2.345,5", "1 200"]), Ok(vec![1234.0, 2345.5, 1200.0]));
        assert_eq!(read(&["1.234", "2", "1e-2"]), Ok(vec![1.234, 2.0, 0.01]));
        assert_eq!(read(&["0.2", "50%"]), Ok(vec![0.2, 0.5]));
        assert_eq!(parse_column(&["1,234"], Decimals::LikelyCommas), Ok(vec![Some(1.234)]));
    }

    #[test]
    fn what_is_unclear_or_no_number_is_refused_with_its_row() {
        assert_eq!(
            [
                read(&["7", "1,234"]),
                read(&["980", "1.234"]),
                read(&["1", "B1"]),
                read(&["70", "90%"]),
                read(&["1", "inf"]),
                read(&["1", "1.2,3"])
            ],
            [const { Err(1) }; 6]
        );
    }
}
