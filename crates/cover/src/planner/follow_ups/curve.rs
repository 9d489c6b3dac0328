//! The best weight at each budget.
//!
//! The best team for one budget is also the best for every budget down to its own cost. So each
//! answer settles a stretch, and the widest stretch that is left is asked about next. A curve that
//! is cut short is thus known evenly.

use std::collections::{BTreeMap, BinaryHeap};

use super::{Aim, FollowUps, Variant};

/// A finer curve than this says nothing more to the eye, and a test suite's has thousands of steps.
const MOST_QUESTIONS: usize = 300;
/// Steps are taken to be dense where one is found within one part in so many of its stretch.
const PARTS: u64 = 8;

/// Budgets that are not settled. The greatest is the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    /// The highest, less `low`.
    width: u64,
    low: u64,
    /// Asking at the top never repeats a step, but among dense ones it would creep. There, the
    /// question is put in the middle.
    is_dense: bool,
}

/// The best teams, from the cheapest there is to the cheapest with the most weight.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Curve {
    /// Both cost and weight rise from each to the next.
    pub steps: Vec<Step>,
    /// Whether there is no other step between them.
    pub is_whole: bool,
}

/// The best team for some budgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it costs, which is the least of those budgets.
    pub cost: u64,
    /// The largest that is known to buy nothing better. For the last step, its cost.
    pub best_up_to: u64,
    /// The weight that it meets.
    pub weight: u64,
    /// Its members, with every copy counted.
    pub size: u64,
}

impl FollowUps<'_> {
    /// It solves up to 300 questions. All terms but the budget stay, except that a limit on members
    /// goes too unless `has_costs`, since it is then a budget.
    pub fn curve(&mut self, has_costs: bool) -> Curve {
        let mut variant = Variant::of(self.question);
        variant.terms.max_members = variant.terms.max_members.filter(|_| has_costs);
        let mut steps = BTreeMap::new();
        let mut stretches =
            BinaryHeap::from([Stretch { width: u64::MAX, low: 0, is_dense: false }]);
        let mut full_cost = None;
        for asked in 0..MOST_QUESTIONS {
            let Some(&Stretch { width, low, is_dense }) = stretches.peek() else { break };
            self.budget.report(format!("drawing the curve, {asked} budgets done"), None);
            let high = low + width;
            let budget = if is_dense { low + width / 2 } else { high };
            variant.terms.budget = Some(budget);
            let Some(plan) = self.solve(&variant, Aim::default()) else { break };
            stretches.pop();
            let is_dense = plan.as_ref().is_some_and(|plan| budget - plan.cost <= width / PARTS);
            if budget < high {
                stretches.push(Stretch { width: high - budget - 1, low: budget + 1, is_dense });
            }
            let Some(plan) = plan else { continue };
            if plan.cost > low {
                stretches.push(Stretch { width: plan.cost - 1 - low, low, is_dense });
            }
            let best_up_to = budget.min(*full_cost.get_or_insert(plan.cost));
            let step = Step { cost: plan.cost, best_up_to, weight: plan.weight, size: plan.size() };
            let step = steps.entry(plan.cost).or_insert(step);
            step.best_up_to = step.best_up_to.max(best_up_to);
        }
        Curve { steps: steps.into_values().collect(), is_whole: stretches.is_empty() }
    }
}
