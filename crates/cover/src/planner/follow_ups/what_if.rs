//! What a change of one need would do, and the one skill that it would pay most to teach.

use super::{Aim, Best, FollowUps, Variant};
use crate::Instance;

/// The answers to small changes of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WhatIf {
    /// One for each skill with a need.
    pub needs: Vec<NeedChange>,
    /// There is none if no training helps, or if none that does was found in time.
    pub training: Option<Training>,
}

/// The best team with another need for one skill, where that was worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NeedChange {
    /// Its number.
    pub skill: u32,
    /// With one holder more.
    pub one_more: Option<Best>,
    /// With one fewer. A need of 0 is met.
    pub one_fewer: Option<Best>,
}

/// The one more skill of one candidate that gives the best team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Training {
    /// Who learns it.
    pub candidate: usize,
    /// What they learn.
    pub skill: u32,
    /// The best team afterwards.
    pub best: Best,
}

/// The best that teaching some skill could do, and the members of the team that shows it.
type Prospect = (Best, u32, Vec<usize>);

impl FollowUps<'_> {
    /// It solves two or three questions for each skill. The training usually takes one more, and at
    /// worst one for each skill that each candidate lacks.
    pub fn what_if(&mut self) -> WhatIf {
        let instance = self.question.instance;
        let terms = self.question.terms;
        let present = self.question.best_of(self.plan);
        let held = self.plan.map(|plan| plan.held(instance, terms));
        let candidates = 0..instance.candidate_count();
        let most_copies = candidates.map(|it| terms.copies_of(it, instance)).max().unwrap_or(0);
        let mut variant = Variant::of(self.question);
        let mut needs = Vec::new();
        let mut prospects = Vec::new();
        for (skill, &need) in (0..).zip(instance.needs()).filter(|&(_, &need)| need > 0) {
            self.budget
                .report("asking what if", Some(f64::from(skill) / instance.skill_count() as f64));
            let mut with_need = |other: u32| {
                variant.instance.set_need(skill, other);
                let plan = self.solve(&variant, Aim::default());
                variant.instance.set_need(skill, need);
                let members = plan.iter().flatten().flat_map(|plan| &plan.members);
                let members = members.map(|member| member.candidate).collect();
                Some((variant.question().best_of(plan?.as_ref()), skill, members))
            };
            // A greater need makes nothing better, so a team that loses nothing by it stays best.
            let is_unmoved =
                held.as_ref().is_none_or(|held| held[skill as usize] != u64::from(need));
            let one_more = match is_unmoved {
                true => Some(present),
                false => need.checked_add(1).and_then(&mut with_need).map(|(best, ..)| best),
            };
            let fewer = with_need(need - 1);
            needs.push(NeedChange { skill, one_more, one_fewer: fewer.as_ref().map(|it| it.0) });
            // One who is trained stands in for at most as many holders as they have copies.
            prospects.extend(if need.min(most_copies) <= 1 {
                fewer
            } else {
                with_need(need.saturating_sub(most_copies))
            });
        }
        WhatIf { needs, training: self.best_training(prospects, present) }
    }

    fn best_training(&mut self, mut prospects: Vec<Prospect>, present: Best) -> Option<Training> {
        let instance = self.question.instance;
        let terms = self.question.terms;
        prospects.sort_unstable();
        let mut found: Option<Training> = None;
        for (prospect, skill, members) in prospects {
            // Any member of that team who lacks the skill will usually reach the prospect.
            let others =
                (0..instance.candidate_count()).filter(|it| members.binary_search(it).is_err());
            for candidate in members.iter().copied().chain(others) {
                let to_beat = found.map_or(present, |training| training.best);
                if prospect >= to_beat || self.is_stopped() {
                    break;
                }
                if terms.copies_of(candidate, instance) == 0
                    || instance.skills(candidate).contains(&skill)
                {
                    continue;
                }
                self.budget.report("seeking the best training", None);
                let variant =
                    Variant { instance: trained(instance, candidate, skill), terms: terms.clone() };
                if let Some(best) = self.best(&variant, u64::MAX).filter(|&best| best < to_beat) {
                    found = Some(Training { candidate, skill, best });
                }
            }
        }
        found
    }
}

/// `instance`, in which `learner` also holds `skill`.
pub(in crate::planner) fn trained(instance: &Instance, learner: usize, skill: u32) -> Instance {
    let mut changed = Instance::with_needs(instance.needs().to_vec());
    for candidate in 0..instance.candidate_count() {
        let learnt = (candidate == learner).then_some(skill);
        let skills = instance.skills(candidate).iter().copied().chain(learnt);
        changed.add_candidate(instance.cost(candidate), skills).expect("it fitted before");
        changed.set_role(candidate, instance.role(candidate));
    }
    changed
}
