//! An earlier answer in JSON, read back so that it can be proved.

use std::marker::PhantomData;

use hardnut_budget::Budget;
use hardnut_input::{Error, Source, quoted};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::{Decimal, NamedInstance, json};
use crate::planner::Breach;
use crate::{Claimed, Plan, Role};

/// The fields of an answer that a certificate speaks of.
#[derive(Deserialize)]
#[serde(expecting = "an earlier answer of cover, in JSON")]
struct Answer {
    chosen: Vec<String>,
    cost: Option<Decimal>,
    lower_bound: Option<Decimal>,
    covered_weight: Option<Decimal>,
    upper_bound: Option<Decimal>,
    #[serde(default)]
    unmet: Vec<String>,
    /// One of the chosen who is not here is chosen once.
    #[serde(default)]
    members: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    count: Option<u32>,
}

impl NamedInstance {
    /// Reads an answer in JSON, whose team must be one of this problem, at the same cost.
    ///
    /// It is `None` if the answer says that there is no team, which only a search can bear out
    /// unless the problem is plain covering. The time is linear, but for an assignment.
    pub fn read_answer(&self, source: Source, budget: &Budget) -> Result<Option<Claimed>, Error> {
        let file = source.name().to_owned();
        let answer = json::parse(source.unpacked()?.text(None)?, PhantomData::<Answer>, budget)?;
        self.claimed(&answer).map_err(|cause| Error::invalid(&file, cause))
    }

    fn claimed(&self, answer: &Answer) -> Result<Option<Claimed>, String> {
        let misfit =
            |cause: String| format!("this is no answer to the problem as it is now: {cause}");
        let has_team = || self.terms.is_plain() && self.instance.shortfalls().is_empty();
        let (cost, bound) = match (answer.cost, answer.lower_bound) {
            (Some(cost), Some(bound)) => (cost, bound),
            (None, None) if has_team() => return Err(misfit("a team exists".to_owned())),
            (None, None) => return Ok(None),
            _ => return Err("this answer has no team and bound to prove".to_owned()),
        };
        let plan = self.plan_of(answer).map_err(misfit)?;
        if self.decimal(plan.cost) != cost {
            return Err(misfit(format!("its team costs {}, not {cost}", self.decimal(plan.cost))));
        }
        let lower_bound = bound.in_places(self.labels.decimals).filter(|&it| it <= plan.cost);
        let lower_bound =
            lower_bound.ok_or_else(|| misfit(format!("{bound} is no lower bound")))?;
        let upper_bound = self.upper_bound_of(answer, &plan).map_err(misfit)?;
        Ok(Some(Claimed { plan, upper_bound, lower_bound }))
    }

    fn upper_bound_of(&self, answer: &Answer, plan: &Plan) -> Result<u64, String> {
        let weight = self.weight(plan.weight);
        match (self.terms.has_goals(), answer.covered_weight.zip(answer.upper_bound)) {
            (false, None) => Ok(plan.weight),
            (false, Some(_)) => Err("it is for a budget or a limit on members".to_owned()),
            (true, None) => Err("it has no covered weight and upper bound".to_owned()),
            (true, Some((claimed, _))) if claimed != weight => {
                Err(format!("its team meets a weight of {weight}, not {claimed}"))
            }
            (true, Some((_, bound))) => {
                let possible = plan.weight..=self.terms.total_weight(&self.instance);
                let whole = bound.in_places(self.terms.weight_decimals);
                whole.filter(|it| possible.contains(it)).ok_or(format!("{bound} is no upper bound"))
            }
        }
    }

    fn plan_of(&self, answer: &Answer) -> Result<Plan, String> {
        let candidates = &self.labels.candidates;
        let numbers: FxHashMap<&String, usize> = candidates.iter().zip(0..).collect();
        let copies: FxHashMap<&String, u32> =
            answer.members.iter().filter_map(|it| Some((&it.name, it.count?))).collect();
        let mut counts = vec![0; candidates.len()];
        for name in &answer.chosen {
            let unknown = || format!("there is no candidate {}", quoted(name));
            counts[*numbers.get(name).ok_or_else(unknown)?] =
                copies.get(name).copied().unwrap_or(1);
        }
        let unmet: FxHashSet<&String> = answer.unmet.iter().collect();
        let is_due = |skill: u32| !unmet.contains(&self.labels.skills[skill as usize]);
        Plan::new(&self.instance, &self.terms, &counts, is_due).map_err(|breach| match breach {
            Breach::Count(candidate) => {
                let name = quoted(&candidates[candidate]);
                match self.instance.role(candidate) {
                    Role::Excluded => format!("{name} is excluded"),
                    _ if counts[candidate] == 0 => format!("it lacks {name}"),
                    _ => format!("{name} is chosen too often"),
                }
            }
            Breach::Budget => "its team is over the budget".to_owned(),
            Breach::MaxMembers => "its team has too many members".to_owned(),
            Breach::Rule(rule) => format!("its team breaks rule {}", rule + 1),
            Breach::Need(skill) => {
                format!("too few hold {}", quoted(&self.labels.skills[skill as usize]))
            }
        })
    }
}
