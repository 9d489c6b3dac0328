//! Exact two-level logic minimisation: the fewest terms or clauses for a [`Function`].
//!
//! A term covers rows that are 1, and a clause rows that are 0, so the two are one problem. To
//! enlarge a cube never hurts, so some least cover has only [`primes`]. What is left is a set
//! cover, the [`chart`], which goes to the cover solver (Quine and McCluskey).
//!
//! Functions are held as decision [`diagrams`], so no step lists the rows of a wide one. There a
//! [`pool`] of some primes first gives a good cover, and a [`hunt`] adds to the chart only the rows
//! that turn out to matter. Clauses on which unit [`propagation`] is complete are found in the same
//! way, from another chart.

mod best;
mod certificate;
mod chart;
mod consistency;
mod cube;
mod diagrams;
mod function;
mod hunt;
mod index;
mod order;
mod outputs;
mod pool;
mod primes;
mod propagation;
mod table;
#[cfg(test)]
mod tests;
mod work;

use hardnut_budget::{Budget, Stop};

use self::best::Bound;
use self::work::Work;
use crate::Error;

pub use cube::{Bits, Cube, Implicant};
pub(crate) use function::Entry;
pub use function::{Form, Function, Value};
pub use propagation::Propagation;

/// What is to be made as few as can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The clauses of a product of sums. Several outputs may share one.
    Clauses,
    /// The terms of a sum of products. Several outputs may share one.
    Terms,
    /// Clauses on which unit propagation is complete, for one output on which every row matters.
    PropagatingClauses,
}

impl Goal {
    /// Whether it is about clauses or terms.
    pub fn form(self) -> Form {
        if self == Self::Terms { Form::Dnf } else { Form::Cnf }
    }
}

/// A cover that has been verified on every row, and what is known of its size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Minimised {
    /// What was asked for.
    pub goal: Goal,
    /// The terms, or the cubes that the clauses forbid; shortest first.
    pub cover: Vec<Implicant>,
    /// Whether it is proved that no cover of the least size has fewer literals.
    pub has_fewest_literals: bool,
    /// How many primes there are, if they were listed.
    pub primes: Option<usize>,
    /// What unit propagation achieves on these clauses.
    pub propagation: Propagation,
    /// The limit that ended the work early.
    pub stop: Option<Stop>,
    bound: Bound,
    /// The order of the inputs in the diagrams, which the checker needs for its own.
    order: Vec<usize>,
}

impl Minimised {
    /// No cover has fewer terms or clauses than this.
    pub fn lower_bound(&self) -> usize {
        self.bound.cubes
    }
}

/// Finds the fewest terms or clauses, and keeps what a certificate needs if a `proof` is wanted.
///
/// The cover is NP-hard, and a function of n inputs may have 3^n / n primes. If a limit ends the
/// search, the answer is still right, and perhaps too long. A limit may leave no answer at all,
/// but not for the plain clauses or terms of one output of up to 16 inputs.
pub fn minimise(
    function: &Function,
    goal: Goal,
    proof: bool,
    budget: &Budget,
) -> Result<Minimised, Error> {
    let minimised = Work::new(function, goal, proof, budget)?.run()?;
    if minimised.is_right(function) { Ok(minimised) } else { Err(Error::Unverified) }
}
