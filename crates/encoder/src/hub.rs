//! Downloads from the Hugging Face hub into its standard cache.
//!
//! The `hf-hub` crate is not used: before 1.0 it ignores the system's certificates, which shuts out company
//! networks, and since then it brings a second transfer protocol and runtime.

use std::fs;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::{EncoderError, File, Published};

/// Each request is for a part of a file, so that a stalled one can time out.
const PART_BYTES: u64 = 16 << 20;
const PART_TIME: Duration = Duration::from_secs(300);

pub struct Hub {
    cache: PathBuf,
    endpoint: String,
    token: Option<String>,
    is_offline: bool,
}

/// How far the download of a file has come.
#[derive(Clone, Copy, Debug)]
pub struct Download {
    pub model: &'static str,
    pub file: &'static str,
    pub bytes: u64,
    pub total_bytes: u64,
}

impl Hub {
    /// `setting` gives an environment variable.
    pub fn new(setting: impl Fn(&str) -> Option<String>) -> Hub {
        let setting = |name: &str| setting(name).filter(|value| !value.is_empty());
        let user = std::env::home_dir().unwrap_or_default();
        let path = |name: &str| {
            setting(name)
                .map(|path| path.strip_prefix("~/").map_or(PathBuf::from(&path), |rest| user.join(rest)))
        };
        let home = path("HF_HOME")
            .unwrap_or_else(|| path("XDG_CACHE_HOME").unwrap_or(user.join(".cache")).join("huggingface"));
        let saved_token = || fs::read_to_string(path("HF_TOKEN_PATH").unwrap_or(home.join("token"))).ok();
        let is_on = |value: String| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase());
        Hub {
            cache: path("HF_HUB_CACHE").unwrap_or(home.join("hub")),
            endpoint: setting("HF_ENDPOINT").unwrap_or("https://huggingface.co".into()),
            token: setting("HF_TOKEN")
                .or_else(saved_token)
                .filter(|_| !setting("HF_HUB_DISABLE_IMPLICIT_TOKEN").is_some_and(is_on)),
            is_offline: setting("HF_HUB_OFFLINE").is_some_and(is_on),
        }
    }

    /// The folder that holds the model's files. Only those that it lacks are fetched.
    pub fn fetch(&self, model: &Published, progress: &dyn Fn(Download)) -> Result<PathBuf, EncoderError> {
        let root = self.cache.join(format!("models--{}", model.name.replace('/', "--")));
        let folder = root.join("snapshots").join(model.revision);
        for file in model.files {
            let path = folder.join(file.name);
            let is_whole = || fs::metadata(&path).is_ok_and(|own| own.len() == file.bytes);
            if is_whole() {
                continue;
            }
            if self.is_offline {
                return Err(EncoderError::Offline(model.name));
            }
            let unwritable = |error| EncoderError::Cache(root.clone(), error);
            // Several processes may want the file at once, and one fetches it.
            let lock = appendable(&self.cache.join(".locks/plainly.lock")).map_err(unwritable)?;
            lock.lock().map_err(unwritable)?;
            if !is_whole() {
                let partial = root.join("blobs").join(format!("{}.plainly.incomplete", file.sha256));
                self.download(model, file, &partial, progress)?;
                fs::create_dir_all(&folder).and_then(|()| fs::rename(partial, &path)).map_err(unwritable)?;
            }
        }
        Ok(folder)
    }

    fn download(
        &self,
        model: &Published,
        file: &File,
        path: &Path,
        progress: &dyn Fn(Download),
    ) -> Result<(), EncoderError> {
        let endpoint = self.endpoint.trim_end_matches('/');
        let url = format!("{endpoint}/{}/resolve/{}/{}", model.name, model.revision, file.name);
        let unwritable = |error| EncoderError::Cache(path.into(), error);
        let (agent, mut partial) = (agent(), appendable(path).map_err(unwritable)?);
        let (mut bytes, mut buffer) = (partial.metadata().map_err(unwritable)?.len(), vec![0; 1 << 16]);
        while bytes < file.bytes {
            let mut end = file.bytes.min(bytes + PART_BYTES);
            let mut request = agent.get(&url).header("Range", format!("bytes={bytes}-{}", end - 1));
            if let Some(token) = &self.token {
                request = request.header("Authorization", format!("Bearer {}", token.trim()));
            }
            let response = request.call().map_err(|error| match error {
                ureq::Error::StatusCode(status) => EncoderError::Refused { url: url.clone(), status },
                error => EncoderError::Unreachable { url: url.clone(), cause: error.to_string() },
            })?;
            // A server may answer a request for a part with the whole.
            if response.status() != 206 {
                partial.set_len(0).map_err(unwritable)?;
                (bytes, end) = (0, file.bytes);
            }
            let mut body = response.into_body().into_reader().take(end - bytes);
            while bytes < end {
                let Ok(count @ 1..) = body.read(&mut buffer) else {
                    return Err(EncoderError::Unfinished { url, percent: 100 * bytes / file.bytes });
                };
                partial.write_all(&buffer[..count]).map_err(unwritable)?;
                bytes += count as u64;
                progress(Download { model: model.name, file: file.name, bytes, total_bytes: file.bytes });
            }
        }
        let mut hash = Sha256::new();
        partial.rewind().and_then(|()| io::copy(&mut partial, &mut hash)).map_err(unwritable)?;
        if format!("{:x}", hash.finalize()) != file.sha256 {
            drop(partial);
            fs::remove_file(path).map_err(unwritable)?;
            return Err(EncoderError::Altered(url));
        }
        partial.sync_all().map_err(unwritable)
    }
}

fn appendable(path: &Path) -> io::Result<fs::File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::options().read(true).append(true).create(true).open(path)
}

/// It takes proxies from the environment, and never passes the token on to where it is redirected.
#[expect(deprecated, reason = "the database driver uses ring too, and what is fetched is public")]
fn agent() -> ureq::Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("plainly/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_recv_response(Some(PART_TIME))
        .timeout_recv_body(Some(PART_TIME));
    config.build().into()
}
