//! One step of the dual simplex method, and the loop around it.

use hardnut_budget::Effort;

use super::ratio_test::Breakpoint;
use super::sparse::{entries_at, find_nonzeros};
use super::{Lp, Outcome};
use crate::lists::NONE;

/// How far a basic variable may be outside its bounds.
const PRIMAL_TOLERANCE: f64 = 1e-7;
/// If the pivot differs by more than this share between its row and its column, the factors have
/// lost their precision.
const PIVOT_AGREEMENT: f64 = 1e-7;
/// Keeps a weight from falling to 0 or below through rounding.
const LEAST_WEIGHT: f64 = 1e-4;

impl Lp {
    /// Pivots until it is done, its objective is above `limit`, or it has made `most_pivots`.
    pub(in crate::integer) fn solve(
        &mut self,
        limit: f64,
        most_pivots: usize,
        effort: &mut Effort,
    ) -> Outcome {
        for _ in 0..most_pivots {
            if self.objective() > limit {
                return Outcome::CutOff;
            }
            let Some(place) = self.choose_leaving() else { return Outcome::Optimal };
            if effort.stop().is_some() {
                break;
            }
            if self.state.factor.is_stale() {
                self.refresh(effort);
            } else if !self.pivot(place, effort) {
                return Outcome::Infeasible;
            }
        }
        Outcome::Unfinished
    }

    /// The place whose infeasibility is largest for the length of its edge.
    fn choose_leaving(&self) -> Option<usize> {
        let state = &self.state;
        let bounds = state.basic_lower.iter().zip(&state.basic_upper);
        let places = state.basic_values.iter().zip(bounds).zip(&state.weights);
        let mut best = None;
        let mut best_score = 0.0;
        for (place, ((value, (lower, upper)), weight)) in places.enumerate() {
            let infeasibility = (lower - value).max(value - upper);
            let square = infeasibility * infeasibility.abs();
            if square > best_score * weight && infeasibility > PRIMAL_TOLERANCE {
                best = Some(place);
                best_score = square / weight;
            }
        }
        best
    }

    /// Lets the variable at `place` leave. It is false if none can enter, so that there is a ray.
    fn pivot(&mut self, place: usize, effort: &mut Effort) -> bool {
        let entries = self.compute_tableau_row(place);
        let Self { matrix, state, work } = self;
        effort.spend(entries + 3 * matrix.columns.len() + 3 * state.factor.size());
        let value = state.basic_values[place];
        let is_above = value > state.basic_upper[place];
        let sign = if is_above { 1.0 } else { -1.0 };
        let bound = if is_above { state.basic_upper[place] } else { state.basic_lower[place] };
        let slope = (value - bound).abs();
        let tolerances = (PRIMAL_TOLERANCE, matrix.dual_tolerance);
        let entering =
            match work.ratio_test.choose(state, &work.tableau_row, sign, slope, tolerances) {
                Ok(entering) => entering,
                Err(shortfall) => {
                    work.ray_scale = sign / shortfall;
                    return false;
                }
            };
        work.column.fill(0.0);
        matrix.columns.get(entering.variable as usize).add_to(1.0, &mut work.column);
        state.factor.solve_entering(&mut work.column, &mut work.scratch);
        let disagreement =
            (work.column[place] - work.tableau_row[entering.variable as usize]).abs();
        if disagreement > PIVOT_AGREEMENT * entering.rate && state.factor.update_count() > 0 {
            self.refresh(effort);
            return true;
        }
        self.flip_passed();
        self.update_weights(place);
        self.exchange(place, entering, sign, bound);
        true
    }

    /// Returns how many entries of the matrix it read.
    fn compute_tableau_row(&mut self, place: usize) -> usize {
        let Self { matrix, state, work } = self;
        state.factor.solve_leaving(place, &mut work.row, &mut work.scratch);
        find_nonzeros(&work.row, &mut work.row_nonzeros);
        let (of_columns, of_slacks) = work.tableau_row.split_at_mut(matrix.column_count());
        of_columns.fill(0.0);
        of_slacks.copy_from_slice(&work.row);
        let mut entries = 0;
        for (row, multiplier) in entries_at(&work.row, &work.row_nonzeros) {
            let row = matrix.rows.get(row as usize);
            row.add_to(multiplier, of_columns);
            entries += row.len();
        }
        entries
    }

    /// Moves the variables whose breakpoints were passed to their other bounds.
    fn flip_passed(&mut self) {
        let Self { matrix, state, work } = self;
        if work.ratio_test.passed.is_empty() {
            return;
        }
        work.spare.fill(0.0);
        for breakpoint in &work.ratio_test.passed {
            let variable = breakpoint.variable as usize;
            let change =
                state.direction[variable] * (state.upper[variable] - state.lower[variable]);
            state.direction[variable] = -state.direction[variable];
            state.objective += change * state.reduced[variable];
            matrix.columns.get(variable).add_to(change, &mut work.spare);
        }
        state.factor.solve(&mut work.spare, &mut work.scratch);
        state.basic_values.iter_mut().zip(&work.spare).for_each(|(value, it)| *value -= it);
    }

    /// The steepest-edge update of Forrest and Goldfarb (1992).
    ///
    /// Let ρ be the leaving row of the inverse, and k the entering column's entry at some place over
    /// the pivot. The row of the inverse at that place, σ, becomes σ − k·ρ. So its squared length
    /// changes by k·(k·ρ·ρ − 2·σ·ρ), and the inverse times ρ holds every σ·ρ.
    fn update_weights(&mut self, place: usize) {
        let Self { state, work, .. } = self;
        let length: f64 = entries_at(&work.row, &work.row_nonzeros).map(|(_, it)| it * it).sum();
        work.spare.copy_from_slice(&work.row);
        state.factor.solve(&mut work.spare, &mut work.scratch);
        let inverse_pivot = 1.0 / work.column[place];
        for ((weight, entry), product) in
            state.weights.iter_mut().zip(&work.column).zip(&work.spare)
        {
            let k = entry * inverse_pivot;
            *weight = (*weight + k * (k * length - 2.0 * product)).max(LEAST_WEIGHT);
        }
        state.weights[place] = (length * inverse_pivot * inverse_pivot).max(LEAST_WEIGHT);
    }

    /// Takes the dual step, and lets the variable at `place` come to rest at `bound`.
    fn exchange(&mut self, place: usize, breakpoint: Breakpoint, sign: f64, bound: f64) {
        let Self { state, work, .. } = self;
        let entering = breakpoint.variable as usize;
        let leaving = state.basic[place] as usize;
        let pivot = work.column[place];
        let excess = state.basic_values[place] - bound;

        let dual_step = sign * breakpoint.step;
        state.objective += dual_step * excess;
        for (reduced, entry) in state.reduced.iter_mut().zip(&work.tableau_row) {
            *reduced -= dual_step * entry;
        }
        state.reduced[entering] = 0.0;
        state.reduced[leaving] = -dual_step;

        let primal_step = excess / pivot;
        for (value, entry) in state.basic_values.iter_mut().zip(&work.column) {
            *value -= primal_step * entry;
        }
        state.basic_values[place] = state.resting_value(entering) + primal_step;

        let is_fixed = state.lower[leaving] == state.upper[leaving];
        state.direction[leaving] = if is_fixed { 0.0 } else { -sign };
        state.direction[entering] = 0.0;
        state.place_of[leaving] = NONE;
        state.place_of[entering] = place as u32;
        state.basic[place] = entering as u32;
        state.basic_lower[place] = state.lower[entering];
        state.basic_upper[place] = state.upper[entering];
        state.factor.update(place, pivot, &mut work.scratch);
    }
}
