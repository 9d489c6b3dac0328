//! A node of the branch tree: some decisions, and a relaxation of what they leave.

use std::sync::Arc;

use hardnut_budget::{Effort, Lease};

use super::pseudocosts::Branch;
use crate::lists::places_in;
use crate::solver::bounds::ascent::Ascent;
use crate::solver::bounds::exact::LowerBound;
use crate::solver::bounds::sifting::Sifting;
use crate::solver::partial::{Fixing, Partial};
use crate::solver::problem::Problem;
use crate::solver::simplex::{Limits, Outcome, Simplex};

/// The simplex method gives way after this many pivots, so that the bound is evaluated and the turn
/// can end. Each pause costs a pass over the matrix.
const PIVOTS_PER_VISIT: usize = 300;
/// A relaxation that has been resumed this often, and once more for each row, is taken to cycle.
const DELAYS_BEFORE_STALLING: usize = 20;
/// A node gets a matrix of its own once no more than this percentage of the shared one's rows times
/// columns is left. A higher one buys cheaper pivots with more copying and more memory.
const COMPACT_AT: usize = 80;
/// Costs are whole, so any bound above `cutoff − 1` closes a node. The simplex method goes on to
/// `cutoff` less this, which leaves 0.02 for what rounding the duals to integers may lose.
const CLOSING_GAP: f64 = 0.98;

/// A problem, and the lease on its memory, which lasts until the last node has let go of it.
#[derive(Debug)]
pub(in crate::solver) struct LeasedProblem {
    pub(in crate::solver) problem: Problem,
    pub(super) lease: Lease,
}

/// The method that proposes a node's duals. A large problem goes through them in this order.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly every node has the large one")]
pub(super) enum Relaxation {
    Ascent(Ascent),
    Sifting(Box<Sifting>),
    Simplex(Simplex),
}

/// The covers that agree with `partial`. That and the relaxation both refer to `matrix`.
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// Shared with the node's relatives, until it is compacted.
    pub(super) matrix: Arc<LeasedProblem>,
    pub(super) partial: Partial,
    pub(super) relaxation: Relaxation,
    /// The best bound that is proved here or at an ancestor. It never falls.
    pub(super) lower_bound: Arc<LowerBound>,
    /// The decision that made this node, until its effect on the bound has been noted.
    pub(super) branch: Option<Branch>,
    /// Whether no branching has led here, so that every fixing holds for the whole tree.
    pub(super) is_root: bool,
    /// How often in a row the relaxation has paused, or has passed the cutoff only by rounding.
    pub(super) delays: usize,
    /// On what the node holds besides its matrix.
    lease: Lease,
}

impl Node {
    pub(super) fn root(matrix: Arc<LeasedProblem>, relaxation: Relaxation) -> Self {
        let partial = Partial::new(&matrix.problem);
        let lease = matrix.lease.another(0);
        Self {
            matrix,
            partial,
            relaxation,
            lower_bound: Arc::default(),
            branch: None,
            is_root: true,
            delays: 0,
            lease,
        }
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.matrix.problem
    }

    pub(super) fn duals(&self) -> &[f64] {
        match &self.relaxation {
            Relaxation::Ascent(ascent) => ascent.duals(),
            Relaxation::Sifting(sifting) => sifting.duals(),
            Relaxation::Simplex(simplex) => simplex.duals(),
        }
    }

    /// Improves the duals, until they are good enough to act on or it is time to give way.
    pub(super) fn relax(&mut self, cutoff: u64, effort: &mut Effort) -> Outcome {
        let problem = &self.matrix.problem;
        let partial = &self.partial;
        // Pivots that never end cost time, and no more: the node is branched on as it is.
        let is_stalled = self.delays > DELAYS_BEFORE_STALLING + problem.row_count();
        match &mut self.relaxation {
            Relaxation::Ascent(ascent) => {
                let over = ascent.round(problem, partial, cutoff, effort, |_, _, _| {});
                if over { Outcome::Optimal } else { Outcome::Paused }
            }
            Relaxation::Sifting(sifting) => {
                while !is_stalled && !sifting.advance(problem, partial, PIVOTS_PER_VISIT, effort) {
                    if effort.turn_is_over() {
                        return Outcome::Paused;
                    }
                }
                let simplex = sifting.simplex_of_whole(problem);
                self.relaxation = Relaxation::Simplex(simplex);
                self.delays = 0;
                self.relax(cutoff, effort)
            }
            Relaxation::Simplex(_) if is_stalled => Outcome::Stuck,
            Relaxation::Simplex(simplex) => {
                // If passing the limit did not close the node, the same limit would end every later
                // visit before its first pivot. So a node that is resumed has none.
                let objective =
                    if self.delays == 0 { cutoff as f64 - CLOSING_GAP } else { f64::MAX };
                let limits = Limits { objective, pivots: PIVOTS_PER_VISIT };
                simplex.solve(problem, partial.fixings(), limits, effort)
            }
        }
    }

    /// Takes or drops a free column.
    pub(super) fn fix(&mut self, column: u32, taken: bool) {
        self.partial.fix(&self.matrix.problem, column, taken);
        match &mut self.relaxation {
            Relaxation::Ascent(ascent) => ascent.forget_core(),
            Relaxation::Sifting(_) => unreachable!("a sifting ends before anything is fixed"),
            Relaxation::Simplex(simplex) => simplex.fix(column, taken),
        }
    }

    /// Leaves out fixed columns and met rows, if there are enough of them to repay the copying.
    ///
    /// The basis must survive. So a tight row stays even if it is met, and nothing is done while a
    /// fixed column is basic.
    pub(super) fn compact(&mut self, effort: &mut Effort) {
        let problem = &self.matrix.problem;
        let partial = &self.partial;
        let mut kept: Vec<bool> = partial.unmet().iter().map(|&unmet| unmet > 0).collect();
        if let Relaxation::Simplex(simplex) = &self.relaxation {
            if !simplex.basic().iter().all(|&column| partial.is_free(column)) {
                return;
            }
            simplex.tight().iter().for_each(|&row| kept[row as usize] = true);
        }
        let area = kept.iter().filter(|&&kept| kept).count() * partial.free_count();
        if area > problem.row_count() * problem.column_count() * COMPACT_AT / 100 {
            return;
        }
        let rows: Vec<u32> =
            (0..).zip(kept).filter(|(_, kept)| *kept).map(|(row, _)| row).collect();
        let columns: Vec<u32> = partial.columns(Fixing::Free).collect();
        match &mut self.relaxation {
            Relaxation::Ascent(ascent) => ascent.keep_rows(&rows),
            Relaxation::Sifting(_) => return,
            Relaxation::Simplex(simplex) => {
                simplex.move_columns(&places_in(&columns, problem.column_count()), columns.len());
                simplex.keep_rows(&rows);
            }
        }
        let compact = partial.select(problem, &columns, &rows);
        debug_assert_eq!(compact.taken.cost, partial.fixed_cost());
        effort.spend(3 * compact.size());
        self.partial = Partial::new(&compact);
        if let Relaxation::Simplex(simplex) = &mut self.relaxation {
            simplex.refresh(&compact, self.partial.fixings(), effort);
        }
        let lease = self.lease.another(compact.bytes() as u64);
        self.matrix = Arc::new(LeasedProblem { problem: compact, lease });
    }

    /// Frees what can be computed again, for a long wait.
    pub(super) fn park(&mut self) {
        if let Relaxation::Simplex(simplex) = &mut self.relaxation {
            simplex.park();
        }
        self.update_lease();
    }

    /// Returns the bytes that it holds, apart from its matrix.
    pub(super) fn update_lease(&mut self) -> usize {
        let relaxation = match &self.relaxation {
            Relaxation::Ascent(ascent) => ascent.bytes(),
            Relaxation::Sifting(sifting) => sifting.bytes(),
            Relaxation::Simplex(simplex) => simplex.bytes(),
        };
        let partial = self.partial.fixings().len() + size_of_val(self.partial.unmet());
        let lower_bound = size_of_val(&self.lower_bound.multipliers[..]);
        // The stack or the queue that holds the node may be half empty.
        let bytes = 2 * size_of::<Self>() + relaxation + partial + lower_bound;
        self.lease.record(bytes as u64);
        bytes
    }
}
