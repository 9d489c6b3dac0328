//! The second questions. Each is answered by asking the first again with something changed.

mod alternatives;
mod clash;
mod curve;
mod rule_costs;
mod what_if;

use hardnut_budget::{Budget, Stop};

pub use self::clash::Clash;
pub use self::curve::{Curve, Step};
pub use self::rule_costs::RuleCost;
#[cfg(test)]
pub(super) use self::what_if::trained;
pub use self::what_if::{NeedChange, Training, WhatIf};
use super::{Aim, Outcome, Plan, Question, stages};
use crate::{Instance, Options, Status, Terms};

/// Something that a question demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// The need of this skill.
    Need(u32),
    /// That this candidate is chosen.
    Required(usize),
    /// The rule of this number.
    Rule(usize),
    /// [`Terms::budget`].
    Budget,
    /// [`Terms::max_members`].
    MaxMembers,
    /// [`Terms::max_skills`].
    MaxSkills,
}

/// How well a question can be answered. The better is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Best {
    /// What the best team leaves unmet, and then what it costs.
    Team {
        /// The weight of the skills whose need it does not meet.
        unmet_weight: u64,
        /// Its cost.
        cost: u64,
    },
    /// There is none.
    NoTeam,
}

/// Asks second questions about a question that is settled, all within one budget.
#[derive(Debug)]
pub struct FollowUps<'a> {
    question: Question<'a>,
    /// Its best team, if there is one.
    plan: Option<&'a Plan>,
    /// What it took to settle.
    first_steps: u64,
    budget: &'a Budget,
    /// The steps of all the second questions so far.
    steps: u64,
    stop: Option<Stop>,
}

/// A question that owns its parts, so that they can be changed.
#[derive(Clone, Debug)]
struct Variant {
    instance: Instance,
    terms: Terms,
}

impl Variant {
    fn of(question: Question) -> Self {
        Self { instance: question.instance.clone(), terms: question.terms.clone() }
    }

    fn question(&self) -> Question<'_> {
        Question { instance: &self.instance, terms: &self.terms }
    }
}

impl Question<'_> {
    fn best_of(self, plan: Option<&Plan>) -> Best {
        plan.map_or(Best::NoTeam, |plan| {
            let unmet_weight = plan.unmet.iter().map(|&skill| self.terms.weight(skill)).sum();
            Best::Team { unmet_weight, cost: plan.cost }
        })
    }
}

impl<'a> FollowUps<'a> {
    /// There are none unless the `outcome` of `question` is optimal or infeasible.
    pub fn new(question: Question<'a>, outcome: &'a Outcome, budget: &'a Budget) -> Option<Self> {
        outcome.is_settled().then_some(Self {
            question,
            plan: outcome.plan.as_ref(),
            first_steps: outcome.steps,
            budget,
            steps: 0,
            stop: None,
        })
    }

    /// The limit that left some second question open.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    fn is_stopped(&mut self) -> bool {
        self.stop = self.stop.or(self.budget.check().err());
        self.stop.is_some()
    }

    /// The best team of `variant`, or that there is none, unless `aim` or the budget ends the
    /// search first. A variant whose costs are too large to count stays unknown too.
    fn solve(&mut self, variant: &Variant, aim: Aim) -> Option<Option<Plan>> {
        if self.is_stopped() {
            return None;
        }
        let Variant { instance, terms } = variant;
        // The team in hand is often still a team, and then a good one to start from.
        let start = self.plan.and_then(|plan| {
            Plan::new(instance, terms, &plan.counts(instance), |skill| plan.meets(skill)).ok()
        });
        let outcome = match variant.question().is_for_the_plain_solver() {
            true => variant.question().solve_plain(None, &aim.options(), self.budget),
            false => {
                let aim = Aim { start: start.as_ref(), ..aim };
                stages::solve(variant.question(), &aim, self.budget).ok()?
            }
        };
        self.steps += outcome.steps + variant.question().size();
        self.stop = outcome.stop;
        let will_do = outcome.is_settled() || (aim.takes_any && outcome.status == Status::Feasible);
        will_do.then_some(outcome.plan)
    }

    /// How good the best team of `variant` is, if `step_limit` and the budget allow.
    fn best(&mut self, variant: &Variant, step_limit: u64) -> Option<Best> {
        let plan = self.solve(variant, Aim { step_limit, ..Aim::default() })?;
        Some(variant.question().best_of(plan.as_ref()))
    }
}

impl Aim<'_> {
    fn options(&self) -> Options {
        match self.step_limit {
            u64::MAX => Options::new(),
            steps => Options::new().with_effort(steps),
        }
    }
}
