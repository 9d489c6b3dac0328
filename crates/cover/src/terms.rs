//! What a question may say beyond the costs and the needs of an [`Instance`].

use crate::{Instance, Role};

/// Limits, weights, copies and rules. The default says nothing, and leaves plain covering.
///
/// A candidate who is chosen several times counts that often, except under [`RuleKind::Apart`] and
/// [`RuleKind::Together`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The most that the team may cost. It makes the needs goals.
    pub budget: Option<u64>,
    /// The most members that it may have. This too makes the needs goals.
    pub max_members: Option<u32>,
    /// The most skills towards which one member counts; at least 1.
    pub max_skills: Option<u32>,
    /// What it is worth to meet each skill's need, or nothing if each is worth 1. They add up to
    /// at most [`Instance::MAX_TOTAL_COST`].
    pub weights: Vec<u64>,
    /// How often each candidate may be chosen, or nothing if each may be once.
    /// [`Terms::ANY_NUMBER`] sets no limit. A required candidate has at least one copy.
    pub copies: Vec<u32>,
    /// Every team keeps all of them.
    pub rules: Vec<Rule>,
}

/// A condition on which candidates are chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// What it says of them.
    pub kind: RuleKind,
    /// Those that it speaks of, ascending and without repeats.
    pub candidates: Vec<u32>,
    /// What they have in common, if they were not named one by one. They are then all the
    /// candidates who have that value, even the excluded.
    pub group: Option<Group>,
}

/// What a [`Rule`] says of its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// No more than so many members are among them.
    AtMost(u32),
    /// No fewer.
    AtLeast(u32),
    /// At most one of them is chosen.
    Apart,
    /// All of them are chosen, or none.
    Together,
}

/// The candidates who have one value in one of the user's columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The column's heading, as the user's table spells it.
    pub column: String,
    /// The value, as it is first spelled there. It is not empty.
    pub value: String,
}

impl Terms {
    /// The copies of a candidate who may be chosen any number of times.
    pub const ANY_NUMBER: u32 = u32::MAX;

    /// Whether needs are goals, which a team may leave unmet.
    pub fn has_goals(&self) -> bool {
        self.budget.is_some() || self.max_members.is_some()
    }

    /// Whether the question is plain covering, in which no further member can hurt.
    pub fn is_plain(&self) -> bool {
        !self.has_goals()
            && self.max_skills.is_none()
            && self.rules.is_empty()
            && self.copies.iter().all(|&copies| copies == 1)
    }

    /// What it is worth to meet the need of `skill`.
    pub fn weight(&self, skill: u32) -> u64 {
        self.weights.get(skill as usize).copied().unwrap_or(1)
    }

    /// How often a candidate of `instance` may be chosen, which is never if they are excluded.
    pub fn copies_of(&self, candidate: usize, instance: &Instance) -> u32 {
        match instance.role(candidate) {
            Role::Excluded => 0,
            _ => self.copies.get(candidate).copied().unwrap_or(1),
        }
    }
}
