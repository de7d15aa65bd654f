//! From a path that a user gave to the files behind it.

use std::path::{Path, PathBuf};

use crate::format::{extension_of, is_other_document};
use crate::{Format, Input, InputError, ReadError};

#[derive(Debug, Default)]
pub struct Listing {
    pub name: String,
    pub is_folder: bool,
    pub inputs: Vec<Input>,
    /// Documents in a folder, in formats that Plainly does not read.
    pub skipped: Vec<InputError>,
    pub failed: Vec<InputError>,
}

impl Listing {
    /// A file stands for itself and `-` for standard input. A folder stands for the readable files
    /// below it, in order of name, without the hidden and the ignored.
    pub fn of(path: &Path) -> Listing {
        let mut listing = Listing { name: path.display().to_string(), ..Listing::default() };
        match path.metadata() {
            _ if path == Path::new("-") => listing.inputs.push(Input::standard_input()),
            Ok(metadata) if metadata.is_dir() => listing.walk(path),
            Ok(metadata) => listing.inputs.push(Input::file(path.into(), metadata.len(), false)),
            Err(error) => listing.failed.push(problem(path, error.into())),
        }
        listing
    }

    fn walk(&mut self, folder: &Path) {
        self.is_folder = true;
        let mut walker = ignore::WalkBuilder::new(folder);
        for entry in walker.require_git(false).git_global(false).sort_by_file_name(Ord::cmp).build() {
            match entry {
                Ok(entry) => self.add(entry.into_path()),
                Err(error) => self.failed.push(problem(folder, ReadError::Io(std::io::Error::other(error)))),
            }
        }
    }

    fn add(&mut self, path: PathBuf) {
        // Word keeps a lock file, named ~$ and so on, beside each open document.
        let is_lock_file = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"));
        let Some(extension) = extension_of(&path).filter(|_| !is_lock_file) else { return };
        if is_other_document(&extension) {
            self.skipped.extend(
                Format::detect(Some(&extension), &[], false).err().map(|cause| problem(&path, cause)),
            );
        } else if Format::from_name(&extension).is_some() {
            match path.metadata() {
                Ok(metadata) if metadata.is_file() => {
                    self.inputs.push(Input::file(path, metadata.len(), true))
                }
                Ok(_) => {}
                Err(error) => self.failed.push(problem(&path, error.into())),
            }
        }
    }
}

fn problem(path: &Path, cause: ReadError) -> InputError {
    InputError { name: path.display().to_string(), cause }
}
