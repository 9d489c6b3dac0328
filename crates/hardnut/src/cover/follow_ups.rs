//! The answers to the second questions, in the user's names and units.

use hardnut_cover::staffing::NamedInstance;
use hardnut_cover::{Best, Plan};
use serde::Serialize;

use super::{Condition, Decimal, Status};

/// What one rule does to the answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleCost {
    /// The rule, or the limit on skills.
    #[serde(flatten)]
    pub condition: Condition,
    /// Whether there is a better team once this alone is dropped. `None` if that is not known.
    pub binds: Option<bool>,
    /// The best team then.
    pub without: Scenario,
}

/// How good the best team would be after some change.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scenario {
    /// Optimal, infeasible, or unknown if it was not worked out.
    pub status: Status,
    /// What it would cost.
    pub cost: Option<Decimal>,
    /// The weight that it would meet, if needs are goals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covered_weight: Option<Decimal>,
    /// How that differs from the answer, such as `saves 15`.
    #[serde(skip)]
    pub(super) difference: String,
}

/// The answers to small changes of the question.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WhatIf {
    /// One for each skill with a need.
    pub skills: Vec<NeedChange>,
    /// The one more skill of one candidate that helps most, if any helps.
    pub training: Option<Training>,
}

/// The best team with another need for one skill.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NeedChange {
    /// Its name.
    pub skill: String,
    /// The need that it has.
    pub need: u32,
    /// With one holder more.
    pub one_more: Scenario,
    /// With one fewer. A need of 0 counts as met.
    pub one_fewer: Scenario,
}

/// The best team once one candidate has one more skill.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Training {
    /// Who learns it.
    pub name: String,
    /// What they learn.
    pub skill: String,
    /// The best team afterwards.
    #[serde(flatten)]
    pub result: Scenario,
}

/// The best team for a stretch of budgets.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CurveStep {
    /// What it costs, which is the least of those budgets.
    pub cost: Decimal,
    /// The largest budget that is known to buy nothing better. For the last step, its cost.
    pub best_up_to: Decimal,
    /// The weight that it meets.
    pub covered_weight: Decimal,
    /// How many members it has, with every copy counted.
    pub members: u64,
}

/// Puts the engine's findings about `problem` in the user's terms, beside its best `plan`.
pub(super) struct Wording<'a> {
    pub(super) problem: &'a NamedInstance,
    pub(super) plan: Option<&'a Plan>,
    pub(super) total_weight: u64,
}

impl Wording<'_> {
    pub(super) fn rule_cost(&self, cost: &hardnut_cover::RuleCost) -> RuleCost {
        RuleCost {
            condition: Condition::new(cost.demand, self.problem),
            binds: cost.without.map(|best| best < self.present()),
            without: self.scenario(cost.without),
        }
    }

    pub(super) fn what_if(&self, what_if: &hardnut_cover::WhatIf) -> WhatIf {
        let labels = self.problem.labels();
        let skills = what_if.needs.iter().map(|change| NeedChange {
            skill: labels.skills[change.skill as usize].clone(),
            need: self.problem.instance().need(change.skill),
            one_more: self.scenario(change.one_more),
            one_fewer: self.scenario(change.one_fewer),
        });
        let training = what_if.training.map(|training| Training {
            name: labels.candidates[training.candidate].clone(),
            skill: labels.skills[training.skill as usize].clone(),
            result: self.scenario(Some(training.best)),
        });
        WhatIf { skills: skills.collect(), training }
    }

    pub(super) fn step(&self, step: &hardnut_cover::Step) -> CurveStep {
        CurveStep {
            cost: self.problem.decimal(step.cost),
            best_up_to: self.problem.decimal(step.best_up_to),
            covered_weight: self.problem.weight(step.weight),
            members: step.size,
        }
    }

    fn present(&self) -> Best {
        self.plan.map_or(Best::NoTeam, |plan| Best::Team {
            unmet_weight: self.total_weight - plan.weight,
            cost: plan.cost,
        })
    }

    fn scenario(&self, best: Option<Best>) -> Scenario {
        let without_a_team = |status, difference: String| Scenario {
            status,
            cost: None,
            covered_weight: None,
            difference,
        };
        match best {
            None => without_a_team(Status::Unknown, "not worked out".to_owned()),
            Some(Best::NoTeam) => {
                without_a_team(Status::Infeasible, format!("no {}", self.problem.vocabulary().team))
            }
            Some(Best::Team { unmet_weight, cost }) => {
                let weight = self.problem.weight(self.total_weight - unmet_weight);
                Scenario {
                    status: Status::Optimal,
                    cost: Some(self.problem.decimal(cost)),
                    covered_weight: self.problem.terms().has_goals().then_some(weight),
                    difference: self.difference(unmet_weight, cost),
                }
            }
        }
    }

    fn difference(&self, unmet_weight: u64, cost: u64) -> String {
        let words = self.problem.vocabulary();
        let amount = |cost| format!("{}{}", self.problem.decimal(cost), words.unit());
        let Best::Team { unmet_weight: unmet_now, cost: cost_now } = self.present() else {
            return format!("a {} for {}", words.team, amount(cost));
        };
        let weight = self.problem.weight(unmet_weight.abs_diff(unmet_now));
        let money = amount(cost.abs_diff(cost_now));
        let changes = [
            (unmet_weight < unmet_now).then(|| format!("meets {weight} more")),
            (unmet_weight > unmet_now).then(|| format!("meets {weight} less")),
            (cost < cost_now).then(|| format!("saves {money}")),
            (cost > cost_now).then(|| format!("costs {money} more")),
        ];
        let changes: Vec<String> = changes.into_iter().flatten().collect();
        if changes.is_empty() { "no change".to_owned() } else { changes.join(", ") }
    }
}
