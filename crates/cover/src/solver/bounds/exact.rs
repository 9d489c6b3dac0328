//! Evaluates prices in integers, just as the checker of certificates does. Every node is closed
//! and every column is fixed on this evidence alone.

use hardnut_proof::cover::Multipliers;

use crate::solver::partial::{Fate, Partial};
use crate::solver::problem::Problem;

/// Scaled costs, and the multipliers together, stay below this, so reduced costs fit in 64 bits.
const ROOM: i64 = 1 << 62;

/// The denominator of the multipliers: fine enough for rounding to cost a small part of a unit,
/// unless the costs leave no room for that.
pub(in crate::solver) fn scale_for(problem: &Problem) -> u32 {
    let total: u64 = problem.costs.iter().sum();
    ((ROOM as u64 >> 4) / total.max(1)).clamp(1, 1 << 16) as u32
}

/// A lower bound for a node and all of its descendants, with the multipliers that prove it.
#[derive(Debug, Default)]
pub(in crate::solver) struct Floor {
    pub(in crate::solver) bound: u64,
    pub(in crate::solver) multipliers: Multipliers,
}

/// What some prices prove at a node.
pub(in crate::solver) struct Evaluation {
    scale: i128,
    scaled_bound: i128,
    reduced: Vec<i64>,
    pub(in crate::solver) multipliers: Multipliers,
}

impl Evaluation {
    /// Any `prices` will do, even ones that are negative or not numbers.
    pub(in crate::solver) fn new(
        problem: &Problem,
        partial: &Partial,
        prices: &[f64],
        scale: u32,
    ) -> Self {
        let mut reduced: Vec<i64> =
            problem.costs.iter().map(|&cost| cost as i64 * i64::from(scale)).collect();
        let mut scaled_bound = i128::from(partial.paid()) * i128::from(scale);
        let mut multipliers = Vec::new();
        let mut room = ROOM;
        let rows = problem.rows();
        for (row, (&price, &unmet)) in prices.iter().zip(partial.unmet()).enumerate() {
            if price > 0.0 && unmet > 0 {
                let multiplier = ((price * f64::from(scale) + 0.5) as i64).min(room);
                room -= multiplier;
                scaled_bound += i128::from(multiplier) * i128::from(unmet);
                rows[row].iter().for_each(|&column| reduced[column as usize] -= multiplier);
                multipliers
                    .extend((multiplier > 0).then(|| (problem.skills[row], multiplier as u64)));
            }
        }
        for (reduced, &fate) in reduced.iter_mut().zip(partial.fates()) {
            *reduced = if fate == Fate::Free { *reduced } else { 0 };
            scaled_bound += i128::from((*reduced).min(0));
        }
        Self { scale: scale.into(), scaled_bound, reduced, multipliers }
    }

    /// No cover at the node costs less.
    pub(in crate::solver) fn bound(&self) -> u64 {
        let rounded_up = (self.scaled_bound.max(0) + self.scale - 1) / self.scale;
        rounded_up.try_into().unwrap_or(u64::MAX)
    }

    /// The free columns that every cover below `cutoff` must take (true) or drop (false).
    /// The cutoff must be above the bound.
    pub(in crate::solver) fn forced(&self, cutoff: u64) -> Vec<(u32, bool)> {
        let gap = self.scale * (i128::from(cutoff) - 1) - self.scaled_bound;
        let gap = i64::try_from(gap).unwrap_or(i64::MAX);
        let forced = (0..).zip(&self.reduced).filter(|(_, reduced)| reduced.abs() > gap);
        forced.map(|(column, &reduced)| (column, reduced < 0)).collect()
    }
}
