use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::natural_order;

/// Byte strings numbered in order of arrival, at some 30 bytes each beyond their own.
#[derive(Default)]
pub(crate) struct Names {
    text: Vec<u8>,
    ends: Vec<usize>,
    table: HashTable<u32>,
}

impl Names {
    #[inline]
    pub(crate) fn find(&self, name: &[u8]) -> Option<u32> {
        self.table.find(FxBuildHasher.hash_one(name), |&index| self.get(index) == name).copied()
    }

    /// The number of `name`, which is added if it is new.
    pub(crate) fn index_of(&mut self, name: &[u8]) -> u32 {
        let Self { text, ends, table } = self;
        let hash = FxBuildHasher.hash_one(name);
        if let Some(&index) = table.find(hash, |&index| slice(text, ends, index) == name) {
            return index;
        }
        let index = ends.len() as u32;
        text.extend_from_slice(name);
        ends.push(text.len());
        table.insert_unique(hash, index, |&index| FxBuildHasher.hash_one(slice(text, ends, index)));
        index
    }

    pub(crate) fn get(&self, index: u32) -> &[u8] {
        slice(&self.text, &self.ends, index)
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The numbers of the names in their natural order, and the place of each in that order.
    pub(crate) fn in_natural_order(&self) -> (Vec<u32>, Vec<u32>) {
        let mut order: Vec<u32> = (0..self.len() as u32).collect();
        order.sort_unstable_by(|&a, &b| natural_order(self.get(a), self.get(b)));
        let mut ranks = vec![0; order.len()];
        for (rank, &index) in (0..).zip(&order) {
            ranks[index as usize] = rank;
        }
        (order, ranks)
    }

    /// Its memory, with that of the smaller table that is alive while the table grows.
    pub(crate) fn bytes(&self) -> u64 {
        (self.text.len() + size_of_val(&self.ends[..]) + self.table.allocation_size() / 2 * 3)
            as u64
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
        self.table.clear();
    }
}

fn slice<'a>(text: &'a [u8], ends: &[usize], index: u32) -> &'a [u8] {
    let start = index.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &text[start..ends[index as usize]]
}
