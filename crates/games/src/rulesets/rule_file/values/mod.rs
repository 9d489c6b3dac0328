//! Grundy values of terms, by whichever method suits the rules.
//!
//! Terms of numbers alone are searched by `flat`, which keeps a `memo` in arrays. With lists they
//! are searched by `hashed`, which keeps `records` and `slices`. A large heap of an octal game needs
//! no search. `sweep` finds only which terms are lost, and so needs far fewer of their moves.

mod flat;
mod hashed;
mod memo;
mod records;
mod slices;
mod sweep;

use std::sync::Arc;

use hardnut_budget::{Budget, Meter};

pub(super) use sweep::lost_positions;

use super::moves::Mover;
use super::octal::Octal;
use super::program::Program;
use crate::Error;
use flat::FlatSearch;
use hashed::HashedSearch;

/// Up to this heap, a search takes no longer than recognising the game would.
const LARGEST_SEARCHED_HEAP: u64 = 256;

/// Remembers every term that it has evaluated.
pub(super) struct Evaluator {
    mover: Mover,
    search: Search,
    /// By kind: once it has been looked into, the octal game that it may be.
    octals: Vec<Option<Option<Octal>>>,
}

enum Search {
    Flat(FlatSearch),
    Hashed(HashedSearch),
}

impl Evaluator {
    pub fn new(program: Arc<Program>, budget: &Budget) -> Self {
        let search = if program.has_lists() {
            Search::Hashed(HashedSearch::new(budget))
        } else {
            Search::Flat(FlatSearch::new(&program, budget))
        };
        let octals = program.sorts.iter().map(|_| None).collect();
        Self { mover: Mover::new(program, budget.meter()), search, octals }
    }

    /// What all its work is charged to.
    pub fn meter(&mut self) -> &mut Meter {
        &mut self.mover.machine.meter
    }

    /// The Grundy value of a term, or `None` if play from it can go on for ever.
    #[inline]
    pub fn value(&mut self, kind: usize, words: &[i64]) -> Result<Option<u64>, Error> {
        if let &[heap] = words
            && self.large_octal(kind, heap as u64)?.is_some()
            && let Some(Some(octal)) = &mut self.octals[kind]
        {
            return octal.value(heap as u64, self.mover.machine.meter.budget()).map(Some);
        }
        let value = match &mut self.search {
            Search::Flat(search) => search.value(kind, words, &mut self.mover)?,
            Search::Hashed(search) => search.value(kind, words, &mut self.mover)?,
        };
        Ok(value.map(u64::from))
    }

    /// The octal game that a kind is, if that is how a heap of this size gets its value.
    #[inline]
    pub fn large_octal(&mut self, kind: usize, heap: u64) -> Result<Option<&mut Octal>, Error> {
        if heap > LARGEST_SEARCHED_HEAP { self.octal(kind, heap) } else { Ok(None) }
    }

    /// The octal game that a kind is, if the heaps up to `heap` are enough to confirm that.
    pub fn octal(&mut self, kind: usize, heap: u64) -> Result<Option<&mut Octal>, Error> {
        let known = match &mut self.octals[kind] {
            Some(known) => known,
            unknown => unknown.insert(Octal::suspected(kind, &mut self.mover)?),
        };
        match known {
            Some(octal) if octal.last_doubtful_heap() < heap => {
                if !octal.confirm(&mut self.mover)? {
                    *known = None;
                }
                Ok(known.as_mut())
            }
            _ => Ok(None),
        }
    }
}
