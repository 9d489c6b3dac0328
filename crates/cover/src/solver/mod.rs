//! The solver of weighted set multicover, which picks its methods itself.
//!
//! An instance becomes a [`Problem`], which [`presolve`] shrinks and splits, as [`decomposition`]
//! directs. A tiny part goes to the [`table`], and a long chain to the [`sweep`]. Any other gets a
//! [`greedy`] cover and a [`search`], in which a [`worker_pool`] lets a [`portfolio`] of provers
//! take turns with the [`heuristics`], until one of them ends it or a [`restart`] pays.
//!
//! The provers are the branch [`tree`], the search by [`cores`] and the [`exhaustive`] passes, and
//! their [`standings`] decide whose turn it is. The tree's [`bounds`] come from duals that the
//! [`simplex`] method or an ascent proposes in floating point, and that count only once they have
//! been evaluated in integers.
//!
//! # Words
//!
//! | Word | Meaning |
//! |---|---|
//! | row, column | A skill that is still needed, and a candidate who may still be chosen |
//! | holder | A column with a 1 in some row |
//! | take, drop | Fix a column at 1, or at 0 |
//! | unit | The greatest common divisor of the costs. Every cover costs a whole number of them. |
//! | cutoff | Only covers that cost less are sought. It is at most the best cover's cost. |
//! | dual | A row's Lagrangian multiplier in floating point; scaled to an integer, its *multiplier* |
//! | core | In pricing, the few columns with the least reduced costs in each row. In [`cores`], variables of which one must be true. |
//! | step | About a nanosecond of work. The counts given to `Effort::spend` are rough estimates. |
//!
//! Unless its comment derives it, a threshold is a matter of tuning: it decides how soon an answer
//! comes, and never whether the answer is right.

mod alternatives;
mod bounds;
mod context;
mod cores;
mod cost_units;
mod decomposition;
mod exhaustive;
mod greedy;
mod heuristics;
mod incumbent;
mod partial;
mod portfolio;
mod presolve;
mod problem;
mod restart;
mod search;
mod simplex;
mod standings;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod worker_pool;

use hardnut_budget::{Budget, Effort, Stop};
use hardnut_proof::cover::Proof;

use self::alternatives::alternatives;
use self::context::Context;
use self::cost_units::CostUnits;
use self::decomposition::optimum;
use self::problem::Problem;
use crate::solution::Earlier;
use crate::{Instance, Options, Solution, Status};

pub use table::{StateEncoding, TableError, least_cost_by_table};

/// The instance, and two copies of its matrix by rows and by columns while one is being shrunk.
const BYTES_PER_ENTRY: usize = 16;
/// An estimate for its cost or need, its number and the start of its list, in each of those copies.
const BYTES_PER_SKILL_OR_CANDIDATE: usize = 100;

/// Finds the cheapest team, or the best that the budget allows, with a bound on the cheapest.
///
/// The problem is NP-hard, so no time can be promised; memory is linear in the instance, apart
/// from the open nodes and the proof, which stay within the budget. The cost of an optimal team
/// does not depend on the number of threads, though the choice among equals may.
pub fn solve(instance: &Instance, options: &Options, budget: &Budget) -> Solution {
    seek(instance, None, options, budget)
}

/// Like [`solve`], but it keeps the team of an `earlier` answer to `instance`, and ends as soon as
/// that answer's bound is proved. If it ends below that bound with no stop, the bound was false.
pub(crate) fn prove(
    instance: &Instance,
    earlier: &Earlier,
    options: &Options,
    budget: &Budget,
) -> Solution {
    seek(instance, Some(earlier), options, budget)
}

fn seek(
    instance: &Instance,
    earlier: Option<&Earlier>,
    options: &Options,
    budget: &Budget,
) -> Solution {
    let cost_units = CostUnits::new(instance);
    let mut solution = Solution {
        status: Status::Unknown,
        team: None,
        lower_bound: cost_units.cost(0),
        shortfalls: instance.shortfalls(),
        alternatives: Vec::new(),
        stop: None,
        steps: 0,
        proof: options.proof.then(Proof::default),
    };
    let entries = instance.skill_lists().entries().len();
    let extent = instance.skill_count() + instance.candidate_count();
    let bytes = BYTES_PER_ENTRY * entries + BYTES_PER_SKILL_OR_CANDIDATE * extent;
    if !solution.shortfalls.is_empty() {
        return Solution { status: Status::Infeasible, ..solution };
    }
    let problem = Problem::new(instance, cost_units.unit());
    let instance_bytes = size_of_val(instance.skill_lists().entries());
    let context = Context {
        has_team: earlier.is_some(),
        instance_bytes: instance_bytes as u64,
        ..Context::new(&problem, options, budget)
    };
    if !context.allows(bytes as u64) {
        return Solution { stop: Some(Stop::Memory), ..solution };
    }
    let _instance = context.lease(instance_bytes);
    let mut effort = Effort::new(&context.budget_for(&problem));
    let report =
        |bound, cost| budget.report(cost_units.progress(bound, cost, options.decimals), None);
    let given = earlier.map(|earlier| cost_units.cover(&earlier.team));
    let hint = given.as_ref().map_or(&[][..], |cover| &cover.candidates);
    let cutoff = earlier.map_or(u64::MAX, |earlier| cost_units.units(earlier.lower_bound));
    let Some(optimum) = optimum(problem, cutoff, hint, &context, &mut effort, report) else {
        return Solution { stop: effort.stop(), ..solution };
    };
    solution.steps = effort.spent();
    let best = given.unwrap_or_else(|| cost_units.minimal(optimum.cover));
    debug_assert!(optimum.bound <= best.cost, "a lower bound is above a team");
    solution.team = Some(cost_units.team(&best));
    solution.lower_bound = cost_units.cost(optimum.bound);
    let proof =
        Proof { scale: context.scale, reductions: optimum.reductions, parts: optimum.parts };
    solution.proof = options.proof.then_some(proof);
    if optimum.bound < best.cost {
        // Reaching the earlier bound is all that was asked, so that is no stop.
        let stop = effort.stop().filter(|_| optimum.bound < cutoff);
        return Solution { status: Status::Feasible, stop, ..solution };
    }
    if options.alternatives > 0 {
        let problem = Problem::new(instance, cost_units.unit());
        let context = Context { proof: false, ..context };
        let covers = alternatives(problem, &best, options.alternatives, &context, &mut effort);
        solution.alternatives = covers.iter().map(|cover| cost_units.team(cover)).collect();
        solution.stop = effort.stop();
    }
    Solution { status: Status::Optimal, ..solution }
}
