//! The dual simplex method for the linear relaxation, in which a column may be taken in part.
//!
//! Few rows of a covering problem are tight at once, so only the square of the basic columns and
//! the tight rows is inverted, densely. A pivot takes O(k²) vector steps for k basic columns, and
//! one pass over the tight rows and the basic columns. Rows are priced by dual steepest edge
//! (Forrest and Goldfarb, 1992), and the ratio test flips bounds (Kostina, 2002).
//!
//! Nothing here is trusted: its prices count only once they have been evaluated in integers.

mod basis;
mod kernel;
mod matrix;
mod pivot;
mod plain;
mod ratio_test;

use hardnut_budget::Effort;
use matrix::Matrix;
use pivot::Pivot;

use super::partial::Fate;
use super::problem::Problem;
use crate::lists::{NONE, gather, places_in};

/// A value this far beyond its bound counts as within it.
const VALUE_TOLERANCE: f64 = 1e-6;

/// A dual feasible basis of one [`Problem`], with its solution.
#[derive(Clone, Debug)]
pub(super) struct Simplex {
    basic: Vec<u32>,
    tight: Vec<u32>,
    /// The basic columns' values in terms of the tight rows' surpluses.
    inverse: Matrix,
    staleness: Staleness,
    /// The share by which costs are lowered at most, to break ties.
    perturbation: f64,
    objective: f64,
    /// For each basic column, its value and its steepest-edge weight.
    values: Vec<f64>,
    basic_weights: Vec<f64>,
    /// For each column, its place among the basic ones and its reduced cost.
    basic_places: Vec<u32>,
    reduced: Vec<f64>,
    /// For each column, the way that it can move: 1 from 0, -1 from 1, 0 if basic or settled.
    sides: Vec<f64>,
    /// For each row, its place among the tight ones, its price, its surplus and its weight.
    tight_places: Vec<u32>,
    prices: Vec<f64>,
    surpluses: Vec<f64>,
    row_weights: Vec<f64>,
}

/// What must be computed afresh before the next pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    Nothing,
    Solution,
    Inverse,
}

/// Why the pivoting ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Optimal,
    /// The objective passed the ceiling.
    Exceeded,
    /// The pivots or the budget ran out. Another call goes on from here.
    Paused,
    /// No pivot is possible: there is no cover, or rounding has gone wrong.
    Stuck,
}

/// When to end the pivoting early.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) ceiling: f64,
    pub(super) pivots: usize,
}

impl Simplex {
    /// The basis that takes nobody, for a problem whose optimum is at most `upper_bound`.
    pub(super) fn new(problem: &Problem, upper_bound: u64) -> Self {
        Self {
            basic: Vec::new(),
            tight: Vec::new(),
            inverse: Matrix::zero(0),
            staleness: Staleness::Solution,
            // The bound loses less than a hundredth of a unit.
            perturbation: (0.01 / upper_bound as f64).min(1e-4),
            objective: 0.0,
            values: Vec::new(),
            basic_weights: Vec::new(),
            basic_places: Vec::new(),
            reduced: Vec::new(),
            sides: vec![1.0; problem.column_count()],
            tight_places: Vec::new(),
            prices: vec![0.0; problem.row_count()],
            surpluses: Vec::new(),
            row_weights: vec![1.0; problem.row_count()],
        }
    }

    /// Pivots until the solution is optimal, or a limit is reached.
    pub(super) fn solve(
        &mut self,
        problem: &Problem,
        fates: &[Fate],
        limits: Limits,
        effort: &mut Effort,
    ) -> Outcome {
        let mut pivot = Pivot::new(problem, fates);
        for _ in 0..limits.pivots {
            self.refresh(problem, fates, effort);
            if effort.stop().is_some() {
                break;
            }
            if self.objective > limits.ceiling {
                return Outcome::Exceeded;
            }
            let Some(leaving) = self.most_infeasible(fates) else { return Outcome::Optimal };
            if !self.pivot(leaving, &mut pivot, effort) {
                return Outcome::Stuck;
            }
        }
        Outcome::Paused
    }

    /// A lower bound on the relaxation, up to rounding.
    pub(super) fn objective(&self) -> f64 {
        self.objective
    }

    pub(super) fn prices(&self) -> &[f64] {
        &self.prices
    }

    pub(super) fn basic(&self) -> &[u32] {
        &self.basic
    }

    pub(super) fn tight(&self) -> &[u32] {
        &self.tight
    }

    /// The basic columns that are taken in part, with their values.
    pub(super) fn fractional(&self) -> impl Iterator<Item = (u32, f64)> {
        let basic = self.basic.iter().copied().zip(self.values.iter().copied());
        basic.filter(|&(_, value)| value.min(1.0 - value) > 10.0 * VALUE_TOLERANCE)
    }

    /// The columns of which more than half is taken; settled ones may be missing.
    pub(super) fn rounded(&self) -> impl Iterator<Item = u32> {
        let basic = self.basic.iter().zip(&self.values).filter(|(_, value)| **value > 0.5);
        let at_one = (0..).zip(&self.sides).filter(|(_, side)| **side < 0.0);
        basic.map(|(&column, _)| column).chain(at_one.map(|(column, _)| column))
    }

    /// Notes that a column is no longer free.
    pub(super) fn settle(&mut self, column: u32, taken: bool) {
        let side = std::mem::take(&mut self.sides[column as usize]);
        if side == if taken { 1.0 } else { -1.0 } {
            self.outdate(Staleness::Solution);
        }
    }

    /// Moves to a problem with other columns, given the place there of each column here.
    /// Every basic column must have one.
    pub(super) fn move_columns(&mut self, places: &[u32], column_count: usize) {
        self.basic = gather(places, &self.basic);
        let mut sides = vec![1.0; column_count];
        for (&place, &side) in places.iter().zip(&self.sides).filter(|(place, _)| **place != NONE) {
            sides[place as usize] = side;
        }
        self.sides = sides;
        self.inverse.shrink();
        self.outdate(Staleness::Solution);
    }

    /// Moves to a problem with only these rows, among which must be every tight one.
    pub(super) fn keep_rows(&mut self, rows: &[u32]) {
        self.tight = gather(&places_in(rows, self.prices.len()), &self.tight);
        self.prices = gather(&self.prices, rows);
        self.row_weights = gather(&self.row_weights, rows);
        self.outdate(Staleness::Solution);
    }

    /// Frees what can be computed again, in O(k³) steps.
    pub(super) fn park(&mut self) {
        self.inverse = Matrix::default();
        (self.reduced, self.surpluses) = Default::default();
        (self.basic_places, self.tight_places) = Default::default();
        self.outdate(Staleness::Inverse);
    }

    pub(super) fn bytes(&self) -> usize {
        let by_column = 8 * self.sides.len() + 12 * self.reduced.len();
        let by_row = 16 * self.prices.len() + 12 * self.surpluses.len();
        self.inverse.bytes() + 24 * self.basic.len() + by_column + by_row
    }

    fn outdate(&mut self, staleness: Staleness) {
        self.staleness = self.staleness.max(staleness);
    }
}
