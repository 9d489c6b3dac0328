//! The linear relaxation of a part of a [`Program`], scaled and in floating point.

use super::Basis;
use super::sparse::Vectors;
use crate::integer::program::{Program, Range};
use crate::lists::{NONE, places_in};

/// Costs are perturbed by about this share of their mean, so that the ratio test meets few ties.
const PERTURBATION: f64 = 5e-7;
/// But a variable's term changes by no more than this much of a unit of the objective, since the
/// exact bound pays for it.
const MOST_PERTURBATION_IN_UNITS: f64 = 1e-3;
/// Less than this would drown in rounding errors.
const LEAST_PERTURBATION: f64 = 1e-11;
/// Reduced costs may have the wrong sign by this share of the perturbation.
const TOLERANCE_PER_PERTURBATION: f64 = 0.02;

/// Minimise `costs·x`, where each row and its slack add up to 0, and each variable has two bounds.
///
/// The variables are the columns, and then a slack for each row. A slack's upper bound is minus
/// the row's right side. Its lower bound is out of reach, and is there only so that every basis can
/// be made dual feasible by moving variables to their other bounds.
#[derive(Debug)]
pub(super) struct Matrix {
    /// The program's variable for each column, and the column of each variable or `NONE`.
    pub(super) variables: Vec<u32>,
    pub(super) column_of: Vec<u32>,
    pub(super) free_count: usize,
    /// The program's number for each row, and the row of each number or `NONE`.
    pub(super) numbers: Vec<u32>,
    pub(super) row_of: Vec<u32>,
    /// Without the slacks.
    pub(super) rows: Vectors,
    /// With them.
    pub(super) columns: Vectors,
    /// What each of the program's rows was multiplied by, to make its largest coefficient 1.
    pub(super) row_scales: Vec<f64>,
    /// The lower and the upper bound of each slack.
    pub(super) slack_bounds: Vec<(f64, f64)>,
    /// For each column, perturbed.
    pub(super) costs: Vec<f64>,
    /// The program's objective is `cost_offset + cost_unit · costs·x`.
    pub(super) cost_unit: f64,
    pub(super) cost_offset: f64,
    pub(super) dual_tolerance: f64,
}

impl Matrix {
    /// The rows `numbers`, without the variables that `ranges` fix and the rows that cannot fail.
    /// Those that `basis` needs stay, so that its duals stay the same.
    pub(super) fn new(program: &Program, numbers: &[u32], ranges: &[Range], basis: &Basis) -> Self {
        let mut is_kept: Vec<bool> = ranges.iter().map(|range| !range.is_fixed()).collect();
        basis.variables.iter().for_each(|&(variable, _)| is_kept[variable as usize] = true);
        let variables: Vec<u32> =
            (0..ranges.len() as u32).filter(|&it| is_kept[it as usize]).collect();
        let place_among_tight = places_in(&basis.tight_rows, program.rows.len());
        let mut matrix = Self {
            column_of: places_in(&variables, ranges.len()),
            costs: vec![0.0; variables.len()],
            variables,
            free_count: ranges.iter().filter(|range| !range.is_fixed()).count(),
            numbers: Vec::new(),
            row_of: Vec::new(),
            rows: Vectors::default(),
            columns: Vectors::default(),
            row_scales: Vec::new(),
            slack_bounds: Vec::new(),
            cost_unit: 1.0,
            cost_offset: 0.0,
            dual_tolerance: 0.0,
        };
        let mut entries = Vec::new();
        for &number in numbers {
            let row = &program.rows[number as usize];
            if place_among_tight[number as usize] == NONE && row.lowest(ranges) >= row.least {
                continue;
            }
            let fixed_part = matrix.split(row.terms(), ranges, &mut entries);
            let largest = entries.iter().fold(1.0, |largest, (_, value)| value.abs().max(largest));
            let highest = row.highest(ranges).max(row.least);
            let slack_at = |value: i128| (fixed_part - value) as f64 / largest;
            matrix.slack_bounds.push((slack_at(highest) - 1.0, slack_at(row.least)));
            matrix.rows.push(entries.iter().map(|&(column, value)| (column, value / largest)));
            matrix.row_scales.push(1.0 / largest);
            matrix.numbers.push(number);
        }
        matrix.row_of = places_in(&matrix.numbers, program.rows.len());
        matrix.columns = matrix.rows.transposed(matrix.variables.len());
        (0..matrix.numbers.len() as u32).for_each(|row| matrix.columns.push([(row, 1.0)]));
        matrix.cost_offset = -matrix.split(program.target().terms(), ranges, &mut entries) as f64;
        let widest = ranges.iter().map(|range| range.upper - range.lower).fold(1, u32::max);
        matrix.set_costs(&entries, widest.into());
        matrix
    }

    /// Sets `entries` to the terms that have a column, and returns the sum of the others.
    fn split(
        &self,
        terms: impl Iterator<Item = (u32, i64)>,
        ranges: &[Range],
        entries: &mut Vec<(u32, f64)>,
    ) -> i128 {
        entries.clear();
        let mut fixed_part = 0;
        for (variable, coefficient) in terms {
            match self.column_of[variable as usize] {
                NONE => {
                    let value = ranges[variable as usize].lower;
                    fixed_part += i128::from(coefficient) * i128::from(value);
                }
                column => entries.push((column, coefficient as f64)),
            }
        }
        fixed_part
    }

    /// No variable moves further than `widest`.
    fn set_costs(&mut self, target: &[(u32, f64)], widest: f64) {
        let total: f64 = target.iter().map(|(_, value)| value.abs()).sum();
        self.cost_unit = (total / target.len().max(1) as f64).max(1.0);
        for &(column, value) in target {
            self.costs[column as usize] = -value / self.cost_unit;
        }
        let perturbation = (MOST_PERTURBATION_IN_UNITS / self.cost_unit / widest)
            .clamp(LEAST_PERTURBATION, PERTURBATION);
        for (cost, &variable) in self.costs.iter_mut().zip(&self.variables) {
            // Seeded by the variable, so that a basis stays optimal when the matrix is rebuilt.
            *cost += perturbation * (0.5 + fastrand::Rng::with_seed(variable.into()).f64());
        }
        self.dual_tolerance = TOLERANCE_PER_PERTURBATION * perturbation;
    }

    pub(super) fn row_count(&self) -> usize {
        self.numbers.len()
    }

    /// Without the slacks.
    pub(super) fn column_count(&self) -> usize {
        self.variables.len()
    }
}
