//! Certificates of kind `cover`, version 2: a team under a budget, rules, capacities or reuse.
//!
//! The checker turns the user's [`Problem`] into a model of bounded integer variables and rows that
//! say "at least" (see `model.rs`, which also fixes their numbers). Every bound of a [`Claim`] then
//! has the same form: no team meets so much weight for so little cost. A [`Refutation`] shows that,
//! by a branch tree whose every leaf adds up rows into one that cannot hold.

mod claim;
mod cut;
mod flaw;
mod model;
mod problem;
mod row;
mod team;
#[cfg(test)]
mod tests;
mod tree;

use serde::{Deserialize, Serialize};

pub use claim::{Claim, Member};
pub use flaw::Flaw;
pub use problem::{Candidate, Problem, Quota, Rule, Skill};

/// The evidence for the bounds of a claim.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    /// No team meets more weight than the upper bound. It is there if that bound is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<Refutation>,
    /// No team that meets the covered weight costs less than the lower bound, or if there is no
    /// lower bound, no team exists.
    pub cost: Refutation,
}

/// Why no whole numbers within the model's bounds satisfy all of its rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    /// Each list of variables defines a new one as their sum, by two new rows: it is at most that
    /// sum, and at least. Both sorts are numbered after the model's.
    pub counters: Vec<Vec<u32>>,
    /// Rows that follow from those before them, and are numbered after them.
    pub lemmas: Vec<Lemma>,
    /// A branch tree, in preorder.
    pub tree: Vec<Record>,
}

/// Pairs of a row and the number by which it is multiplied in a sum of rows.
pub type Multipliers = Vec<(u32, u64)>;

/// A row that follows from the problem, though the model does not list it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Lemma {
    /// Hall's condition for these goals, in ascending order: the members have enough capacity for
    /// all of them together.
    Hall(Vec<u32>),
    /// Gomory's mixed-integer cut from a sum of earlier rows.
    Cut(Cut),
}

/// How to derive a cut; `cut.rs` has the arithmetic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    /// Variables with a lower and an upper bound in place of the model's. The cut holds only within
    /// these, and may be used only where the ranges are within them.
    pub within: Vec<(u32, u32, u32)>,
    /// The sum.
    pub multipliers: Multipliers,
    /// It is looked at modulo this number.
    pub modulus: u64,
    /// The variables that are measured down from their upper bound, and not up from the lower.
    pub from_upper: Vec<u32>,
    /// The result is divided by this number and rounded up, to keep it small.
    pub divisor: u128,
}

/// One step at a node of a branch tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Record {
    /// A variable and a value. The subtree in which it is at most that value follows, and then the
    /// one in which it is more.
    Branch(u32, u32),
    /// Narrows each variable to the values with which this sum can still hold.
    Tighten(Multipliers),
    /// Ends the node, where this sum cannot hold.
    Close(Multipliers),
}
