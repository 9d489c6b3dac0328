//! What a question may say beyond the costs and the needs of an [`Instance`].

use crate::{Instance, Role, Shortfall};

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
    /// How many of the last digits of each weight follow the decimal point; at most 64.
    pub weight_decimals: u32,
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

impl RuleKind {
    /// Whether it counts each of its candidates once, however often they are chosen.
    pub(crate) fn is_by_name(self) -> bool {
        matches!(self, Self::Apart | Self::Together)
    }

    /// Whether it holds where it counts `tally` among its candidates, who are `size` in number.
    pub(crate) fn allows(self, tally: u64, size: usize) -> bool {
        match self {
            Self::AtMost(most) => tally <= most.into(),
            Self::AtLeast(least) => tally >= least.into(),
            Self::Apart => tally <= 1,
            Self::Together => tally == 0 || tally == size as u64,
        }
    }
}

impl Rule {
    /// What it counts in a team that has each candidate so often: members, or names.
    pub(crate) fn tally(&self, counts: &[u32]) -> u64 {
        let most = if self.kind.is_by_name() { 1 } else { u32::MAX };
        self.candidates.iter().map(|&it| u64::from(counts[it as usize].min(most))).sum()
    }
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

    /// The weight of all the skills of `instance` that have a need.
    pub fn total_weight(&self, instance: &Instance) -> u64 {
        let skills = (0..).zip(instance.needs());
        skills.filter(|&(_, &need)| need > 0).map(|(skill, _)| self.weight(skill)).sum()
    }

    /// How often a candidate of `instance` may be chosen, which is never if they are excluded.
    pub fn copies_of(&self, candidate: usize, instance: &Instance) -> u32 {
        match instance.role(candidate) {
            Role::Excluded => 0,
            _ => self.copies.get(candidate).copied().unwrap_or(1),
        }
    }

    /// For each skill of `instance`, the copies of its holders, up to [`Terms::ANY_NUMBER`]. Takes
    /// linear time.
    pub fn available(&self, instance: &Instance) -> Vec<u32> {
        let mut holders = vec![0u32; instance.skill_count()];
        for candidate in 0..instance.candidate_count() {
            let copies = self.copies_of(candidate, instance);
            for &skill in instance.skills(candidate) {
                holders[skill as usize] = holders[skill as usize].saturating_add(copies);
            }
        }
        holders
    }

    /// The skills of `instance` that have too few of those for their need.
    pub fn shortfalls(&self, instance: &Instance) -> Vec<Shortfall> {
        instance.shortfalls_given(self.available(instance))
    }
}
