//! The heuristic of Caprara, Fischetti and Toth (1999). Near the best Lagrangian bound, the prices
//! of every step guide a greedy cover. The columns that the best of those chose first are taken for
//! good, and the rest of the problem is treated in the same way.

use fastrand::Rng;
use hardnut_budget::Effort;

use super::greedy::greedy;
use crate::lists::gather;
use crate::solver::bounds::ascent::Ascent;
use crate::solver::bounds::pricing::{column_of, ranked, reduced_cost};
use crate::solver::incumbent::Incumbent;
use crate::solver::partial::Partial;
use crate::solver::problem::{Problem, Selection};

const PATIENCE: u32 = 2;
/// Each level takes one in this many of the best cover's columns.
const LEVELS: usize = 12;

/// A dive, between two rounds of its ascent.
pub(super) struct Dive {
    problem: Problem,
    ascent: Ascent,
}

impl Dive {
    /// Keeps the best-priced members of `cover`, a random share of them, and solves for the rest.
    pub(super) fn refining(
        problem: &Problem,
        cover: &Selection,
        prices: &[f64],
        rng: &mut Rng,
    ) -> Self {
        let mut members = by_waste(problem, &problem.columns_of(&cover.candidates), prices, rng);
        members.truncate(if rng.u32(..4) == 0 {
            0
        } else {
            members.len() * rng.usize(20..70) / 100
        });
        Self::after_taking(problem, &members, prices, rng)
    }

    fn after_taking(problem: &Problem, columns: &[u32], prices: &[f64], rng: &mut Rng) -> Self {
        let mut partial = Partial::new(problem);
        columns.iter().for_each(|&column| partial.settle(problem, column, true));
        let mut prices = gather(prices, &partial.unmet_rows());
        prices.iter_mut().for_each(|price| *price *= 0.9 + 0.2 * rng.f64());
        Self { problem: problem.remainder(&partial), ascent: Ascent::new(prices, PATIENCE) }
    }

    /// Dives until the turn is over. Returns false once nothing better can be found below.
    pub(super) fn advance(
        &mut self,
        incumbent: &Incumbent,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> bool {
        while !effort.turn_is_over() {
            let partial = Partial::new(&self.problem);
            if !self.ascent.round(&self.problem, &partial, incumbent.cutoff(), effort, |_, _, _| {})
            {
                continue;
            }
            if self.ascent.bound() > incumbent.cutoff() as f64 - 1.0 {
                return false;
            }
            let Some(cover) = self.best_greedy_cover(&partial, incumbent.cutoff(), effort) else {
                return false;
            };
            let mut picks = self.problem.columns_of(&cover.candidates);
            incumbent.offer(cover);
            if picks.len() <= 1 {
                return false;
            }
            picks.truncate(picks.len().div_ceil(LEVELS));
            effort.spend(3 * self.problem.size());
            *self = Self::after_taking(&self.problem, &picks, self.ascent.prices(), rng);
        }
        true
    }

    fn best_greedy_cover(
        &mut self,
        partial: &Partial,
        cutoff: u64,
        effort: &mut Effort,
    ) -> Option<Selection> {
        let mut best: Option<Selection> = None;
        self.ascent.round(&self.problem, partial, cutoff, effort, |core, prices, effort| {
            let nothing = Partial::new(core);
            if let Some(picks) = greedy(core, &nothing, Vec::new(), prices, effort) {
                let cover = core.selection(&nothing, &picks);
                if best.as_ref().is_none_or(|best| cover.cost < best.cost) {
                    best = Some(cover);
                }
            }
        });
        best
    }
}

/// The members of a cover, by how much each adds to its distance from the bound, with some noise.
fn by_waste(problem: &Problem, members: &[u32], prices: &[f64], rng: &mut Rng) -> Vec<u32> {
    let mut held = vec![0.0; problem.row_count()];
    members.iter().flat_map(|&one| problem.column(one)).for_each(|&row| held[row as usize] += 1.0);
    let mut rank = |&member: &u32| {
        let rows = problem.column(member).iter().map(|&row| row as usize);
        let surplus =
            rows.map(|row| prices[row] * (1.0 - f64::from(problem.needs[row]) / held[row]));
        let waste = reduced_cost(problem, member, prices).max(0.0) + surplus.sum::<f64>();
        ranked(waste + 0.2 * rng.f64() * problem.costs[member as usize] as f64, member)
    };
    let mut keys: Vec<u64> = members.iter().map(&mut rank).collect();
    keys.sort_unstable();
    keys.into_iter().map(column_of).collect()
}
