//! What the checker knows of a game.

use serde::{Deserialize, Serialize};

use super::Flaw;
use crate::{Rejection, Report, Watch};

/// The moves of one piece may take this many numbers to write down.
const MOST_NUMBERS_IN_OPTIONS: u64 = 1 << 25;
const NUMBERS_BETWEEN_REPORTS: u64 = 1 << 16;
/// With the slack of vectors and of the allocator.
const BYTES_PER_NUMBER: u64 = 16;

/// The theorems that came with version 2.
const LATER_THEOREMS: [&str; 4] =
    ["all shapes", "half turn after", "outcomes", "periodic outcomes"];

/// An independent part of a position, encoded as its game likes.
pub type Piece = Vec<u64>;

/// A position, with the moves of its game and the theorems about it.
///
/// A position may be split into pieces, and a piece may be replaced by another with the same
/// game tree, so that both hold in misère play too.
pub trait Ruleset {
    /// The position in a few words, such as `Nim with heaps 3, 5`.
    fn describe(&self) -> String;

    /// The pieces of the position, or why it is none. It is called before the other methods
    /// that can fail.
    fn start(&self, watch: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection>;

    /// Adds every move of `piece`, which came from `start` or from an earlier call.
    fn options(&self, piece: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection>;

    /// What `theorem` says of the position in normal play. Bouton's is applied without asking.
    fn by_theorem(&self, theorem: &Theorem, _watch: &mut Watch<'_>) -> Result<Worth, Rejection> {
        Err(theorem.unknown())
    }

    /// Whether `theorem` says that the position, played alone, is lost in misère play.
    fn is_lost_in_misere(
        &self,
        theorem: &Theorem,
        _watch: &mut Watch<'_>,
    ) -> Result<bool, Rejection> {
        Err(theorem.unknown())
    }

    /// Nim heaps that can replace the position in any sum, even in misère play.
    fn nim_heaps(&self) -> Option<Vec<u64>> {
        None
    }
}

/// A known result that the checker applies by itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theorem {
    /// Its name, such as `Bouton`.
    pub name: String,
    /// Its constants, such as a period and a preperiod.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<u64>,
}

impl Theorem {
    /// A theorem that has no constants.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), numbers: Vec::new() }
    }

    /// Whether a reader of version 1 knows it.
    pub(super) fn suits_version_one(&self) -> bool {
        !LATER_THEOREMS.contains(&self.name.as_str())
    }

    /// Rejects any theorem but the one called `name`, which has no constants.
    pub(crate) fn must_be(&self, name: &str) -> Result<(), Rejection> {
        if self.name == name && self.numbers.is_empty() { Ok(()) } else { Err(self.unknown()) }
    }

    pub(crate) fn unknown(&self) -> Rejection {
        Flaw::NoTheorem(self.name.clone()).into()
    }
}

/// What is known of a position's Grundy value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Worth {
    /// It is this.
    Value(u64),
    /// All that is known is whether it is 0.
    IsZero(bool),
    /// It has none, since play can go on for ever. These are the values that it can move to.
    Endless(Vec<u64>),
}

/// The moves of one piece, each as the pieces that it leaves.
#[derive(Debug)]
pub struct Options<'a, 'w> {
    list: Vec<Vec<Piece>>,
    numbers: u64,
    watch: &'a mut Watch<'w>,
}

impl<'w> Options<'_, 'w> {
    /// Every move of `piece`. More than about 4 million are refused.
    pub fn of(
        piece: &[u64],
        rules: &dyn Ruleset,
        watch: &mut Watch<'_>,
    ) -> Result<Vec<Vec<Piece>>, Rejection> {
        let mut options = Options { list: Vec::new(), numbers: 0, watch };
        rules.options(piece, &mut options)?;
        Ok(options.list)
    }

    /// Records a move that leaves these pieces.
    pub(crate) fn add(&mut self, pieces: Vec<Piece>) -> Result<(), Rejection> {
        const NUMBERS_IN_A_VECTOR: usize = 3;
        let sizes = pieces.iter().map(|piece| NUMBERS_IN_A_VECTOR + piece.len());
        let numbers = (NUMBERS_IN_A_VECTOR + sizes.sum::<usize>()) as u64;
        let before = self.numbers / NUMBERS_BETWEEN_REPORTS;
        self.numbers += numbers;
        if self.numbers / NUMBERS_BETWEEN_REPORTS > before {
            self.watch.report(Report::Memory(self.numbers * BYTES_PER_NUMBER))?;
        }
        if self.numbers > MOST_NUMBERS_IN_OPTIONS {
            return Err(Flaw::TooManyMoves.into());
        }
        self.list.push(pieces);
        self.watch.spend(numbers)
    }

    /// For loops that may run long without adding a move.
    pub(crate) fn watch(&mut self) -> &mut Watch<'w> {
        self.watch
    }
}

/// The XOR of `values`.
pub(super) fn nim_sum(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |sum, value| sum ^ value)
}

/// Rejects the problem unless it `holds`.
pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(Flaw::NoPosition(otherwise).into()) }
}
