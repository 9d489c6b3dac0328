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

    /// For choosing among `candidate`s, such as tests or sites, to cover each `skill`.
    pub(super) const fn selection(candidate: &'static str, skill: &'static str) -> Self {
        Self { team: "selection", candidate, member: candidate, skill, in_seconds: false }
    }
}
