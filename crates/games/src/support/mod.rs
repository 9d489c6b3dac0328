//! Graphs, primes and periods, which several games need and which hold no rule of any.
//!
//! `edge_list` reads a user's graph, `adjacency` stores the neighbours of a graph's vertices, and
//! `primes` tests and factors the numbers of subtraction games and rule files. `counting` goes
//! through the positions of a table, and `periodicity` describes one that repeats.

mod adjacency;
mod counting;
pub(crate) mod edge_list;
mod periodicity;
mod primes;

pub(crate) use adjacency::Adjacency;
pub(crate) use counting::advance;
pub use periodicity::Periodicity;
pub(crate) use periodicity::{Lookout, Repetition};
pub(crate) use primes::{divisors, gcd, is_prime};
