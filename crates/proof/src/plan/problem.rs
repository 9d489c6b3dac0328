//! The question, in the user's terms.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::Flaw;
use crate::cover::{Decimal, Role};
use crate::{Rejection, Watch, require};

/// Choose how often to take each candidate, so that the team keeps every limit and rule.
///
/// With a budget or a limit on members, needs are goals: the best team meets the most weight, and
/// is the cheapest that does. Otherwise a team must meet every need, and the cheapest is best.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// How many of the last digits of each cost, and of the budget, follow the decimal point.
    pub decimals: u32,
    /// The same for each weight.
    pub weight_decimals: u32,
    /// The most that a team may cost.
    pub budget: Option<u64>,
    /// The most members that it may have, with every copy counted.
    pub max_members: Option<u32>,
    /// The most skills towards which one copy of a member counts.
    pub max_skills: Option<u32>,
    /// What is needed.
    pub skills: Vec<Skill>,
    /// Who can be chosen. No two have the same name.
    pub candidates: Vec<Candidate>,
    /// What else a team must keep.
    pub rules: Vec<Rule>,
}

/// Something that a team should hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// The user's name for it.
    pub name: String,
    /// How many members must count towards it. If none must, its weight does not count either.
    pub need: u32,
    /// What it is worth to meet that need in full.
    pub weight: u64,
}

/// Someone who can be chosen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Candidate {
    /// The user's name for them.
    pub name: String,
    /// The cost of one copy, without its decimal point.
    pub cost: u64,
    /// One who is required is chosen at least once.
    #[serde(default, skip_serializing_if = "Role::is_optional")]
    pub role: Role,
    /// How often they may be chosen, or `None` for any number of times.
    pub copies: Option<u32>,
    /// Places in the list of skills, ascending.
    pub skills: Vec<u32>,
    /// Their values in the columns of which rules speak.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub columns: BTreeMap<String, String>,
}

/// A condition on which candidates are chosen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Rule {
    /// No more members than this are in the group.
    AtMost(Quota),
    /// No fewer are.
    AtLeast(Quota),
    /// At most one of these names is chosen, however often.
    Apart(Vec<String>),
    /// All of these names are chosen, or none.
    Together(Vec<String>),
}

/// A number of members, with every copy counted, who have one value in one column.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quota {
    /// How many.
    pub count: u32,
    /// The column.
    pub column: String,
    /// The value, which must match exactly.
    pub value: String,
}

impl Candidate {
    /// The fewest and the most times that they may be chosen.
    pub(super) fn range(&self) -> (u64, u64) {
        let copies = self.copies.map_or(u64::MAX, u64::from);
        match self.role {
            Role::Optional => (0, copies),
            Role::Required => (1, copies),
            Role::Excluded => (0, 0),
        }
    }
}

impl Rule {
    /// Whether it counts each of its candidates once, however often they are chosen.
    pub(super) fn is_about_names(&self) -> bool {
        matches!(self, Self::Apart(_) | Self::Together(_))
    }
}

impl Problem {
    pub(super) fn has_goals(&self) -> bool {
        self.budget.is_some() || self.max_members.is_some()
    }

    /// Makes sure that every index is in range, and that the weights can be added.
    pub(super) fn validate(&self, watch: &mut Watch<'_>) -> Result<(), Rejection> {
        let weight = self.skills.iter().try_fold(0u64, |sum, skill| sum.checked_add(skill.weight));
        let countable = i32::try_from(self.candidates.len().max(self.skills.len())).is_ok();
        let printable = self.decimals.max(self.weight_decimals) <= Decimal::MAX_PLACES;
        require(weight.is_some() && countable && printable, || Flaw::TooLarge)?;
        for candidate in &self.candidates {
            let Candidate { name, skills, .. } = candidate;
            watch.spend(1 + skills.len() as u64)?;
            let known = skills.last().is_none_or(|&last| (last as usize) < self.skills.len());
            require(known && skills.is_sorted_by(|a, b| a < b), || Flaw::BadSkills(name.clone()))?;
            let (fewest, most) = candidate.range();
            require(fewest <= most, || Flaw::WrongCount(name.clone()))?;
        }
        Ok(())
    }

    /// The place of each candidate, by name.
    pub(super) fn places(&self) -> Result<HashMap<&str, usize>, Flaw> {
        let mut places = HashMap::with_capacity(self.candidates.len());
        for (place, Candidate { name, .. }) in self.candidates.iter().enumerate() {
            require(places.insert(name.as_str(), place).is_none(), || Flaw::BadName(name.clone()))?;
        }
        Ok(places)
    }

    /// For each rule, the places of the candidates of whom it speaks, ascending.
    pub(super) fn scopes(&self, watch: &mut Watch<'_>) -> Result<Vec<Vec<usize>>, Rejection> {
        let places = self.places()?;
        let mut groups: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
        for (place, candidate) in self.candidates.iter().enumerate() {
            for (column, value) in &candidate.columns {
                groups.entry((column, value)).or_default().push(place);
            }
        }
        let mut scopes = Vec::new();
        for rule in &self.rules {
            let scope = match rule {
                Rule::AtMost(Quota { column, value, .. })
                | Rule::AtLeast(Quota { column, value, .. }) => {
                    groups.get(&(column.as_str(), value.as_str())).cloned().unwrap_or_default()
                }
                Rule::Apart(names) | Rule::Together(names) => places_of(names, &places)?,
            };
            watch.spend(1 + scope.len() as u64)?;
            scopes.push(scope);
        }
        Ok(scopes)
    }
}

fn places_of(names: &[String], places: &HashMap<&str, usize>) -> Result<Vec<usize>, Flaw> {
    let mut found = BTreeMap::new();
    for name in names {
        let bad_name = || Flaw::BadName(name.clone());
        let place = *places.get(name.as_str()).ok_or_else(bad_name)?;
        require(found.insert(place, name).is_none(), bad_name)?;
    }
    Ok(found.into_keys().collect())
}
