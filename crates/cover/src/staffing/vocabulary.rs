//! The words in which an answer speaks of a problem.

/// What the user calls the things of a problem. Each is singular, and takes an s in the plural.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vocabulary {
    /// All that is chosen.
    pub team: &'static str,
    /// One that may be chosen.
    pub candidate: &'static str,
    /// One that is.
    pub member: &'static str,
    /// One thing to be covered.
    pub skill: &'static str,
    /// Whether the costs are times in seconds.
    pub in_seconds: bool,
}

impl Vocabulary {
    /// For a table of people, and wherever nothing shows what the candidates are.
    pub const PEOPLE: Self = Self {
        team: "team",
        candidate: "candidate",
        member: "member",
        skill: "skill",
        in_seconds: false,
    };

    /// Whether it is [`PEOPLE`](Self::PEOPLE), whatever the costs are.
    pub fn are_people(self) -> bool {
        self.member == Self::PEOPLE.member
    }

    /// One that covers a skill.
    pub fn holder(self) -> &'static str {
        if self.are_people() { "holder" } else { self.candidate }
    }

    /// What follows a cost.
    pub fn unit(self) -> &'static str {
        if self.in_seconds { " s" } else { "" }
    }

    /// For choosing among `candidate`s, such as tests or sites, to cover each `skill`.
    pub(super) const fn selection(candidate: &'static str, skill: &'static str) -> Self {
        Self { team: "selection", candidate, member: candidate, skill, in_seconds: false }
    }
}
