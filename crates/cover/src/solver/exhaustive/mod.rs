//! Depth-first searches on bit sets, for small problems whose linear relaxation says little.
//!
//! | Method | Its problems | Its bound |
//! |---|---|---|
//! | [`vertex_cover`] | Equal costs, and two holders for each row | Cliques, and conflicts among them |
//! | [`few_members`] | Covers of a handful of columns | The largest gains |
//!
//! A node takes microseconds, so these visit a hundred times as many as the tree does. A search
//! proves nothing until it ends, and so is run in *passes* with rising targets, each of which
//! proves its target or finds a cover below it (iterative deepening: Korf, 1985).
//!
//! Threads share a pass as *jobs*. A job is the path to a node, and when a turn ends, whatever is
//! still open below that node goes back as further jobs.

mod few_members;
mod native;
mod vertex_cover;
mod walk;

use std::sync::{Mutex, PoisonError};

use hardnut_budget::Effort;
use hardnut_proof::cover::Record;

use self::walk::{Decision, Method, Walk};
use super::incumbent::{Incumbent, lock};
use super::problem::Problem;

/// Each pass should take about this many times the steps of the last. With less, the passes before
/// the final one cost too much; with more, a search that is cut short has too little to show.
const GROWTH: u64 = 8;
/// The first passes end at the root, and say nothing of how fast the later ones will grow.
const LONGEST_STRIDE: u64 = 4;

/// A search in passes, which any number of threads can work on.
pub(super) struct Passes {
    method: Box<dyn Method>,
    wants_proof: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// What the last whole pass proved, how, and in how many bytes and steps.
    bound: u64,
    proof: Vec<Record>,
    bytes: usize,
    steps: u64,
    /// How far the next target is above the bound, in costs of the cheapest column.
    stride: u64,
    pass: Option<Pass>,
    has_given_up: bool,
}

struct Pass {
    target: u64,
    /// The next one last.
    jobs: Vec<Vec<Decision>>,
    /// How many more jobs are in the hands of threads.
    taken_jobs: usize,
    /// For each job that has ended, its path and its records.
    pieces: Vec<(Vec<Decision>, Vec<Record>)>,
    bytes: usize,
    steps: u64,
}

impl Passes {
    /// A search for covers below `cutoff`, if some method suits. The problem has taken nobody, and
    /// each of its columns holds a row and has a cost.
    pub(super) fn of(problem: &Problem, cutoff: u64, wants_proof: bool) -> Option<Self> {
        let method = vertex_cover::of(problem).or_else(|| few_members::of(problem, cutoff))?;
        Some(Self {
            method,
            wants_proof,
            state: Mutex::new(State { stride: 1, ..State::default() }),
        })
    }

    /// No cover costs less.
    pub(super) fn bound(&self) -> u64 {
        lock(&self.state).bound
    }

    pub(super) fn bytes(&self) -> usize {
        let state = lock(&self.state);
        self.method.bytes() + state.bytes + state.pass.as_ref().map_or(0, |pass| pass.bytes)
    }

    /// Takes jobs until the turn is over, or the bound reaches the cutoff. A new pass aims above
    /// the `known` bound. Returns false if other threads had all the jobs.
    pub(super) fn advance(
        &self,
        problem: &Problem,
        incumbent: &Incumbent,
        known: u64,
        effort: &mut Effort,
    ) -> bool {
        let start = effort.spent();
        while !effort.turn_is_over() {
            let unit = self.method.least_cost();
            let job = lock(&self.state).take_job(known, incumbent.cutoff(), unit);
            let Some((path, target)) = job else { break };
            let before = effort.spent();
            let mut walk =
                Walk::new(problem, incumbent, path.clone(), target, self.wants_proof, effort);
            self.method.explore(&mut walk);
            let (records, jobs) = walk.finish();
            let mut state = lock(&self.state);
            state.end_job(path, records, jobs, effort.spent() - before);
            state.end_pass_if_whole(incumbent.cutoff());
        }
        effort.spent() > start
    }

    /// Frees the present pass, and starts no other.
    pub(super) fn give_up(&self) {
        let mut state = lock(&self.state);
        state.pass = None;
        state.has_given_up = true;
    }

    /// The proof of its bound, if one was wanted.
    pub(super) fn into_proof(self) -> Vec<Record> {
        self.method.proof(self.state.into_inner().unwrap_or_else(PoisonError::into_inner).proof)
    }
}

impl State {
    /// A path, and the target of its pass.
    fn take_job(&mut self, known: u64, cutoff: u64, unit: u64) -> Option<(Vec<Decision>, u64)> {
        if self.bound >= cutoff || self.has_given_up {
            return None;
        }
        let from = known.max(self.bound);
        let stride = self.stride.saturating_mul(unit);
        let pass = self.pass.get_or_insert_with(|| {
            // A pass that falls just short of the cutoff would be wasted.
            let is_near = cutoff.saturating_sub(from) <= stride.saturating_add(stride / 2);
            Pass::new(if is_near { cutoff } else { from + stride })
        });
        let path = pass.jobs.pop()?;
        pass.taken_jobs += 1;
        Some((path, pass.target))
    }

    fn end_job(
        &mut self,
        path: Vec<Decision>,
        records: Vec<Record>,
        jobs: Vec<Vec<Decision>>,
        steps: u64,
    ) {
        let Some(pass) = &mut self.pass else { return };
        pass.taken_jobs -= 1;
        pass.steps += steps;
        pass.jobs.extend(jobs.into_iter().rev());
        if !records.is_empty() {
            pass.bytes += size_of_val(&path[..]) + records.iter().map(bytes_of).sum::<usize>();
            pass.pieces.push((path, records));
        }
    }

    fn end_pass_if_whole(&mut self, cutoff: u64) {
        let is_whole = |pass: &mut Pass| pass.jobs.is_empty() && pass.taken_jobs == 0;
        let Some(mut pass) = self.pass.take_if(is_whole) else { return };
        // A job's records are in preorder, and so are the paths, once they are sorted.
        pass.pieces.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
        self.proof = pass.pieces.into_iter().flat_map(|(_, records)| records).collect();
        self.bound = pass.target.min(cutoff);
        // Twice the stride squares the growth.
        let growth = pass.steps / self.steps.max(1);
        if growth.saturating_mul(growth) <= GROWTH {
            self.stride = LONGEST_STRIDE.min(2 * self.stride);
        } else if growth >= 2 * GROWTH {
            self.stride = self.stride.div_ceil(2);
        }
        self.bytes = pass.bytes;
        self.steps = pass.steps;
    }
}

impl Pass {
    fn new(target: u64) -> Self {
        Self {
            target,
            jobs: vec![Vec::new()],
            taken_jobs: 0,
            pieces: Vec::new(),
            bytes: 0,
            steps: 0,
        }
    }
}

/// Its list may be half empty, and is copied once when the proof is put together.
fn bytes_of(record: &Record) -> usize {
    let labels = if let Record::Groups(labels) = record { size_of_val(&labels[..]) } else { 0 };
    3 * size_of::<Record>() + labels
}
