//! The problem as a caller states it.

use crate::Role;
use crate::lists::Lists;

/// A covering problem in numbers. Skills and candidates are numbered from 0, as they are added.
///
/// It takes four bytes for each skill of each candidate. Methods that are given the number of a
/// skill or a candidate that was never added panic, unless they return a `Result`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instance {
    /// For each skill.
    needs: Vec<u32>,
    /// For each candidate, as are `roles` and `skills`.
    costs: Vec<u64>,
    roles: Vec<Role>,
    /// Each list ascends, without repeats, and holds only skills that have a need in `needs`.
    skills: Lists,
    /// The sum of `costs`, which is at most [`Self::MAX_TOTAL_COST`].
    total_cost: u64,
}

/// Why a candidate or a cost was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InstanceError {
    /// The candidate holds a skill that was never added.
    #[error("there is no skill number {0}")]
    UnknownSkill(u32),
    /// The costs add up to more than [`Instance::MAX_TOTAL_COST`].
    #[error("the costs add up to more than 18 digits, decimals included; round them")]
    TooCostly,
    /// There are more candidates or skills than [`Instance::MAX_COUNT`].
    #[error("there are more than {} candidates or skills", Instance::MAX_COUNT)]
    TooMany,
}

/// A skill that has too few holders for any team to exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// Its number.
    pub skill: u32,
    /// How many holders it needs.
    pub need: u32,
    /// How many of its holders are not excluded.
    pub available: u32,
}

impl Instance {
    /// The most that all candidates may cost together.
    pub const MAX_TOTAL_COST: u64 = 1_000_000_000_000_000_000;
    /// The most candidates, and the most skills.
    pub const MAX_COUNT: usize = 1_000_000_000;

    /// No skills and no candidates.
    pub fn new() -> Self {
        Self::default()
    }

    /// A skill for each of `needs`, and no candidates.
    pub fn with_needs(needs: Vec<u32>) -> Self {
        Self { needs, ..Self::default() }
    }

    /// Adds a skill that `need` members must hold, and returns its number.
    pub fn add_skill(&mut self, need: u32) -> u32 {
        self.needs.push(need);
        (self.needs.len() - 1) as u32
    }

    /// Adds an optional candidate, and returns its number. A repeated skill counts once.
    pub fn add_candidate(
        &mut self,
        cost: u64,
        skills: impl IntoIterator<Item = u32>,
    ) -> Result<usize, InstanceError> {
        let candidate = self.candidate_count();
        if candidate >= Self::MAX_COUNT || self.skill_count() > Self::MAX_COUNT {
            return Err(InstanceError::TooMany);
        }
        let total_cost = within_limit(self.total_cost, cost)?;
        self.skills.push_set(skills);
        if let Some(&last) = self.skills(candidate).last()
            && last as usize >= self.skill_count()
        {
            self.skills.pop();
            return Err(InstanceError::UnknownSkill(last));
        }
        self.total_cost = total_cost;
        self.costs.push(cost);
        self.roles.push(Role::Optional);
        Ok(candidate)
    }

    /// Changes how many members must hold a skill.
    pub fn set_need(&mut self, skill: u32, need: u32) {
        self.needs[skill as usize] = need;
    }

    /// Requires or excludes a candidate, or leaves the choice open.
    pub fn set_role(&mut self, candidate: usize, role: Role) {
        self.roles[candidate] = role;
    }

    /// Changes what a candidate costs. It panics if there is no such candidate.
    pub fn set_cost(&mut self, candidate: usize, cost: u64) -> Result<(), InstanceError> {
        self.total_cost = within_limit(self.total_cost - self.costs[candidate], cost)?;
        self.costs[candidate] = cost;
        Ok(())
    }

    /// How many candidates there are.
    pub fn candidate_count(&self) -> usize {
        self.costs.len()
    }

    /// How many skills there are.
    pub fn skill_count(&self) -> usize {
        self.needs.len()
    }

    /// What a candidate costs.
    pub fn cost(&self, candidate: usize) -> u64 {
        self.costs[candidate]
    }

    /// A candidate's skills, ascending.
    pub fn skills(&self, candidate: usize) -> &[u32] {
        &self.skills[candidate]
    }

    /// Whether a candidate may, must or must not be chosen.
    pub fn role(&self, candidate: usize) -> Role {
        self.roles[candidate]
    }

    /// How many members must hold a skill.
    pub fn need(&self, skill: u32) -> u32 {
        self.needs[skill as usize]
    }

    /// The need of each skill.
    pub fn needs(&self) -> &[u32] {
        &self.needs
    }

    /// For each skill, how many of its holders are not excluded. Takes linear time.
    pub fn available(&self) -> Vec<u32> {
        let mut holders = vec![0; self.skill_count()];
        for candidate in 0..self.candidate_count() {
            if self.role(candidate) != Role::Excluded {
                self.skills(candidate).iter().for_each(|&skill| holders[skill as usize] += 1);
            }
        }
        holders
    }

    /// The skills with too few holders. A team exists exactly when there are none.
    pub fn shortfalls(&self) -> Vec<Shortfall> {
        self.shortfalls_given(self.available())
    }

    /// The skills that need more holders than are `available`.
    pub(crate) fn shortfalls_given(&self, available: Vec<u32>) -> Vec<Shortfall> {
        ((0..).zip(&self.needs).zip(available))
            .map(|((skill, &need), available)| Shortfall { skill, need, available })
            .filter(|shortfall| shortfall.available < shortfall.need)
            .collect()
    }

    /// The skills of every candidate.
    pub(crate) fn skill_lists(&self) -> &Lists {
        &self.skills
    }
}

fn within_limit(total: u64, cost: u64) -> Result<u64, InstanceError> {
    let sum = total.checked_add(cost).filter(|&sum| sum <= Instance::MAX_TOTAL_COST);
    sum.ok_or(InstanceError::TooCostly)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_skill_counts_once() {
        let mut instance = Instance::with_needs(vec![2, 1]);
        instance.add_candidate(5, [1, 0, 0]).unwrap();
        assert_eq!(instance.skills(0), [0, 1]);
        assert_eq!(instance.shortfalls(), [Shortfall { skill: 0, need: 2, available: 1 }]);
    }

    #[test]
    fn a_refused_change_leaves_no_trace() {
        let mut instance = Instance::with_needs(vec![1]);
        instance.add_candidate(Instance::MAX_TOTAL_COST - 1, [0]).unwrap();
        let before = instance.clone();
        assert_eq!(instance.add_candidate(1, [1, 0]), Err(InstanceError::UnknownSkill(1)));
        assert_eq!(instance.add_candidate(2, [0]), Err(InstanceError::TooCostly));
        assert_eq!(instance.set_cost(0, u64::MAX), Err(InstanceError::TooCostly));
        assert_eq!(instance, before);
    }
}
