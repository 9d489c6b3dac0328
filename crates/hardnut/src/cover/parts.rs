//! The parts of an answer that describe its team.

use serde::{Serialize, Serializer};

use super::Decimal;

/// How far a team gets, where needs are goals.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Goals {
    /// The weight of the skills whose need the team meets in full, if there is a team.
    pub covered_weight: Option<Decimal>,
    /// The weight of all the skills that have a need.
    pub total_weight: Decimal,
    /// No team meets more. `None` if there is no team at all.
    pub upper_bound: Option<Decimal>,
    /// The skills whose need the team does not meet.
    pub unmet: Vec<String>,
    /// One for each of `unmet`.
    #[serde(skip)]
    pub(super) lacks: Vec<Lack>,
    /// How many skills have a need, and whether any has a weight other than 1.
    #[serde(skip)]
    pub(super) skill_count: usize,
    #[serde(skip)]
    pub(super) has_weights: bool,
    /// The budget and the limit on members, in words.
    #[serde(skip)]
    pub(super) limits: String,
}

/// How a skill falls short under a budget.
#[derive(Clone, Debug)]
pub(super) struct Lack {
    pub(super) need: u32,
    pub(super) held: u64,
    pub(super) weight: Decimal,
}

/// How many holders a skill needs, and how many it could have.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Supply {
    /// Its name.
    pub skill: String,
    /// How many members must hold it.
    pub need: u32,
    /// How many of its holders are not excluded, with their copies, up to `u32::MAX`.
    pub available: u32,
}

/// Another team, from which no optional member can be dropped without a loss.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// What it costs.
    pub cost: Decimal,
    /// Its members' names.
    pub chosen: Vec<String>,
    /// How often each of those is chosen, if any may be more than once.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<u32>,
    /// The weight that it meets, if needs are goals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covered_weight: Option<Decimal>,
}

/// A member of the team.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// Their name.
    pub name: String,
    /// Their cost, for each time that they are chosen.
    pub cost: Decimal,
    /// Whether they were hired already, or required.
    pub hired: bool,
    /// The skills that would fall short without them, before anyone is reassigned.
    pub needed_for: Vec<String>,
    /// How often they are chosen.
    #[serde(skip)]
    pub count: u32,
    /// The same, except in plain covering, whose JSON does not say what is always 1.
    #[serde(rename = "count", skip_serializing_if = "Option::is_none")]
    pub(super) stated_count: Option<u32>,
    /// Under a limit on skills, those towards which they count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assigned: Option<Vec<String>>,
    /// For each of those, how many of their copies do, if any candidate may have several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assigned_counts: Vec<u32>,
    /// The rules that would break without them, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needed_by: Vec<String>,
    /// If the members are in order, the share of all that is needed that they and those before them
    /// hold, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covered_so_far: Option<f64>,
    /// The user's own columns, such as a department: each heading, with their cell under it.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    pub columns: Vec<(String, String)>,
}

/// A candidate who is not in the team.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// Their name.
    pub name: String,
    /// Their cost.
    pub cost: Decimal,
    /// Whether they could not be chosen.
    pub excluded: bool,
    /// Members who between them hold each of this candidate's needed skills that the team meets.
    pub covered_by: Vec<String>,
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
