use crate::pack::{PackError, Part, PartWriter};
use crate::{Kind, Lexicon, Token};

const LEVEL_BITS: u32 = 4;
const LEVEL_MASK: u64 = (1 << LEVEL_BITS) - 1;
const EACH_SLOT: u64 = 0x0001_0001_0001_0001;

/// Roughly how often tokens occur in the reference corpus, alone and in pairs. Counts are kept as
/// levels: log2 of the count, in eighths.
///
/// A bucket of pairs is four 16-bit slots, each a 12-bit tag and a whole log, so one lookup is one
/// load. About one unseen pair in 1,500 is taken for a seen one.
#[derive(Clone, Copy)]
pub struct Bigrams<'a> {
    singles: &'a [u8],
    buckets: &'a [u64],
    corpus_level: u8,
}

impl<'a> Bigrams<'a> {
    pub fn open(part: &Part<'a>, lexicon: &Lexicon) -> Result<Self, PackError> {
        let buckets: &[u64] = part.section("pairs")?;
        part.check_made_with("lexicon", lexicon.checksum())?;
        if !buckets.len().is_power_of_two() {
            return Err(PackError::Section("pairs".into()));
        }
        Ok(Bigrams { singles: part.section("singles")?, buckets, corpus_level: *part.value("corpus")? })
    }

    /// Counts are by [`Token::id`]. Where a bucket is full, the rarest pair is lost.
    pub fn write(
        singles: &[(u32, u32)],
        mut pairs: Vec<([u32; 2], u32)>,
        lexicon: &Lexicon,
        part: &mut PartWriter,
    ) {
        let level = |count: u32| (8.0 * f64::from(count + 1).log2()).round() as u8;
        let mut levels = vec![0; Kind::COUNT + lexicon.words().count()];
        singles
            .iter()
            .filter(|(id, _)| *id != Token::UNLISTED)
            .for_each(|&(id, count)| levels[slot(id)] = level(count));

        pairs.retain(|&(pair, count)| count > 1 && !pair.contains(&Token::UNLISTED));
        pairs.sort_by_key(|&(pair, count)| (std::cmp::Reverse(count), pair));
        let mut buckets = vec![0u64; (pairs.len() / 3).next_power_of_two()];
        for ([first, second], count) in pairs {
            let (bucket, tag) = locate(first, second, buckets.len());
            if buckets[bucket] >> 48 == 0 {
                let log = (f64::from(count).log2().round() as u64).min(LEVEL_MASK);
                buckets[bucket] = buckets[bucket] << 16 | tag << LEVEL_BITS | log;
            }
        }
        let corpus = level(singles.iter().map(|(_, count)| count).sum());
        part.add("singles", &levels)
            .add("pairs", &buckets)
            .add("corpus", &[corpus])
            .add("lexicon", &[lexicon.checksum()]);
    }

    /// The ids of each token in a sentence and of the one before it. A full stop stands before the first.
    #[inline]
    pub fn pairs(sentence: &[Token]) -> impl Iterator<Item = [u32; 2]> {
        let tokens = sentence.iter().skip_while(|token| token.kind == Kind::Marker);
        tokens.scan(Token::other(Kind::FullStop, 0..0).id, |previous, token| {
            Some([std::mem::replace(previous, token.id), token.id])
        })
    }

    /// The level of the number of tokens in the corpus.
    pub fn corpus_level(&self) -> u8 {
        self.corpus_level
    }

    #[inline]
    pub fn single_level(&self, id: u32) -> u8 {
        self.singles.get(slot(id)).copied().unwrap_or(0)
    }

    /// Zero for a pair that was seen once or never.
    #[inline]
    pub fn pair_level(&self, [first, second]: [u32; 2]) -> u8 {
        let (bucket, tag) = locate(first, second, self.buckets.len());
        let slots = self.buckets[bucket];
        let differences = ((slots >> LEVEL_BITS) & (0xfff * EACH_SLOT)) ^ (tag * EACH_SLOT);
        // Bit 12 of a slot stays clear where its tag matches.
        let matches = (!(differences + 0xfff * EACH_SLOT) >> 12) & EACH_SLOT;
        (slots.unbounded_shr(matches.trailing_zeros()) & LEVEL_MASK) as u8 * 8
    }
}

/// The ids that stand for kinds are the highest, and wrap round to come first.
#[inline]
fn slot(id: u32) -> usize {
    id.wrapping_add(Kind::COUNT as u32) as usize
}

#[inline]
fn locate(first: u32, second: u32, buckets: usize) -> (usize, u64) {
    let hash = crate::word_index::hash_chunk(u128::from(first) << 32 | u128::from(second));
    (hash as usize & (buckets - 1), hash >> 52)
}
