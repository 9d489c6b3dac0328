//! The best weight at each budget.
//!
//! The best team for one budget is also the best for every budget down to its own cost. So each
//! answer settles a stretch, and the widest stretch that is left is asked about next. A curve that
//! is cut short is thus known evenly.

use std::collections::{BTreeMap, BinaryHeap};

use super::{Aim, FollowUps, Variant};

/// A finer curve than this says nothing more to the eye, and a test suite's has thousands of steps.
const MOST_QUESTIONS: usize = 300;
/// A stretch is halved until it is one in so many parts of the whole. After that it is asked about
/// at its top, which finds one step each time.
const PARTS: u64 = 32;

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
        // The budgets that are not settled, as the width, the lowest and the highest of each run.
        let mut stretches = BinaryHeap::from([(0, 0, u64::MAX)]);
        let mut full_cost = None;
        for asked in 0..MOST_QUESTIONS {
            let Some(&(width, low, high)) = stretches.peek() else { break };
            self.budget.report(format!("drawing the curve, {asked} budgets done"), None);
            let is_wide = full_cost.is_some_and(|full| width > full / PARTS);
            let budget = if is_wide { low + width / 2 } else { high };
            variant.terms.budget = Some(budget);
            let Some(plan) = self.solve(&variant, Aim::default()) else { break };
            stretches.pop();
            if budget < high {
                stretches.push((high - budget - 1, budget + 1, high));
            }
            let Some(plan) = plan else { continue };
            if plan.cost > low {
                stretches.push((plan.cost - 1 - low, low, plan.cost - 1));
            }
            let best_up_to = budget.min(*full_cost.get_or_insert(plan.cost));
            let step = Step { cost: plan.cost, best_up_to, weight: plan.weight, size: plan.size() };
            let step = steps.entry(plan.cost).or_insert(step);
            step.best_up_to = step.best_up_to.max(best_up_to);
        }
        Curve { steps: steps.into_values().collect(), is_whole: stretches.is_empty() }
    }
}
