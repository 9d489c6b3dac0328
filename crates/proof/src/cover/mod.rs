//! Certificates of kind `cover`, versions 1 and 3: a team, and a bound below which there is no team.
//!
//! The [`Proof`] first shrinks the [`Problem`] by [`Reduction`]s, none of which raises its least
//! cost. What is left falls into [`Part`]s that share no candidate, so their bounds add. Each
//! bound is shown by a branch tree whose leaves are closed by Lagrangian multipliers, or are
//! shrunk and divided in their turn. Version 3 has three more kinds of leaf, for problems in which
//! multipliers prove little: `cores`, `groups` and `exhaust`.

mod bits;
mod claim;
mod clauses;
mod cores;
mod decimal;
mod division;
mod exhaust;
mod flaw;
mod groups;
mod problem;
mod remainder;
mod tree;

use serde::{Deserialize, Serialize};

pub(crate) use claim::counted;
pub use claim::{Claim, Shortfall, Status};
pub use clauses::Literal;
pub use decimal::Decimal;
pub(crate) use division::proved_bound;
pub use flaw::Flaw;
pub use problem::{Candidate, Problem, Role, Skill};

/// Why no team costs less than the claimed lower bound.
///
/// Skills and candidates are named by their places in the [`Problem`], from 0. Costs are counted
/// in units of the greatest common divisor of the optional candidates' costs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    /// The denominator of every multiplier.
    pub scale: u32,
    /// Applied in order, after the required candidates are taken and the excluded ones dropped.
    pub reductions: Vec<Reduction>,
    /// Skills that are in no part are left out of the bound.
    pub parts: Vec<Part>,
}

/// A step that shrinks the problem and does not raise its least cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Reduction {
    /// This candidate costs nothing, so it is taken.
    Take(u32),
    /// This skill has no spare holder, so all of its holders are taken.
    Force(u32),
    /// These skills are no longer needed.
    Ignore(Vec<u32>),
    /// A candidate is dropped, since a team can always use one of the substitutes instead.
    Drop {
        /// Who is dropped.
        candidate: u32,
        /// In ascending order, and as many as the largest unmet need among the candidate's
        /// skills. Each is free, costs no more, and holds all of those unmet skills.
        substitutes: Vec<u32>,
    },
}

/// Some skills, whose free holders hold no skill of another part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// The skills.
    pub skills: Vec<u32>,
    /// Meeting their needs costs at least this much.
    pub bound: u64,
    /// A branch tree, in preorder.
    pub tree: Vec<Record>,
}

/// Pairs of a skill and its multiplier y; other skills have y = 0.
///
/// Let r be a candidate's cost times the scale, less the multipliers of its skills. Then, times
/// the scale, every team at a node costs at least what has been paid, plus each unmet need times
/// its y, plus the negative r of the free candidates.
pub type Multipliers = Vec<(u32, u64)>;

/// One step at a node of a branch tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Record {
    /// The subtree that takes this candidate follows, and then the one that drops it.
    Branch(u32),
    /// Settles each free candidate whose r shows that the other choice costs at least `cutoff`.
    Fix {
        /// No less than the part's bound.
        cutoff: u64,
        /// What gives each candidate's r.
        multipliers: Multipliers,
    },
    /// Ends the node, where every team costs at least the part's bound.
    Close(Multipliers),
    /// Ends the node, where this skill has too few holders left.
    Short(u32),
    /// Ends the node, where what has been paid and the bounds of some smaller parts add up to at
    /// least the part's bound.
    Divide {
        /// Applied in order, to what is left at the node.
        reductions: Vec<Reduction>,
        /// As in a [`Proof`].
        parts: Vec<Part>,
    },
    /// Ends the node, where what has been paid and what these steps pay reach the part's bound.
    Cores(Vec<Step>),
    /// Ends the node, where some groups of its free candidates cost enough to reach the part's
    /// bound. It has the number of each one's group; `groups.rs` has the details.
    Groups(Vec<u16>),
    /// Ends the node, where the checker's own search finds no team below the part's bound.
    Exhaust,
}

/// One step of a proof by cores. `cores.rs` says how variables and clauses are numbered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    /// A new clause, and the numbers of those from which it follows by unit propagation, in order.
    Learn(Vec<Literal>, Vec<u32>),
    /// A clause and a weight, which each of its variables gives up. That raises the bound by the
    /// weight for each that must be true, and starts a new counter of any more that are.
    Pay(u32, u64),
    /// A counter, whose next output becomes a variable.
    Raise(u32),
}

/// Whether a reader of version 1 knows every record of these parts.
fn suit_version_one(parts: &[Part]) -> bool {
    parts.iter().flat_map(|part| &part.tree).all(|record| match record {
        Record::Branch(_) | Record::Fix { .. } | Record::Close(_) | Record::Short(_) => true,
        Record::Divide { parts, .. } => suit_version_one(parts),
        Record::Cores(_) | Record::Groups(_) | Record::Exhaust => false,
    })
}
