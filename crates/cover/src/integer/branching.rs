//! Which variable to branch on: reliability branching (Achterberg, Koch and Martin, 2005).
//!
//! A variable's pseudocost is how much the objective has risen on average, for each unit by which a
//! branch moved it. Until it has been branched on a few times, a few pivots on each side tell more.

use super::lp::Outcome;
use super::node::WHOLE;
use super::program::Range;
use super::search::{Purpose, Search};

/// After this many observations on each side, a pseudocost is trusted.
const RELIABLE: u32 = 2;
const PIVOTS_OF_A_TRIAL: usize = 20;
/// Trials end when so many in a row have found nothing better.
const LOOKAHEAD: usize = 4;
/// In a score, a side counts with at least this share of the mean rise.
const LEAST_RISE: f64 = 1e-3;

/// Splits the range of `variable` after `at`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub(super) variable: usize,
    pub(super) at: u32,
    /// Its value in the relaxation.
    value: f64,
    pub(super) up_first: bool,
}

/// One side of a branch, from which the pseudocosts learn once it is solved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    variable: u32,
    is_up: bool,
    distance: f64,
    objective_before: f64,
}

impl Branch {
    fn new(variable: usize, value: f64, range: Range) -> Self {
        let at = (value as u32).clamp(range.lower, range.upper - 1);
        Self { variable, at, value, up_first: true }
    }

    /// One side's part of the `whole` range.
    pub(super) fn range(self, whole: Range, is_up: bool) -> Range {
        if is_up {
            Range { lower: self.at + 1, ..whole }
        } else {
            Range { upper: self.at, ..whole }
        }
    }

    pub(super) fn side(self, is_up: bool, objective_before: f64) -> Side {
        let distance = self.distance(is_up);
        Side { variable: self.variable as u32, is_up, distance, objective_before }
    }

    fn distance(self, is_up: bool) -> f64 {
        let fraction = self.value - f64::from(self.at);
        if is_up { 1.0 - fraction } else { fraction }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

/// Down, then up: for each variable, and for all together.
#[derive(Clone, Debug)]
pub(super) struct Pseudocosts {
    own: Vec<[Mean; 2]>,
    all: [Mean; 2],
}

impl Pseudocosts {
    pub(super) fn new(variable_count: usize) -> Self {
        Self { own: vec![Default::default(); variable_count], all: Default::default() }
    }

    pub(super) fn learn(&mut self, side: Side, objective: f64) {
        let rate = (objective - side.objective_before).max(0.0) / side.distance;
        if side.distance > WHOLE && rate.is_finite() {
            let own = &mut self.own[side.variable as usize];
            for mean in [&mut own[usize::from(side.is_up)], &mut self.all[usize::from(side.is_up)]]
            {
                mean.sum += rate;
                mean.count = mean.count.saturating_add(1);
            }
        }
    }

    fn is_reliable(&self, variable: usize) -> bool {
        self.own[variable].iter().all(|mean| mean.count >= RELIABLE)
    }

    /// The rises that are expected down and up.
    fn rises(&self, branch: Branch) -> [f64; 2] {
        [false, true].map(|is_up| {
            let own = self.own[branch.variable][usize::from(is_up)];
            let mean = if own.count > 0 { own } else { self.all[usize::from(is_up)] };
            let rate = if mean.count > 0 { mean.sum / f64::from(mean.count) } else { 1.0 };
            rate * branch.distance(is_up)
        })
    }

    /// The product of the rises, since a branch helps only if both of its sides do.
    fn score(&self, [down, up]: [f64; 2]) -> f64 {
        let [all_down, all_up] = self.all;
        let mean =
            (all_down.sum + all_up.sum) / (f64::from(all_down.count) + f64::from(all_up.count));
        let least = (LEAST_RISE * mean).max(WHOLE);
        down.max(least) * up.max(least)
    }
}

impl Search<'_> {
    /// There is none only if every variable is fixed.
    pub(super) fn choose_branch(&mut self) -> Option<Branch> {
        let mut candidates = self.fractional_variables();
        candidates.sort_unstable_by(|(one, _), (other, _)| other.total_cmp(one));
        let mut best: Option<(f64, Branch)> = None;
        let mut failures = 0;
        for (mut score, mut branch) in candidates {
            if self.is_main() && !self.pseudocosts.is_reliable(branch.variable) && !self.is_over() {
                let rises = [false, true].map(|is_up| self.try_side(branch, is_up));
                if let Some(closed) = rises.iter().position(|rise| rise.is_infinite()) {
                    // One side is as good as closed, so the tree does not grow.
                    branch.up_first = closed == 0;
                    return Some(branch);
                }
                score = self.pseudocosts.score(rises);
            }
            if best.is_none_or(|(best_score, _)| score > best_score) {
                best = Some((score, branch));
                failures = 0;
            } else {
                failures += 1;
            }
            if failures == LOOKAHEAD {
                break;
            }
        }
        best.map(|(_, branch)| branch).or_else(|| self.branch_on_a_whole_value())
    }

    /// With their scores. Implied variables are among them only if no other is fractional.
    fn fractional_variables(&mut self) -> Vec<(f64, Branch)> {
        self.effort.spend(self.values.len());
        let mut found = [Vec::new(), Vec::new()];
        for (variable, (&value, &range)) in self.values.iter().zip(&self.ranges).enumerate() {
            let is_inside = f64::from(range.lower) < value && value < f64::from(range.upper);
            if is_inside && (value - value.round()).abs() > WHOLE {
                let branch = Branch::new(variable, value, range);
                let score = match self.purpose {
                    Purpose::Dive => value.fract(),
                    _ => self.pseudocosts.score(self.pseudocosts.rises(branch)),
                };
                found[usize::from(self.program.is_implied[variable])].push((score, branch));
            }
        }
        let [free, implied] = found;
        if free.is_empty() { implied } else { free }
    }

    /// How far a few pivots raise the objective on one side; infinitely, if past the cutoff.
    fn try_side(&mut self, branch: Branch, is_up: bool) -> f64 {
        let before = self.lp.objective();
        let limit = self.limit();
        let range = branch.range(self.ranges[branch.variable], is_up);
        let effort = &mut *self.effort;
        let (outcome, after) = self.lp.try_out(|lp| {
            lp.narrow(branch.variable, range);
            (lp.solve(limit, PIVOTS_OF_A_TRIAL, effort), lp.objective())
        });
        self.pseudocosts.learn(branch.side(is_up, before), after.min(limit));
        match outcome {
            Outcome::Infeasible | Outcome::CutOff => f64::INFINITY,
            Outcome::Optimal | Outcome::Unfinished => (after - before).max(0.0),
        }
    }

    /// For a node that floating point takes for solved, and integers do not: the variable that
    /// costs the exact bound most. So the search ends whatever the rounding errors.
    fn branch_on_a_whole_value(&self) -> Option<Branch> {
        let free = (0..self.ranges.len()).filter(|&variable| !self.ranges[variable].is_fixed());
        let loss = |&it: &usize| self.sum.loss(it, self.values[it], self.ranges[it]);
        let variable = free.max_by(|one, other| loss(one).total_cmp(&loss(other)))?;
        Some(Branch::new(variable, self.values[variable].round(), self.ranges[variable]))
    }
}
