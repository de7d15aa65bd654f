//! The ZIP container of DOCX and XLSX.

use std::io::{Cursor, Read, Write};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::ReadError;
use crate::format::refuse_compound_file;
use crate::limits::UNPACKED_BYTES;

pub(crate) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    format: &'static str,
}

impl<'a> Archive<'a> {
    /// Refuses an archive whose XML is past the limit before unpacking any. The ZIP library stops a
    /// part that outgrows its declared size.
    pub fn open(bytes: &'a [u8], format: &'static str) -> Result<Self, ReadError> {
        refuse_compound_file(bytes)?;
        let damaged = |error| ReadError::damaged(format, error);
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut unpacked = 0u64;
        for index in 0..zip.len() {
            let part = zip.by_index_raw(index).map_err(damaged)?;
            if part.encrypted() {
                return Err(ReadError::Encrypted);
            }
            if memchr::memmem::find(part.name_raw(), b"/media/").is_none() {
                unpacked = unpacked.saturating_add(part.size());
            }
        }
        if unpacked > UNPACKED_BYTES {
            return Err(ReadError::TooLarge { what: "the unpacked archive", limit: UNPACKED_BYTES });
        }
        Ok(Archive { zip, format })
    }

    /// The text of an XML part, if there is one of this name.
    pub fn xml(&mut self, name: &str) -> Result<Option<String>, ReadError> {
        let mut part = match self.zip.by_name(name) {
            Err(ZipError::FileNotFound) => return Ok(None),
            part => part.map_err(|error| ReadError::damaged(self.format, error))?,
        };
        let (mut bytes, limit) = (Vec::new(), part.size().min(UNPACKED_BYTES) + 1);
        bytes.try_reserve_exact(limit as usize).map_err(|error| ReadError::Io(error.into()))?;
        part.by_ref()
            .take(limit)
            .read_to_end(&mut bytes)
            .map_err(|error| ReadError::damaged(self.format, error))?;
        crate::decode::decode(bytes).map(Some)
    }

    /// A copy in which these parts are replaced or added. The others keep their bytes.
    pub fn with_parts(mut self, parts: &[(String, String)]) -> Result<Vec<u8>, ReadError> {
        let (mut copy, format) = (ZipWriter::new(Cursor::new(Vec::new())), self.format);
        let write = || -> Result<Vec<u8>, ZipError> {
            for index in 0..self.zip.len() {
                let part = self.zip.by_index_raw(index)?;
                if parts.iter().all(|(name, _)| name.as_bytes() != part.name_raw()) {
                    copy.raw_copy_file(part)?;
                }
            }
            for (name, xml) in parts {
                copy.start_file(name, SimpleFileOptions::default())?;
                copy.write_all(xml.replacen(r#"encoding="UTF-16""#, r#"encoding="UTF-8""#, 1).as_bytes())?;
            }
            Ok(copy.finish()?.into_inner())
        };
        write().map_err(|error| ReadError::damaged(format, error))
    }
}

/// An archive of these names and contents.
pub fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let write = || -> Result<_, ZipError> {
        for (name, bytes) in files {
            archive.start_file(name, SimpleFileOptions::default().large_file(bytes.len() >= 1 << 31))?;
            archive.write_all(&bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().expect("memory takes whatever is written")
}
