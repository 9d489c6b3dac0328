//! The sparse dual simplex method, for rows of any integers.
//!
//! It prices by steepest edge and takes long steps, as Koberstein's thesis (2005) describes. A
//! pivot takes time linear in the rows, the columns and the factors of the basis. Every variable has
//! two bounds, so any basis is a start, and there is no first phase. Nothing here is trusted: its
//! duals count only once [`exact`](super::exact) has added them up.

mod basis;
mod elimination;
mod factor;
mod matrix;
mod pivot;
mod ratio_test;
mod sparse;
#[cfg(test)]
mod tests;

use hardnut_budget::Effort;

pub(super) use self::basis::Basis;
use self::elimination::Elimination;
use self::factor::{Factor, Scratch};
use self::matrix::Matrix;
use self::ratio_test::RatioTest;
use super::exact::Duals;
use super::program::{Program, Range};
use crate::lists::NONE;

/// Both copies of the matrix, for each coefficient; and an estimate of all the vectors and the
/// factors, for each variable or row.
const BYTES_PER_ENTRY: usize = 32;
const BYTES_PER_LINE: usize = 400;

/// Why [`Lp::solve`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Optimal,
    /// [`Lp::ray`] shows why.
    Infeasible,
    /// The objective has passed the limit.
    CutOff,
    /// The pivots are used up, or the work must stop.
    Unfinished,
}

pub(super) struct Lp {
    matrix: Matrix,
    state: State,
    work: Workspace,
}

/// A basis that is dual feasible, with all that depends on it.
#[derive(Clone, Debug, Default)]
pub(super) struct State {
    /// For each variable, as are the next three.
    lower: Vec<f64>,
    upper: Vec<f64>,
    /// 1 if it is at its lower bound, −1 at its upper, and 0 if it is basic or fixed. Its reduced
    /// cost times this is never below 0 by more than the tolerance.
    direction: Vec<f64>,
    reduced: Vec<f64>,
    /// Its place in the basis, or `NONE`.
    place_of: Vec<u32>,
    /// For each place, as are the next four.
    basic: Vec<u32>,
    basic_values: Vec<f64>,
    basic_lower: Vec<f64>,
    basic_upper: Vec<f64>,
    /// The squared length of its row of the inverse, or an estimate.
    weights: Vec<f64>,
    factor: Factor,
    /// The objective of the duals, which only rises.
    objective: f64,
}

/// Room for one pivot.
#[derive(Debug, Default)]
struct Workspace {
    /// The leaving row of the inverse, and where it is not 0.
    row: Vec<f64>,
    row_nonzeros: Vec<u32>,
    /// The leaving row of the tableau, for each variable.
    tableau_row: Vec<f64>,
    /// The inverse times the entering column, and times whatever else is needed.
    column: Vec<f64>,
    spare: Vec<f64>,
    /// After [`Outcome::Infeasible`], what to multiply `row` by for a ray that falls short by 1.
    ray_scale: f64,
    ratio_test: RatioTest,
    scratch: Scratch,
    elimination: Elimination,
}

impl Lp {
    /// The relaxation of the rows `numbers` within `ranges`, with all that `basis` needs. It must
    /// be told to [start from](Self::start_from) that or another, in these or narrower ranges.
    pub(super) fn new(
        program: &Program,
        numbers: &[u32],
        ranges: &[Range],
        basis: &Basis,
        effort: &mut Effort,
    ) -> Self {
        let matrix = Matrix::new(program, numbers, ranges, basis);
        effort.spend(15 * matrix.columns.entry_count() + 5 * ranges.len());
        let per_row = vec![0.0; matrix.row_count()];
        let per_variable = vec![0.0; matrix.columns.len()];
        let work = Workspace {
            row: per_row.clone(),
            tableau_row: per_variable.clone(),
            column: per_row.clone(),
            spare: per_row.clone(),
            ..Workspace::default()
        };
        let mut state = State {
            lower: per_variable.clone(),
            upper: per_variable.clone(),
            direction: per_variable.clone(),
            reduced: per_variable,
            place_of: vec![NONE; matrix.columns.len()],
            basic: vec![NONE; matrix.row_count()],
            basic_values: per_row.clone(),
            basic_lower: per_row.clone(),
            basic_upper: per_row.clone(),
            weights: per_row,
            ..State::default()
        };
        for (slack, &bounds) in (matrix.column_count()..).zip(&matrix.slack_bounds) {
            (state.lower[slack], state.upper[slack]) = bounds;
        }
        Self { matrix, state, work }
    }

    /// About the memory that the relaxation of all of `program` takes.
    pub(super) fn bytes(program: &Program) -> u64 {
        let lines = program.rows.len() + program.ranges.len();
        (BYTES_PER_ENTRY * program.size() + BYTES_PER_LINE * lines) as u64
    }

    /// The program's numbers for its rows.
    pub(super) fn rows(&self) -> &[u32] {
        &self.matrix.numbers
    }

    pub(super) fn column_count(&self) -> usize {
        self.matrix.column_count()
    }

    /// The columns that were not fixed when it was made.
    pub(super) fn free_count(&self) -> usize {
        self.matrix.free_count
    }

    /// Whether the program's row `number` is one of its own, and holds with equality.
    pub(super) fn is_tight(&self, number: u32) -> bool {
        let row = self.matrix.row_of.get(number as usize).filter(|&&row| row != NONE);
        row.is_some_and(|&row| self.state.place_of[self.column_count() + row as usize] == NONE)
    }

    /// A lower bound on the program's objective, up to rounding and the perturbation.
    pub(super) fn objective(&self) -> f64 {
        self.matrix.cost_offset + self.matrix.cost_unit * self.state.objective
    }

    /// Sets `values` to the basic solution, for every variable of the program.
    pub(super) fn read_values(&self, ranges: &[Range], values: &mut Vec<f64>) {
        values.clear();
        values.extend(ranges.iter().map(|range| f64::from(range.lower)));
        for (column, &variable) in self.matrix.variables.iter().enumerate() {
            values[variable as usize] = match self.state.place_of[column] {
                NONE => self.state.resting_value(column),
                place => self.state.basic_values[place as usize],
            };
        }
    }

    /// The duals, in units of the program's objective.
    pub(super) fn duals(&self) -> Duals {
        let slack_costs = &self.state.reduced[self.column_count()..];
        self.unscaled(slack_costs, -self.matrix.cost_unit)
    }

    /// After [`Outcome::Infeasible`], duals with which the rows add up to one that cannot hold.
    pub(super) fn ray(&self) -> Duals {
        self.unscaled(&self.work.row, self.work.ray_scale)
    }

    /// The multipliers, of either sign, with which the rows add up to the row of the tableau in
    /// which the program's `variable` is basic, if it is.
    pub(super) fn tableau_multipliers(&mut self, variable: usize) -> Option<Duals> {
        let column = self.matrix.column_of[variable];
        let place = *self.state.place_of.get(column as usize).filter(|&&place| place != NONE)?;
        self.state.factor.solve_leaving(place as usize, &mut self.work.row, &mut self.work.scratch);
        Some(self.unscaled(&self.work.row, 1.0))
    }

    /// Numbers for the rows here, times `factor`, as numbers for the program's rows.
    fn unscaled(&self, by_row: &[f64], factor: f64) -> Duals {
        let rows = self.matrix.numbers.iter().zip(&self.matrix.row_scales).zip(by_row);
        let nonzero = rows.filter(|(_, value)| value.abs() > sparse::NEGLIGIBLE);
        nonzero.map(|((&number, scale), value)| (number, value * scale * factor)).collect()
    }

    /// Runs `trial`, and then puts everything back as it was.
    pub(super) fn try_out<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.state.clone();
        let outcome = trial(self);
        self.state = saved;
        outcome
    }
}

impl State {
    /// The value of a variable that is not basic.
    fn resting_value(&self, variable: usize) -> f64 {
        if self.direction[variable] < 0.0 { self.upper[variable] } else { self.lower[variable] }
    }
}
