//! The manifest of what packs are built from, and fetching it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use sha2::{Digest, Sha256};

#[derive(Deserialize)]
pub struct Manifest {
    downloads: BTreeMap<String, Download>,
    data: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Download {
    origin: Origin,
    sha256: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Pypi(String),
    Npm(String),
    Huggingface(String),
    /// A file of the conda-forge channel.
    Conda(String),
}

fn check(name: &str, bytes: &[u8], expected: &str) -> Result<()> {
    let found = format!("{:x}", Sha256::digest(bytes));
    ensure!(found == expected, "{name} has the hash {found}, and packs/sources.toml expects {expected}");
    Ok(())
}

impl Manifest {
    pub fn load() -> Result<Manifest> {
        Ok(toml::from_str(&fs::read_to_string(crate::repository().join("packs/sources.toml"))?)?)
    }

    /// Fails unless the manifest lists this data file with these bytes. Test splits are not listed,
    /// so nothing can be fitted on them by mistake.
    pub fn check_data(&self, name: &str, bytes: &[u8]) -> Result<()> {
        check(
            name,
            bytes,
            self.data.get(name).with_context(|| format!("packs/sources.toml does not list {name}"))?,
        )
    }

    /// Fetches with each registry's own client, so that its mirror settings apply.
    pub fn download(&self, name: &str) -> Result<Vec<u8>> {
        let download =
            self.downloads.get(name).with_context(|| format!("packs/sources.toml does not list {name}"))?;
        let folder = crate::cache().join("downloads").join(name);
        if !folder.exists() {
            let partial = folder.with_extension("partial");
            fs::create_dir_all(&partial)?;
            let curl =
                |url: String| ("curl", &["--fail", "--location", "--silent", "--show-error", "-O"][..], url);
            let (program, arguments, target) = match &download.origin {
                Origin::Pypi(package) => {
                    ("python3", &["-m", "pip", "download", "--quiet", "--no-deps"][..], package.clone())
                }
                Origin::Npm(package) => ("npm", &["pack", "--silent"][..], package.clone()),
                Origin::Huggingface(path) => curl(format!("https://huggingface.co/{path}")),
                Origin::Conda(path) => curl(format!("https://conda.anaconda.org/conda-forge/{path}")),
            };
            crate::run(
                Command::new(program).args(arguments).arg(target).current_dir(&partial).stdout(Stdio::null()),
            )?;
            fs::rename(partial, &folder)?;
        }
        let file =
            fs::read_dir(&folder)?.next().with_context(|| format!("{} is empty", folder.display()))??;
        let bytes = fs::read(file.path())?;
        check(name, &bytes, &download.sha256)?;
        Ok(bytes)
    }
}

/// Files of a download that is too large to unpack on every run. They are kept beside it.
pub fn members<const N: usize>(manifest: &Manifest, name: &str, paths: [String; N]) -> Result<[Vec<u8>; N]> {
    let folder = crate::cache().join("unpacked").join(name);
    if !paths.iter().all(|path| folder.join(path).exists()) {
        manifest.download(name)?;
        fs::create_dir_all(&folder)?;
        let archive = fs::read_dir(crate::cache().join("downloads").join(name))?
            .next()
            .context("nothing was downloaded")??;
        crate::run(Command::new("tar").arg("-xf").arg(archive.path()).args(&paths).current_dir(&folder))?;
    }
    let files = paths.iter().map(|path| fs::read(folder.join(path))).collect::<Result<Vec<_>, _>>()?;
    Ok(files.try_into().expect("there is a file for each path"))
}

/// One file of a wheel or of an npm package, with any gzip of its own undone.
pub fn member(archive: &[u8], path: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if archive.starts_with(b"PK") {
        zip::ZipArchive::new(Cursor::new(archive))?.by_name(path)?.read_to_end(&mut bytes)?;
    } else {
        let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(archive));
        let entry = tar.entries()?.flatten().find(|entry| entry.path_bytes() == path.as_bytes());
        entry.with_context(|| format!("the archive has no {path}"))?.read_to_end(&mut bytes)?;
    }
    gunzipped(path, bytes)
}

pub fn gunzipped(name: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !name.ends_with(".gz") {
        return Ok(bytes);
    }
    let mut plain = Vec::new();
    flate2::read::MultiGzDecoder::new(&bytes[..]).read_to_end(&mut plain)?;
    Ok(plain)
}
