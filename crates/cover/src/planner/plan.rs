//! A team under any terms, worked out from its members and held to the question.

use hardnut_budget::{Budget, Effort};

use super::assignment::Assignment;
use crate::lists::Lists;
use crate::{Instance, Role, Rule, Team, Terms};

/// A team that keeps every limit and rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// What all of its members cost.
    pub cost: u64,
    /// The weight of the skills whose need it meets.
    pub weight: u64,
    /// In ascending order, with the required candidates.
    pub members: Vec<Placement>,
    /// The skills whose need it does not meet, ascending. There are none unless needs are goals.
    pub unmet: Vec<u32>,
}

/// A member of a [`Plan`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Their number.
    pub candidate: usize,
    /// How often they are chosen; at least once.
    pub count: u32,
    /// Under a limit on skills: each skill towards which they count, ascending, with how many of
    /// their copies do. Nobody is assigned to a skill that stays unmet.
    pub assigned: Vec<(u32, u32)>,
}

/// Why some candidates are no team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    /// This candidate is chosen too often, or too seldom.
    Count(usize),
    Budget,
    MaxMembers,
    /// The rule of this number.
    Rule(usize),
    /// This skill has too few holders.
    Need(u32),
}

impl Plan {
    /// The team that has each candidate so often, with the skills that it meets.
    ///
    /// It must meet those for which `is_due` holds, and all unless needs are goals. Under a limit
    /// on skills, those come first, and others are met as far as capacity is left.
    pub(crate) fn new(
        instance: &Instance,
        terms: &Terms,
        counts: &[u32],
        is_due: impl Fn(u32) -> bool,
    ) -> Result<Self, Breach> {
        let cost = cost_within_terms(instance, terms, counts)?;
        let chosen = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        let members =
            chosen.map(|(candidate, &count)| Placement { candidate, count, assigned: vec![] });
        let mut plan = Self { cost, weight: 0, members: members.collect(), unmet: Vec::new() };
        let is_due = |skill| !terms.has_goals() || is_due(skill);
        if let Some(max_skills) = terms.max_skills {
            plan.assign(instance, max_skills, is_due);
            if terms.has_goals() {
                // Again, so that who does what depends only on the team and the skills that it meets.
                let held = plan.held(instance, terms);
                plan.assign(instance, max_skills, |skill| {
                    is_due(skill) || held[skill as usize] > 0
                });
            }
        }
        for (skill, held) in (0..).zip(plan.held(instance, terms)) {
            match instance.need(skill) {
                0 => {}
                need if held >= need.into() => plan.weight += terms.weight(skill),
                _ if is_due(skill) => return Err(Breach::Need(skill)),
                _ => plan.unmet.push(skill),
            }
        }
        Ok(plan)
    }

    /// A team of plain covering, which meets `weight`.
    pub(super) fn of_team(team: Team, weight: u64) -> Self {
        let once = |candidate| Placement { candidate, count: 1, assigned: Vec::new() };
        let members = team.members.into_iter().map(once).collect();
        Self { cost: team.cost, weight, members, unmet: Vec::new() }
    }

    /// The reverse.
    pub(crate) fn team(&self) -> Team {
        Team { cost: self.cost, members: self.members.iter().map(|it| it.candidate).collect() }
    }

    fn assign(&mut self, instance: &Instance, max_skills: u32, is_due: impl Fn(u32) -> bool) {
        // An answer must be worked out even after a stop, so this effort is not watched.
        let effort = &mut Effort::new(&Budget::new());
        let skills = (0..instance.skill_count() as u32).filter(|&skill| instance.need(skill) > 0);
        let (due, others): (Vec<u32>, Vec<u32>) = skills.partition(|&skill| is_due(skill));
        let mut assignment = self.empty_assignment(instance, max_skills);
        due.iter().for_each(|&it| assignment.set_demand(it as usize, instance.need(it).into()));
        assignment.fill(effort);
        for skill in others {
            assignment.set_demand(skill as usize, instance.need(skill).into());
            if !assignment.fill_goal(skill as usize, effort) {
                assignment.set_demand(skill as usize, 0);
            }
        }
        for (holder, member) in self.members.iter_mut().enumerate() {
            let given = assignment.given_by(holder);
            member.assigned = given.map(|(skill, copies)| (skill, copies as u32)).collect();
        }
    }

    /// Its holders are the members, and its goals the skills.
    fn empty_assignment(&self, instance: &Instance, max_skills: u32) -> Assignment {
        let mut holds = Lists::default();
        self.members
            .iter()
            .for_each(|it| holds.push_set(instance.skills(it.candidate).iter().copied()));
        let mut assignment = Assignment::new(holds, instance.skill_count(), max_skills);
        for (holder, member) in self.members.iter().enumerate() {
            assignment.set_copies(holder, member.count.into());
        }
        assignment
    }

    /// For each skill, the members who count towards it.
    pub fn held(&self, instance: &Instance, terms: &Terms) -> Vec<u64> {
        let mut held = vec![0; instance.skill_count()];
        for member in &self.members {
            member.contributions(instance, terms).for_each(|(skill, copies)| {
                held[skill as usize] += u64::from(copies);
            });
        }
        held
    }

    /// How often each candidate of `instance` is chosen.
    pub(crate) fn counts(&self, instance: &Instance) -> Vec<u32> {
        let mut counts = vec![0; instance.candidate_count()];
        self.members.iter().for_each(|member| counts[member.candidate] = member.count);
        counts
    }

    pub(crate) fn meets(&self, skill: u32) -> bool {
        self.unmet.binary_search(&skill).is_err()
    }

    /// The number of its members, with every copy counted.
    pub fn size(&self) -> u64 {
        self.members.iter().map(|member| u64::from(member.count)).sum()
    }
}

impl Placement {
    /// Each skill towards which they count, with how many of their copies do.
    pub(crate) fn contributions(
        &self,
        instance: &Instance,
        terms: &Terms,
    ) -> impl Iterator<Item = (u32, u32)> {
        let unassigned =
            if terms.max_skills.is_some() { &[] } else { instance.skills(self.candidate) };
        unassigned.iter().map(|&skill| (skill, self.count)).chain(self.assigned.iter().copied())
    }
}

fn cost_within_terms(instance: &Instance, terms: &Terms, counts: &[u32]) -> Result<u64, Breach> {
    let mut cost = 0u64;
    for (candidate, &count) in counts.iter().enumerate() {
        let least = u32::from(instance.role(candidate) == Role::Required);
        let is_allowed = (least..=terms.copies_of(candidate, instance)).contains(&count);
        let own = instance.cost(candidate).checked_mul(count.into()).filter(|_| is_allowed);
        cost = own.and_then(|own| cost.checked_add(own)).ok_or(Breach::Count(candidate))?;
    }
    if terms.budget.is_some_and(|budget| cost > budget) {
        return Err(Breach::Budget);
    }
    let size: u64 = counts.iter().map(|&count| u64::from(count)).sum();
    if terms.max_members.is_some_and(|most| size > most.into()) {
        return Err(Breach::MaxMembers);
    }
    let is_broken = |rule: &Rule| !rule.kind.allows(rule.tally(counts), rule.candidates.len());
    terms.rules.iter().position(is_broken).map_or(Ok(cost), |rule| Err(Breach::Rule(rule)))
}
