//! One search engine for any impartial game.
//!
//! Describe the moves by implementing [`Game`], then call [`solve`]. A [`Solver`] keeps its tables
//! from one question to the next.
//!
//! ```
//! use std::convert::Infallible;
//!
//! use hardnut_budget::Budget;
//! use hardnut_games::search::{Game, Halt, Moves, Options, Outcome, solve};
//!
//! /// Take a square number of coins.
//! struct Squares;
//!
//! impl Game for Squares {
//!     type Position = u32;
//!     type Error = Infallible;
//!
//!     fn moves(&self, &coins: &u32, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Infallible>> {
//!         (1..=coins.isqrt()).try_for_each(|side| moves.to(coins - side * side))
//!     }
//! }
//!
//! let solution = solve(&Squares, 29, &Options::default(), &Budget::new())?;
//! assert_eq!(solution.outcome, Outcome::Win);
//! assert_eq!(solution.winning_moves[0].leaves, [20]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `solver` chooses the method:
//
// - `pruned`, for normal play if the game promises to end: depth-first, asking "is the value k?".
// - `exhaustive`, without that promise: depth-first over all within reach, which finds any cycle.
// - `pruned` again for misère play without cycles, with each `whole` sum as one position.
// - `retrograde`, for either play once a cycle can be reached, also on whole sums.
//
// Each keeps what it finds in a `transposition` table, and its pending work on a `stack` of its
// own, so a long game cannot overflow the call stack. `evidence` picks from the tables the facts
// that a certificate needs.

mod answer;
mod evidence;
mod exhaustive;
mod frequencies;
mod game;
mod knowledge;
mod pruned;
mod retrograde;
mod solution;
mod solver;
mod stack;
#[cfg(test)]
mod tests;
mod transposition;
mod whole;

pub use answer::{Convention, Evaluation, Move, Outcome, SearchError};
pub(crate) use evidence::Evidence;
pub(crate) use frequencies::Frequencies;
pub use game::{Game, Halt, Moves};
pub(crate) use game::{Parts, for_each_move};
pub use solution::{Options, Solution, solve};
pub use solver::Solver;
pub(crate) use whole::Whole;
