//! Exact two-level logic minimisation: the fewest terms or clauses for a [`Function`].
//!
//! A term covers rows that are 1, and a clause rows that are 0, so the two are one problem. To
//! enlarge a cube never hurts, so some least cover has only [`primes`]. What is left is a set
//! cover, the [`chart`], which goes to the cover solver (Quine and McCluskey).
//!
//! Functions are held as decision [`diagrams`], so no step lists the rows of a wide one. Where the
//! primes are too many, a [`pool`] of them gives a good cover and a weaker bound. Clauses on which
//! unit [`propagation`] is complete are the cover of another chart.

mod best;
mod certificate;
mod chart;
mod consistency;
mod cube;
mod diagrams;
mod function;
mod index;
mod order;
mod outputs;
mod pool;
mod primes;
mod propagation;
#[cfg(test)]
mod tests;

use hardnut_budget::{Budget, Stop};
use hardnut_cover::Options;

use self::best::{Best, Bound};
use self::chart::Witness;
use self::outputs::Outputs;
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
/// search, the answer is still right, and perhaps too long. For one output of up to 16 inputs there
/// always is an answer; otherwise a limit may leave none.
pub fn minimise(
    function: &Function,
    goal: Goal,
    proof: bool,
    budget: &Budget,
) -> Result<Minimised, Error> {
    // The primes of a table take a fraction of a second, and are listed whatever the limits.
    let listing_budget = if function.is_a_table() { &Budget::new() } else { budget };
    let form = goal.form();
    let mut outputs = Outputs::of(function, form, listing_budget).map_err(too_large)?;
    if goal == Goal::PropagatingClauses && !outputs.are_one_relation() {
        return Err(Error::NoRelation);
    }
    let best = Best::new(outputs.first_cover().map_err(too_large)?, first_witness(&outputs));
    let primes = primes_of(function, form, listing_budget);
    let options = Options::new().with_proof(proof);
    let mut work = Work { function, outputs, primes, best, options, budget };
    let (outcome, propagation) = match goal {
        Goal::PropagatingClauses => (work.fewest_that_propagate()?, Ok(Propagation::Complete)),
        Goal::Clauses => (work.fewest(form), work.propagation(listing_budget)),
        Goal::Terms => (work.fewest(form), Ok(Propagation::Unknown)),
    };
    let stop = outcome.err().filter(|_| !work.best.is_minimal());
    let minimised = work.finish(goal, stop, propagation);
    if minimised.is_right(function) { Ok(minimised) } else { Err(Error::Unverified) }
}

/// One minimisation, once it has a first cover.
struct Work<'a> {
    function: &'a Function,
    outputs: Outputs,
    /// All primes, or why they could not be listed.
    primes: Result<Vec<Implicant>, Stop>,
    best: Best,
    options: Options,
    budget: &'a Budget,
}

impl Work<'_> {
    /// It ends with the limit that kept it from searching all primes to the end, if one did.
    fn fewest(&mut self, form: Form) -> Result<(), Stop> {
        let Self { function, outputs, primes, best, options, budget } = self;
        let primes = primes.as_deref().map_err(|&stop| stop);
        let outcome = primes.and_then(|primes| best.search(primes, outputs, options, budget));
        if let Err(Stop::TableSize | Stop::Memory) = outcome {
            pool::improve(best, given(function, form), outputs, budget)?;
        }
        outcome
    }

    /// The same. Without the primes it has no answer at all.
    fn fewest_that_propagate(&mut self) -> Result<Result<(), Stop>, Error> {
        let Self { outputs, primes, best, options, budget, .. } = self;
        let primes = primes.as_deref().map_err(|&stop| too_large(stop))?;
        best.cover = primes.to_vec();
        Ok(propagation::search(best, primes, outputs.inputs, options, budget))
    }

    /// A miss is nearly always among the first few tried, so it is worth looking past a limit.
    fn propagation(&self, listing_budget: &Budget) -> Result<Propagation, Stop> {
        let cover = &self.best.cover;
        let test = |primes: &[Implicant]| {
            propagation::test(cover, primes, self.outputs.inputs, self.budget)
        };
        let tested = match &self.primes {
            _ if self.function.outputs.len() > 1 => Ok(Propagation::Unknown),
            Err(stop) => Err(*stop),
            Ok(primes) if self.outputs.are_one_relation() => test(primes),
            // The clauses have settled the rows that did not matter, and so have primes of their own.
            Ok(_) => {
                let diagrams = &mut self.function.diagrams(listing_budget);
                let forbidden = diagrams.of(&mut cover.clone())?;
                primes::primes(forbidden, diagrams, listing_budget).and_then(|primes| test(&primes))
            }
        };
        // No run could settle it, so this one has not been cut short.
        if tested == Err(Stop::TableSize) { Ok(Propagation::Unknown) } else { tested }
    }

    fn finish(
        self,
        goal: Goal,
        stop: Option<Stop>,
        propagation: Result<Propagation, Stop>,
    ) -> Minimised {
        let Best { mut cover, bound, has_fewest_literals } = self.best;
        cover.sort_by_cached_key(|implicant| {
            (implicant.cube.width(), Vec::from_iter(implicant.literals(goal.form())))
        });
        Minimised {
            goal,
            cover,
            has_fewest_literals,
            primes: self.primes.ok().as_ref().map(Vec::len),
            stop: stop.or(propagation.as_ref().err().copied()),
            propagation: propagation.unwrap_or(Propagation::Unknown),
            bound,
            order: self.outputs.diagrams.order().to_vec(),
        }
    }
}

fn too_large(stop: Stop) -> Error {
    if stop == Stop::TableSize { Error::TooLarge } else { Error::Stopped(stop) }
}

fn first_witness(outputs: &Outputs) -> Option<Witness> {
    outputs.bounds.iter().enumerate().find_map(|(output, bounds)| {
        let row = outputs.diagrams.first_row(bounds.needed)?;
        Some(Witness { cube: Cube::row(row, outputs.inputs), output })
    })
}

/// It has diagrams of its own, which may grow large and are freed at once.
fn primes_of(function: &Function, form: Form, budget: &Budget) -> Result<Vec<Implicant>, Stop> {
    let diagrams = &mut function.diagrams(budget);
    let allowed = function.bounds(form, None, diagrams)?.allowed;
    primes::primes(allowed, diagrams, budget)
}

/// The function's own cubes of this form. Someone may have minimised them already.
fn given(function: &Function, form: Form) -> impl Iterator<Item = Implicant> {
    let value = form.covered_value();
    let implicant =
        move |entry: &Entry| Implicant { cube: entry.cube, outputs: entry.outputs_with(value) };
    function.entries.iter().map(implicant).filter(|implicant| implicant.outputs != 0)
}
