//! What the solver is asked for, and what it answers.

use hardnut_budget::Stop;
use hardnut_proof::cover::Proof;

use crate::{Shortfall, Status};

/// What [`solve`](crate::solve) is asked for, besides the cheapest team.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) alternatives: usize,
    pub(crate) proof: bool,
    /// The steps after which the best team so far will do.
    pub(crate) effort: Option<u64>,
    pub(crate) decimals: u32,
    /// Whether the general model is to be cut from the start. Only tests set it.
    pub(crate) always_cuts: bool,
}

impl Options {
    /// The cheapest team and nothing else, however long it takes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also lists up to `count` next-best teams from which no optional member can be dropped.
    #[must_use]
    pub fn with_alternatives(mut self, count: usize) -> Self {
        self.alternatives = count;
        self
    }

    /// Whether to keep what [`Solution::into_certificate`] needs.
    #[must_use]
    pub fn with_proof(mut self, proof: bool) -> Self {
        self.proof = proof;
        self
    }

    /// Settles for the best team after about `steps` steps on one thread, which cuts a search short
    /// at the same point each time.
    #[doc(hidden)]
    #[must_use]
    pub fn with_effort(mut self, steps: u64) -> Self {
        self.effort = Some(steps);
        self
    }

    /// Shows costs in reports of progress with a point before their last `decimals` digits.
    #[must_use]
    pub fn with_decimals(mut self, decimals: u32) -> Self {
        self.decimals = decimals;
        self
    }
}

/// Candidates who meet every need, and of whom no optional one can be dropped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Team {
    /// What all of its members cost.
    pub cost: u64,
    /// In ascending order, with the required candidates.
    pub members: Vec<usize>,
}

/// The team and the bound of an earlier answer, which a proof is to bear out.
#[derive(Clone, Debug)]
pub(crate) struct Earlier {
    /// It meets every need of the problem.
    pub(crate) team: Team,
    pub(crate) lower_bound: u64,
}

/// What is known about the cheapest team.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// How much is known.
    pub status: Status,
    /// The best team, unless the status is infeasible or unknown.
    pub team: Option<Team>,
    /// No team costs less.
    pub lower_bound: u64,
    /// Why there is no team, if the status is infeasible.
    pub shortfalls: Vec<Shortfall>,
    /// The next-best teams, cheapest first. They are sought once the best is proved optimal.
    pub alternatives: Vec<Team>,
    /// The limit that cut short the search for the team, or for its alternatives.
    pub stop: Option<Stop>,
    /// About how much work the first thread did.
    pub(crate) steps: u64,
    /// Why no team costs less than `lower_bound`, if that was asked for.
    pub(crate) proof: Option<Proof>,
}
