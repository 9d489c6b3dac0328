//! The prime implicants of a function with several outputs (Coudert and Madre, 1992).
//!
//! A cube serves the outputs that are allowed on all of its rows. It is *prime* if it serves some,
//! and every larger cube serves fewer. A prime either ignores the first input, and is prime for
//! what both values of that allow; or it is prime for one value, and not for both together.
//!
//! That recursion meets the same functions again and again. So the sets of primes are diagrams too,
//! which share their parts, and they are counted before any is listed.

use hardnut_budget::{Budget, Lease, Meter, Stop};
use rustc_hash::FxHashMap;

use super::cube::{Cube, Implicant};
use super::diagrams::{Diagram, Diagrams, LEAF};

/// The most primes that are listed. A search among more would hardly start.
pub(super) const MOST_PRIMES: u32 = 2_000_000;
/// An entry of any of the tables, with room to grow.
const BYTES_PER_ENTRY: u64 = 64;
/// The work of a few lookups that miss the processor's caches.
const STEPS_PER_ENTRY: u64 = 100;
/// With more entries than this it gives up, after some seconds.
const MOST_ENTRIES: u64 = 1 << 24;

/// A set of implicants, by its place in `Search::sets`.
type Set = u32;
const EMPTY: Set = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    /// The whole cube alone, with the outputs of this leaf.
    Whole(Diagram),
    /// By the input at this level: the cubes in which it is 0, is 1, and has no value. The first
    /// two parts are not both empty.
    Split(u32, [Set; 3]),
}

/// All primes of `allowed`, ascending. With more than [`MOST_PRIMES`] it is [`Stop::TableSize`].
pub(super) fn primes(
    allowed: Diagram,
    diagrams: &mut Diagrams,
    budget: &Budget,
) -> Result<Vec<Implicant>, Stop> {
    let mut search = Search {
        diagrams,
        sets: vec![(Shape::Whole(Diagram::NONE), 0)],
        unique: FxHashMap::default(),
        primes: FxHashMap::default(),
        differences: FxHashMap::default(),
        meter: budget.meter(),
        lease: Lease::empty(budget),
    };
    let all = search.primes_of(allowed)?;
    let count = search.size(all) as usize;
    budget.check_memory((count * size_of::<Implicant>()) as u64)?;
    let mut list = Vec::with_capacity(count);
    search.list(all, Cube::WHOLE, &mut list);
    list.sort_unstable();
    Ok(list)
}

struct Search<'a> {
    diagrams: &'a mut Diagrams,
    /// Each with its size.
    sets: Vec<(Shape, u32)>,
    unique: FxHashMap<Shape, Set>,
    /// The results so far.
    primes: FxHashMap<Diagram, Set>,
    differences: FxHashMap<[Set; 2], Set>,
    meter: Meter,
    lease: Lease,
}

impl Search<'_> {
    fn primes_of(&mut self, allowed: Diagram) -> Result<Set, Stop> {
        if allowed == Diagram::NONE {
            return Ok(EMPTY);
        }
        if let Some(&known) = self.primes.get(&allowed) {
            return Ok(known);
        }
        let primes = match self.diagrams.level(allowed) {
            LEAF => self.set(Shape::Whole(allowed), 1)?,
            level => {
                let [zero, one] = self.diagrams.cofactors(allowed, level);
                let both = self.diagrams.and(zero, one)?;
                let shared = self.primes_of(both)?;
                let zero = self.primes_of(zero)?;
                let one = self.primes_of(one)?;
                let parts = [self.minus(zero, shared)?, self.minus(one, shared)?, shared];
                self.split(level, parts)?
            }
        };
        self.add_entry()?;
        self.primes.insert(allowed, primes);
        Ok(primes)
    }

    fn minus(&mut self, set: Set, other: Set) -> Result<Set, Stop> {
        if set == other || set == EMPTY {
            return Ok(EMPTY);
        }
        let level = self.level(set).min(self.level(other));
        if other == EMPTY || level == LEAF {
            return Ok(set);
        }
        if let Some(&known) = self.differences.get(&[set, other]) {
            return Ok(known);
        }
        let mut parts = self.parts(set, level);
        for (part, other) in parts.iter_mut().zip(self.parts(other, level)) {
            *part = self.minus(*part, other)?;
        }
        let difference = self.split(level, parts)?;
        self.add_entry()?;
        self.differences.insert([set, other], difference);
        Ok(difference)
    }

    fn size(&self, set: Set) -> u32 {
        self.sets[set as usize].1
    }

    fn level(&self, set: Set) -> usize {
        match self.sets[set as usize].0 {
            Shape::Whole(_) => LEAF,
            Shape::Split(level, _) => level as usize,
        }
    }

    /// Its parts by the input at `level`, which is not below its own.
    fn parts(&self, set: Set, level: usize) -> [Set; 3] {
        match self.sets[set as usize].0 {
            Shape::Split(own, parts) if own as usize == level => parts,
            _ => [EMPTY, EMPTY, set],
        }
    }

    fn split(&mut self, level: usize, parts: [Set; 3]) -> Result<Set, Stop> {
        if let [EMPTY, EMPTY, either] = parts {
            return Ok(either);
        }
        let size = parts.iter().map(|&part| self.size(part)).sum();
        self.set(Shape::Split(level as u32, parts), size)
    }

    fn set(&mut self, shape: Shape, size: u32) -> Result<Set, Stop> {
        // No function in the recursion has more primes than the first, so this shows early.
        if size > MOST_PRIMES {
            return Err(Stop::TableSize);
        }
        let next = self.sets.len() as Set;
        let set = *self.unique.entry(shape).or_insert(next);
        if set == next {
            self.sets.push((shape, size));
            self.add_entry()?;
        }
        Ok(set)
    }

    fn add_entry(&mut self) -> Result<(), Stop> {
        if self.lease.bytes() >= MOST_ENTRIES * BYTES_PER_ENTRY {
            return Err(Stop::TableSize);
        }
        self.lease.grow(BYTES_PER_ENTRY)?;
        self.meter.spend(STEPS_PER_ENTRY)
    }

    fn list(&self, set: Set, cube: Cube, list: &mut Vec<Implicant>) {
        match self.sets[set as usize].0 {
            Shape::Whole(Diagram::NONE) => {}
            Shape::Whole(leaf) => {
                list.push(Implicant { cube, outputs: self.diagrams.outputs(leaf) })
            }
            Shape::Split(level, [zero, one, either]) => {
                let input = self.diagrams.order()[level as usize];
                self.list(zero, cube.with(input, false), list);
                self.list(one, cube.with(input, true), list);
                self.list(either, cube, list);
            }
        }
    }
}
