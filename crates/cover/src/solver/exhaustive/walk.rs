//! What a method is given for one job, and what it leaves behind.

use hardnut_budget::Effort;
use hardnut_proof::cover::Record;

use crate::solver::incumbent::Incumbent;
use crate::solver::partial::Partial;
use crate::solver::problem::Problem;

/// One side of a branch on a column. Taking sorts first, as it comes first in a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Decision {
    Take(u32),
    Drop(u32),
}

/// A depth-first search of one kind of problem.
pub(super) trait Method: Send + Sync {
    /// Searches below the walk's path. It closes at least one node before it gives way, unless all
    /// work must end.
    fn explore(&self, walk: &mut Walk<'_>);

    /// The proof of a whole pass, given the records of its jobs.
    fn proof(&self, records: Vec<Record>) -> Vec<Record>;

    /// The cost of the cheapest column, which is positive.
    fn least_cost(&self) -> u64;

    fn bytes(&self) -> usize;
}

/// One job.
pub(super) struct Walk<'a> {
    pub(super) problem: &'a Problem,
    incumbent: &'a Incumbent,
    /// From the root to the present node.
    pub(super) path: Vec<Decision>,
    target: u64,
    /// What has been done, in preorder, if a proof is wanted.
    records: Option<Vec<Record>>,
    /// The nodes that are left for later, in preorder.
    open: Vec<Vec<Decision>>,
    has_closed_a_node: bool,
    pub(super) effort: &'a mut Effort,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        incumbent: &'a Incumbent,
        path: Vec<Decision>,
        target: u64,
        wants_proof: bool,
        effort: &'a mut Effort,
    ) -> Self {
        let records = wants_proof.then(Vec::new);
        Self {
            problem,
            incumbent,
            path,
            target,
            records,
            open: Vec::new(),
            has_closed_a_node: false,
            effort,
        }
    }

    /// Only covers that cost less are sought. It never rises.
    pub(super) fn ceiling(&self) -> u64 {
        self.target.min(self.incumbent.cutoff())
    }

    /// The columns that the path takes.
    pub(super) fn taken(&self) -> Vec<u32> {
        let taken =
            |&decision| if let Decision::Take(column) = decision { Some(column) } else { None };
        self.path.iter().filter_map(taken).collect()
    }

    pub(super) fn offer(&self, columns: &[u32]) {
        self.incumbent.offer(Partial::new(self.problem).selection(self.problem, columns));
    }

    pub(super) fn record(&mut self, record: impl FnOnce() -> Record) {
        if let Some(records) = &mut self.records {
            records.push(record());
        }
    }

    pub(super) fn note_closed_node(&mut self) {
        self.has_closed_a_node = true;
    }

    /// Leaves the present node for later, and returns true, if it is time to give way. From then on
    /// it always is, so the records of a job have no gaps.
    pub(super) fn postpones(&mut self) -> bool {
        let is_time =
            self.effort.stop().is_some() || self.has_closed_a_node && self.effort.turn_is_over();
        if is_time {
            self.open.push(self.path.clone());
        }
        is_time
    }

    /// The records, and the paths that are left open.
    pub(super) fn finish(self) -> (Vec<Record>, Vec<Vec<Decision>>) {
        (self.records.unwrap_or_default(), self.open)
    }
}
