use bytemuck::Pod;

use crate::pack::{PackError, Part, PartWriter};

/// Values by 64-bit hash. A hash's top half picks a bucket of about three entries, and its low 16 bits
/// pick the entry, so about one absent key in 20,000 is taken for a present one.
#[derive(Clone, Copy)]
pub(super) struct Table<'a, V> {
    /// Where each bucket starts, and where the last ends.
    starts: &'a [u32],
    tags: &'a [u16],
    values: &'a [V],
}

/// Small tables cost little, and with this many buckets they almost never err.
const FEWEST_BUCKETS: usize = 1 << 12;

#[inline]
fn bucket(hash: u64, buckets: usize) -> usize {
    (((hash >> 32) * buckets as u64) >> 32) as usize
}

impl<'a, V: Pod> Table<'a, V> {
    pub fn open(part: &Part<'a>, name: &str) -> Result<Self, PackError> {
        let table = Table {
            starts: part.section(&format!("{name}_starts"))?,
            tags: part.section(&format!("{name}_tags"))?,
            values: part.section(name)?,
        };
        if table.starts.len() < 2 { Err(PackError::Section(name.into())) } else { Ok(table) }
    }

    pub fn write(mut entries: Vec<(u64, V)>, name: &str, part: &mut PartWriter) {
        entries.sort_by_key(|(hash, _)| *hash);
        let buckets = (entries.len() / 3).max(FEWEST_BUCKETS);
        let start = |number| entries.partition_point(|(hash, _)| bucket(*hash, buckets) < number) as u32;
        part.add(&format!("{name}_starts"), &(0..=buckets).map(start).collect::<Vec<_>>());
        let (tags, values): (Vec<u16>, Vec<V>) =
            entries.iter().map(|&(hash, value)| (hash as u16, value)).unzip();
        part.add(&format!("{name}_tags"), &tags).add(name, &values);
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<V> {
        let number = bucket(hash, self.starts.len() - 1);
        let (start, end) = (self.starts[number] as usize, self.starts[number + 1] as usize);
        let place = self.tags.get(start..end)?.iter().position(|&tag| tag == hash as u16)?;
        self.values.get(start + place).copied()
    }
}
