//! Grundy values of terms, by whichever method suits the rules.
//!
//! Terms of numbers alone are searched by `flat`, which keeps a `memo` in arrays. With lists they
//! are searched by `hashed`, which keeps `records` and `slices`. A large heap of an octal game
//! needs no search. `sweep` finds only which terms are lost, and so needs far fewer of their moves.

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
use super::octal::{Octal, Octals};
use super::program::Program;
use crate::Error;
use flat::FlatSearch;
use hashed::HashedSearch;

/// Remembers every term that it has evaluated.
pub(super) struct Evaluator {
    mover: Mover,
    flat: FlatSearch,
    hashed: HashedSearch,
    octals: Octals,
}

impl Evaluator {
    pub fn new(program: Arc<Program>, budget: &Budget) -> Self {
        Self {
            flat: FlatSearch::new(&program, budget),
            hashed: HashedSearch::new(budget),
            octals: Octals::new(&program),
            mover: Mover::new(program, budget.meter()),
        }
    }

    /// What all its work is charged to.
    pub fn meter(&mut self) -> &mut Meter {
        &mut self.mover.machine.meter
    }

    /// The Grundy value of a term, or `None` if play from it can go on for ever.
    #[inline]
    pub fn value(&mut self, kind: usize, words: &[i64]) -> Result<Option<u64>, Error> {
        let Self { mover, flat, hashed, octals } = self;
        let mut of_numbers =
            |kind, words: &[i64], mover: &mut Mover| flat.value(kind, words, octals, mover);
        let value = if mover.program.leads_to_lists[kind] {
            hashed.value(kind, words, mover, &mut of_numbers)?
        } else {
            of_numbers(kind, words, mover)?
        };
        Ok(value.map(u64::from))
    }

    /// See [`Octals::of_large_heap`].
    pub fn large_octal(&mut self, kind: usize, heap: u64) -> Result<Option<&mut Octal>, Error> {
        self.octals.of_large_heap(kind, heap, &mut self.mover)
    }

    /// See [`Octals::of_any_heap`].
    pub fn any_octal(&mut self, kind: usize, heap: u64) -> Result<Option<&mut Octal>, Error> {
        self.octals.of_any_heap(kind, heap, &mut self.mover)
    }

    /// See [`Octals::of_kind`].
    pub fn octal(&mut self, kind: usize, heap: u64) -> Result<Option<&mut Octal>, Error> {
        self.octals.of_kind(kind, heap, &mut self.mover)
    }
}
