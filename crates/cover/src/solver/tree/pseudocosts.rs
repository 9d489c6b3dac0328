//! Pseudocosts (Bénichou and others, 1971): what branching on a column has gained before.
//!
//! A column that has raised the bound at one node tends to do so at others. A gain is recorded for
//! each unit of *leverage*: how far the column had to move, times a measure of its size. That makes
//! the gains of different columns comparable, so their overall mean can stand in for a column that
//! was never branched on. The usual cure for that, trial pivots as in strong branching, costs more
//! here than it saves.

use rustc_hash::FxHashMap;

/// The gain that is assumed before any is seen. It is positive so that the first branching goes by
/// leverage, and small so that real gains soon outweigh it.
const FIRST_GUESS: f64 = 1e-3;
/// One gain says little about the next, so the overall mean counts as this many of a column's own.
const WEIGHT_OF_THE_MEAN: f64 = 20.0;

/// One side of a branching.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    /// Not the column, since compacting a node renumbers those.
    pub(super) candidate: u32,
    pub(super) taken: bool,
    /// How far the column moves, times a measure of its size. It is positive.
    pub(super) leverage: f64,
    /// The relaxation's objective before the move.
    pub(super) objective: f64,
}

#[derive(Clone, Copy, Default)]
struct Gains {
    sum: f64,
    count: f64,
}

impl Gains {
    /// The mean, as if `prior` had been seen so many `times` as well.
    fn mean(self, prior: f64, times: f64) -> f64 {
        (self.sum + times * prior) / (self.count + times)
    }
}

/// The gains in the bound for each unit of leverage, from dropping and from taking.
#[derive(Default)]
pub(super) struct Pseudocosts {
    by_candidate: FxHashMap<u32, [Gains; 2]>,
    /// The sums over all candidates.
    overall: [Gains; 2],
}

impl Pseudocosts {
    /// Notes the objective that a branch has led to.
    pub(super) fn observe(&mut self, branch: Branch, objective: f64) {
        debug_assert!(branch.leverage > 0.0);
        let side = usize::from(branch.taken);
        let gain = (objective - branch.objective).max(0.0) / branch.leverage;
        for gains in [self.by_candidate.entry(branch.candidate).or_default(), &mut self.overall] {
            gains[side].sum += gain;
            gains[side].count += 1.0;
        }
    }

    /// How much a branch is likely to raise the objective.
    pub(super) fn estimate(&self, branch: Branch) -> f64 {
        let side = usize::from(branch.taken);
        let own = self.by_candidate.get(&branch.candidate).copied().unwrap_or_default();
        let typical = self.overall[side].mean(FIRST_GUESS, 1.0);
        own[side].mean(typical, WEIGHT_OF_THE_MEAN) * branch.leverage
    }
}
