//! CoNLL-U, the format of Universal Dependencies.

use std::borrow::Cow;
use std::io::Write;

use crate::builder::Builder;
use crate::source_map::{Anchors, Origin, lines, offset_in};
use crate::{BlockKind, Document, HyphenJudge, ReadError};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sentence<'a> {
    /// Without their `#`.
    pub comments: Vec<Cow<'a, str>>,
    pub words: Vec<Word<'a>>,
}

/// An empty field is written as `_`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word<'a> {
    pub form: Cow<'a, str>,
    pub lemma: Cow<'a, str>,
    pub upos: &'a str,
    pub xpos: &'a str,
    /// The number of its head, from 1, or 0 for the root.
    pub head: Option<usize>,
    pub relation: &'a str,
    pub misc: Cow<'a, str>,
    /// The token that it opens, where one token holds several words, as "don't" does.
    pub token: Option<Multiword<'a>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Multiword<'a> {
    pub form: &'a str,
    pub words: usize,
    pub misc: &'a str,
}

pub const NO_SPACE_AFTER: &str = "SpaceAfter=No";

/// The sentences of a file. Features and the enhanced graph, with its empty nodes, are not kept.
pub fn parse(source: &str) -> impl Iterator<Item = Result<Sentence<'_>, ReadError>> {
    let mut lines = lines(source).map(|(_, line)| line).zip(1..);
    std::iter::from_fn(move || {
        let (mut sentence, mut token) = (Sentence::default(), None);
        for (line, number) in lines.by_ref() {
            if let Some(comment) = line.strip_prefix('#') {
                sentence.comments.push(comment.trim().into());
            } else if !line.trim().is_empty() {
                if let Err(detail) = read_line(line, &mut sentence, &mut token) {
                    return Some(Err(ReadError::Row { line: number, detail }));
                }
            } else if !sentence.words.is_empty() {
                break;
            }
        }
        (!sentence.words.is_empty()).then_some(Ok(sentence))
    })
}

fn read_line<'a>(
    line: &'a str,
    sentence: &mut Sentence<'a>,
    token: &mut Option<Multiword<'a>>,
) -> Result<(), String> {
    let fields: Vec<&str> = line.split('\t').collect();
    let [id, form, lemma, upos, xpos, _, head, relation, _, misc] = fields[..] else {
        return Err(format!("CoNLL-U has 10 fields between tabs, and this line has {}", fields.len()));
    };
    let filled = |field: &'a str| if field == "_" { "" } else { field };
    let (first, last) = id.split_once('-').unwrap_or((id, id));
    let expected = sentence.words.len() + 1;
    match (first.parse::<usize>(), last.parse::<usize>()) {
        _ if id.contains('.') => {}
        (Ok(first), Ok(last)) if first == expected && last > first => {
            *token = Some(Multiword { form, words: last - first + 1, misc: filled(misc) });
        }
        (Ok(first), Ok(last)) if first == expected && last == first => sentence.words.push(Word {
            form: form.into(),
            lemma: filled(lemma).into(),
            upos: filled(upos),
            xpos: filled(xpos),
            head: head.parse().ok(),
            relation: filled(relation),
            misc: filled(misc).into(),
            token: token.take(),
        }),
        _ => {
            return Err(format!(
                "word {expected} should come next, not \"{id:.20}\"; is a blank line missing?"
            ));
        }
    }
    Ok(())
}

impl<'a> Sentence<'a> {
    /// Each token as it was written, and whether a space follows it.
    pub fn tokens(&self) -> impl Iterator<Item = (&str, bool)> {
        let mut inside = 0;
        self.words.iter().filter_map(move |word| {
            let (form, misc, words) =
                word.token.as_ref().map_or((&*word.form, &*word.misc, 1), |t| (t.form, t.misc, t.words));
            let opens_token = inside == 0;
            inside = if opens_token { words - 1 } else { inside - 1 };
            opens_token.then(|| (form, !misc.contains(NO_SPACE_AFTER)))
        })
    }

    /// `field` may alter each piece of text, and must leave no tab or line break in it.
    pub fn write(&self, out: &mut Vec<u8>, field: impl Fn(&str) -> Cow<str>) {
        let write_line = |out: &mut Vec<u8>, fields: [&str; 9]| {
            for text in fields {
                out.push(b'\t');
                out.extend_from_slice(
                    if text.is_empty() { Cow::Borrowed("_") } else { field(text) }.as_bytes(),
                );
            }
            out.push(b'\n');
        };
        // Writing to memory cannot fail.
        self.comments.iter().for_each(|comment| _ = writeln!(out, "# {}", field(comment)));
        let mut digits = itoa::Buffer::new();
        for (word, id) in self.words.iter().zip(1usize..) {
            if let Some(token) = &word.token {
                _ = write!(out, "{id}-{}", id + token.words - 1);
                write_line(out, [token.form, "", "", "", "", "", "", "", token.misc]);
            }
            out.extend_from_slice(digits.format(id).as_bytes());
            let head = word.head.map_or("", |head| digits.format(head));
            write_line(
                out,
                [&word.form, &word.lemma, word.upos, word.xpos, "", head, word.relation, "", &word.misc],
            );
        }
        out.push(b'\n');
    }
}

/// Each sentence becomes a block, and the document keeps the file for those who want its tokens.
pub(crate) fn read(source: String, judge: HyphenJudge) -> Result<Document, ReadError> {
    let mut builder = Builder::new(judge, source.len() / 8);
    for sentence in parse(&source) {
        builder.start_block(BlockKind::Paragraph);
        for (form, has_space) in sentence?.tokens() {
            let origin = offset_in(&source, form);
            builder.push(form, origin);
            builder.push(if has_space { " " } else { "" }, origin + form.len());
        }
    }
    Ok(Document { is_conllu: true, ..builder.finish(Origin::bytes_of(source, Anchors::default())) })
}

impl Document {
    /// The sentences and words as the file gave them, if it was CoNLL-U.
    pub fn given_sentences(&self) -> Option<impl Iterator<Item = Sentence<'_>>> {
        self.map.source().filter(|_| self.is_conllu).map(|source| parse(source).flatten())
    }
}
