//! A safetensors file, of which only what is asked for is read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use safetensors::tensor::Metadata;
use safetensors::{Dtype, SafeTensors};

/// Why a folder's files cannot be used.
pub(crate) type Unusable = String;

const LONGEST_HEADER: u64 = 1 << 24;

pub(crate) struct Weights {
    file: File,
    header: Metadata,
    start: u64,
}

/// Where a tensor lies in the file.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    start: u64,
    pub rows: usize,
    pub columns: usize,
}

impl Weights {
    pub fn open(path: &Path) -> io::Result<Weights> {
        let (mut file, mut length) = (File::open(path)?, [0; 8]);
        file.read_exact(&mut length)?;
        let (length, mut header) = (u64::from_le_bytes(length), Vec::new());
        (&file).take(length.min(LONGEST_HEADER)).read_to_end(&mut header)?;
        let header: Metadata =
            serde_json::from_slice(&header).map_err(|_| io::Error::other("it is not a safetensors file"))?;
        if file.metadata()?.len().saturating_sub(8).checked_sub(length) != Some(header.data_len() as u64) {
            return Err(io::Error::other("it is cut short; copy it again"));
        }
        Ok(Weights { file, header, start: 8 + length })
    }

    /// A model that was saved with a head has its own name before each of the encoder's tensors.
    pub fn place(&self, name: &str) -> Result<Place, Unusable> {
        let found =
            ["", "roberta.", "bert."].iter().find_map(|own| self.header.info(&format!("{own}{name}")));
        let info = found.ok_or_else(|| format!("it has no tensor {name}"))?;
        match (info.dtype, &info.shape[..]) {
            (Dtype::F32, &[rows, ref rest @ ..]) => Ok(Place {
                start: self.start + info.data_offsets.0 as u64,
                rows,
                columns: rest.iter().product(),
            }),
            _ => Err("its weights are not in single precision".into()),
        }
    }

    /// Fills `values` from the start of a row on.
    pub fn read(&self, place: Place, row: usize, values: &mut [f32]) -> io::Result<()> {
        let start = place.start + (4 * row * place.columns) as u64;
        positioned_io::ReadAt::read_exact_at(&self.file, start, bytemuck::cast_slice_mut(values))
    }

    /// `length` is how many values it must have.
    pub fn tensor(&self, name: &str, length: usize) -> Result<Vec<f32>, Unusable> {
        let place = self.place(name)?;
        if place.rows * place.columns != length {
            return Err(format!("its tensor {name} has another size than config.json says"));
        }
        let mut values = vec![0.0; length];
        self.read(place, 0, &mut values).map_err(|error| error.to_string())?;
        Ok(values)
    }
}

/// Adds the low-rank change that `adapters` holds for a weight, if it holds one.
pub(crate) fn adapt(weight: &mut [f32], inputs: usize, name: &str, adapters: &SafeTensors) {
    let side = |side: &str| {
        Some(bytemuck::pod_collect_to_vec::<u8, f32>(adapters.tensor(&format!("{name}.{side}")).ok()?.data()))
    };
    let Some((up, down)) = side("up").zip(side("down")) else { return };
    for (row, factors) in weight.chunks_exact_mut(inputs).zip(up.chunks_exact(down.len() / inputs)) {
        for (factor, changes) in factors.iter().zip(down.chunks_exact(inputs)) {
            row.iter_mut().zip(changes).for_each(|(value, change)| *value += factor * change);
        }
    }
}
