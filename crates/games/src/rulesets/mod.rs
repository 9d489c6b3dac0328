//! The games, one to a file or folder.
//!
//! Each reads its own positions from [`Words`](crate::part::Words), and is a
//! [`Part`](crate::part::Part) to the rest of the crate. None knows the catalogue that lists it, or
//! the sum that it is played in. They differ in how they find a position's value:
//!
//! - by a theorem, where one applies: `nim`, `bachet`, `reverse_nim`, `lasker`, `moore`,
//!   `poisoned_chocolate`, `staircase`, `wythoff`, `fibonacci` and `hackenbush`;
//! - from a table that is filled from the smallest position up: `take_and_break` (octal and
//!   subtraction games), `nut_chocolate` and `token_on_graph`;
//! - by exploring what can follow: `chomp`, `cram`, `node_kayles`, and `rule_file`, which is any
//!   game that a user writes down.

mod bachet;
pub(crate) mod chomp;
pub(crate) mod cram;
mod fibonacci;
mod hackenbush;
mod lasker;
mod moore;
mod nim;
pub(crate) mod node_kayles;
pub mod nut_chocolate;
mod poisoned_chocolate;
mod reverse_nim;
pub mod rule_file;
mod staircase;
pub mod take_and_break;
mod token_on_graph;
mod wythoff;

pub(crate) use bachet::Bachet;
pub(crate) use fibonacci::{FibonacciNim, FibonacciValues};
pub(crate) use hackenbush::Hackenbush;
pub(crate) use lasker::Lasker;
pub(crate) use moore::Moore;
pub(crate) use nim::Nim;
pub(crate) use poisoned_chocolate::PoisonedChocolate;
pub(crate) use reverse_nim::ReverseNim;
pub(crate) use staircase::Staircase;
pub use token_on_graph::GraphTable;
pub(crate) use token_on_graph::TokenOnGraph;
pub(crate) use wythoff::{Wythoff, WythoffValues};
