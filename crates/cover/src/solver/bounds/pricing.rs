//! Finds the few columns that matter at given prices: the core of Caprara, Fischetti and Toth
//! (1999).

use hardnut_budget::Effort;

use crate::solver::partial::{Fate, Partial};
use crate::solver::problem::Problem;

/// A first guess: each row at the least that any of its columns costs for a row.
pub(in crate::solver) fn first_prices(problem: &Problem) -> Vec<f64> {
    let mut prices = vec![f64::MAX; problem.row_count()];
    for (rows, &cost) in problem.columns.iter().zip(&problem.costs) {
        let share = cost as f64 / rows.len() as f64;
        for &row in rows {
            let price = &mut prices[row as usize];
            *price = if share < *price { share } else { *price };
        }
    }
    prices
}

/// A column's cost, less the prices of its rows.
#[inline]
pub(in crate::solver) fn reduced_cost(problem: &Problem, column: u32, prices: &[f64]) -> f64 {
    let worth: f64 = problem.column(column).iter().map(|&row| prices[row as usize]).sum();
    problem.costs[column as usize] as f64 - worth
}

/// A key that sorts columns by a score, to single precision; [`column_of`] undoes it.
#[inline]
pub(in crate::solver) fn ranked(score: f64, column: u32) -> u64 {
    let bits = (score as f32).to_bits();
    let ordered = if bits >> 31 == 1 { !bits } else { bits | 1 << 31 };
    u64::from(ordered) << 32 | u64::from(column)
}

#[inline]
pub(in crate::solver) fn column_of(key: u64) -> u32 {
    key as u32
}

/// The free columns at some prices.
pub(in crate::solver) struct Pricing {
    /// The Lagrangian bound, with what has been paid.
    pub(in crate::solver) bound: f64,
    pub(in crate::solver) reduced: Vec<(u32, f64)>,
}

impl Pricing {
    pub(in crate::solver) fn new(
        problem: &Problem,
        partial: &Partial,
        prices: &[f64],
        effort: &mut Effort,
    ) -> Self {
        effort.spend(problem.size());
        let priced = |column| (column, reduced_cost(problem, column, prices));
        let reduced: Vec<_> = partial.columns(Fate::Free).map(priced).collect();
        let needs =
            prices.iter().zip(partial.unmet()).map(|(price, &need)| price * f64::from(need));
        let gains = reduced.iter().map(|(_, reduced)| reduced.min(0.0));
        Self { bound: partial.paid() as f64 + needs.chain(gains).sum::<f64>(), reduced }
    }

    /// The columns that are among the best of some unmet row, ascending: for each row, as many
    /// as it needs and `spare` more.
    pub(in crate::solver) fn core(
        &self,
        problem: &Problem,
        partial: &Partial,
        spare: u32,
        effort: &mut Effort,
    ) -> Vec<u32> {
        let quota = |&unmet: &u32| if unmet > 0 { unmet.saturating_add(spare) } else { 0 };
        let mut wanted: Vec<u32> = partial.unmet().iter().map(quota).collect();
        let mut waiting: Vec<u64> =
            self.reduced.iter().map(|&(column, reduced)| ranked(reduced, column)).collect();
        let mut core = Vec::new();
        // Most rows are served by the first batch, and few of the other columns need sorting.
        let mut batch = 2 * problem.row_count().max(1);
        while !waiting.is_empty() {
            effort.spend(problem.size() / 2);
            batch = batch.min(waiting.len());
            waiting.select_nth_unstable(batch - 1);
            waiting[..batch].sort_unstable();
            let helps = |column: u32, wanted: &[u32]| {
                problem.column(column).iter().fold(0, |any, &row| any | wanted[row as usize]) > 0
            };
            for column in waiting.drain(..batch).map(column_of) {
                if helps(column, &wanted) {
                    core.push(column);
                    for &row in problem.column(column) {
                        wanted[row as usize] = wanted[row as usize].saturating_sub(1);
                    }
                }
            }
            waiting.retain(|&key| helps(column_of(key), &wanted));
            batch *= 2;
        }
        core.sort_unstable();
        core
    }
}
