//! The best team under any [`Terms`], and the answers to the questions that come after it.
//!
//! Plain covering goes to its own fast [`solver`](crate::solver). Any other question becomes a
//! [`pool`] of kinds and goals, and then one [`model`] of integer rows, which the
//! [`integer`](crate::integer) search solves in two [`stages`]. A [`guide`] gives that search what it
//! cannot know: teams from a [`local_search`], and the rows that an [`assignment`] shows to be
//! missing. Every team is worked out again as a [`Plan`] from the question itself.
//!
//! What lies under [`follow_ups`] only asks the same question again with something changed.

mod assignment;
mod certificate;
mod draft;
mod follow_ups;
mod guide;
mod local_search;
mod model;
mod moves;
mod order;
mod outcome;
mod plan;
mod pool;
mod stages;
#[cfg(test)]
mod tests;

use hardnut_budget::Budget;
use rustc_hash::FxHashSet;

pub use self::certificate::Certified;
pub use self::follow_ups::{
    Best, Clash, Curve, Demand, FollowUps, NeedChange, RuleCost, Step, Training, WhatIf,
};
pub use self::outcome::{Claimed, Outcome};
pub(crate) use self::plan::Breach;
pub use self::plan::{Placement, Plan};
use crate::solution::Earlier;
use crate::solver;
use crate::{Instance, InstanceError, Options, Terms};

/// With a need this large, and this many copies of each candidate on average, the plain solver
/// would try the copies one by one.
const NEED_OF_REUSE: u32 = 5;
const COPIES_OF_REUSE: usize = 3;

/// An instance and its terms. The weights and copies of the terms are for its skills and
/// candidates, and their rules name no others.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The candidates and the needs.
    pub instance: &'a Instance,
    /// All else.
    pub terms: &'a Terms,
}

/// What one search is for.
#[derive(Clone, Copy, Debug)]
struct Aim<'a> {
    /// The team to keep, and the bounds at which to end.
    claimed: Option<&'a Claimed>,
    /// A team to improve on.
    start: Option<&'a Plan>,
    /// The steps after which the best so far will do.
    step_limit: u64,
    /// Whether any team will do.
    takes_any: bool,
    wants_proof: bool,
    always_cuts: bool,
    /// Those of the weights and of the costs, if progress is to be reported.
    progress_decimals: Option<(u32, u32)>,
}

impl Default for Aim<'_> {
    /// The best team, however long it takes, in silence and without a proof.
    fn default() -> Self {
        Self {
            claimed: None,
            start: None,
            step_limit: u64::MAX,
            takes_any: false,
            wants_proof: false,
            always_cuts: false,
            progress_decimals: None,
        }
    }
}

impl Question<'_> {
    /// Finds the best team, or the best that the budget allows, with bounds on the best.
    ///
    /// Given what an earlier answer `claimed`, it keeps that team, and ends as soon as those bounds
    /// are proved. The problem is NP-hard, so no time can be promised. Only plain covering uses
    /// more than one thread. It fails if the copies that can be of use cost more than
    /// [`Instance::MAX_TOTAL_COST`], or those of one candidate are over [`Instance::MAX_COUNT`].
    pub fn solve(
        self,
        claimed: Option<&Claimed>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome, InstanceError> {
        // The plain solver alone lists as alternatives the teams that swap one twin for another.
        if self.is_for_the_plain_solver() || (self.terms.is_plain() && options.alternatives > 0) {
            return Ok(self.solve_plain(claimed, options, budget));
        }
        let aim = Aim {
            claimed,
            step_limit: options.effort.unwrap_or(u64::MAX),
            wants_proof: options.proof,
            always_cuts: options.always_cuts,
            progress_decimals: Some((self.terms.weight_decimals, options.decimals)),
            ..Aim::default()
        };
        let mut outcome = stages::solve(self, &aim, budget)?;
        if options.alternatives > 0
            && let Some(mut follow_ups) = FollowUps::new(self, &outcome, budget)
        {
            let alternatives = follow_ups.alternatives(options.alternatives);
            outcome.stop = follow_ups.stop();
            outcome.alternatives = alternatives;
        }
        Ok(outcome)
    }

    /// Whether it is plain covering, and not reuse that is spelt out as many equal candidates.
    fn is_for_the_plain_solver(self) -> bool {
        let instance = self.instance;
        let is_reuse = || {
            let candidates = 0..instance.candidate_count();
            let kinds: FxHashSet<_> =
                candidates.map(|it| (instance.cost(it), instance.skills(it))).collect();
            kinds.len() * COPIES_OF_REUSE <= instance.candidate_count()
                && instance.shortfalls().is_empty()
        };
        self.terms.is_plain()
            && !(instance.needs().iter().any(|&need| need >= NEED_OF_REUSE) && is_reuse())
    }

    /// About the steps that it takes to copy it and set its search up.
    fn size(self) -> u64 {
        let lines = self.instance.candidate_count() + self.instance.skill_count();
        10_000
            + 100 * (lines + self.terms.rules.len()) as u64
            + 10 * self.instance.skill_lists().entries().len() as u64
    }

    fn solve_plain(self, claimed: Option<&Claimed>, options: &Options, budget: &Budget) -> Outcome {
        let solution = match claimed {
            None => solver::solve(self.instance, options, budget),
            Some(Claimed { plan, lower_bound, .. }) => {
                let earlier = Earlier { team: plan.team(), lower_bound: *lower_bound };
                solver::prove(self.instance, &earlier, options, budget)
            }
        };
        Outcome::of_solution(solution, self.terms.total_weight(self.instance))
    }
}
