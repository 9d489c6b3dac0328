//! The next-best minimal teams under any terms, by the partition of Lawler (1972) and Murty (1968).
//!
//! No other minimal team has as many of every member as a team does. So the others fall into
//! regions: those with fewer of its first member, those with as many of the first and fewer of the
//! second, and so on. A region is the question with some more rules, each on one candidate.

use std::collections::BTreeMap;
use std::rc::Rc;

use hardnut_budget::Lease;

use super::{Aim, Best, FollowUps, Variant};
use crate::{Plan, Rule, RuleKind};

/// A region, and its share of the rules and the plan that it has from its parent.
const BYTES_PER_REGION: u64 = 400;

/// A region whose best team is known.
struct Solved {
    rules: Vec<Rule>,
    plan: Plan,
}

enum Region {
    Solved(Solved),
    /// The teams of `parent` that have all of its first `kept` members, and fewer of the next.
    Open {
        parent: Rc<Solved>,
        kept: usize,
    },
}

impl FollowUps<'_> {
    /// The `count` best teams after the best, from which no member can be dropped without a loss.
    /// If the search is cut short, they are those whose rank is certain.
    ///
    /// It solves about `count` times as many questions as a team has members.
    pub(in crate::planner) fn alternatives(&mut self, count: usize) -> Vec<Plan> {
        let Some(best) = self.plan else { return Vec::new() };
        // By how good their best team is, or for an open one its parent's.
        let mut regions: BTreeMap<Best, Vec<Region>> = BTreeMap::new();
        let whole = Solved { rules: Vec::new(), plan: best.clone() };
        regions.insert(self.question.best_of(Some(best)), vec![Region::Solved(whole)]);
        let mut lease = Lease::empty(self.budget);
        let mut found: Vec<Plan> = Vec::new();
        while found.len() <= count
            && let Some(mut first) = regions.first_entry()
        {
            match first.get_mut().pop() {
                None => drop(first.remove()),
                Some(Region::Solved(solved)) => {
                    let size = solved.plan.members.len();
                    if found.is_empty() || self.is_minimal(&solved.plan) == Some(true) {
                        found.push(solved.plan.clone());
                    }
                    if let Err(stop) = lease.grow(BYTES_PER_REGION * size as u64) {
                        self.stop = Some(stop);
                        break;
                    }
                    let parent = Rc::new(solved);
                    let open =
                        (0..size).map(|kept| Region::Open { parent: Rc::clone(&parent), kept });
                    first.get_mut().extend(open);
                }
                Some(Region::Open { parent, kept }) => {
                    let in_hand = found.len() - 1;
                    self.budget.report(
                        format!("seeking alternatives, {in_hand} of {count} in hand"),
                        None,
                    );
                    let rules = rules_of_region(&parent, kept);
                    let mut variant = Variant::of(self.question);
                    variant.terms.rules.extend_from_slice(&rules);
                    let Some(plan) = self.solve(&variant, Aim::default()) else { break };
                    if let Some(plan) = plan {
                        let rank = self.question.best_of(Some(&plan));
                        regions
                            .entry(rank)
                            .or_default()
                            .push(Region::Solved(Solved { rules, plan }));
                    }
                }
            }
        }
        found.split_off(1)
    }

    /// Whether no smaller team within `plan` meets as much, if that can be known. A region may force
    /// on its best team a member whom that can do without.
    fn is_minimal(&mut self, plan: &Plan) -> Option<bool> {
        let mut variant = Variant::of(self.question);
        variant.terms.copies = plan.counts(&variant.instance);
        variant.terms.budget = variant.terms.budget.map(|_| u64::MAX);
        let candidates = 0..variant.instance.candidate_count();
        // The old costs must not count towards the limit on the total.
        for cost in [0, 1] {
            candidates.clone().try_for_each(|it| variant.instance.set_cost(it, cost)).ok()?;
        }
        Some(self.solve(&variant, Aim::default())??.size() == plan.size())
    }
}

fn rules_of_region(parent: &Solved, kept: usize) -> Vec<Rule> {
    let own = parent.plan.members[..=kept].iter().enumerate().map(|(place, member)| Rule {
        kind: if place < kept {
            RuleKind::AtLeast(member.count)
        } else {
            RuleKind::AtMost(member.count - 1)
        },
        candidates: vec![member.candidate as u32],
        group: None,
    });
    parent.rules.iter().cloned().chain(own).collect()
}
