//! The text format in which KenLM, SRILM and others save n-gram models.

use std::io::{self, BufRead};

use super::Term;
use super::ngrams::{END, NgramModel, ORDER, START, UNKNOWN, ngram_hash};
use crate::pack::{PartBuf, PartWriter};

const LONGEST_LINE: u64 = 1 << 16;
/// More would not fit in a pack file.
const MOST_NGRAMS: usize = 300_000_000;

#[derive(Debug, thiserror::Error)]
pub enum ArpaError {
    #[error("this is neither a corpus that Plainly built nor an ARPA model, which opens with \\data\\")]
    NotArpa,
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("the model is cut off: it has no \\end\\")]
    Truncated,
    #[error("{0}")]
    Io(#[from] io::Error),
}

#[derive(Default)]
struct Model {
    /// How many n-grams of each order the header announces.
    announced: Vec<usize>,
    /// The order of the open section, and how many n-grams it has had.
    order: usize,
    found: usize,
    probabilities: Vec<(u64, f32)>,
    backoffs: Vec<(u64, f32)>,
}

/// The file of an [`NgramModel`]. Orders above [`ORDER`] are checked and left out.
pub fn read_arpa(mut source: impl BufRead) -> Result<PartBuf, ArpaError> {
    const LONGEST_PREAMBLE: usize = 100;
    let (mut model, mut has_header, mut bytes) = (Model::default(), false, Vec::new());
    for number in 1.. {
        bytes.clear();
        if io::Read::take(&mut source, LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        let read = match line.trim_ascii() {
            "\\data\\" if !has_header => {
                has_header = true;
                Ok(())
            }
            _ if !has_header && number > LONGEST_PREAMBLE => break,
            line if !has_header || line.is_empty() => Ok(()),
            "\\end\\" => return model.finish().map_err(|fault| ArpaError::Line(number, fault)),
            line if line.starts_with('\\') => model.open_section(line),
            line if model.order == 0 => model.announce(line),
            line => model.add(line),
        };
        read.map_err(|fault| ArpaError::Line(number, fault))?;
    }
    Err(if has_header { ArpaError::Truncated } else { ArpaError::NotArpa })
}

impl Model {
    fn announce(&mut self, line: &str) -> Result<(), String> {
        let expected = format!("ngram{}=", self.announced.len() + 1);
        let count =
            line.replace([' ', '\t'], "").strip_prefix(&expected).and_then(|count| count.parse().ok());
        self.announced.push(
            count.ok_or_else(|| format!("\"ngram {}=COUNT\" should come here", self.announced.len() + 1))?,
        );
        match self.announced.iter().take(ORDER).fold(0, |sum: usize, count| sum.saturating_add(*count)) {
            ..=MOST_NGRAMS => Ok(()),
            _ => Err(format!("the model has more n-grams than the limit of {MOST_NGRAMS}; prune it")),
        }
    }

    fn close_section(&mut self) -> Result<(), String> {
        let announced = self.order.checked_sub(1).map_or(0, |index| self.announced[index]);
        match std::mem::take(&mut self.found) {
            found if found == announced => Ok(()),
            found => {
                Err(format!("the header announces {announced} {}-grams, and there are {found}", self.order))
            }
        }
    }

    fn open_section(&mut self, line: &str) -> Result<(), String> {
        self.close_section()?;
        self.order += 1;
        match line == format!("\\{}-grams:", self.order) {
            _ if self.order > self.announced.len() => {
                Err(format!("the header announces no {}-grams", self.order))
            }
            true => Ok(()),
            false => Err(format!("\\{}-grams: should come here", self.order)),
        }
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        let fields: Vec<&str> = line.split_ascii_whitespace().collect();
        if !(self.order + 1..=self.order + 2).contains(&fields.len()) {
            return Err(format!(
                "a {0}-gram needs a log probability, {0} words and perhaps a back-off weight",
                self.order
            ));
        }
        let log = |field: &str, most: f32| {
            let value = field.parse().ok().filter(|&value| value <= most);
            value.ok_or_else(|| format!("\"{field:.20}\" is not a log probability or weight"))
        };
        let term = |word: &&str| {
            Term::of(
                [START, END, UNKNOWN]
                    .into_iter()
                    .find(|mark| mark.eq_ignore_ascii_case(word))
                    .unwrap_or(word),
            )
        };
        let hash = ngram_hash(fields[1..=self.order].iter().rev().map(term));
        let (probability, backoff) =
            (log(fields[0], 1e-3)?, fields.get(self.order + 1).map_or(Ok(0.0), |field| log(field, 99.0))?);
        self.found += 1;
        self.probabilities.extend((self.order <= ORDER).then_some((hash, probability)));
        self.backoffs.extend((self.order < ORDER && backoff != 0.0).then_some((hash, backoff)));
        Ok(())
    }

    fn finish(mut self) -> Result<PartBuf, String> {
        self.close_section()?;
        if self.order < self.announced.len() || self.announced.first().is_none_or(|&words| words == 0) {
            return Err(format!(
                "the model ends before its {}-grams",
                self.order.min(self.probabilities.len()) + 1
            ));
        }
        // A model with a closed vocabulary gives an unknown word the chance of its rarest.
        let (words, unknown) = (&self.probabilities[..self.announced[0]], ngram_hash([Term::of(UNKNOWN)]));
        if words.iter().all(|(hash, _)| *hash != unknown) {
            let rarest = words.iter().map(|(_, log)| *log).filter(|&log| log > -90.0).fold(0.0, f32::min);
            self.probabilities.push((unknown, rarest));
        }
        let mut part = PartWriter::default();
        NgramModel::write(self.probabilities, self.backoffs, true, &mut part);
        Ok(part.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODEL: &str = "\\data\\\nngram 1=4\nngram 2=1\n\n\\1-grams:\n-99\t<s>\t-0.25\n-1\t</s>\n-0.5\ta\t-0.125\n-2\tb\n\n\\2-grams:\n-0.75\t<s> a\n\n\\end\\\n";

    #[test]
    fn an_unlisted_ngram_backs_off() {
        let file = read_arpa(MODEL.as_bytes()).unwrap();
        let model = NgramModel::open(&file.open().unwrap()).unwrap();
        let terms = [START, "a", "b", UNKNOWN, END].map(Term::of);
        assert_eq!(model.log_probabilities(&terms, ORDER).collect::<Vec<_>>(), [-0.75, -2.125, -2.0, -1.0]);
    }

    #[test]
    fn damage_is_refused_with_its_line() {
        let refusal =
            |from: &str, to: &str| read_arpa(MODEL.replace(from, to).as_bytes()).err().unwrap().to_string();
        assert_eq!(refusal("-2\tb\n", ""), "line 10: the header announces 4 1-grams, and there are 3");
        assert_eq!(refusal("-0.5", "NaN"), "line 8: \"NaN\" is not a log probability or weight");
        assert!(refusal("<s> a", "a").starts_with("line 12: a 2-gram needs"));
        assert_eq!(refusal("\\end\\", ""), ArpaError::Truncated.to_string());
        assert_eq!(refusal("\\data\\", ""), ArpaError::NotArpa.to_string());
    }
}
