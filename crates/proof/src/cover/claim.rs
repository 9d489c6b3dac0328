use serde::{Deserialize, Serialize};

use super::division::proved_bound;
use super::{Decimal, Flaw, Problem, Proof, Role, suit_version_one};
use crate::{Rejection, Watch, require};

/// What is asserted, in the fields of the answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// How much is known.
    pub status: Status,
    /// What the chosen team costs, if there is one.
    pub cost: Option<Decimal>,
    /// No team costs less. There is none when no team exists.
    pub lower_bound: Option<Decimal>,
    /// The members' names, with those who are required.
    pub chosen: Vec<String>,
    /// Every skill with too few holders, when no team exists.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shortfalls: Vec<Shortfall>,
}

/// How much is known about the cheapest team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// There is a team, and none is cheaper.
    Optimal,
    /// There is a team, which costs more than the lower bound.
    Feasible,
    /// There is no team.
    Infeasible,
    /// No team was found, though one may exist.
    Unknown,
}

/// A skill that has too few holders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shortfall {
    /// Its name.
    pub skill: String,
    /// How many holders it needs.
    pub need: u32,
    /// How many it has.
    pub available: u32,
}

impl crate::Claim for Claim {
    const KIND: &'static str = "cover";
    type Problem = Problem;
    type Proof = Proof;

    fn version(_: &Problem, proof: &Proof) -> u64 {
        if suit_version_one(&proof.parts) { 1 } else { 3 }
    }

    /// Each record with multipliers takes time linear in the size of its part, and a lemma in the
    /// size of its hints. A search takes about as long as the solver's did.
    fn check(
        &self,
        problem: &Problem,
        proof: &Proof,
        watch: &mut Watch<'_>,
    ) -> Result<String, Rejection> {
        problem.validate(watch)?;
        require(self.status == self.implied_status()?, || Flaw::WrongStatus)?;
        let Some(bound) = self.lower_bound else {
            return Ok(self.check_shortfalls(problem)?);
        };
        if let Some(cost) = self.cost {
            let actual = self.cost_of_valid_team(problem)?;
            require(cost == actual, || Flaw::WrongCost(actual.to_string()))?;
        }
        let proved = Decimal::new(proved_bound(problem, proof, watch)?, problem.decimals);
        require(bound == proved, || Flaw::WrongBound(proved.to_string()))?;
        Ok(self.statement(problem, bound))
    }
}

impl Claim {
    fn implied_status(&self) -> Result<Status, Flaw> {
        match (self.cost, self.lower_bound, &self.chosen[..], &self.shortfalls[..]) {
            (Some(cost), Some(bound), _, []) if cost == bound => Ok(Status::Optimal),
            (Some(_), Some(_), _, []) => Ok(Status::Feasible),
            (None, Some(_), [], []) => Ok(Status::Unknown),
            (None, None, [], [_, ..]) => Ok(Status::Infeasible),
            _ => Err(Flaw::WrongStatus),
        }
    }

    fn check_shortfalls(&self, problem: &Problem) -> Result<String, Flaw> {
        let everyone = problem.with_role(Role::Required).chain(problem.with_role(Role::Optional));
        require(self.shortfalls == problem.shortfalls(everyone), || Flaw::WrongShortfalls)?;
        let Shortfall { skill, need, available } =
            self.shortfalls.first().ok_or(Flaw::WrongShortfalls)?;
        Ok(format!(
            "no team exists: {skill:?} needs {} and has {available} available.",
            counted(*need as usize, "holder"),
        ))
    }

    fn cost_of_valid_team(&self, problem: &Problem) -> Result<Decimal, Flaw> {
        let mut unchosen = problem.candidates_by_name()?;
        let mut team = Vec::new();
        for name in &self.chosen {
            let member = unchosen.remove(name.as_str()).filter(|one| one.role != Role::Excluded);
            team.push(member.ok_or_else(|| Flaw::Unavailable(name.clone()))?);
        }
        for required in problem.with_role(Role::Required) {
            let chosen = !unchosen.contains_key(required.name.as_str());
            require(chosen, || Flaw::RequiredLeftOut(required.name.clone()))?;
        }
        if let Some(shortfall) = problem.shortfalls(team.iter().copied()).into_iter().next() {
            return Err(Flaw::NotCovered(shortfall.skill));
        }
        Ok(Decimal::new(team.iter().map(|member| member.cost).sum(), problem.decimals))
    }

    fn statement(&self, problem: &Problem, bound: Decimal) -> String {
        let candidates = counted(problem.candidates.len(), "candidate");
        let needs = format!("the needs of {}", counted(problem.skills.len(), "skill"));
        let Some(cost) = self.cost else {
            return format!("no team out of {candidates} meets {needs} for less than {bound}.");
        };
        let least = if cost == bound { String::new() } else { format!(" than {bound}") };
        format!(
            "a team of {} out of {candidates} meets {needs} at a cost of {cost}, \
             and no team costs less{least}.",
            self.chosen.len()
        )
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
