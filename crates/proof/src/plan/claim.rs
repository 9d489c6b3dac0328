use serde::{Deserialize, Serialize};

use super::model::Model;
use super::team::worth;
use super::{Flaw, Problem, Proof};
use crate::cover::{Decimal, Status, counted};
use crate::{Rejection, Watch, require};

/// What is asserted, in the fields of the answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// How much is known. It is optimal if the team reaches both bounds.
    pub status: Status,
    /// What the team costs, if there is one.
    pub cost: Option<Decimal>,
    /// No team that meets the covered weight costs less. There is none when no team exists.
    pub lower_bound: Option<Decimal>,
    /// The weight of the needs that the team meets, if there is one and needs are goals.
    pub covered_weight: Option<Decimal>,
    /// No team meets more, if needs are goals. There is none when no team exists.
    pub upper_bound: Option<Decimal>,
    /// The team, with those who are required.
    pub members: Vec<Member>,
}

/// A candidate who is chosen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    /// Their name.
    pub name: String,
    /// How often; at least once.
    pub count: u32,
    /// Under a limit on skills: each skill towards which they count, by its place and ascending,
    /// with how many of their copies do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assigned: Vec<(u32, u32)>,
}

impl crate::Claim for Claim {
    const KIND: &'static str = "cover";
    /// Beside the parsed text, the model has 32 bytes for each skill of each candidate.
    const MEMORY_PER_BYTE: u64 = 8;
    type Problem = Problem;
    type Proof = Proof;

    fn version(_: &Problem, _: &Proof) -> u64 {
        2
    }

    fn check(
        &self,
        problem: &Problem,
        proof: &Proof,
        watch: &mut Watch<'_>,
    ) -> Result<String, Rejection> {
        problem.validate(watch)?;
        require(Some(self.status) == self.implied_status(problem), || Flaw::WrongStatus)?;
        require(proof.weight.is_some() == self.upper_bound.is_some(), || Flaw::WrongStatus)?;
        let scopes = problem.scopes(watch)?;
        if let Some(cost) = self.cost {
            let worth = worth(&self.members, problem, &scopes)?;
            let actual_cost = Decimal::new(worth.cost, problem.decimals);
            require(cost == actual_cost, || Flaw::WrongCost(actual_cost.to_string()))?;
            let weight = Decimal::new(worth.weight, problem.weight_decimals);
            let is_right = self.covered_weight.is_none_or(|claimed| claimed == weight);
            require(is_right, || Flaw::WrongWeight(weight.to_string()))?;
        }
        // No limit on the cost is a limit above all that the model's integers can add up to.
        let any_cost = i128::MAX / 2;
        if let Some((bound, refutation)) = self.upper_bound.zip(proof.weight.as_ref()) {
            let more = whole(bound, problem.weight_decimals)? + 1;
            Model::new(problem, &scopes, more, any_cost, watch)?.refute(refutation, watch)?;
        }
        let weight = self.covered_weight.map_or(Ok(0), |it| whole(it, problem.weight_decimals))?;
        let less = match self.lower_bound {
            Some(bound) => whole(bound, problem.decimals)? - 1,
            None => any_cost,
        };
        Model::new(problem, &scopes, weight, less, watch)?.refute(&proof.cost, watch)?;
        Ok(self.statement(problem))
    }
}

impl Claim {
    fn implied_status(&self, problem: &Problem) -> Option<Status> {
        let has_team = self.cost.is_some();
        let has_bound = self.lower_bound.is_some();
        let is_whole = self.covered_weight.is_some() == (has_team && problem.has_goals())
            && self.upper_bound.is_some() == (has_bound && problem.has_goals())
            && (has_team || self.members.is_empty());
        let is_best = self.cost == self.lower_bound && self.covered_weight == self.upper_bound;
        match (has_team, has_bound) {
            _ if !is_whole => None,
            (true, true) if is_best => Some(Status::Optimal),
            (true, true) => Some(Status::Feasible),
            (false, true) => Some(Status::Unknown),
            (false, false) => Some(Status::Infeasible),
            (true, false) => None,
        }
    }

    fn statement(&self, problem: &Problem) -> String {
        let candidates = counted(problem.candidates.len(), "candidate");
        let needs = format!("the needs of {}", counted(problem.skills.len(), "skill"));
        let terms = terms(problem);
        let Some(bound) = self.lower_bound else {
            let task = if problem.has_goals() { "exists" } else { &format!("meets {needs}") };
            return format!("no team out of {candidates} {task}{terms}.");
        };
        let Some(cost) = self.cost else {
            let task = match self.upper_bound {
                Some(most) => format!("meets more than a weight of {most}, or costs"),
                None => format!("meets {needs} for"),
            };
            return format!("no team out of {candidates} {task} less than {bound}{terms}.");
        };
        let size: u64 = self.members.iter().map(|member| u64::from(member.count)).sum();
        let team = format!("a team of {size} out of {candidates}");
        let than = |own, bound| if own == bound { String::new() } else { format!(" than {bound}") };
        let less = than(cost, bound);
        match self.covered_weight.zip(self.upper_bound) {
            Some((weight, most)) => format!(
                "{team} meets a weight of {weight} at a cost of {cost}{terms}. No team meets \
                 more{}, and none that meets {weight} costs less{less}.",
                than(weight, most),
            ),
            None => format!(
                "{team} meets {needs} at a cost of {cost}{terms}, and no team costs less{less}."
            ),
        }
    }
}

/// What the problem says beyond its needs, as the end of a sentence.
fn terms(problem: &Problem) -> String {
    let is_reused = problem.candidates.iter().any(|candidate| candidate.range().1 > 1);
    let terms = [
        problem.budget.map(|it| format!("a budget of {}", Decimal::new(it, problem.decimals))),
        problem.max_members.map(|it| format!("at most {}", counted(it as usize, "member"))),
        problem.max_skills.map(|it| format!("at most {} each", counted(it as usize, "skill"))),
        (!problem.rules.is_empty()).then(|| counted(problem.rules.len(), "rule")),
        is_reused.then(|| "reuse".to_owned()),
    ];
    let terms: Vec<String> = terms.into_iter().flatten().collect();
    match &terms[..] {
        [] => String::new(),
        [only] => format!(", with {only}"),
        [others @ .., last] => format!(", with {} and {last}", others.join(", ")),
    }
}

/// A bound in the problem's smallest unit, of which it must be a whole number.
fn whole(bound: Decimal, decimals: u32) -> Result<i128, Flaw> {
    bound.in_places(decimals).map(i128::from).ok_or(Flaw::TooLarge)
}
