//! Solves the linear relaxation of a problem with many columns by sifting (Bixby and others, 1992):
//! the simplex method works on a core, which grows until no other column is worth its cost.

use hardnut_budget::Effort;

use super::pricing::Pricing;
use crate::lists::{gather, places_in};
use crate::solver::partial::{Fate, Partial};
use crate::solver::problem::Problem;
use crate::solver::simplex::{Limits, Outcome, Simplex};

const FIRST_SPARE_COLUMNS: u32 = 4;
const LATER_SPARE_COLUMNS: u32 = 3;
/// A column outside the core is missed if its reduced cost is below this.
const BARGAIN: f64 = -1e-6;

/// A sifting under way. No column may be settled until it has ended.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Sifting {
    /// The columns of the whole problem that are in the core, ascending.
    columns: Vec<u32>,
    core: Problem,
    simplex: Simplex,
}

impl Sifting {
    /// Starts with the columns that are best at `prices`.
    pub(in crate::solver) fn new(
        problem: &Problem,
        partial: &Partial,
        prices: &[f64],
        cutoff: u64,
        effort: &mut Effort,
    ) -> Self {
        let pricing = Pricing::new(problem, partial, prices, effort);
        let columns = pricing.core(problem, partial, FIRST_SPARE_COLUMNS, effort);
        let core = problem.with_columns(partial, &columns);
        Self { simplex: Simplex::new(&core, cutoff), columns, core }
    }

    pub(in crate::solver) fn bytes(&self) -> usize {
        self.core.bytes() + self.simplex.bytes()
    }

    /// Pivots up to `pivots` times and, at the core's optimum, prices the other columns.
    /// Returns whether the sifting has ended.
    pub(in crate::solver) fn advance(
        &mut self,
        problem: &Problem,
        partial: &Partial,
        pivots: usize,
        effort: &mut Effort,
    ) -> bool {
        let fates = vec![Fate::Free; self.columns.len()];
        let limits = Limits { ceiling: f64::MAX, pivots };
        match self.simplex.solve(&self.core, &fates, limits, effort) {
            Outcome::Paused => false,
            Outcome::Optimal => !self.grow(problem, partial, effort),
            Outcome::Exceeded | Outcome::Stuck => true,
        }
    }

    /// Returns whether any column had to be added.
    fn grow(&mut self, problem: &Problem, partial: &Partial, effort: &mut Effort) -> bool {
        let mut pricing = Pricing::new(problem, partial, self.simplex.prices(), effort);
        let outside = |column: &u32| self.columns.binary_search(column).is_err();
        pricing.reduced.retain(|(column, reduced)| *reduced < BARGAIN && outside(column));
        let mut columns = pricing.core(problem, partial, LATER_SPARE_COLUMNS, effort);
        if columns.is_empty() {
            return false;
        }
        columns.extend(&self.columns);
        columns.sort();
        let places = gather(&places_in(&columns, problem.column_count()), &self.columns);
        self.simplex.move_columns(&places, columns.len());
        self.core = problem.with_columns(partial, &columns);
        self.columns = columns;
        true
    }

    /// The basis that was reached, as one of the whole problem.
    pub(in crate::solver) fn simplex_of_whole(&self, problem: &Problem) -> Simplex {
        let mut simplex = self.simplex.clone();
        simplex.move_columns(&self.columns, problem.column_count());
        simplex
    }

    pub(in crate::solver) fn prices(&self) -> &[f64] {
        self.simplex.prices()
    }
}
