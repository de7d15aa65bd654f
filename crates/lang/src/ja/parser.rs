//! From words to a tree. Bunsetsu follow the Kyoto corpora, and tags and relations follow Universal Dependencies.

use std::ops::Range;

use plainly_formats::conllu::Word;
use plainly_stats::{Perceptron, best_class};

use super::bunsetsu::{Chunks, Morpheme, boundary_features};
use super::dictionary::morae;
use super::lattice::{Cuts, Lattice};
use super::letters::{self, Letter};
use super::tokenize::kind_of_mark;
use super::{Dictionary, Origin, Script};
use crate::pack::{PackError, Part};
use crate::syntax::features;
use crate::{Flags, Parser};

/// In the last column of the first word of each bunsetsu, as in the Japanese treebanks.
pub const BUNSETSU_START: &str = "BunsetuBILabel=B";
const OWN_ATTRIBUTES: [&str; 4] = ["Bunsetu", "Morae=", "Origin=", "Reading="];

pub(super) const TAGS: [&str; 17] = [
    "NOUN", "PROPN", "NUM", "VERB", "ADJ", "ADV", "PRON", "DET", "CCONJ", "INTJ", "X", "ADP", "AUX", "SCONJ",
    "PART", "SYM", "PUNCT",
];
/// The tags of content words come first, and then those of the words that end a bunsetsu's content.
const CONTENT: Range<u8> = 0..11;
const FUNCTIONAL: Range<u8> = 11..14;
pub(super) const RELATIONS: [&str; 22] = [
    "acl",
    "advcl",
    "advmod",
    "amod",
    "aux",
    "case",
    "cc",
    "ccomp",
    "compound",
    "cop",
    "csubj",
    "dep",
    "det",
    "discourse",
    "dislocated",
    "fixed",
    "mark",
    "nmod",
    "nsubj",
    "nummod",
    "obj",
    "obl",
];

/// A dictionary with its tags at hand.
pub(super) struct Reader<'a> {
    dictionary: &'a Dictionary<'a>,
    tags: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(dictionary: &'a Dictionary<'a>) -> Self {
        Reader { dictionary, tags: dictionary.tags() }
    }

    /// The likeliest entry for each form, and what the models see of it.
    pub fn look_up<'w>(&self, forms: impl Iterator<Item = &'w str>) -> (Vec<u32>, Vec<Morpheme>) {
        let mut letters = Vec::new();
        for form in forms {
            let (first, mut at) = (letters.len(), 0);
            let mut own = Vec::with_capacity(form.len() / 3 + 1);
            while at < form.len() {
                at = letters::read(form, at..form.len(), usize::MAX, &mut own);
            }
            let blank =
                Letter { character: ' ', script: Script::Symbol, follows_space: false, start: 0, end: 0 };
            letters.extend(own.iter().map(|&letter| Letter { follows_space: false, ..letter }));
            letters.extend(own.is_empty().then_some(blank));
            letters[first].follows_space = true;
        }
        let mut lattice = Lattice::default();
        let path = lattice.best_path(&letters, self.dictionary, Cuts::Given).iter();
        path.map(|(word, entry)| (*entry, self.morpheme(&letters[word.clone()], *entry))).unzip()
    }

    fn morpheme(&self, letters: &[Letter], entry: u32) -> Morpheme {
        let (class, last) = (self.dictionary.class(entry), letters[letters.len() - 1]);
        let xpos = self.tags[usize::from(class.xpos)];
        let is_particle = class.flags.has(Flags::PARTICLE);
        let is_mark = class.is_mark != 0 || last.script == Script::Symbol;
        Morpheme {
            form: letters.iter().fold(1, |hash, letter| {
                (hash ^ u32::from(letter.character)).wrapping_mul(0x0100_0193).rotate_left(9)
            }),
            lemma: self.dictionary.word(entry).wrapping_add(u32::from(class.major) << 24),
            last_letter: last.character.into(),
            script: last.script as u8,
            major: class.major + 1,
            tag: class.tag + 1,
            inflection: class.inflection,
            mark: if is_mark { kind_of_mark(last.character) as u8 + 1 } else { 0 },
            is_functional: is_particle || xpos.starts_with("助動詞"),
            is_predicate: ["動詞", "形容詞", "助動詞"].iter().any(|major| xpos.starts_with(major)),
            is_topic: is_particle && last.character == 'は',
        }
    }
}

pub(super) fn tag_features(words: &[Morpheme], index: usize) -> [u32; 16] {
    let edge = Morpheme::default();
    let [before, last, word, next, after] =
        [-2, -1, 0, 1, 2].map(|offset| words.get(index.wrapping_add_signed(offset)).unwrap_or(&edge));
    features! {
        [word.tag] [word.major] [word.lemma] [word.form, word.tag] [word.tag, word.script] [word.tag, last.tag]
        [word.tag, next.tag] [word.tag, next.lemma] [word.tag, last.form] [word.lemma, last.tag] [word.lemma, last.form]
        [word.lemma, next.form] [word.tag, next.form, after.lemma] [word.lemma, before.major, last.form]
        [word.major, next.lemma, next.inflection] [word.mark]
    }
}

/// Cuts before each word of which `opens` says so, given its index and its features.
pub(super) fn chunk(words: &[Morpheme], mut opens: impl FnMut(usize, &[u32]) -> bool) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for index in 0..words.len() {
        match spans.last_mut() {
            Some(span) if !opens(index, &boundary_features(words, index, span.len())) => span.end += 1,
            _ => spans.push(index..index + 1),
        }
    }
    spans
}

/// The models that give a sentence its shape, before relations are named.
pub(super) struct Shaper<'a> {
    pub tagger: Perceptron<'a>,
    pub chunker: Perceptron<'a>,
    pub attacher: Perceptron<'a>,
}

pub(super) struct Shape {
    pub tags: Vec<u8>,
    spans: Vec<Range<usize>>,
    /// For each bunsetsu, the word that the others in it depend on, and the bunsetsu that it depends on.
    cores: Vec<usize>,
    heads: Vec<Option<usize>>,
}

impl Shaper<'_> {
    pub fn shape(&self, words: &[Morpheme]) -> Shape {
        let tag =
            |index| best_class(&self.tagger.scores::<{ TAGS.len() }>(&tag_features(words, index)), |_| true);
        let tags: Vec<u8> = (0..words.len()).map(|index| tag(index).unwrap_or(0) as u8).collect();
        let spans = chunk(
            words,
            |_, features| matches!(self.chunker.scores::<2>(features), [stays, opens] if opens > stays),
        );
        let heads = Chunks::new(words, &spans).attach(|_, _, candidates| {
            let scores = candidates.iter().map(|features| self.attacher.scores::<1>(features)[0]);
            scores.enumerate().rev().max_by_key(|&(_, score)| score).map_or(0, |(rank, _)| rank)
        });
        let core = |span: &Range<usize>| {
            let from_content = span.clone().skip_while(|&at| !CONTENT.contains(&tags[at]));
            let content = from_content.take_while(|&at| !FUNCTIONAL.contains(&tags[at]));
            content.filter(|&at| CONTENT.contains(&tags[at])).last().unwrap_or(span.start)
        };
        Shape { cores: spans.iter().map(core).collect(), tags, spans, heads }
    }
}

impl Shape {
    /// Each word's index, whether it opens a bunsetsu, and its head with the features of that arc.
    pub fn arcs<'s>(
        &'s self,
        words: &'s [Morpheme],
    ) -> impl Iterator<Item = (usize, bool, Option<(usize, [u32; 18])>)> {
        self.spans.iter().zip(&self.cores).zip(&self.heads).flat_map(move |((span, &core), parent)| {
            let tail = span.clone().rev().find(|&at| words[at].mark == 0).unwrap_or(core);
            span.clone().map(move |index| {
                let head = if index == core { parent.map(|parent| self.cores[parent]) } else { Some(core) };
                (
                    index,
                    index == span.start,
                    head.map(|head| (head, self.arc_features(words, index, head, [core, tail]))),
                )
            })
        })
    }

    fn arc_features(
        &self,
        words: &[Morpheme],
        index: usize,
        head: usize,
        [core, tail]: [usize; 2],
    ) -> [u32; 18] {
        let edge = Morpheme::default();
        let at = |index: usize, offset: isize| words.get(index.wrapping_add_signed(offset)).unwrap_or(&edge);
        let (word, last, next, ending) = (at(index, 0), at(index, -1), at(index, 1), at(tail, 0));
        let (side, tag, head_tag) = (index.cmp(&core) as i8 as u8, self.tags[index], self.tags[head]);
        features! {
            [side, tag] [side, word.tag] [side, word.lemma] [side, word.form, tag] [side, tag, head_tag]
            [side, word.lemma, last.form] [side, word.lemma, last.tag] [side, word.lemma, next.form]
            [side, word.form, last.form, next.lemma] [side, tag, next.form] [side, tag, next.tag]
            [side, tag, ending.form, head_tag] [side, tag, ending.tag, ending.inflection, head_tag]
            [side, tag, next.form, at(index, 2).form] [side, next.form, words[head].lemma] [side, word.lemma, head_tag]
            [side, tag, next.form, at(head, 1).form] [side, tag, ending.form, at(tail, -1).form]
        }
    }
}

/// Finds tags, lemmas, readings, bunsetsu and dependencies.
pub struct BunsetsuParser<'a> {
    reader: Reader<'a>,
    shaper: Shaper<'a>,
    labeller: Perceptron<'a>,
}

impl<'a> BunsetsuParser<'a> {
    pub fn open(part: &Part<'a>, dictionary: &'a Dictionary<'a>) -> Result<Self, PackError> {
        part.check_made_with("dictionary", dictionary.checksum())?;
        let [tagger, chunker, attacher, labeller] =
            ["tagger", "chunker", "attacher", "labeller"].map(|name| part.perceptron(name));
        let shaper = Shaper { tagger: tagger?, chunker: chunker?, attacher: attacher? };
        Ok(BunsetsuParser { reader: Reader::new(dictionary), shaper, labeller: labeller? })
    }

    fn attributes(&self, word: &Word, entry: u32, opens_bunsetsu: bool) -> String {
        let (dictionary, mut misc) = (self.reader.dictionary, String::with_capacity(96));
        misc.push_str(if opens_bunsetsu { BUNSETSU_START } else { "BunsetuBILabel=I" });
        let mut reading: String = dictionary.reading(entry).collect();
        if reading.is_empty() && word.form.chars().all(|c| ('ァ'..='ヾ').contains(&c) && c != '・') {
            reading = word.form.to_string();
        }
        let origin = Origin::NAMES[usize::from(dictionary.class(entry).origin)];
        let beats = if reading.is_empty() { String::new() } else { morae(&reading).to_string() };
        for (name, value) in [("|Morae=", &*beats), ("|Origin=", origin), ("|Reading=", &reading)] {
            if !value.is_empty() && word.upos != "PUNCT" && word.upos != "SYM" {
                misc.extend([name, value]);
            }
        }
        let is_kept =
            |given: &&str| !given.is_empty() && !OWN_ATTRIBUTES.iter().any(|own| given.starts_with(own));
        word.misc.split('|').filter(is_kept).for_each(|given| misc.extend(["|", given]));
        misc
    }
}

impl Parser for BunsetsuParser<'_> {
    fn annotate<'t>(&'t self, words: &mut [Word<'t>]) {
        let (entries, morphemes) = self.reader.look_up(words.iter().map(|word| &*word.form));
        let shape = self.shaper.shape(&morphemes);
        for (index, opens_bunsetsu, arc) in shape.arcs(&morphemes) {
            let (class, upos) =
                (self.reader.dictionary.class(entries[index]), TAGS[usize::from(shape.tags[index])]);
            let lemma = class.lemma(words[index].form.clone());
            let (head, relation) = arc.map_or((0, "root"), |(head, features)| {
                // A set phrase leans on its own first word, which stands after the core of the same bunsetsu.
                let opener =
                    index.checked_sub(1).filter(|&last| last > head).map(|last| match words[last].relation {
                        "fixed" => words[last].head.unwrap_or(0),
                        _ => last + 1,
                    });
                let scores = self.labeller.scores::<{ RELATIONS.len() }>(&features);
                let best = best_class(&scores, |class| RELATIONS[class] != "fixed" || opener.is_some());
                match (RELATIONS[best.unwrap_or(0)], opener) {
                    _ if upos == "PUNCT" => (head + 1, "punct"),
                    ("fixed", Some(opener)) => (opener, "fixed"),
                    ("aux", _) if lemma == "れる" || lemma == "られる" => (head + 1, "aux:pass"),
                    (relation, _) => (head + 1, relation),
                }
            });
            let word = &mut words[index];
            (word.lemma, word.upos, word.xpos) = (lemma, upos, self.reader.tags[usize::from(class.xpos)]);
            (word.head, word.relation) = (Some(head), relation);
            word.misc = self.attributes(word, entries[index], opens_bunsetsu).into();
        }
    }
}
