//! Where results go. A file is replaced only by a complete one.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Stop;

pub enum Destination {
    Standard(Box<dyn Write>),
    /// A device or a pipe, which cannot be replaced.
    Stream(File, PathBuf),
    File(NamedTempFile, PathBuf),
    /// Takes rows of cells, and writes a Parquet file of them.
    Parquet(Box<(crate::parquet::Encoder, Destination)>),
}

fn failure(path: &Path, error: io::Error) -> Stop {
    Stop::Error(format!("cannot write {}: {error}", path.display()))
}

pub fn refuse_overwriting(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Stop> {
    let Some(output) = output.and_then(|output| output.canonicalize().ok()).filter(|output| output.is_file())
    else {
        return Ok(());
    };
    match inputs.into_iter().find(|input| input.as_ref().canonicalize().is_ok_and(|input| input == output)) {
        Some(input) => Err(Stop::Error(format!(
            "{} is an input, so writing to it would destroy it; choose another name",
            input.as_ref().display()
        ))),
        None => Ok(()),
    }
}

impl Destination {
    pub fn open(path: Option<&Path>, has_colour: bool) -> Result<Destination, Stop> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            // Older Windows consoles need colour codes translated.
            let stream: Box<dyn Write> =
                if has_colour { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
            return Ok(Destination::Standard(stream));
        };
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Destination::Stream(
                File::create(path).map_err(|error| failure(path, error))?,
                path.into(),
            ));
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().prefix(".plainly").make_in(folder, |name| File::create_new(name));
        let file = file.map_err(|error| failure(path, error))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions()).map_err(|error| failure(path, error))?;
        }
        Ok(Destination::File(file, target))
    }

    pub fn open_binary(path: Option<&Path>) -> Result<Destination, Stop> {
        let own = Some(Destination::open(path, false)?).filter(|own| !own.is_terminal());
        own.ok_or_else(|| Stop::Error("this format is not for a terminal; name a file with --output".into()))
    }

    /// Where the file will stand.
    pub fn folder(&self) -> Option<&Path> {
        if let Destination::File(file, _) = self { file.path().parent() } else { None }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Destination::Standard(_)) && io::stdout().is_terminal()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        match self {
            Destination::Standard(stream) => {
                stream.write_all(bytes).and_then(|()| stream.flush()).map_err(|error| match error.kind() {
                    io::ErrorKind::BrokenPipe => Stop::ClosedPipe,
                    _ => failure(Path::new("the output"), error),
                })
            }
            Destination::Parquet(own) => own.1.write(&own.0.encode(bytes)?),
            Destination::Stream(file, path) => file.write_all(bytes).map_err(|error| failure(path, error)),
            Destination::File(file, path) => file.write_all(bytes).map_err(|error| failure(path, error)),
        }
    }

    pub fn commit(self) -> Result<(), Stop> {
        match self {
            Destination::File(file, path) => {
                file.persist(&path).map(drop).map_err(|error| failure(&path, error.error))
            }
            Destination::Parquet(own) => {
                let (encoder, mut file) = *own;
                file.write(&encoder.finish()?).and_then(|()| file.commit())
            }
            _ => Ok(()),
        }
    }
}

/// For a file that cannot be made again, so it is on the disk before it replaces another.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    let mut destination = Destination::open(Some(path), false)?;
    destination.write(bytes)?;
    if let Destination::File(file, _) = &destination {
        file.as_file().sync_all().map_err(|error| failure(path, error))?;
    }
    destination.commit()
}
