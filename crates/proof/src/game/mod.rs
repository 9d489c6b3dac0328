//! Certificates of kind `game`: who wins a sum of impartial games.
//!
//! Each game has its own plain [`Ruleset`] here. A part of the sum is settled by a named
//! [`Theorem`], which is recomputed, or by a [`Table`] of positions, which is checked move by move.

mod classic;
mod flaw;
mod graphs;
mod nim;
mod position;
mod ruleset;
mod searched;
mod settle;
mod table;
mod tabled;
mod whole;

use serde::{Deserialize, Serialize};

pub use classic::{
    Bachet, FibonacciNim, Lasker, Moore, PoisonedChocolate, ReverseNim, Staircase, Wythoff,
};
pub use flaw::Flaw;
pub use graphs::{Graph, Hackenbush};
pub use nim::Nim;
pub use position::Position;
pub use ruleset::{Options, Piece, Ruleset, Theorem, Worth};
pub use searched::{Chomp, Cram, NodeKayles};
pub use settle::certify;
pub use table::Table;
pub use tabled::{NutChocolate, TakeAndBreak, Term};
pub use whole::Whole;

use crate::quotient::{HeapMap, Monoid};
use crate::{Rejection, Watch};

/// A sum of positions: a move is made in any one of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// Whether a player who cannot move wins.
    pub misere: bool,
    /// The positions.
    pub parts: Vec<Position>,
}

/// What perfect play gives the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// That player can force a win.
    Win,
    /// The opponent can force a win.
    Loss,
    /// Neither can.
    Draw,
}

/// What is asserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, exactly when the proof gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u64>,
}

/// Why the claim holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Proof {
    /// Normal play: evidence for each part, joined by the theorem of Sprague and Grundy, and by
    /// Smith's where there are cycles.
    Parts(Vec<Evidence>),
    /// Misère play: Bouton's theorem on parts that are all Nim, or a lone part's own theorem.
    MisereTheorem(Theorem),
    /// Misère play: a table of the [`Whole`] sum, in which a lost position has the value 0.
    MisereTable {
        /// The table.
        table: Table,
        /// If given, the table is for the position after a first move that takes the largest Nim
        /// heap down to this size. That heap's other moves, perhaps 10^18, are then never listed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        largest_heap_to: Option<u64>,
    },
    /// Misère play: a quotient of the heaps of all the parts, which are take-and-break games or
    /// Nim.
    MisereQuotient {
        /// Its classes.
        monoid: Monoid,
        /// One for each game. That of Nim is for a subtraction game of the numbers 1, 2, 3, ….
        maps: Vec<HeapMap>,
    },
}

impl Proof {
    fn suits_version_one(&self) -> bool {
        let is_new = |evidence: &Evidence| matches!(evidence, Evidence::Theorem(theorem) if !theorem.suits_version_one());
        match self {
            Self::Parts(parts) => !parts.iter().any(is_new),
            Self::MisereTheorem(theorem) => theorem.suits_version_one(),
            Self::MisereTable { .. } => true,
            Self::MisereQuotient { .. } => false,
        }
    }
}

/// What settles one part of a sum in normal play.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Evidence {
    /// A theorem about its game.
    Theorem(Theorem),
    /// The values of its pieces, and of enough of those that can follow.
    Table(Table),
    /// For a part with cycles: a table of it as a [`Whole`].
    Cycles(Table),
}

impl crate::Claim for Claim {
    const KIND: &'static str = "game";
    // Each piece is a short vector of its own.
    const MEMORY_PER_BYTE: u64 = 6;
    type Problem = Problem;
    type Proof = Proof;

    fn version(problem: &Problem, proof: &Proof) -> u64 {
        let is_new =
            |part: &Position| matches!(part, Position::Term(term) if !term.suits_version_one());
        if problem.parts.iter().any(is_new) || !proof.suits_version_one() { 2 } else { 1 }
    }

    fn check(
        &self,
        problem: &Problem,
        proof: &Proof,
        watch: &mut Watch<'_>,
    ) -> Result<String, Rejection> {
        let settled = settle::settle(problem, proof, watch)?;
        if settled.usage.iter().any(|used| used.contains(&false)) {
            return Err(Flaw::UnusedEntry.into());
        }
        if settled.claim != *self {
            return Err(Flaw::OtherClaim(settled.claim).into());
        }
        let parts: Vec<_> = problem.parts.iter().map(|part| part.rules().describe()).collect();
        let play = if problem.misere { "misère" } else { "normal" };
        Ok(format!("in {play} play of {}, {self}.", parts.join(" + ")))
    }
}

impl std::fmt::Display for Claim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self.outcome {
            Outcome::Win => "the player to move wins",
            Outcome::Loss => "the player to move loses",
            Outcome::Draw => "neither player can force a win",
        })?;
        self.grundy.map_or(Ok(()), |value| write!(f, ", and the Grundy value is {value}"))
    }
}
