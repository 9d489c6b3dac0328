//! Which rules bind, and what each costs: the best team without it.

use super::{Best, Demand, FollowUps, Variant};
use crate::RuleKind;

/// Nobody asked, so all the rules together get about a tenth of a second, or one step for every so
/// many of the first question's.
const LEAST_STEPS: u64 = 100_000_000;
const STEPS_PER_UNASKED_STEP: u64 = 10;

/// What one rule does to the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleCost {
    /// A rule, or the limit on skills.
    pub demand: Demand,
    /// The best team when this alone is dropped, if that was worked out.
    pub without: Option<Best>,
}

impl FollowUps<'_> {
    /// Each rule in order, and then the limit on skills, if there is a team. It solves a question
    /// for each, but unless `is_asked_for`, only as many as are quick.
    pub fn rule_costs(&mut self, is_asked_for: bool) -> Vec<RuleCost> {
        let Some(plan) = self.plan else { return Vec::new() };
        let terms = self.question.terms;
        let limit = terms.max_skills.map(|_| Demand::MaxSkills);
        let demands = (0..terms.rules.len()).map(Demand::Rule).chain(limit);
        let mut costs: Vec<RuleCost> =
            demands.map(|demand| RuleCost { demand, without: None }).collect();

        // A rule with room to spare may bind too, but one at its limit is likelier to.
        let counts = plan.counts(self.question.instance);
        let has_room = |&place: &usize| {
            terms.rules.get(place).is_some_and(|rule| match rule.kind {
                RuleKind::AtMost(count) | RuleKind::AtLeast(count) => {
                    rule.tally(&counts) != u64::from(count)
                }
                RuleKind::Apart | RuleKind::Together => rule.tally(&counts) == 0,
            })
        };
        let mut order: Vec<usize> = (0..costs.len()).collect();
        order.sort_by_cached_key(has_room);

        let allowance = LEAST_STEPS.max(self.first_steps / STEPS_PER_UNASKED_STEP);
        let end = if is_asked_for { u64::MAX } else { self.steps + allowance };
        for (done, place) in order.into_iter().enumerate() {
            // A variant seldom takes less than half as long as the question itself.
            if self.steps + self.first_steps / 2 > end || self.is_stopped() {
                break;
            }
            self.budget.report("pricing the rules", Some(done as f64 / costs.len() as f64));
            let mut variant = Variant::of(self.question);
            match costs[place].demand {
                Demand::Rule(rule) => drop(variant.terms.rules.remove(rule)),
                _ => variant.terms.max_skills = None,
            }
            let step_limit = if is_asked_for { u64::MAX } else { end - self.steps };
            costs[place].without = self.best(&variant, step_limit);
        }
        costs
    }
}
