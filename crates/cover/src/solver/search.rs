//! The search of one connected problem: a portfolio, until it ends or a restart takes over from it.

use hardnut_budget::Effort;
use hardnut_proof::cover::Part;

use super::context::Context;
use super::incumbent::Incumbent;
use super::problem::{Problem, Selection};
use super::restart::Restart;
use super::tree::Tree;
use super::worker_pool::WorkerPool;

/// A search that can be resumed.
pub(super) struct Search {
    /// The rows of the problem, by their numbers in the instance, for the proof.
    skills: Vec<u32>,
    wants_proof: bool,
    /// A restart is tried once fewer columns than this are free at the root.
    next_try: usize,
    stage: Stage,
}

enum Stage {
    Branching(Box<WorkerPool>),
    Restarted(Box<Restart>),
}

impl Search {
    pub(super) fn new(
        problem: Problem,
        incumbent: Incumbent,
        context: &Context,
        effort: &mut Effort,
    ) -> Self {
        let skills = problem.skills.clone();
        let next_try = problem.column_count();
        let tree = Tree::new(problem, incumbent, context, effort);
        let stage = Stage::Branching(Box::new(WorkerPool::new(tree)));
        Self { skills, wants_proof: context.proof, next_try, stage }
    }

    /// The lower bound, and the cost of the best cover.
    pub(super) fn range(&self) -> (u64, u64) {
        match &self.stage {
            Stage::Branching(pool) => {
                (pool.portfolio.bound(), pool.portfolio.tree.incumbent.cost())
            }
            Stage::Restarted(restart) => restart.range(),
        }
    }

    pub(super) fn is_done(&self) -> bool {
        match &self.stage {
            Stage::Branching(pool) => pool.portfolio.is_done(),
            Stage::Restarted(restart) => restart.is_done(),
        }
    }

    pub(super) fn matrix_bytes(&self) -> u64 {
        match &self.stage {
            Stage::Branching(pool) => pool.matrix_bytes(),
            Stage::Restarted(restart) => restart.decomposition.matrix_bytes(),
        }
    }

    /// Lets each of `threads` threads work for about `steps` steps, or until the search is done.
    pub(super) fn advance(&mut self, steps: u64, threads: usize, effort: &mut Effort) {
        match &mut self.stage {
            Stage::Restarted(restart) => restart.decomposition.advance(steps, threads, effort),
            Stage::Branching(pool) => {
                let steps = steps.min(pool.portfolio.tree.context.steps_left(effort));
                pool.advance(steps, threads, effort);
                let tree = &pool.portfolio.tree;
                let goes_on = !pool.portfolio.is_done() && tree.context.steps_left(effort) > 0;
                // A restart keeps only the tree's bound.
                let tree_leads = pool.portfolio.bound() == tree.bound();
                if goes_on
                    && tree_leads
                    && let Some(new) = Restart::of(tree, &mut self.next_try, effort)
                {
                    self.stage = Stage::Restarted(Box::new(new));
                }
            }
        }
    }

    /// The best cover, the lower bound, and its proof if one was wanted.
    pub(super) fn finish(self) -> (Selection, u64, Option<Part>) {
        let (cover, bound, tree) = match self.stage {
            Stage::Branching(pool) => pool.finish(),
            Stage::Restarted(restart) => restart.finish(),
        };
        (cover, bound, self.wants_proof.then_some(Part { skills: self.skills, bound, tree }))
    }
}
