use bytemuck::{Pod, Zeroable};

/// All that is known of a word type, in eight bytes. Ratings are stored in steps of [`Facts::STEP`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Facts {
    /// The Zipf frequency: log10 of uses in a billion words.
    pub zipf: u8,
    /// Predicted complexity, from 1 to 6.
    pub hardness: u8,
    /// Predicted concreteness, from 1 to 5.
    pub concreteness: u8,
    /// Predicted age at which the word is learned, in tenths of a year.
    pub age: u8,
    /// log10 of how much likelier the word is in this language than in any other.
    pub nativeness: i8,
    /// Morae in Japanese.
    pub syllables: u8,
    pub flags: Flags,
}

impl Facts {
    pub const STEP: f32 = 0.04;
    /// Just below the rarest listed word.
    pub const UNLISTED_ZIPF: u8 = Facts::steps(0.8);

    /// A number or a piece of code: neither an easy word nor a hard one.
    pub const NEUTRAL: Facts = Facts {
        zipf: Facts::steps(5.6),
        hardness: Facts::steps(1.6),
        concreteness: Facts::steps(2.6),
        age: 52,
        nativeness: 0,
        syllables: 1,
        flags: Flags::FAMILIAR.with(Flags::EARLY),
    };

    pub const fn steps(rating: f32) -> u8 {
        (rating / Facts::STEP + 0.5) as u8
    }

    pub fn rating(steps: u8) -> f32 {
        f32::from(steps) * Facts::STEP
    }

    /// The facts of a compound: as hard as its hardest part, and as long as both.
    pub(crate) fn joined(self, other: Facts) -> Facts {
        Facts {
            zipf: self.zipf.min(other.zipf),
            hardness: self.hardness.max(other.hardness),
            concreteness: self.concreteness.midpoint(other.concreteness),
            age: self.age.max(other.age),
            nativeness: self.nativeness.midpoint(other.nativeness),
            syllables: self.syllables.saturating_add(other.syllables),
            flags: Flags(self.flags.0 & other.flags.0 & !Flags::INFLATED.0).with(Flags::COMPOUND),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flags(u16);

impl Flags {
    pub const NONE: Flags = Flags(0);
    /// On the language's list of familiar words (Dale-Chall in English), or a regular form of one.
    pub const FAMILIAR: Flags = Flags(1);
    /// On the list for beginning readers (Spache in English), or a regular form of one.
    pub const EARLY: Flags = Flags(1 << 1);
    /// Often written in lower case, so a capital does not make it a name.
    pub const COMMON: Flags = Flags(1 << 2);
    /// Nearly always written with a capital.
    pub const PROPER: Flags = Flags(1 << 3);
    /// Spoken letter by letter when it is written in capitals.
    pub const INITIALISM: Flags = Flags(1 << 4);
    /// Has three syllables only through an ending such as -ed, -es or -ing.
    pub const INFLATED: Flags = Flags(1 << 5);
    /// Made of parts that were looked up one by one.
    pub const COMPOUND: Flags = Flags(1 << 6);

    // The rest describe one use of a word, and the tokeniser sets them.
    /// A Japanese word of Chinese origin.
    pub const KANGO: Flags = Flags(1 << 7);
    /// A native Japanese word.
    pub const WAGO: Flags = Flags(1 << 8);
    /// A Japanese verb that cannot serve as an auxiliary.
    pub const MAIN_VERB: Flags = Flags(1 << 9);
    pub const PARTICLE: Flags = Flags(1 << 10);
    /// Has furigana inside it.
    pub const INTERRUPTED: Flags = Flags(1 << 11);
    pub const CAPITALISED: Flags = Flags(1 << 12);
    pub const ALL_CAPITALS: Flags = Flags(1 << 13);
    /// Letters with dots between them, as in "U.S" and "e.g".
    pub const DOTTED: Flags = Flags(1 << 14);
    pub const NAME: Flags = Flags(1 << 15);

    /// Whether any flag of `other` is set.
    #[inline]
    pub const fn has(self, other: Flags) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn with(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }

    #[inline]
    pub const fn with_if(self, other: Flags, condition: bool) -> Flags {
        Flags(self.0 | (other.0 * condition as u16))
    }

    pub const fn without(self, other: Flags) -> Flags {
        Flags(self.0 & !other.0)
    }
}
