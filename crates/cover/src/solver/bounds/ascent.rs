//! Raises the Lagrangian bound by the volume algorithm (Barahona and Anbil, 2000): each step starts
//! from the best prices so far, along a running mean of subgradients. It works on a core of columns
//! that is priced anew in each round (Caprara, Fischetti and Toth, 1999).

use hardnut_budget::Effort;

use super::pricing::{Pricing, reduced_cost};
use crate::lists::gather;
use crate::solver::partial::Partial;
use crate::solver::problem::Problem;

const CORE_SPARE: u32 = 4;
const STEPS_PER_ROUND: usize = 20;
/// The weight of the latest subgradient in the direction.
const NOVELTY: f64 = 0.05;
const FIRST_STRIDE: f64 = 0.1;
/// The stride is multiplied by these after a step that raises the bound, and one that does not.
const LENGTHEN: f64 = 1.1;
const SHORTEN: f64 = 0.98;
/// And by this after a round whose prices were good only for the core.
const RETREAT: f64 = 0.5;
/// A column stays in the core while its reduced cost is below this share of its cost.
const STAY: f64 = 0.3;
/// A round is idle if it raises the bound by less than these shares of the cutoff and of the gap.
const LEAST_GAIN: f64 = 3e-4;
const LEAST_GAIN_OF_GAP: f64 = 5e-3;

/// An ascent, between two rounds.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Ascent {
    /// The prices with the best bound on the whole problem, and that bound.
    prices: Vec<f64>,
    bound: f64,
    /// The prices that were best on the last core.
    core_prices: Vec<f64>,
    /// Both are empty until the first round.
    core: Vec<u32>,
    direction: Vec<f64>,
    stride: f64,
    idle_rounds: u32,
    patience: u32,
}

impl Ascent {
    /// Starts from `prices`, and ends after `patience` idle rounds in a row.
    pub(in crate::solver) fn new(prices: Vec<f64>, patience: u32) -> Self {
        Self {
            core_prices: prices.clone(),
            bound: f64::MIN,
            prices,
            core: Vec::new(),
            direction: Vec::new(),
            stride: FIRST_STRIDE,
            idle_rounds: 0,
            patience,
        }
    }

    pub(in crate::solver) fn prices(&self) -> &[f64] {
        &self.prices
    }

    /// What the best prices show, up to rounding.
    pub(in crate::solver) fn bound(&self) -> f64 {
        self.bound
    }

    /// Starts afresh, in a problem with only these rows.
    pub(in crate::solver) fn keep_rows(&mut self, rows: &[u32]) {
        *self = Self::new(gather(&self.prices, rows), self.patience);
    }

    /// To be called when a column is no longer free.
    pub(in crate::solver) fn forget_core(&mut self) {
        self.core.clear();
    }

    /// Climbs for one round, showing `visit` the core and the prices of each step. Returns
    /// whether the ascent is over, for want of progress or since no cover is below `cutoff`.
    pub(in crate::solver) fn round(
        &mut self,
        problem: &Problem,
        partial: &Partial,
        cutoff: u64,
        effort: &mut Effort,
        visit: impl FnMut(&Problem, &[f64], &mut Effort),
    ) -> bool {
        if self.core.is_empty() {
            self.price(problem, partial, effort);
        }
        let target = cutoff.saturating_sub(partial.paid()) as f64;
        self.climb(&problem.with_columns(partial, &self.core), target, effort, visit);
        if effort.stop().is_some() {
            return false;
        }
        let before = self.bound;
        self.price(problem, partial, effort);
        let gap = cutoff as f64 - self.bound;
        let gained = self.bound - before > (LEAST_GAIN * target).min(LEAST_GAIN_OF_GAP * gap);
        self.idle_rounds = if gained { 0 } else { self.idle_rounds + 1 };
        self.idle_rounds >= self.patience || gap < 0.99
    }

    fn climb(
        &mut self,
        core: &Problem,
        target: f64,
        effort: &mut Effort,
        mut visit: impl FnMut(&Problem, &[f64], &mut Effort),
    ) {
        let (mut best, gradient) = subgradient(core, &self.core_prices);
        if self.direction.is_empty() {
            self.direction = gradient;
        }
        // Prices can differ by orders of magnitude, so the dear ones move faster.
        let mean = self.core_prices.iter().sum::<f64>() / self.core_prices.len() as f64;
        let speeds: Vec<f64> =
            self.core_prices.iter().map(|price| (0.1 + price / (mean + 1e-9)).sqrt()).collect();
        for _ in 0..STEPS_PER_ROUND {
            effort.spend(core.size() + 8 * core.row_count());
            if effort.stop().is_some() {
                return;
            }
            let trial = self.step(&speeds, (target - best).max(0.001 * target));
            visit(core, &trial, effort);
            let (bound, gradient) = subgradient(core, &trial);
            for (direction, slope) in self.direction.iter_mut().zip(gradient) {
                *direction += NOVELTY * (slope - *direction);
            }
            self.stride = (self.stride * if bound > best { LENGTHEN } else { SHORTEN }).min(2.0);
            if bound > best {
                (best, self.core_prices) = (bound, trial);
            }
        }
    }

    /// Prices that would raise the bound by the stride's share of `gap`, if it were linear.
    fn step(&self, speeds: &[f64], gap: f64) -> Vec<f64> {
        let rows = || self.core_prices.iter().zip(&self.direction).zip(speeds);
        let movable = rows().map(|((&price, &slope), speed)| {
            let slope = if price > 0.0 { slope } else { slope.max(0.0) };
            speed * slope * slope
        });
        let length = self.stride * gap / movable.sum::<f64>().max(1e-3);
        rows().map(|((price, slope), speed)| (price + length * speed * slope).max(0.0)).collect()
    }

    fn price(&mut self, problem: &Problem, partial: &Partial, effort: &mut Effort) {
        for (price, &unmet) in self.core_prices.iter_mut().zip(partial.unmet()) {
            *price = if unmet > 0 { *price } else { 0.0 };
        }
        let pricing = Pricing::new(problem, partial, &self.core_prices, effort);
        let fresh = pricing.core(problem, partial, CORE_SPARE, effort);
        if pricing.bound > self.bound {
            self.bound = pricing.bound;
            self.prices.clone_from(&self.core_prices);
            let cost = |column: u32| problem.costs[column as usize] as f64;
            self.core
                .retain(|&one| reduced_cost(problem, one, &self.core_prices) < STAY * cost(one));
        } else {
            // The core misled: go back, with the columns that it lacked.
            self.core_prices.clone_from(&self.prices);
            self.stride *= RETREAT;
        }
        self.core.extend(fresh);
        self.core.sort();
        self.core.dedup();
    }
}

/// The bound at `prices`, without what has been paid, and a direction in which it rises.
fn subgradient(problem: &Problem, prices: &[f64]) -> (f64, Vec<f64>) {
    let mut gradient: Vec<f64> = problem.needs.iter().map(|&need| need.into()).collect();
    let mut bound: f64 = prices.iter().zip(&gradient).map(|(price, need)| price * need).sum();
    for column in 0..problem.column_count() as u32 {
        let reduced = reduced_cost(problem, column, prices);
        if reduced < 0.0 {
            bound += reduced;
            problem.column(column).iter().for_each(|&row| gradient[row as usize] -= 1.0);
        }
    }
    (bound, gradient)
}
