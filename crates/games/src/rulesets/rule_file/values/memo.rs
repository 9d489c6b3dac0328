//! What is known of the terms of one kind: a flat table for small arguments, and a hash map.

use hardnut_budget::Stop;
use rustc_hash::FxHashMap;

use crate::rulesets::rule_file::term::Words;

/// A flat table may have this many cells however empty it is, since untouched pages cost nothing.
const FREE_CELLS: usize = 1 << 24;

/// A larger one must be this dense, which makes it no larger than the hash map.
const CELLS_PER_TERM: usize = 12;

/// The complement of a Grundy value, or one of these constants, which no value is near.
pub(super) type MemoCell = u32;
pub(super) const UNKNOWN: MemoCell = 0;
/// Its options are being evaluated.
pub(super) const OPEN: MemoCell = 1;
/// Play from it can go on for ever.
pub(super) const ENDLESS: MemoCell = 2;

#[inline(always)]
pub(super) fn value_of(cell: MemoCell) -> Option<u32> {
    (cell > ENDLESS).then_some(!cell)
}

pub(super) struct Memo {
    /// The flat table holds the terms whose arguments are all below these, the last varying
    /// fastest.
    extents: Vec<usize>,
    pub cells: Vec<MemoCell>,
    others: FxHashMap<Words, MemoCell>,
    terms: usize,
}

impl Memo {
    pub fn new(arity: usize) -> Self {
        Self {
            extents: vec![1; arity],
            cells: vec![UNKNOWN],
            others: FxHashMap::default(),
            terms: 0,
        }
    }

    /// The place of a term in the flat table, if it has one.
    #[inline]
    pub fn index(&self, arguments: impl Iterator<Item = i64>) -> Option<usize> {
        index_within(&self.extents, arguments)
    }

    #[inline]
    pub fn get(&self, arguments: &[i64]) -> MemoCell {
        match self.index(arguments.iter().copied()) {
            Some(index) => self.cells[index],
            None => self.others.get(arguments).copied().unwrap_or(UNKNOWN),
        }
    }

    /// Changes the cell of a term that has been added.
    pub fn set(&mut self, arguments: &[i64], cell: MemoCell) {
        match self.index(arguments.iter().copied()) {
            Some(index) => self.cells[index] = cell,
            None => _ = self.others.insert(arguments.into(), cell),
        }
    }

    /// Records a new term, taking at most `spare_bytes` more.
    pub fn add(
        &mut self,
        arguments: &[i64],
        cell: MemoCell,
        spare_bytes: usize,
    ) -> Result<(), Stop> {
        self.terms += 1;
        if self.index(arguments.iter().copied()).is_none()
            && !self.grow_to_hold(arguments, spare_bytes)
        {
            let is_full = self.others.len() == self.others.capacity();
            if is_full && 2 * self.bytes_of_others() > spare_bytes {
                return Err(Stop::Memory);
            }
        }
        self.set(arguments, cell);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + self.bytes_of_others()
    }

    fn bytes_of_others(&self) -> usize {
        let spilled = if self.extents.len() > 2 { 16 + 8 * self.extents.len() } else { 0 };
        self.others.capacity() * (size_of::<(Words, MemoCell)>() * 8 / 7 + 1 + spilled)
    }

    fn grow_to_hold(&mut self, arguments: &[i64], spare_bytes: usize) -> bool {
        let grown = |(&extent, &argument): (&usize, &i64)| match usize::try_from(argument) {
            Ok(argument) if argument < extent => extent,
            // An even stride would put a whole column in the same few lines of the cache.
            Ok(argument) => (argument + 1).max(extent + extent / 2) | usize::from(argument > 32),
            Err(_) => usize::MAX,
        };
        let extents = || self.extents.iter().zip(arguments).map(grown);
        let count = extents().fold(1, usize::saturating_mul);
        let affordable = spare_bytes / 2 / size_of::<MemoCell>();
        if count > FREE_CELLS.max(CELLS_PER_TERM * self.terms).min(affordable) {
            return false;
        }
        self.rebuild(extents().collect(), count);
        true
    }

    fn rebuild(&mut self, extents: Vec<usize>, count: usize) {
        let mut cells = vec![UNKNOWN; count];
        let row_length = self.extents.last().copied().unwrap_or(1);
        for (number, row) in self.cells.chunks(row_length).enumerate() {
            let mut rest = number * row_length;
            let mut start = 0;
            let mut stride = 1;
            for (old, new) in self.extents.iter().zip(&extents).rev() {
                start += rest % old * stride;
                stride *= new;
                rest /= old;
            }
            for (place, &cell) in
                cells[start..].iter_mut().zip(row).filter(|(_, cell)| **cell != UNKNOWN)
            {
                *place = cell;
            }
        }
        self.others.retain(|arguments, cell| {
            let index = index_within(&extents, arguments.iter().copied());
            index.map(|index| cells[index] = *cell).is_none()
        });
        self.others.shrink_to_fit();
        self.extents = extents;
        self.cells = cells;
    }
}

#[inline]
fn index_within(extents: &[usize], arguments: impl Iterator<Item = i64>) -> Option<usize> {
    extents.iter().zip(arguments).try_fold(0, |index, (&extent, argument)| {
        ((argument as u64) < extent as u64).then(|| index * extent + argument as usize)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn behaves_as_a_map_however_its_table_grows() {
        let mut random = fastrand::Rng::with_seed(1);
        for arity in [0, 1, 2, 3, 5].repeat(10) {
            let mut memo = Memo::new(arity);
            let mut map = BTreeMap::new();
            for cell in 1..200 {
                let arguments: Vec<i64> = (0..arity)
                    .map(|_| random.i64(0..) >> random.choice([0, 55, 59, 61]).unwrap())
                    .collect();
                assert_eq!(memo.get(&arguments), map.get(&arguments).copied().unwrap_or(UNKNOWN));
                memo.add(&arguments, cell, random.usize(50_000..200_000)).unwrap();
                map.insert(arguments, cell);
            }
            assert!(map.iter().all(|(arguments, &cell)| memo.get(arguments) == cell));
        }
    }
}
