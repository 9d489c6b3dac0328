//! The threads that work on one problem, and how each shares its time with the heuristics.
//!
//! The portfolio proves bounds and the heuristics find covers. Each helps the other: a better cover
//! prunes nodes and fixes columns, and the root's duals guide the heuristics. They take turns by
//! counted steps, never by the clock, so that a run on one thread repeats exactly.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use hardnut_budget::{Effort, Lease};
use hardnut_proof::cover::Record;

use super::heuristics::Heuristics;
use super::portfolio::Portfolio;
use super::problem::{Problem, Selection};
use super::standings::Prover;
use super::tree::{Explorer, Tree};

/// A turn lasts one step for every so many that the worker has taken, between two limits. Short
/// turns let an easy problem end before much is wasted, and long ones keep the caches warm.
const STEPS_TAKEN_PER_STEP_OF_A_TURN: u64 = 8;
const SHORTEST_TURN: u64 = 50_000;
const LONGEST_TURN: u64 = 10_000_000;
/// A thread that only fills in time looks up this often.
const TURN_WHILE_WAITING: u64 = 1_000_000;
/// Heuristics that find nothing get one step for every so many of the proof's. That hardly
/// delays it, and they may yet succeed.
const PROOF_STEPS_PER_IDLE_HEURISTIC_STEP: u64 = 8;
/// A proof that has taken this many steps, about a third of a second, may well not end soon.
const HARD: u64 = 300_000_000;
/// The heuristics keep half of the time until they have had this many times the steps that led to
/// their last success. Where the proof may never end, the cover is what counts, and they get more.
const PATIENCE: u64 = 2;
const PATIENCE_WHEN_HARD: u64 = 32;
/// No success can come before this many passes over the matrix, so those count as one.
const PASSES_TO_SET_UP: u64 = 10;

/// A portfolio, and the threads that work on it.
pub(super) struct WorkerPool {
    pub(super) portfolio: Portfolio,
    /// By the number of their thread. They outlast the threads, which end with each call.
    workers: Vec<Worker>,
}

impl WorkerPool {
    pub(super) fn new(tree: Tree) -> Self {
        Self { portfolio: Portfolio::new(tree), workers: Vec::new() }
    }

    /// Lets each of `threads` threads work for about `steps` steps, or until the proof is done.
    /// The first worker runs on the calling thread, and only its steps count in `effort`.
    pub(super) fn advance(&mut self, steps: u64, threads: usize, effort: &mut Effort) {
        self.add_workers(threads, effort);
        let portfolio = &self.portfolio;
        let Some((first, others)) = self.workers.split_first_mut() else { return };
        let has_company = !others.is_empty();
        // The steps of different methods take different times. So a thread that has had its steps
        // goes on until all have, and does not wait.
        let unfinished = AtomicUsize::new(0);
        let work = |worker: &mut Worker, effort: &mut Effort| {
            let goes_on = |effort: &Effort| effort.stop().is_none() && !portfolio.is_done();
            let end = effort.spent().saturating_add(steps);
            unfinished.fetch_add(1, Ordering::Relaxed);
            let own_steps = Unfinished(&unfinished);
            while effort.spent() < end && goes_on(effort) {
                worker.take_turn(portfolio, has_company, end - effort.spent(), effort);
            }
            drop(own_steps);
            while unfinished.load(Ordering::Relaxed) > 0 && goes_on(effort) {
                worker.take_turn(portfolio, has_company, TURN_WHILE_WAITING, effort);
            }
        };
        thread::scope(|scope| {
            for worker in others {
                let mut effort = effort.clone();
                // A thread that cannot be started leaves its share to the others.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, move || work(worker, &mut effort));
            }
            work(first, effort);
        });
    }

    /// What is leased for the problem's matrix, and for the workers' copies of it.
    pub(super) fn matrix_bytes(&self) -> u64 {
        let problem = self.portfolio.tree.problem();
        problem.bytes() as u64 + self.workers.len() as u64 * Worker::bytes(problem)
    }

    /// Adds workers up to `threads`, as far as there is memory for their copies of the problem.
    fn add_workers(&mut self, threads: usize, effort: &mut Effort) {
        let tree = &self.portfolio.tree;
        for thread in self.workers.len()..threads {
            match Lease::new(&tree.context.budget, Worker::bytes(tree.problem())) {
                Ok(lease) => self.workers.push(Worker::new(thread, lease)),
                Err(stop) if self.workers.is_empty() => return effort.halt(stop),
                Err(_) => return,
            }
        }
    }

    /// The best cover, the lower bound, and its proof, which is empty unless one was wanted.
    pub(super) fn finish(mut self) -> (Selection, u64, Vec<Record>) {
        self.workers.iter_mut().for_each(|worker| worker.explorer.end_plunge(&self.portfolio.tree));
        self.portfolio.finish()
    }
}

/// Counts a thread off when it is dropped, so that a panic leaves no other thread waiting.
struct Unfinished<'a>(&'a AtomicUsize);

impl Drop for Unfinished<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// What one thread keeps between its turns.
struct Worker {
    /// The first thread alone works on the cores, which cannot be shared.
    is_first: bool,
    explorer: Explorer,
    heuristics: Heuristics,
    /// The steps of all its turns in the portfolio, and of all its turns with the heuristics.
    proof_steps: u64,
    heuristic_steps: u64,
    /// What `heuristic_steps` was when the heuristics last found a better cover.
    last_success: u64,
    _lease: Lease,
}

impl Worker {
    /// A dive copies the problem. The other heuristics copy only the best few columns of each row.
    fn bytes(problem: &Problem) -> u64 {
        const COPIES_OF_THE_CORE: f64 = 3.0;
        const COLUMNS_PER_ROW: f64 = 10.0;
        let core = COLUMNS_PER_ROW * problem.row_count() as f64 / problem.column_count() as f64;
        (problem.bytes() as f64 * (1.0 + COPIES_OF_THE_CORE * core.min(1.0))) as u64
    }

    fn new(thread: usize, _lease: Lease) -> Self {
        let explorer = Explorer::new(thread);
        let heuristics = Heuristics::new(thread as u64);
        Self {
            is_first: thread == 0,
            explorer,
            heuristics,
            proof_steps: 0,
            heuristic_steps: 0,
            last_success: 0,
            _lease,
        }
    }

    /// One turn, of about `most` steps at most, in the portfolio or with the heuristics.
    fn take_turn(
        &mut self,
        portfolio: &Portfolio,
        has_company: bool,
        most: u64,
        effort: &mut Effort,
    ) {
        let tree = &portfolio.tree;
        let start = effort.spent();
        let taken = self.proof_steps + self.heuristic_steps;
        let turn = (taken / STEPS_TAKEN_PER_STEP_OF_A_TURN).clamp(SHORTEST_TURN, LONGEST_TURN);
        effort.start_turn(turn.min(most));
        let keeps_to_cores = self.is_first && has_company && portfolio.cores_are_promising();
        if keeps_to_cores {
            // Other threads do all else, and must be able to finish the tree.
            self.explorer.end_plunge(tree);
        }
        let allowed =
            |prover| if prover == Prover::Cores { self.is_first } else { !keeps_to_cores };
        let heuristics_are_due =
            !keeps_to_cores && self.heuristic_steps < self.steps_due(portfolio);
        // A thread that finds no other work also turns to the heuristics.
        if !heuristics_are_due && portfolio.advance(allowed, &mut self.explorer, effort) {
            self.proof_steps += effort.spent() - start;
            return;
        }
        let cutoff = tree.incumbent.cutoff();
        self.heuristics.advance(tree, effort);
        self.heuristic_steps += effort.spent() - start;
        if tree.incumbent.cutoff() < cutoff {
            self.last_success = self.heuristic_steps;
        }
    }

    /// How many steps the heuristics should have had by now.
    ///
    /// They have half of the time while they succeed, and for longer on a hard problem that a limit
    /// may well cut short or only a restart can finish. Otherwise most goes to the proof.
    fn steps_due(&self, portfolio: &Portfolio) -> u64 {
        let tree = &portfolio.tree;
        let proved = self.proof_steps;
        let wants_covers = tree.context.is_limited() || !tree.suits_simplex(tree.problem());
        let patience = match portfolio.leader() {
            // The heuristics do better with good duals, so they wait for those, though not for ever.
            Prover::Tree if proved <= HARD && !tree.root_duals_are_final() => return 0,
            // The cores find no cover until their very end, and their bound may be the optimum.
            Prover::Cores if proved > HARD && portfolio.cores_have_stalled() => return proved,
            Prover::Tree | Prover::Cores if wants_covers && proved > HARD => PATIENCE_WHEN_HARD,
            // Where the passes lead, the problem is so small that a good cover comes at once.
            _ => PATIENCE,
        };
        let setting_up = PASSES_TO_SET_UP * tree.problem().size() as u64;
        let earned = proved.min(patience * self.last_success.max(setting_up));
        earned.max(proved / PROOF_STEPS_PER_IDLE_HEURISTIC_STEP)
    }
}

#[cfg(test)]
mod tests {
    use hardnut_budget::Budget;

    use super::*;
    use crate::Options;
    use crate::solver::context::Context;
    use crate::solver::incumbent::Incumbent;
    use crate::solver::tests::families;

    #[test]
    fn a_thread_that_keeps_to_the_cores_holds_no_node_of_the_tree() {
        let budget = Budget::new();
        let effort = &mut Effort::new(&budget);
        let problem = Problem::new(&families::steiner(4), 1);
        let context = Context::new(&problem, &Options::new(), &budget);
        let best = Incumbent::new(families::everyone(&problem), u64::MAX);
        let tree = Tree::new(problem, best, &context, effort);
        let portfolio = Portfolio::new(tree);
        let mut first = Worker::new(0, context.lease(0));
        while !portfolio.cores_are_promising() {
            first.take_turn(&portfolio, false, u64::MAX, effort);
        }
        first.take_turn(&portfolio, true, u64::MAX, effort);
        effort.start_turn(1);
        assert!(Explorer::new(1).advance(&portfolio.tree, effort));
    }
}
