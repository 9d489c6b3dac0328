//! Starting from a basis, and changing bounds under one.

use hardnut_budget::Effort;

use super::sparse::NEGLIGIBLE;
use super::{Lp, State};
use crate::integer::program::Range;
use crate::lists::NONE;

/// A basis in the program's own numbers, so that it outlives the rows and columns of one [`Lp`].
/// The default has every slack in it.
#[derive(Clone, Debug, Default)]
pub(in crate::integer) struct Basis {
    /// The basic variables, each with its steepest-edge weight.
    pub(super) variables: Vec<(u32, f32)>,
    /// The rows whose slack is not basic.
    pub(super) tight_rows: Vec<u32>,
}

impl Basis {
    pub(in crate::integer) fn bytes(&self) -> usize {
        size_of_val(&self.variables[..]) + size_of_val(&self.tight_rows[..])
    }
}

impl Lp {
    pub(in crate::integer) fn basis(&self) -> Basis {
        let places = self.state.basic.iter().zip(&self.state.weights);
        let variables = places.filter_map(|(&column, &weight)| {
            Some((*self.matrix.variables.get(column as usize)?, weight as f32))
        });
        let slack_places = &self.state.place_of[self.column_count()..];
        let tight = self.rows().iter().zip(slack_places).filter(|&(_, &place)| place == NONE);
        Basis { variables: variables.collect(), tight_rows: tight.map(|(&row, _)| row).collect() }
    }

    /// Takes new `ranges`, and as much of `basis` as there are rows and columns for.
    pub(in crate::integer) fn start_from(
        &mut self,
        basis: &Basis,
        ranges: &[Range],
        effort: &mut Effort,
    ) {
        let Self { matrix, state, .. } = self;
        for (column, &variable) in matrix.variables.iter().enumerate() {
            state.lower[column] = ranges[variable as usize].lower.into();
            state.upper[column] = ranges[variable as usize].upper.into();
        }
        let mut is_tight = vec![false; matrix.row_count()];
        for &number in &basis.tight_rows {
            if let Some(row) = is_tight.get_mut(matrix.row_of[number as usize] as usize) {
                *row = true;
            }
        }
        let slacks = (matrix.column_count() as u32..).zip(is_tight).filter(|&(_, it)| !it);
        let columns = basis.variables.iter().filter_map(|&(variable, weight)| {
            let column = matrix.column_of[variable as usize];
            (column != NONE).then_some((column, f64::from(weight)))
        });
        let wanted = slacks.map(|(slack, _)| (slack, 1.0)).chain(columns).collect();
        self.factorise(wanted, effort);
    }

    /// Factorises the basis afresh, which clears the rounding errors of its updates.
    pub(in crate::integer) fn refresh(&mut self, effort: &mut Effort) {
        let State { basic, weights, .. } = &self.state;
        self.factorise(basic.iter().copied().zip(weights.iter().copied()).collect(), effort);
    }

    /// `wanted` are the variables to be basic, with their weights.
    fn factorise(&mut self, wanted: Vec<(u32, f64)>, effort: &mut Effort) {
        let Self { matrix, state, work } = self;
        let variables: Vec<u32> = wanted.iter().map(|&(variable, _)| variable).collect();
        let steps = work.elimination.run(
            &matrix.columns,
            &variables,
            matrix.column_count(),
            &mut state.basic,
            &mut state.factor,
        );
        effort.spend(steps + 2 * matrix.columns.entry_count() + 5 * matrix.columns.len());
        state.place_of.fill(NONE);
        for (place, &variable) in state.basic.iter().enumerate() {
            state.place_of[variable as usize] = place as u32;
            state.basic_lower[place] = state.lower[variable as usize];
            state.basic_upper[place] = state.upper[variable as usize];
        }
        state.weights.fill(1.0);
        for (variable, weight) in wanted {
            if let Some(slot) = state.weights.get_mut(state.place_of[variable as usize] as usize) {
                *slot = weight;
            }
        }
        self.compute_reduced_costs();
        self.compute_values();
    }

    /// This also puts each variable that is not basic at the bound that its reduced cost favours.
    fn compute_reduced_costs(&mut self) {
        let Self { matrix, state, work } = self;
        let duals = &mut work.spare;
        for (dual, &variable) in duals.iter_mut().zip(&state.basic) {
            *dual = matrix.costs.get(variable as usize).copied().unwrap_or(0.0);
        }
        state.factor.solve_transposed(duals, &mut work.scratch);
        let (of_columns, of_slacks) = state.reduced.split_at_mut(matrix.column_count());
        of_columns.copy_from_slice(&matrix.costs);
        for (row, &dual) in duals.iter().enumerate() {
            of_slacks[row] = -dual;
            if dual.abs() > NEGLIGIBLE {
                matrix.rows.get(row).add_to(-dual, of_columns);
            }
        }
        for variable in 0..state.reduced.len() {
            let reduced = state.reduced[variable];
            let is_basic = state.place_of[variable] != NONE;
            let is_slack = variable >= matrix.column_count();
            state.direction[variable] = match state.direction[variable] {
                _ if is_basic || state.lower[variable] == state.upper[variable] => 0.0,
                _ if reduced.abs() > matrix.dual_tolerance => reduced.signum(),
                // A tie stays where it is, and a slack's own bound is the upper one.
                _ if is_slack => -1.0,
                0.0 => 1.0,
                direction => direction,
            };
            if is_basic {
                state.reduced[variable] = 0.0;
            }
        }
    }

    fn compute_values(&mut self) {
        let Self { matrix, state, work } = self;
        state.basic_values.fill(0.0);
        state.objective = 0.0;
        for variable in 0..state.reduced.len() {
            let value = state.resting_value(variable);
            if value != 0.0 && state.place_of[variable] == NONE {
                matrix.columns.get(variable).add_to(-value, &mut state.basic_values);
                state.objective += value * state.reduced[variable];
            }
        }
        state.factor.solve(&mut state.basic_values, &mut work.scratch);
    }

    /// Narrows the program's `variable`, which must have a column, to `range`.
    pub(in crate::integer) fn narrow(&mut self, variable: usize, range: Range) {
        let Self { matrix, state, work } = self;
        let column = matrix.column_of[variable] as usize;
        let before = state.resting_value(column);
        state.lower[column] = range.lower.into();
        state.upper[column] = range.upper.into();
        let place = state.place_of[column];
        if place != NONE {
            state.basic_lower[place as usize] = state.lower[column];
            state.basic_upper[place as usize] = state.upper[column];
            return;
        }
        let change = state.resting_value(column) - before;
        if range.is_fixed() {
            state.direction[column] = 0.0;
        }
        if change != 0.0 {
            state.objective += change * state.reduced[column];
            work.spare.fill(0.0);
            matrix.columns.get(column).add_to(change, &mut work.spare);
            state.factor.solve(&mut work.spare, &mut work.scratch);
            state.basic_values.iter_mut().zip(&work.spare).for_each(|(value, it)| *value -= it);
        }
    }
}
