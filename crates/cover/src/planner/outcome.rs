//! What is known about the best team under any terms.

use hardnut_budget::Stop;
use hardnut_proof::{cover, plan};

use super::Plan;
use crate::{Shortfall, Solution, Status};

/// The answer of [`Question::solve`](super::Question::solve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How much is known. It is optimal once the team reaches both bounds.
    pub status: Status,
    /// The best team, unless the status is infeasible or unknown.
    pub plan: Option<Plan>,
    /// No team meets more weight.
    pub upper_bound: u64,
    /// No team that meets as much weight as `plan` costs less.
    pub lower_bound: u64,
    /// The skills with too few holders, if that is why there is no team.
    pub shortfalls: Vec<Shortfall>,
    /// The next-best teams, best first. They are sought once the best is proved optimal.
    pub alternatives: Vec<Plan>,
    /// The limit that cut short the search for the team, or for its alternatives.
    pub stop: Option<Stop>,
    /// About how much work it took.
    pub(super) steps: u64,
    /// Why the bounds hold, if that was asked for.
    pub(super) evidence: Option<Evidence>,
}

#[derive(Clone, Debug)]
pub(super) enum Evidence {
    Plain(cover::Proof),
    General(plan::Proof),
}

/// The team and the bounds of an earlier answer, which a proof is to bear out.
#[derive(Clone, Debug)]
pub struct Claimed {
    pub(crate) plan: Plan,
    pub(crate) upper_bound: u64,
    pub(crate) lower_bound: u64,
}

impl Claimed {
    /// Whether `outcome` has found a team that meets more weight than this upper bound.
    pub fn misses_weight_of(&self, outcome: &Outcome) -> bool {
        outcome.stop.is_none() && outcome.upper_bound > self.upper_bound
    }

    /// Whether it has found one that costs less than this lower bound.
    pub fn misses_cost_of(&self, outcome: &Outcome) -> bool {
        outcome.stop.is_none() && outcome.lower_bound < self.lower_bound
    }
}

impl Outcome {
    /// Of plain covering, in which every team meets `weight`.
    pub(super) fn of_solution(solution: Solution, weight: u64) -> Self {
        let plan_of = |team| Plan::of_team(team, weight);
        Self {
            status: solution.status,
            plan: solution.team.map(plan_of),
            upper_bound: weight,
            lower_bound: solution.lower_bound,
            shortfalls: solution.shortfalls,
            alternatives: solution.alternatives.into_iter().map(plan_of).collect(),
            stop: solution.stop,
            steps: solution.steps,
            evidence: solution.proof.map(Evidence::Plain),
        }
    }

    /// The reverse, for a certificate, which does not speak of the alternatives.
    pub(super) fn into_solution(self, proof: cover::Proof) -> Solution {
        Solution {
            status: self.status,
            team: self.plan.as_ref().map(Plan::team),
            lower_bound: self.lower_bound,
            shortfalls: self.shortfalls,
            alternatives: Vec::new(),
            stop: self.stop,
            steps: self.steps,
            proof: Some(proof),
        }
    }

    /// Whether it is known what the best team is, or that there is none.
    pub(super) fn is_settled(&self) -> bool {
        matches!(self.status, Status::Optimal | Status::Infeasible)
    }
}
