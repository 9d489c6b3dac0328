//! The limits and options of one call of the solver, and the time that it keeps for its answer.

use std::time::Duration;

use hardnut_budget::{Budget, Effort, Lease, Overtime};

use super::bounds::exact::scale_for;
use super::problem::Problem;
use crate::Options;

/// How long it takes to free a byte of the tree, and to write one of the proof as well.
const NANOSECONDS_TO_FREE: u64 = 1;
const NANOSECONDS_TO_WRITE: u64 = 8;

/// How long it takes to find a greedy cover, explain it and write it: for each entry of the matrix,
/// each row or column, and each member. A certificate takes as long again.
const NANOSECONDS_PER_ENTRY: usize = 10;
const NANOSECONDS_PER_LINE: usize = 300;
const NANOSECONDS_PER_MEMBER: usize = 1000;
/// So much of that may come after a stop, which leaves the rest of a second for writing.
const MOST_AFTER_A_STOP: Duration = Duration::from_millis(650);

/// What the searches of one call of the solver have in common.
#[derive(Clone, Debug)]
pub(super) struct Context {
    pub(super) budget: Budget,
    /// Whether to write down the proof.
    pub(super) proof: bool,
    /// The denominator of the multipliers.
    pub(super) scale: u32,
    /// The count of spent steps at which the best cover so far will do, if there is such a limit.
    pub(super) step_limit: Option<u64>,
    /// What was left of the cap when the solver began.
    pub(super) memory: u64,
    /// The bytes of the instance's own matrix.
    pub(super) instance_bytes: u64,
    /// How many restarts have led to the problem at hand.
    pub(super) restarts: u32,
    /// Whether the team is given, so that only its bound is sought.
    pub(super) has_team: bool,
}

impl Context {
    pub(super) fn new(problem: &Problem, options: &Options, budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            proof: options.proof,
            scale: scale_for(problem),
            step_limit: options.effort,
            memory: budget.memory_left(),
            instance_bytes: 0,
            restarts: 0,
            has_team: false,
        }
    }

    /// How many more steps the search may take.
    pub(super) fn steps_left(&self, effort: &Effort) -> u64 {
        match effort.stop() {
            Some(_) => 0,
            None => self.step_limit.map_or(u64::MAX, |most| most.saturating_sub(effort.spent())),
        }
    }

    /// Whether there is room for `bytes` besides what is leased.
    pub(super) fn allows(&self, bytes: u64) -> bool {
        self.budget.check_memory(bytes).is_ok()
    }

    /// What the solver has leased.
    pub(super) fn bytes_held(&self) -> u64 {
        self.memory.saturating_sub(self.budget.memory_left())
    }

    /// Counts `bytes` that are taken already. The search ends once it finds the cap overdrawn.
    pub(super) fn lease(&self, bytes: usize) -> Lease {
        Lease::empty(&self.budget).another(bytes as u64)
    }

    /// Whether the search may end before the proof does, with a cover that is still of interest.
    pub(super) fn is_limited(&self) -> bool {
        !self.has_team && (self.step_limit.is_some() || self.budget.time_left().is_some())
    }

    /// The budget of the search, which on a large problem ends early enough to hand over a team.
    pub(super) fn budget_for(&self, problem: &Problem) -> Budget {
        let reserve = self.time_to_hand_over(problem).saturating_sub(Overtime::FOR_A_LIST);
        let limit = self.budget.time_left().map(|left| left.saturating_sub(reserve));
        self.budget.clone().with_time_limit(limit.unwrap_or(Duration::MAX))
    }

    /// Whether a search that has been stopped may still take this `time`.
    pub(super) fn can_spare(&self, time: Duration) -> bool {
        let left = self.budget.time_left().filter(|_| !self.budget.is_cancelled());
        time.saturating_sub(left.unwrap_or_default()) <= MOST_AFTER_A_STOP
    }

    /// About how long it takes to get from `problem` to a written answer, with no search.
    pub(super) fn time_to_hand_over(&self, problem: &Problem) -> Duration {
        let lines = problem.row_count() + problem.column_count();
        let entries = problem.columns.entries().len();
        let needs: usize = problem.needs.iter().map(|&need| need as usize).sum();
        // Each member of a minimal cover meets a unit of need that no other does.
        let members = needs.min(problem.column_count());
        let once = NANOSECONDS_PER_ENTRY * entries
            + NANOSECONDS_PER_LINE * lines
            + NANOSECONDS_PER_MEMBER * members;
        Duration::from_nanos(once as u64 * if self.proof { 2 } else { 1 })
    }

    /// Whether what the search holds could otherwise not be put away by the deadline. The bytes
    /// `in_matrices` do not count: they are a few large blocks, and no part of the proof.
    pub(super) fn is_time_to_finish(&self, in_matrices: u64) -> bool {
        let rate = if self.proof { NANOSECONDS_TO_WRITE } else { NANOSECONDS_TO_FREE };
        let bytes = self.bytes_held().saturating_sub(self.instance_bytes + in_matrices);
        let needed = Duration::from_nanos(rate.saturating_mul(bytes));
        self.budget
            .time_left()
            .is_some_and(|left| left < needed.saturating_sub(Overtime::FOR_A_LIST))
    }
}
