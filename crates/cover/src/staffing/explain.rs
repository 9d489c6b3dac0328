//! Why a team is as it is.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::NamedInstance;
use crate::{Placement, Plan, RuleKind};

/// The reasons for a team, in the numbers of its [`NamedInstance`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Its members, in order.
    pub members: Vec<Member>,
    /// The needed skills of which it has no spare holder.
    pub thin_skills: Vec<u32>,
    /// Some of those who are not in it.
    pub left_out: Vec<LeftOut>,
}

/// Why a candidate is in the team.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member {
    /// Their number.
    pub candidate: usize,
    /// The skills that would fall short with one of them fewer, before anyone is reassigned.
    pub needed_for: Vec<u32>,
    /// The rules that would break.
    pub needed_by: Vec<usize>,
}

/// Why the team can do without a candidate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LeftOut {
    /// Their number.
    pub candidate: usize,
    /// A few members who between them hold each of the candidate's needed skills that is met.
    pub covered_by: Vec<usize>,
}

impl NamedInstance {
    /// Explains `plan`, and the absence of each of `others` who is not in it.
    ///
    /// The time is linear in the team's skills, and that again for each member who covers for
    /// one of `others`.
    pub fn explain(&self, plan: &Plan, others: &[usize]) -> Explanation {
        let instance = &self.instance;
        let mut holders = vec![0; instance.skill_count()];
        for member in &plan.members {
            for &skill in instance.skills(member.candidate) {
                holders[skill as usize] += u64::from(member.count);
            }
        }
        let is_thin = |&skill: &u32| {
            let need = instance.need(skill);
            need > 0 && holders[skill as usize] == u64::from(need) && plan.meets(skill)
        };
        let counts = plan.counts(instance);
        let mut rules = self.rules_at_stake(&counts);
        let member = |member: &Placement| {
            let skills = member.contributions(instance, &self.terms).map(|(skill, _)| skill);
            // Nobody is assigned to a skill beyond its need.
            let is_assigned = self.terms.max_skills.is_some();
            Member {
                candidate: member.candidate,
                needed_for: skills.filter(|skill| is_assigned || is_thin(skill)).collect(),
                needed_by: rules.remove(&member.candidate).unwrap_or_default(),
            }
        };
        let absent = others.iter().filter(|&&other| counts[other] == 0);
        Explanation {
            members: plan.members.iter().map(member).collect(),
            thin_skills: (0..instance.skill_count() as u32).filter(is_thin).collect(),
            left_out: absent.map(|&candidate| self.cover_for(candidate, plan)).collect(),
        }
    }

    /// For each member, the rules that would break with one of them fewer, if there are any.
    fn rules_at_stake(&self, counts: &[u32]) -> FxHashMap<usize, Vec<usize>> {
        let mut at_stake: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (number, rule) in self.terms.rules.iter().enumerate() {
            let fragile_counts = match rule.kind {
                RuleKind::AtLeast(least) if rule.tally(counts) == u64::from(least) => 1..=u32::MAX,
                RuleKind::Together => 1..=1,
                _ => continue,
            };
            for candidate in rule.candidates.iter().map(|&candidate| candidate as usize) {
                if fragile_counts.contains(&counts[candidate]) {
                    at_stake.entry(candidate).or_default().push(number);
                }
            }
        }
        at_stake
    }

    /// Greedily: next comes the member who holds the most of what is left.
    fn cover_for(&self, candidate: usize, plan: &Plan) -> LeftOut {
        let instance = &self.instance;
        let mut is_open = vec![false; instance.skill_count()];
        for &skill in instance.skills(candidate) {
            is_open[skill as usize] = instance.need(skill) > 0 && plan.meets(skill);
        }
        let offer = |member: &Placement| {
            let skills = member.contributions(instance, &self.terms).map(|(skill, _)| skill);
            (member.candidate, skills.collect())
        };
        let mut offers: Vec<(usize, Vec<u32>)> = plan.members.iter().map(offer).collect();
        let mut covered_by = Vec::new();
        loop {
            offers.retain_mut(|(_, skills)| {
                skills.retain(|&skill| is_open[skill as usize]);
                !skills.is_empty()
            });
            let best = offers.iter().min_by_key(|(_, skills)| Reverse(skills.len()));
            let Some((member, skills)) = best else { break };
            skills.iter().for_each(|&skill| is_open[skill as usize] = false);
            covered_by.push(*member);
        }
        covered_by.sort_unstable();
        LeftOut { candidate, covered_by }
    }
}
