//! Graphs and primes, which several games need and which hold no rule of any.
//!
//! `edge_list` reads a user's graph, `adjacency` stores the neighbours of a graph's vertices, and
//! `primes` tests and factors the numbers of subtraction games and rule files. `counting` goes
//! through the positions of a table.

mod adjacency;
mod counting;
pub(crate) mod edge_list;
mod primes;

pub(crate) use adjacency::Adjacency;
pub(crate) use counting::advance;
pub(crate) use primes::{divisors, gcd, is_prime};
