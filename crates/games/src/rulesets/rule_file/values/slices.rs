//! Finds a slice of the first list by where it lies, without reading it.
//!
//! A game that cuts a row in two has n² slices and n³ moves. To hash and compare each slice at
//! every move would take n⁴ in all.

use hardnut_budget::{Budget, Lease};

use super::records::Record;

/// A shorter list is hashed about as quickly.
const SHORTEST_LIST: usize = 48;

/// The table may take this share of the memory that is left, since it only saves time.
const SHARE_OF_MEMORY: u64 = 8;

/// Which slice of the first list a term is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slice(u32);

impl Slice {
    pub const NONE: Self = Self(u32::MAX);
}

/// The records of the terms that differ from the root of a search only by holding a slice of its
/// list.
#[derive(Default)]
pub(super) struct Slices {
    /// By the slice's start and then its length. 0 is unknown. It is empty if it is not in use.
    records: Vec<Record>,
    /// One more than the length of the list.
    side: usize,
    _lease: Lease,
}

impl Slices {
    /// For a root whose only argument is a list of this length, which is the slice that is
    /// returned.
    pub fn new(length: usize, budget: &Budget) -> Option<(Self, Slice)> {
        let side = length + 1;
        let count = u32::try_from(side * side).ok()?;
        let bytes = u64::from(count) * size_of::<Record>() as u64;
        if length < SHORTEST_LIST || bytes > budget.memory_left() / SHARE_OF_MEMORY {
            return None;
        }
        let _lease = Lease::new(budget, bytes).ok()?;
        Some((Self { records: vec![0; count as usize], side, _lease }, Slice(length as u32)))
    }

    /// Where a slice starts in the first list.
    #[inline]
    pub fn start(&self, slice: Slice) -> Option<usize> {
        (slice != Slice::NONE).then(|| slice.0 as usize / self.side)
    }

    #[inline(always)]
    pub fn slice(&self, start: usize, length: usize) -> Slice {
        debug_assert!(start + length < self.side);
        Slice((start * self.side + length) as u32)
    }

    #[inline(always)]
    pub fn record(&self, slice: Slice) -> Option<Record> {
        self.records.get(slice.0 as usize).copied().filter(|&record| record != 0)
    }

    #[inline(always)]
    pub fn remember(&mut self, slice: Slice, record: Record) {
        if let Some(own) = self.records.get_mut(slice.0 as usize) {
            *own = record;
        }
    }
}
