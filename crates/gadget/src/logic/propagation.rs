//! Clauses on which unit propagation finds every value that a partial assignment forces.
//!
//! A forced literal always comes from a prime clause whose other literals are false, and to assume
//! more never makes propagation find less. So it is enough to falsify all but one literal of each
//! prime clause, and not to try all partial assignments.
//!
//! Where propagation stops short, the assignment that it has reached is a witness: every complete
//! set has a clause that is unit there. So the fewest clauses are a cover, with witnesses that are
//! added as they are found. A clause is held as the cube that it forbids.

use hardnut_budget::{Budget, Meter, Stop};
use hardnut_cover::Options;

use super::best::Best;
use super::chart::{Draft, Witness};
use super::cube::{Cube, Implicant, positions};
use super::index::CubeIndex;
use crate::model::Literal;

/// Whether unit propagation finds every value that a partial assignment forces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Propagation {
    /// It does.
    Complete,
    /// It does not.
    Misses {
        /// The partial assignment, as the literals that are true.
        assumed: Vec<Literal>,
        /// A literal that follows, and that propagation does not find.
        forced: Literal,
    },
    /// It was not settled, or there are no clauses for a single output.
    Unknown,
}

/// Tests the clauses of `cover` against all `primes` of the relation that they define.
pub(super) fn test(
    cover: &[Implicant],
    primes: impl Iterator<Item = Implicant>,
    inputs: usize,
    budget: &Budget,
) -> Result<Propagation, Stop> {
    let mut written = Vec::from_iter(cover.iter().map(|clause| clause.cube));
    written.sort_unstable();
    let mut formula = Formula::new(inputs, written.clone(), budget);
    for prime in primes.filter(|prime| written.binary_search(&prime.cube).is_err()) {
        if let Some(Miss { input, .. }) = formula.miss(prime.cube)? {
            let assumed = prime.cube.without(input).literals().collect();
            let positive = prime.cube.value(input) == Some(false);
            let forced = Literal { variable: input as u32, positive };
            return Ok(Propagation::Misses { assumed, forced });
        }
    }
    Ok(Propagation::Complete)
}

/// Searches for the fewest `primes` that propagate completely. The cover of `best` must do so.
pub(super) fn search(
    best: &mut Best,
    primes: &[Implicant],
    inputs: usize,
    options: &Options,
    budget: &Budget,
) -> Result<(), Stop> {
    let index = CubeIndex::new(inputs, primes.iter().map(|prime| prime.cube));
    let mut shortest_first = Vec::from_iter(primes.iter().map(|prime| prime.cube));
    shortest_first.sort_by_key(|cube| cube.width());
    best.search_lazily(Draft::new(primes.len(), budget), options, budget, |chosen, draft| {
        let mut formula =
            Formula::new(inputs, chosen.iter().map(|&at| primes[at].cube).collect(), budget);
        let mut witnesses = formula.complete(&shortest_first)?;
        witnesses.sort_unstable();
        witnesses.dedup();
        for cube in witnesses {
            formula.meter.spend(index.steps() as u64)?;
            draft.add(Witness { cube, output: 0 }, index.units(cube))?;
        }
        Ok(formula.pruned()?.into_iter().map(|cube| Implicant { cube, outputs: 1 }).collect())
    })
}

/// An input of a prime clause whose value propagation does not find from the others.
struct Miss {
    input: usize,
    /// What it does find.
    known: Cube,
}

/// Clauses that a relation implies.
struct Formula {
    clauses: Vec<Cube>,
    index: CubeIndex,
    meter: Meter,
}

impl Formula {
    fn new(inputs: usize, clauses: Vec<Cube>, budget: &Budget) -> Self {
        let index = CubeIndex::new(inputs, clauses.iter().copied());
        Self { clauses, index, meter: budget.meter() }
    }

    /// The first that a `prime` clause of the relation shows.
    fn miss(&mut self, prime: Cube) -> Result<Option<Miss>, Stop> {
        for input in positions(prime.fixed) {
            // These values extend to a tuple, since the clause is prime. So no conflict can arise.
            let mut known = prime.without(input);
            while known.value(input).is_none() {
                self.meter.spend(self.index.steps() as u64)?;
                let before = known;
                for clause in self.index.units(before).map(|at| self.clauses[at]) {
                    let open = clause.fixed & !before.fixed;
                    debug_assert!(open.is_power_of_two());
                    known.fixed |= open;
                    known.ones |= open & !clause.ones;
                }
                if known == before {
                    return Ok(Some(Miss { input, known }));
                }
            }
        }
        Ok(None)
    }

    /// Adds each of the `primes` that shows a miss, and returns where propagation had stopped.
    fn complete(&mut self, primes: &[Cube]) -> Result<Vec<Cube>, Stop> {
        let mut written = self.clauses.clone();
        written.sort_unstable();
        let mut witnesses = Vec::new();
        for &prime in primes.iter().filter(|prime| written.binary_search(prime).is_err()) {
            if let Some(miss) = self.miss(prime)? {
                witnesses.push(miss.known);
                self.clauses.push(prime);
                self.index.push(prime);
            }
        }
        Ok(witnesses)
    }

    /// Without each prime clause whose work the others do. Those then propagate just as much.
    fn pruned(mut self) -> Result<Vec<Cube>, Stop> {
        let mut kept = Vec::new();
        for at in 0..self.clauses.len() {
            self.index.toggle(at);
            if self.miss(self.clauses[at])?.is_some() {
                self.index.toggle(at);
                kept.push(self.clauses[at]);
            }
        }
        Ok(kept)
    }
}
