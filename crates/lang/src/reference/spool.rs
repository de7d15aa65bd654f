//! Counts more keys than fit in memory, by sorting runs of them onto the disk and merging the runs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// So many runs that were merged equally often are merged into one, so that open files stay few.
const MOST_RUNS: usize = 48;

pub(super) struct Spool<const N: usize> {
    keys: Vec<[u32; N]>,
    most_in_memory: usize,
    /// Each holds keys in order, each followed by its count. The files have no names, so none is left behind.
    runs: Vec<File>,
    spills: usize,
    folder: PathBuf,
}

impl<const N: usize> Spool<N> {
    pub fn new(folder: &Path, bytes_in_memory: usize) -> Self {
        let most_in_memory = bytes_in_memory / size_of::<[u32; N]>();
        Spool { keys: Vec::new(), most_in_memory, runs: Vec::new(), spills: 0, folder: folder.into() }
    }

    #[inline]
    pub fn add(&mut self, key: [u32; N]) -> io::Result<()> {
        self.keys.push(key);
        if self.keys.len() < self.most_in_memory { Ok(()) } else { self.spill() }
    }

    fn spill(&mut self) -> io::Result<()> {
        let mut run = BufWriter::new(tempfile::tempfile_in(&self.folder)?);
        // Runs carry over as the digits of a counter do.
        self.spills += 1;
        let carries = (1..).take_while(|&place| self.spills.is_multiple_of(MOST_RUNS.pow(place))).count();
        let first = self.runs.len() - carries * (MOST_RUNS - 1);
        self.merge(first, |key, count| {
            run.write_all(bytemuck::cast_slice(&key)).and_then(|()| run.write_all(&count.to_le_bytes()))
        })?;
        self.runs.truncate(first);
        self.keys.clear();
        self.runs.push(run.into_inner()?);
        Ok(())
    }

    /// Hands over each key once, in order, with its count.
    pub fn each(&mut self, mut each: impl FnMut([u32; N], u64)) -> io::Result<()> {
        self.merge(0, |key, count| {
            each(key, count);
            Ok(())
        })
    }

    /// Merges the keys in memory with the runs from `first` on.
    fn merge(
        &mut self,
        first: usize,
        mut each: impl FnMut([u32; N], u64) -> io::Result<()>,
    ) -> io::Result<()> {
        self.keys.sort_unstable();
        self.runs[first..].iter_mut().try_for_each(File::rewind)?;
        let mut readers: Vec<_> =
            self.runs[first..].iter().map(|run| BufReader::with_capacity(1 << 16, run)).collect();
        let mut in_memory = self.keys.chunk_by(|a, b| a == b);
        let sources = readers.len() + 1;
        let mut next = |source: usize| {
            let Some(reader) = readers.get_mut(source) else {
                return Ok(in_memory.next().map(|same| Reverse((same[0], same.len() as u64, source))));
            };
            let (mut key, mut count) = ([0; N], [0; 8]);
            match reader
                .read_exact(bytemuck::cast_slice_mut(&mut key))
                .and_then(|()| reader.read_exact(&mut count))
            {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
                read => read.map(|()| Some(Reverse((key, u64::from_le_bytes(count), source)))),
            }
        };
        let mut heap: BinaryHeap<_> =
            (0..sources).filter_map(|source| next(source).transpose()).collect::<io::Result<_>>()?;
        let mut total = 0;
        while let Some(Reverse((key, count, source))) = heap.pop() {
            heap.extend(next(source)?);
            total += count;
            if heap.peek().is_none_or(|Reverse((following, ..))| *following != key) {
                each(key, std::mem::take(&mut total))?;
            }
        }
        Ok(())
    }
}

/// How many things have each count. Finds the least count at which no more than so many are left.
#[derive(Default)]
pub(super) struct Histogram(std::collections::BTreeMap<u64, usize>);

impl Histogram {
    pub fn add(&mut self, count: u64) {
        *self.0.entry(count).or_default() += 1;
    }

    pub fn least_kept(&self, most: usize) -> u64 {
        let mut kept = 0;
        let is_too_many = |(_, things): &(&u64, &usize)| {
            kept += **things;
            kept > most
        };
        self.0.iter().rev().find(is_too_many).map_or(1, |(count, _)| count + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_the_same_however_little_fits_in_memory() {
        let folder = tempfile::tempdir().unwrap();
        let mut spool = Spool::<2>::new(folder.path(), 24);
        (0..1000).for_each(|step| spool.add([step % 2, step % 5]).unwrap());
        let mut counted = Vec::new();
        spool.each(|key, count| counted.push((key, count))).unwrap();
        assert_eq!(counted, (0..10).map(|at| ([at / 5, at % 5], 100)).collect::<Vec<_>>());
        assert!(spool.runs.len() < 2 * MOST_RUNS);
    }
}
