use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Decimal, Flaw, Shortfall};
use crate::{Rejection, Watch, require};

/// Choose candidates, each at most once, so that every skill has as many holders as it needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// How many of the last digits of each candidate's cost follow the decimal point.
    pub decimals: u32,
    /// What is needed.
    pub skills: Vec<Skill>,
    /// Who can be chosen. No two have the same name.
    pub candidates: Vec<Candidate>,
}

/// Something that a team must hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// The user's name for it.
    pub name: String,
    /// How many members must hold it.
    pub need: u32,
}

/// Someone who can be chosen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Candidate {
    /// The user's name for them.
    pub name: String,
    /// The cost, without its decimal point.
    pub cost: u64,
    /// Whether there is a choice.
    #[serde(default, skip_serializing_if = "Role::is_optional")]
    pub role: Role,
    /// Places in the list of skills, ascending.
    pub skills: Vec<u32>,
}

/// Whether a candidate may, must or must not be chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// May be chosen.
    #[default]
    Optional,
    /// Is in every team, as one who is already hired is. The cost counts.
    Required,
    /// Is in no team.
    Excluded,
}

impl Role {
    pub(crate) fn is_optional(&self) -> bool {
        *self == Self::Optional
    }
}

impl Problem {
    /// Makes sure that every index is in range, and that no sum of costs overflows.
    pub(super) fn validate(&self, watch: &mut Watch<'_>) -> Result<(), Rejection> {
        let total = self.candidates.iter().try_fold(0u64, |sum, one| sum.checked_add(one.cost));
        let countable = u32::try_from(self.candidates.len().max(self.skills.len())).is_ok();
        let printable = self.decimals <= Decimal::MAX_PLACES;
        require(total.is_some() && countable && printable, || Flaw::TooLarge)?;
        for Candidate { name, skills, .. } in &self.candidates {
            watch.spend(1 + skills.len() as u64)?;
            let known = skills.last().is_none_or(|&last| (last as usize) < self.skills.len());
            require(known && skills.is_sorted_by(|a, b| a < b), || Flaw::BadSkills(name.clone()))?;
        }
        Ok(())
    }

    pub(super) fn candidates_by_name(&self) -> Result<HashMap<&str, &Candidate>, Flaw> {
        let mut by_name = HashMap::with_capacity(self.candidates.len());
        for candidate in &self.candidates {
            let earlier = by_name.insert(candidate.name.as_str(), candidate);
            require(earlier.is_none(), || Flaw::RepeatedName(candidate.name.clone()))?;
        }
        Ok(by_name)
    }

    /// The skills that too few of `team` hold.
    pub(super) fn shortfalls<'a>(
        &self,
        team: impl Iterator<Item = &'a Candidate>,
    ) -> Vec<Shortfall> {
        let mut holders = vec![0; self.skills.len()];
        for &skill in team.flat_map(|member| &member.skills) {
            holders[skill as usize] += 1;
        }
        (self.skills.iter().zip(holders))
            .filter(|(skill, available)| *available < skill.need)
            .map(|(Skill { name, need }, available)| Shortfall {
                skill: name.clone(),
                need: *need,
                available,
            })
            .collect()
    }

    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(move |candidate| candidate.role == role)
    }
}
