//! What a search is asked, what it answers, and what it holds in between.

use std::collections::BinaryHeap;
use std::time::Duration;

use hardnut_budget::{Effort, Lease, Overtime, Stop};
use hardnut_proof::plan::Refutation;

use super::branching::Pseudocosts;
use super::exact::{self, Bound, INFINITE, Sum};
use super::lp::{Basis, Lp};
use super::program::{Program, Range};
use super::proof_log::ProofLog;
use super::tree::Waiting;

/// A turn of the heuristic lasts one step for every so many that the search has taken, between two
/// limits.
const STEPS_TAKEN_PER_STEP_OF_A_TURN: u64 = 16;
const SHORTEST_TURN: u64 = 100_000;
const LONGEST_TURN: u64 = 50_000_000;
/// A heuristic that finds nothing gets one step in so many.
const STEPS_PER_IDLE_HEURISTIC_STEP: u64 = 20;
/// How long it takes to write a byte of the proof as it is held.
const NANOSECONDS_TO_WRITE: u64 = 8;

/// What knows the meaning of a program's variables.
pub(crate) trait Guide {
    /// Whether it has any rows beyond the model's own.
    fn has_rows(&self) -> bool;

    /// The numbers of rows beyond the model's own, which may be new lemmas. `values` violate the
    /// first, and the others may help too.
    /// Whole values that satisfy the model's rows are a solution exactly if there are none.
    fn separate(&mut self, values: &[f64], program: &mut Program, effort: &mut Effort) -> Vec<u32>;

    /// Looks for good solutions until the turn is over, and returns its best if that is new.
    /// `hint` is a solution of the relaxation that it has not been shown before.
    fn improve(&mut self, hint: Option<&[f64]>, effort: &mut Effort) -> Option<Vec<u32>>;

    /// Hears how far the search is: its bound, and its cutoff.
    fn report(&self, program: &Program, bound: i128, cutoff: i128);
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    /// Only a solution with an objective below this is sought.
    pub(crate) cutoff: i128,
    /// The count of spent steps at which the search gives up.
    pub(crate) step_limit: u64,
    /// Whether the first solution will do.
    pub(crate) takes_any: bool,
    pub(crate) wants_proof: bool,
    /// Whether to cut from the start, whether or not it pays. Small tests reach the cuts only so.
    pub(crate) always_cuts: bool,
}

pub(crate) struct Found {
    /// The best solution below the task's cutoff.
    pub(crate) point: Option<Vec<u32>>,
    /// No solution has a lower objective. It is [`INFINITE`] if there is none at all.
    pub(crate) bound: i128,
    /// Why, if a proof was wanted.
    pub(crate) refutation: Option<Refutation>,
}

/// The problem is NP-hard, so no time can be promised. Memory is linear in the program, apart from
/// the open nodes and the proof, which stay within the budget.
pub(crate) fn search(
    program: &mut Program,
    guide: &mut dyn Guide,
    task: Task,
    effort: &mut Effort,
) -> Found {
    let ranges = program.ranges.clone();
    let mut search = Search::new(program, guide, task, ranges, effort);
    search.explore_from_the_root();
    search.finish()
}

pub(super) struct Search<'a> {
    pub(super) program: &'a mut Program,
    pub(super) guide: &'a mut dyn Guide,
    pub(super) effort: &'a mut Effort,
    pub(super) task: Task,
    pub(super) purpose: Purpose,
    /// The objective of `best`, or the task's cutoff.
    pub(super) cutoff: i128,
    pub(super) best: Option<Vec<u32>>,
    /// The ranges of every solution below the cutoff, and of those at the present node.
    pub(super) root: Vec<Range>,
    pub(super) ranges: Vec<Range>,
    /// The root's own bound, which fixes more variables each time that the cutoff falls.
    pub(super) root_bound: Bound,
    pub(super) lp: Lp,
    /// The latest solution of a relaxation, for each variable.
    pub(super) values: Vec<f64>,
    /// Whether the guide should be shown `values`.
    pub(super) has_hint: bool,
    /// Whether each node is to have a round of cuts.
    pub(super) do_cuts_pay: bool,
    pub(super) sum: Sum,
    pub(super) pseudocosts: Pseudocosts,
    pub(super) queue: BinaryHeap<Waiting>,
    pub(super) log: ProofLog,
    pub(super) steps: Steps,
    /// For the relaxation and the open nodes.
    pub(super) lease: Lease,
}

/// Only the main search starts others, and it alone reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Main,
    Neighbourhood,
    /// One plunge, which rounds up what is nearly whole.
    Dive,
}

/// Where the steps have gone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steps {
    /// What had been spent when the search began.
    start: u64,
    heuristic: u64,
    /// What `heuristic` was when it last found a better solution.
    heuristic_success: u64,
    /// With the `dives`.
    pub(super) neighbourhoods: u64,
    pub(super) dives: u64,
    /// The same for `neighbourhoods`.
    pub(super) neighbourhood_success: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        program: &'a mut Program,
        guide: &'a mut dyn Guide,
        task: Task,
        ranges: Vec<Range>,
        effort: &'a mut Effort,
    ) -> Self {
        let mut sum = Sum::default();
        let target_alone = exact::target_alone(program);
        Self {
            root_bound: sum.evaluate(program, target_alone, &ranges, effort),
            lp: Lp::new(program, &[], &ranges, &Basis::default(), effort),
            purpose: Purpose::Main,
            cutoff: task.cutoff,
            best: None,
            values: Vec::new(),
            has_hint: false,
            do_cuts_pay: false,
            sum,
            pseudocosts: Pseudocosts::new(ranges.len()),
            queue: BinaryHeap::new(),
            log: ProofLog::new(task.wants_proof, effort.budget()),
            steps: Steps { start: effort.spent(), ..Steps::default() },
            lease: Lease::empty(effort.budget()),
            root: ranges.clone(),
            ranges,
            program,
            guide,
            task,
            effort,
        }
    }

    pub(super) fn is_main(&self) -> bool {
        self.purpose == Purpose::Main
    }

    /// Whether the search must end, though nodes may be open.
    pub(super) fn is_over(&self) -> bool {
        self.effort.stop().is_some()
            || self.effort.spent() >= self.task.step_limit
            || (self.task.takes_any && self.best.is_some())
    }

    /// Stops the search if the memory is overdrawn, or the proof could else not be written in time.
    pub(super) fn check_limits(&mut self) {
        let budget = self.effort.budget();
        let to_write = Duration::from_nanos(NANOSECONDS_TO_WRITE * self.log.bytes());
        let reserve = to_write.saturating_sub(Overtime::FOR_A_LIST);
        if let Err(stop) = budget.check_memory(0) {
            self.effort.halt(stop);
        } else if !reserve.is_zero() && budget.time_left().is_some_and(|left| left < reserve) {
            self.effort.halt(Stop::Time);
        }
    }

    /// The steps that went to bounds, and not to heuristics.
    pub(super) fn own_steps(&self) -> u64 {
        self.effort.spent() - self.steps.start - self.steps.heuristic - self.steps.neighbourhoods
    }

    /// Takes `point` as the best so far if it is a solution below the cutoff, and says whether.
    pub(super) fn offer(&mut self, point: Vec<u32>) -> bool {
        let objective = self.program.objective(&point);
        if objective >= self.cutoff || self.violated_row(&point).is_some() {
            return false;
        }
        self.cutoff = objective;
        self.best = Some(point);
        true
    }

    /// A row that shows `point` to be no solution.
    pub(super) fn violated_row(&mut self, point: &[u32]) -> Option<u32> {
        self.effort.spend(self.program.size());
        self.program.violated_row(point).or_else(|| {
            let values: Vec<f64> = point.iter().map(|&value| value.into()).collect();
            self.guide.separate(&values, self.program, self.effort).first().copied()
        })
    }

    /// Gives the guide's heuristic a turn, if it is due one. After a success it may go on for as
    /// long again as it took to reach it, though never for longer than the bounds have taken.
    pub(super) fn let_the_guide_improve(&mut self) {
        let own = self.own_steps();
        let earned = own.min(2 * self.steps.heuristic_success);
        let is_due = self.steps.heuristic < earned.max(own / STEPS_PER_IDLE_HEURISTIC_STEP);
        let is_worth_a_hint = self.has_hint && self.steps.heuristic < own + SHORTEST_TURN;
        if self.is_main() && (is_due || is_worth_a_hint) && !self.is_over() {
            self.take_heuristic_turn();
        }
    }

    pub(super) fn take_heuristic_turn(&mut self) {
        let start = self.effort.spent();
        let turn = (start - self.steps.start) / STEPS_TAKEN_PER_STEP_OF_A_TURN;
        self.effort.start_turn(turn.clamp(SHORTEST_TURN, LONGEST_TURN));
        let hint = std::mem::take(&mut self.has_hint).then_some(&self.values[..]);
        let point = self.guide.improve(hint, self.effort);
        let is_better = point.is_some_and(|point| self.offer(point));
        self.steps.heuristic += self.effort.spent() - start;
        if is_better {
            self.steps.heuristic_success = self.steps.heuristic;
        }
    }

    /// `bound` is that of the node in hand.
    pub(super) fn report(&self, bound: i128) {
        if self.is_main() {
            let waiting = self.queue.peek().map_or(INFINITE, |it| it.node.bound.value);
            self.guide.report(self.program, bound.min(waiting).min(self.cutoff), self.cutoff);
        }
    }

    /// The nodes that are still open are closed as far as their bounds reach.
    fn finish(mut self) -> Found {
        let mut bound = self.cutoff;
        for Waiting { node, .. } in self.queue.drain() {
            bound = bound.min(node.bound.value);
            self.log.close(node.entry, node.bound.multipliers);
        }
        Found { point: self.best, bound, refutation: self.log.into_refutation(self.program) }
    }
}
