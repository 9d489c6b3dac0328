//! What is left of the problem, or of a part of it, after some decisions.

use std::collections::{BTreeSet, HashMap};

use super::{Flaw, Problem, Role};
use crate::{Rejection, Watch, require};

/// Making a vector takes this long, however short it is.
const STEPS_PER_MEMBER: u64 = 50;

/// An optional candidate.
pub(super) struct Member {
    /// Its place in the problem.
    pub(super) candidate: u32,
    /// In units.
    pub(super) cost: u64,
    /// The rows of its skills, ascending.
    pub(super) rows: Vec<u32>,
    pub(super) free: bool,
}

/// Some skills, each in a row of its own, and their holders.
pub(super) struct Remainder {
    /// In ascending order of candidates.
    pub(super) members: Vec<Member>,
    /// The row of each skill.
    rows: HashMap<u32, usize>,
    /// For each row, the members who hold it.
    holders: Vec<Vec<u32>>,
    /// For each row; negative where a need is more than met. A need and the number of candidates
    /// both fit in 32 bits, so this cannot overflow.
    pub(super) unmet: Vec<i64>,
    /// What the taken members cost, in units. [`Problem::validate`] has shown that the sum of all
    /// costs fits.
    pub(super) paid: u64,
    /// The members that are not free, and whether each was taken, oldest first.
    trail: Vec<(usize, bool)>,
}

impl Remainder {
    /// What the required candidates leave to the optional ones, whose costs `unit` divides.
    pub(super) fn whole(
        problem: &Problem,
        unit: u64,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Rejection> {
        let mut unmet: Vec<i64> = problem.skills.iter().map(|skill| skill.need.into()).collect();
        for &skill in problem.with_role(Role::Required).flat_map(|one| &one.skills) {
            unmet[skill as usize] -= 1;
        }
        let optional = (0..).zip(&problem.candidates).filter(|(_, one)| one.role == Role::Optional);
        let members = optional.map(|(candidate, one)| Member {
            candidate,
            cost: one.cost / unit,
            rows: one.skills.clone(),
            free: true,
        });
        Self::new(members.collect(), (0..).zip(0..unmet.len()).collect(), unmet, watch)
    }

    /// A copy with only these skills and their free holders, in which nothing has been paid.
    pub(super) fn restricted_to(
        &self,
        skills: &[u32],
        watch: &mut Watch<'_>,
    ) -> Result<Self, Rejection> {
        let mut rows = HashMap::new();
        let mut new_rows = HashMap::new();
        let mut unmet = Vec::new();
        let mut holders = BTreeSet::new();
        for (new_row, &skill) in skills.iter().enumerate() {
            let row = self.row(skill)?;
            require(rows.insert(skill, new_row).is_none(), || Flaw::MisplacedSkill(skill))?;
            new_rows.insert(row as u32, new_row as u32);
            unmet.push(self.unmet[row]);
            holders.extend(self.free_holders(row, watch)?);
        }
        let mut members = Vec::new();
        for holder in holders {
            let old = &self.members[holder];
            watch.spend(STEPS_PER_MEMBER + old.rows.len() as u64)?;
            let mut rows = Vec::from_iter(old.rows.iter().filter_map(|r| new_rows.get(r).copied()));
            rows.sort_unstable();
            members.push(Member { rows, ..*old });
        }
        Self::new(members, rows, unmet, watch)
    }

    fn new(
        members: Vec<Member>,
        rows: HashMap<u32, usize>,
        unmet: Vec<i64>,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Rejection> {
        let mut holders = vec![Vec::new(); unmet.len()];
        for (index, member) in (0..).zip(&members) {
            watch.spend(STEPS_PER_MEMBER + member.rows.len() as u64)?;
            member.rows.iter().for_each(|&row| holders[row as usize].push(index));
        }
        Ok(Self { members, rows, holders, unmet, paid: 0, trail: Vec::new() })
    }

    pub(super) fn row(&self, skill: u32) -> Result<usize, Flaw> {
        self.rows.get(&skill).copied().ok_or(Flaw::MisplacedSkill(skill))
    }

    pub(super) fn free_member(&self, candidate: u32) -> Result<usize, Flaw> {
        let found = self.members.binary_search_by_key(&candidate, |member| member.candidate);
        found.ok().filter(|&member| self.members[member].free).ok_or(Flaw::NotFree(candidate))
    }

    pub(super) fn free_holders(
        &self,
        row: usize,
        watch: &mut Watch<'_>,
    ) -> Result<Vec<usize>, Rejection> {
        watch.spend(STEPS_PER_MEMBER + self.holders[row].len() as u64)?;
        let holders = self.holders[row].iter().map(|&holder| holder as usize);
        Ok(holders.filter(|&holder| self.members[holder].free).collect())
    }

    /// Takes or drops a free member.
    pub(super) fn settle(&mut self, member: usize, taken: bool) {
        self.trail.push((member, taken));
        let member = &mut self.members[member];
        member.free = false;
        if taken {
            self.paid += member.cost;
            member.rows.iter().for_each(|&row| self.unmet[row as usize] -= 1);
        }
    }

    pub(super) fn settled_count(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn dropped(&self) -> impl Iterator<Item = usize> {
        self.trail.iter().filter(|(_, taken)| !taken).map(|&(member, _)| member)
    }

    /// Frees the latest members, until only `count` are settled.
    pub(super) fn undo_to(&mut self, count: usize) {
        for (member, taken) in self.trail.drain(count..) {
            let member = &mut self.members[member];
            member.free = true;
            if taken {
                self.paid -= member.cost;
                member.rows.iter().for_each(|&row| self.unmet[row as usize] += 1);
            }
        }
    }
}
