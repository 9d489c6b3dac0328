//! The methods that prove bounds on one connected problem, side by side.
//!
//! | Method | Where it wins |
//! |---|---|
//! | The branch [`Tree`] | The linear relaxation is strong, as it mostly is where costs differ |
//! | The [`CoreSearch`] | Rows are short, and the problem is large |
//! | The exhaustive [`Passes`] | Costs are alike, and the problem is a small graph or has a small cover |
//!
//! They share the best cover, but no bound: each has a proof of its own, and the best one is kept.

use std::sync::{Mutex, OnceLock, PoisonError};

use hardnut_budget::{Effort, Lease};
use hardnut_proof::cover::Record;

use super::cores::CoreSearch;
use super::exhaustive::Passes;
use super::incumbent::lock;
use super::problem::Selection;
use super::standings::{Prover, Standings};
use super::tree::{Explorer, Tree};

/// The tree is alone for this many passes over the matrix, in which it ends on an easy problem.
const HEAD_START_IN_PASSES: u64 = 50;
/// Where costs differ it seldom needs help, and has this many steps more.
const HEAD_START_WITH_COSTS: u64 = 30_000_000;
/// What a step costs the tree, the cores and the passes while they are not promising. The tree
/// suits every problem, and gives the heuristics their duals. The passes have nothing to show
/// while one lasts, and where costs are equal they often win from behind.
const HANDICAPS: [u64; 3] = [8, 32, 4];
const HANDICAPS_WITH_COSTS: [u64; 3] = [8, 32, 32];
/// A method is first judged after twice this many passes over the matrix. Before that, its bound
/// shows only how quickly it starts.
const TRIAL_IN_PASSES: u64 = 100;
/// Each of the other methods ends when it holds one in so many of the bytes that the solver may
/// use, which leaves the tree room to go on. The clauses of the cores are numbered in 32 bits.
const BYTES_ALLOWED_PER_BYTE_HELD: u64 = 3;
const MAX_BYTES_HELD: u64 = 4 << 30;

enum Cores {
    Unstarted,
    Running(Box<CoreSearch>, Lease),
    /// The proof is all that is left.
    Retired(Vec<Record>, Lease),
}

/// What the threads that search one problem share.
pub(super) struct Portfolio {
    pub(super) tree: Tree,
    cores: Mutex<Cores>,
    passes: OnceLock<(Passes, Mutex<Lease>)>,
    standings: Mutex<Standings>,
}

impl Portfolio {
    pub(super) fn new(tree: Tree) -> Self {
        let problem = tree.problem();
        let size = problem.size() as u64;
        let (more_steps, handicaps) = match problem.common_cost() {
            Some(_) => (0, HANDICAPS),
            None => (HEAD_START_WITH_COSTS, HANDICAPS_WITH_COSTS),
        };
        let head_start = HEAD_START_IN_PASSES * size + more_steps;
        let mut standings = Standings::new(head_start, TRIAL_IN_PASSES * size, handicaps);
        // A presolve that was cut short may leave such columns, which only the tree allows for.
        if problem.costs.contains(&0) || problem.columns.iter().any(<[u32]>::is_empty) {
            standings.retire(Prover::Cores);
            standings.retire(Prover::Passes);
        }
        let cores = Mutex::new(Cores::Unstarted);
        Self { tree, cores, passes: OnceLock::new(), standings: Mutex::new(standings) }
    }

    /// No cover costs less.
    pub(super) fn bound(&self) -> u64 {
        let standings = lock(&self.standings);
        let reported = standings.bound_of(standings.leader());
        drop(standings);
        self.tree.bound().max(reported.min(self.tree.incumbent.cutoff()))
    }

    /// Whether no cover below the cutoff is left to be found.
    pub(super) fn is_done(&self) -> bool {
        self.bound() >= self.tree.incumbent.cutoff()
    }

    pub(super) fn leader(&self) -> Prover {
        lock(&self.standings).leader()
    }

    /// Whether the cores deserve a thread of their own.
    pub(super) fn cores_are_promising(&self) -> bool {
        let standings = lock(&self.standings);
        standings.bound_of(Prover::Cores) > 0 && standings.is_promising(Prover::Cores)
    }

    pub(super) fn cores_have_stalled(&self) -> bool {
        lock(&self.standings).has_stalled(Prover::Cores)
    }

    /// Gives the turn to the most deserving of the methods that are `allowed` and have work for it.
    /// Returns false if there is none. Only one thread may be allowed the cores.
    pub(super) fn advance(
        &self,
        allowed: impl Fn(Prover) -> bool,
        explorer: &mut Explorer,
        effort: &mut Effort,
    ) -> bool {
        let queue = lock(&self.standings).queue();
        for prover in queue.filter(|&prover| allowed(prover)) {
            let start = effort.spent();
            let bound = match prover {
                Prover::Tree => explorer.advance(&self.tree, effort).then(|| self.tree.bound()),
                Prover::Cores => self.advance_cores(effort),
                Prover::Passes => self.advance_passes(effort),
            };
            if let Some(bound) = bound {
                lock(&self.standings).charge(prover, effort.spent() - start, bound);
                return true;
            }
        }
        false
    }

    /// The best cover, the lower bound, and its proof if one was wanted. Every explorer must have
    /// ended its plunge.
    pub(super) fn finish(self) -> (Selection, u64, Vec<Record>) {
        let cover = self.tree.incumbent.cover();
        let bound = self.bound();
        let prover = if self.tree.bound() == bound { Prover::Tree } else { self.leader() };
        let cores = self.cores.into_inner().unwrap_or_else(PoisonError::into_inner);
        let proof = match (prover, cores, self.passes.into_inner()) {
            (Prover::Cores, Cores::Running(search, _lease), _) => search.into_proof(),
            (Prover::Cores, Cores::Retired(proof, _lease), _) => proof,
            (Prover::Passes, _, Some((passes, _lease))) => passes.into_proof(),
            _ => self.tree.into_proof().unwrap_or_default(),
        };
        (cover, bound, proof)
    }

    /// Returns their bound, unless they could not start.
    fn advance_cores(&self, effort: &mut Effort) -> Option<u64> {
        let problem = self.tree.problem();
        let context = &self.tree.context;
        let mut cores = lock(&self.cores);
        if let Cores::Unstarted = *cores {
            let mut lease = context.lease(0);
            if !CoreSearch::suits(problem)
                || !self.grants(CoreSearch::first_bytes(problem), &mut lease)
            {
                lock(&self.standings).retire(Prover::Cores);
                return None;
            }
            *cores =
                Cores::Running(Box::new(CoreSearch::new(problem, context.proof, effort)), lease);
        }
        let Cores::Running(search, lease) = &mut *cores else { return None };
        search.advance(problem, &self.tree.incumbent, effort);
        let bound = search.bound();
        if !self.grants(search.bytes(), lease)
            && let Cores::Running(search, mut lease) =
                std::mem::replace(&mut *cores, Cores::Unstarted)
        {
            lease.record(search.bytes_of_proof() as u64);
            *cores = Cores::Retired(search.into_proof(), lease);
            lock(&self.standings).retire(Prover::Cores);
        }
        Some(bound)
    }

    /// Returns their bound, unless they had no work for this thread.
    fn advance_passes(&self, effort: &mut Effort) -> Option<u64> {
        let problem = self.tree.problem();
        let context = &self.tree.context;
        let incumbent = &self.tree.incumbent;
        if self.passes.get().is_none() {
            let Some(passes) = Passes::of(problem, incumbent.cutoff(), context.proof) else {
                // A better cover may yet have few enough members.
                lock(&self.standings).defer(Prover::Passes);
                return None;
            };
            self.passes.get_or_init(|| (passes, Mutex::new(context.lease(0))));
        }
        let (passes, lease) = self.passes.get()?;
        let has_worked = passes.advance(problem, incumbent, self.bound(), effort);
        let mut lease = lock(lease);
        if !self.grants(passes.bytes(), &mut lease) {
            passes.give_up();
            lease.record(passes.bytes() as u64);
            lock(&self.standings).retire(Prover::Passes);
        }
        has_worked.then(|| passes.bound())
    }

    /// Whether a method other than the tree may hold so many `bytes`, which its `lease` then has.
    fn grants(&self, bytes: usize, lease: &mut Lease) -> bool {
        let most = MAX_BYTES_HELD.min(self.tree.context.memory / BYTES_ALLOWED_PER_BYTE_HELD);
        bytes as u64 <= most && lease.resize(bytes as u64).is_ok()
    }
}
