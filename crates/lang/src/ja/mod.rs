//! Japanese, in the short units of UniDic.

mod bunsetsu;
mod dictionary;
mod lattice;
mod letters;
mod parser;
mod sentences;
mod tokenize;
mod train;

pub use dictionary::{Connections, Dictionary, Listing, Origin};
pub use letters::{Script, without_furigana};
pub use parser::BUNSETSU_START;
use plainly_formats::Document;
use plainly_formats::conllu::{NO_SPACE_AFTER, Word};
pub use train::{ChunkedSentence, train_parser};

use crate::pack::{PackError, Part};
use crate::{Doc, Facts, Language, Lexicon, Parser, Parts, Role, Sentence, lookup_key};

#[rustfmt::skip]
const CONNECTIVES: &[&str] = &[
    "しかし", "だが", "ただし", "但し", "ただ", "また", "又", "さらに", "更に", "そして", "なお", "尚", "および", "及び",
    "並びに", "ならびに", "あるいは", "或いは", "もしくは", "若しくは", "すなわち", "即ち", "つまり", "したがって", "従って",
    "よって", "一方", "他方", "かつ", "且つ", "しかも", "もっとも", "さて", "例えば", "たとえば", "まず", "もし", "むしろ",
    "が", "から", "けど", "けれど", "けれども", "ば", "ながら", "つつ", "し",
];

pub struct Japanese<'a> {
    lexicon: Lexicon<'a>,
    dictionary: Dictionary<'a>,
}

impl Japanese<'static> {
    pub fn open(parts: Parts) -> Result<Box<dyn Language>, PackError> {
        let lexicon = Lexicon::open(&parts("lexicon")?)?;
        Ok(Box::new(Japanese { lexicon, dictionary: Dictionary::open(&parts("dictionary")?, &lexicon)? }))
    }
}

impl Language for Japanese<'_> {
    fn code(&self) -> &'static str {
        "ja"
    }

    fn name(&self) -> &'static str {
        "Japanese"
    }

    fn lexicon(&self) -> &Lexicon<'_> {
        &self.lexicon
    }

    fn share_in_own_script(&self, text: &str) -> Option<f32> {
        // These bytes open kana and kanji, which take three bytes each.
        let count = |bytes: &[u8]| bytes.iter().map(|byte| u8::from(matches!(byte, 0xe3..=0xe9))).sum::<u8>();
        if text.is_ascii() {
            return Some(0.0);
        }
        let wide: usize = text.as_bytes().chunks(128).map(|bytes| usize::from(count(bytes))).sum();
        let narrow = memchr::memchr_iter(0xef, text.as_bytes())
            .filter(|&at| text[at..].starts_with(|c| Script::of(c) == Script::Katakana));
        Some((3 * (wide + narrow.count())) as f32 / text.len() as f32)
    }

    fn segment<'t>(&self, document: &'t Document) -> Doc<'t> {
        let mut tokenizer = tokenize::Tokenizer::new(document, self);
        Doc::of_blocks(document, |block, doc| {
            let first = doc.tokens.len();
            tokenizer.tokenize(block.bytes.clone(), &mut doc.tokens);
            sentences::split(doc, first, block.kind);
        })
    }

    fn treebank_words<'t>(&self, doc: &Doc<'t>, sentence: &Sentence) -> Vec<Word<'t>> {
        let word = |token| {
            let is_spaced = doc.text[crate::Token::bytes(token).end..].starts_with(char::is_whitespace);
            let misc = if is_spaced { "" } else { NO_SPACE_AFTER };
            Word { form: doc.spelling(token), misc: misc.into(), ..Word::default() }
        };
        doc.tokens_of(sentence).iter().map(word).collect()
    }

    fn parser<'s>(&'s self, part: &Part<'s>) -> Result<Box<dyn Parser + 's>, PackError> {
        Ok(Box::new(parser::BunsetsuParser::open(part, &self.dictionary)?))
    }

    fn facts(&self, word: &Word, key: &mut String) -> Facts {
        lookup_key(&word.lemma, key);
        self.lexicon.find(key).map_or(tokenize::UNLISTED, |(_, facts)| facts)
    }

    fn is_connective(&self, key: &str) -> bool {
        CONNECTIVES.contains(&key)
    }

    fn role(&self, words: &[Word], noun: usize) -> Option<Role> {
        let is_compounded = words[noun].relation == "compound";
        let marks_it = |word: &&Word| word.head == Some(noun + 1) || word.upos == "PUNCT";
        let particle = words[noun + 1..].iter().take_while(marks_it).find(|word| word.upos == "ADP");
        (!is_compounded).then(|| match particle.map(|particle| &*particle.form) {
            Some("は" | "が") => Role::Subject,
            Some("を" | "に") => Role::Object,
            _ => Role::Other,
        })
    }
}
