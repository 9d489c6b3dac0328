//! Take-and-break games: octal codes, subtraction games and Grundy's game.
//!
//! `names` reads the rules of a `game`. A `sequence` grows that game's `table` of Grundy values, by
//! the definition (`plain`) or by the `sieve`, until it proves a `period`. `part` plays the game
//! from such a table, `checkpoint` stores one, and `survey` grows many. `quotient` is what
//! takes the place of the table in misère play.
//!
//! ```
//! use hardnut_budget::Budget;
//! use hardnut_games::heaps::{HeapGame, Sequence};
//!
//! let mut kayles = Sequence::new("0.77".parse::<HeapGame>()?);
//! kayles.reach(10u64.pow(18), &Budget::new())?;
//! assert_eq!(kayles.value(10u64.pow(18)), Some(1));
//! assert_eq!(kayles.periodicity().map(|proved| proved.period), Some(12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod game;
mod names;
mod pace;
mod part;
mod period;
mod plain;
mod quotient;
mod sequence;
mod sieve;
mod survey;
mod table;
#[cfg(test)]
mod tests;

pub use checkpoint::CheckpointError;
pub use game::HeapGame;
pub(crate) use game::{LEAVES_NOTHING, LEAVES_ONE_HEAP, LEAVES_TWO_HEAPS};
pub use names::NameError;
pub(crate) use part::read;
pub use quotient::MisereQuotient;
pub use sequence::Sequence;
pub use survey::{Finding, Patterns, survey};

pub use crate::support::Periodicity;
