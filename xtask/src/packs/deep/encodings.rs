//! An encoder that writes down each state as it is made, so that a stopped run goes on where it was.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Mutex, RwLock};

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use plainly_encoder::{Encoder, Options, Published};
use plainly_measure::{Encode, STATE};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    key: [u8; 32],
    state: [f32; STATE],
}

pub struct Encodings {
    encoder: Encoder,
    known: RwLock<FxHashMap<[u8; 32], Vec<f32>>>,
    file: Mutex<File>,
}

impl Encodings {
    pub fn open(model: &Published, adapters: Option<&[u8]>) -> Result<Encodings> {
        let encoder = Encoder::open(model, &super::folder(model)?, Options::usual(model, adapters))?;
        let name = format!(
            "{}-{:.8}-{}-{:.8x}",
            model.short_name(),
            model.revision,
            model.layers_used,
            Sha256::digest(adapters.unwrap_or_default())
        );
        std::fs::create_dir_all(crate::cache())?;
        let mut file =
            File::options().read(true).append(true).create(true).open(crate::cache().join(name))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let entries = bytes.chunks_exact(size_of::<Entry>());
        file.set_len((bytes.len() - entries.remainder().len()) as u64)?;
        let known =
            entries.map(bytemuck::pod_read_unaligned::<Entry>).map(|entry| (entry.key, entry.state.into()));
        Ok(Encodings { encoder, known: RwLock::new(known.collect()), file: Mutex::new(file) })
    }
}

impl Encode for Encodings {
    fn mean_state(&self, windows: &[String]) -> Vec<f32> {
        const SOUND: &str = "no thread has panicked";
        let key = Sha256::digest(windows.join("\n")).into();
        if let Some(state) = self.known.read().expect(SOUND).get(&key) {
            return state.clone();
        }
        let state = self.encoder.mean_state(windows);
        let entry = Entry { key, state: state[..].try_into().expect("every encoder has one width") };
        self.file
            .lock()
            .expect(SOUND)
            .write_all(bytemuck::bytes_of(&entry))
            .expect("the cache can be written");
        self.known.write().expect(SOUND).insert(key, state.clone());
        state
    }
}
