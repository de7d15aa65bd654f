//! The versions of a study that are in use, kept in memory and caught up with the database at each turn.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sqlx::{AnyConnection, query_as};

use crate::pool::{Pool, Tally};
use crate::secrets::key_of;
use crate::store::{Changes, definition};
use crate::{Definition, StoreError, Study};

pub(super) struct Edition {
    pub study: Arc<Definition>,
    /// For each block.
    pub pools: Vec<Option<Pool>>,
    /// For each block, the item that each of its texts is tallied under.
    items: Vec<Vec<i64>>,
    places: FxHashMap<i64, (usize, u32)>,
    /// The last turn whose tallies the pools hold.
    turn: i64,
}

impl Edition {
    fn new(study: Arc<Definition>) -> Edition {
        let (mut pools, mut items, mut places) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (at, block) in study.blocks.iter().enumerate() {
            let (draw, mut own) = (block.task.draw(), Vec::new());
            if let Some(set) = draw.map(|draw| &study.sets[draw.set]) {
                let texts = &study.texts[set.first as usize..][..set.count() as usize];
                own.extend(texts.iter().map(|text| key_of(&[&block.name, &text.id, &text.text])));
            }
            places.extend(own.iter().zip(0..).map(|(&item, text)| (item, (at, text))));
            pools.push(draw.map(|draw| Pool::new(own.len() as u32, draw.per_text)));
            items.push(own);
        }
        Edition { study, pools, items, places, turn: -1 }
    }

    /// The pool of a block, and a text's number in it.
    pub fn locate(&mut self, block: usize, text: u32) -> Option<(&mut Pool, u32)> {
        let first = self.study.sets[self.study.blocks[block].task.draw()?.set].first;
        Some((self.pools[block].as_mut()?, text - first))
    }

    pub fn tally(&mut self, changes: &mut Changes, block: usize, text: u32, step: Tally) {
        let Some((pool, text)) = self.locate(block, text) else { return };
        pool.add(text, step);
        let sum = changes.tallies.entry(self.items[block][text as usize]).or_default();
        *sum = sum.plus(step);
    }
}

#[derive(Default)]
pub(super) struct Editions {
    list: FxHashMap<i64, Edition>,
    /// Those that this turn has caught up.
    in_use: Vec<i64>,
}

impl Editions {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// After a failed turn, the pools may count answers that were not stored.
    pub fn distrust(&mut self) {
        self.in_use.clear();
        self.list.values_mut().for_each(|edition| edition.turn = -1);
    }

    /// Ends a turn, after which the study's counter stands at `turn`.
    pub fn finish(&mut self, turn: i64) {
        // Two versions in one turn have missed each other's tallies.
        let turn = turn - i64::from(self.in_use.len() > 1);
        for version in self.in_use.drain(..) {
            self.list.entry(version).and_modify(|edition| edition.turn = turn);
        }
    }

    pub async fn get(
        &mut self,
        connection: &mut AnyConnection,
        study: &Study,
        version: i64,
        now: i64,
    ) -> Result<&mut Edition, StoreError> {
        let edition = match self.list.entry(version) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(new) => {
                new.insert(Edition::new(definition(connection, &study.name, version).await?))
            }
        };
        if self.in_use.contains(&version) {
            return Ok(edition);
        }
        self.in_use.push(version);
        if edition.turn + 1 != study.turn {
            let sql = "SELECT item, answers, logit, information FROM tallies WHERE study = $1 AND turn > $2";
            let rows: Vec<(i64, i64, f64, f64)> =
                query_as(sql).bind(&study.name).bind(edition.turn).fetch_all(connection).await?;
            let mut tallies: FxHashMap<i64, Tally> = FxHashMap::default();
            if edition.turn < 0 {
                tallies.extend(edition.places.keys().map(|&item| (item, Tally::default())));
            }
            tallies.extend(
                rows.into_iter()
                    .map(|(item, answers, logit, precision)| (item, Tally { answers, logit, precision })),
            );
            for (item, tally) in tallies {
                let Some(&(block, text)) = edition.places.get(&item) else { continue };
                edition.pools[block].iter_mut().for_each(|pool| pool.set(text, tally));
            }
        }
        edition.pools.iter_mut().flatten().for_each(|pool| pool.lapse(now));
        Ok(edition)
    }
}
