//! Local search by swaps, for equal costs and rows that each need one holder.
//!
//! A [`walk`] keeps one member fewer than its best cover. Each step takes a random uncovered row,
//! and makes the best swap that covers it. Rows grow heavier while they are uncovered, as in
//! [`row_weighting`](super::row_weighting). But that method removes before it adds, and so never
//! sees that a newcomer would make a member needless. In a large, sparse problem nearly all good
//! moves are of that kind.
//!
//! Where a [`packing`] accounts for nearly every member, the walk keeps to its groups.

mod packing;
mod set;
mod shortlist;
#[cfg(test)]
mod tests;
mod tournament;
mod walk;

use fastrand::Rng;
use hardnut_budget::{Budget, Effort, Lease};

use self::packing::Packing;
use self::walk::Walk;
use crate::solver::incumbent::Incumbent;
use crate::solver::problem::Problem;

/// A packing is *tight* once it accounts for this percentage of the best cover's members. With
/// less, so many groups need a further member that keeping to them hinders the walk.
const TIGHT_AT: usize = 95;

/// One thread's search.
pub(super) struct Swaps {
    /// It is given up to a new walk once it is tight.
    packing: Option<Packing>,
    walk: Walk,
    _lease: Lease,
}

impl Swaps {
    /// There is none for a problem that it does not suit, or without the memory.
    pub(super) fn of(problem: &Problem, budget: &Budget, effort: &mut Effort) -> Option<Self> {
        problem.common_cost().filter(|_| problem.needs.iter().all(|&need| need == 1))?;
        let _lease = Lease::new(budget, Walk::bytes(problem) as u64).ok()?;
        let packing = Some(Packing::new(problem, effort));
        Some(Self { packing, walk: Walk::free(problem), _lease })
    }

    /// Walks until the turn is over.
    pub(super) fn advance(
        &mut self,
        problem: &Problem,
        incumbent: &Incumbent,
        rng: &mut Rng,
        effort: &mut Effort,
    ) {
        let size = ((incumbent.cost() - problem.taken.cost) / problem.costs[0]) as usize;
        if let Some(packing) = self.packing.take_if(|it| 100 * it.bound >= TIGHT_AT * size) {
            self.walk = Walk::within(&packing, problem);
        }
        self.walk.advance(problem, incumbent, size, rng, effort);
    }
}
