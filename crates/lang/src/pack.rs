//! The container of every pack file: a header, a list of named sections, and the sections. Numbers
//! are little-endian, and each section is aligned so that it can be used where it lies.

use bytemuck::{Pod, Zeroable};
use plainly_stats::Perceptron;

const MAGIC: [u8; 8] = *b"PLAINLY\0";
const FORMAT_VERSION: u32 = 1;
const ALIGNMENT: usize = 16;

#[cfg(target_endian = "big")]
compile_error!("packs are read in place, and they are little-endian");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// CRC-32 of everything after the header.
    checksum: u32,
    sections: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Section {
    name: [u8; 32],
    start: u32,
    length: u32,
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum PackError {
    #[error("this is not a Plainly data file")]
    NotAPack,
    #[error("the file has format {0}, and this version of Plainly reads format {FORMAT_VERSION}")]
    Version(u32),
    #[error("the file is damaged: its checksum does not match")]
    Checksum,
    #[error("the file's section \"{0}\" is missing or damaged")]
    Section(String),
    #[error("the pack has no part named \"{0}\"")]
    Missing(String),
}

/// Bytes at an address where a pack can be read. [`include_pack!`](crate::include_pack) makes one.
#[repr(C, align(16))]
pub struct Aligned<Bytes: ?Sized>(pub Bytes);

/// Embeds a pack file as `&'static [u8]`.
#[macro_export]
macro_rules! include_pack {
    ($path:expr) => {{
        static ALIGNED: &$crate::pack::Aligned<[u8]> = &$crate::pack::Aligned(*include_bytes!($path));
        &ALIGNED.0
    }};
}

/// One pack file.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    bytes: &'a [u8],
    checksum: u32,
    sections: &'a [Section],
}

impl<'a> Part<'a> {
    /// Reads only the header. [`Part::verify`] reads everything.
    pub fn open(bytes: &'a [u8]) -> Result<Self, PackError> {
        let (header, rest) = bytes.split_at_checked(size_of::<Header>()).ok_or(PackError::NotAPack)?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        if header.magic != MAGIC {
            return Err(PackError::NotAPack);
        }
        if header.version != FORMAT_VERSION {
            return Err(PackError::Version(header.version));
        }
        let list = rest.get(..(header.sections as usize).saturating_mul(size_of::<Section>()));
        let sections =
            list.and_then(|list| bytemuck::try_cast_slice(list).ok()).ok_or(PackError::Checksum)?;
        Ok(Part { bytes, checksum: header.checksum, sections })
    }

    pub fn verify(&self) -> Result<(), PackError> {
        let matches = crc32fast::hash(&self.bytes[size_of::<Header>()..]) == self.checksum;
        if matches { Ok(()) } else { Err(PackError::Checksum) }
    }

    /// Identifies the content, so that a model can name the parts that it was fitted with.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    pub fn section<T: Pod>(&self, name: &str) -> Result<&'a [T], PackError> {
        let section = self.sections.iter().find(|section| section.name == padded(name));
        let bytes = section
            .and_then(|section| self.bytes.get(section.start as usize..)?.get(..section.length as usize));
        bytes
            .and_then(|bytes| bytemuck::try_cast_slice(bytes).ok())
            .ok_or_else(|| PackError::Section(name.into()))
    }

    /// A section that must hold exactly one value.
    pub fn value<T: Pod>(&self, name: &str) -> Result<&'a T, PackError> {
        match self.section(name)? {
            [value] => Ok(value),
            _ => Err(PackError::Section(name.into())),
        }
    }

    /// Tables that are keyed by another part's numbers fit only that part, whose checksum they record.
    pub fn check_made_with(&self, name: &str, checksum: u32) -> Result<(), PackError> {
        if *self.value::<u32>(name)? == checksum { Ok(()) } else { Err(PackError::Section(name.into())) }
    }

    pub(crate) fn perceptron(&self, name: &str) -> Result<Perceptron<'a>, PackError> {
        Perceptron::new(self.section(name)?).ok_or_else(|| PackError::Section(name.into()))
    }

    pub fn text(&self, name: &str) -> Result<&'a str, PackError> {
        std::str::from_utf8(self.section(name)?).map_err(|_| PackError::Section(name.into()))
    }
}

fn padded(name: &str) -> [u8; 32] {
    std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0))
}

#[derive(Default)]
pub struct PartWriter {
    sections: Vec<([u8; 32], Vec<u8>)>,
}

impl PartWriter {
    pub fn add<T: Pod>(&mut self, name: &str, values: &[T]) -> &mut Self {
        self.sections.push((padded(name), bytemuck::cast_slice(values).to_vec()));
        self
    }

    pub fn finish(&self) -> PartBuf {
        let mut bytes = vec![0; size_of::<Header>() + self.sections.len() * size_of::<Section>()];
        for (index, (name, content)) in self.sections.iter().enumerate() {
            bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
            assert!(u32::try_from(bytes.len() + content.len()).is_ok(), "a pack file holds under 4 GB");
            let section = Section { name: *name, start: bytes.len() as u32, length: content.len() as u32 };
            let entry = size_of::<Header>() + index * size_of::<Section>();
            bytes[entry..entry + size_of::<Section>()].copy_from_slice(bytemuck::bytes_of(&section));
            bytes.extend_from_slice(content);
        }
        let checksum = crc32fast::hash(&bytes[size_of::<Header>()..]);
        let header =
            Header { magic: MAGIC, version: FORMAT_VERSION, checksum, sections: self.sections.len() as u64 };
        bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        PartBuf::new(&bytes)
    }
}

/// A pack file in memory of its own.
pub struct PartBuf {
    words: Vec<u64>,
    length: usize,
}

impl PartBuf {
    pub fn new(bytes: &[u8]) -> Self {
        PartBuf { words: bytemuck::pod_collect_to_vec(bytes), length: bytes.len() }
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }

    /// Whether these are the first bytes of a pack file.
    pub fn is_opened_by(head: &[u8]) -> bool {
        head.starts_with(&MAGIC)
    }

    /// For a file that was just written, or that [`PartBuf::open`] has accepted.
    pub fn unverified(&self) -> Part<'_> {
        Part::open(self.bytes()).expect("the file is known to be sound")
    }

    pub fn open(&self) -> Result<Part<'_>, PackError> {
        let part = Part::open(self.bytes())?;
        part.verify().map(|()| part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Vec<u8> {
        PartWriter::default().add("name", b"abc").add("numbers", &[7u64, 9]).finish().bytes().to_vec()
    }

    #[test]
    fn sections_come_back_as_written() {
        let file = PartBuf::new(&sample());
        let part = file.open().unwrap();
        assert_eq!(part.text("name"), Ok("abc"));
        assert_eq!(part.section::<u64>("numbers"), Ok(&[7, 9][..]));
        assert_eq!(part.section::<u8>("other"), Err(PackError::Section("other".into())));
    }

    #[test]
    fn damage_and_newer_formats_are_refused() {
        let altered = |index: usize| {
            let mut bytes = sample();
            bytes[index] ^= 2;
            PartBuf::new(&bytes).open().err()
        };
        assert_eq!(altered(0), Some(PackError::NotAPack));
        assert_eq!(altered(8), Some(PackError::Version(FORMAT_VERSION ^ 2)));
        assert_eq!(altered(sample().len() - 1), Some(PackError::Checksum));
    }
}
