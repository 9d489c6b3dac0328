//! The work at one node: its relaxation, its exact bound, and what that bound fixes.

use std::rc::Rc;

use super::exact::{self, Bound, Duals, INFINITE};
use super::lp::{Lp, Outcome};
use super::proof_log::Entry;
use super::search::Search;

/// A value this near to a whole number is taken for one.
pub(super) const WHOLE: f64 = 1e-6;
/// Between so many pivots, a long solve looks at its limits and lets the heuristic have a turn.
const PIVOTS_AT_A_TIME: usize = 200;
/// A solve with this many pivots for each row and column is taken to be cycling.
const MOST_PIVOTS_PER_LINE: usize = 30;
/// The relaxation goes this far past the cutoff, so that the exact bound most likely passes it too.
const MARGIN: f64 = 0.02;
/// So many of the guide's rows stay in the relaxation while they are slack.
const MOST_SLACK_LEMMAS: usize = 24;

/// Some ranges in which a better solution may be.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) bound: Bound,
    pub(super) entry: Entry,
}

/// What came of a node's relaxation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relaxed {
    /// Its bound has reached the cutoff.
    Closed,
    /// `values` are its solution, or the best that floating point could do.
    Open,
    /// The search is over.
    Interrupted,
}

impl Search<'_> {
    /// Solves the relaxation within the present ranges, and raises the bound of `node`.
    pub(super) fn relax(&mut self, node: &mut Node) -> Relaxed {
        let mut may_cut_off = true;
        let mut may_refresh = true;
        let mut pivots = 0;
        while node.bound.value < self.cutoff {
            let limit = if may_cut_off { self.limit() } else { f64::INFINITY };
            let outcome = self.lp.solve(limit, PIVOTS_AT_A_TIME, self.effort);
            let may_go_on = pivots < self.most_pivots() && !self.is_over();
            if outcome == Outcome::Optimal && may_go_on && self.add_violated_rows() {
                // Rows that come and go could cycle as well.
                pivots += 1;
                continue;
            }
            if outcome == Outcome::Infeasible {
                self.raise_bound(node, &self.lp.ray(), 0.0);
            }
            if node.bound.value < self.cutoff {
                self.raise_bound(node, &self.lp.duals(), 1.0);
            }
            match outcome {
                _ if node.bound.value >= self.cutoff => break,
                _ if self.is_over() => return Relaxed::Interrupted,
                Outcome::CutOff => may_cut_off = false,
                Outcome::Infeasible if std::mem::take(&mut may_refresh) => {
                    self.lp.refresh(self.effort);
                }
                Outcome::Unfinished if may_go_on => {
                    pivots += PIVOTS_AT_A_TIME;
                    self.let_the_guide_improve();
                    self.report(node.bound.value);
                }
                _ => {
                    self.lp.read_values(&self.ranges, &mut self.values);
                    return Relaxed::Open;
                }
            }
        }
        Relaxed::Closed
    }

    /// Once the relaxation's objective is above this, its node can be closed.
    pub(super) fn limit(&self) -> f64 {
        if self.cutoff == INFINITE { f64::INFINITY } else { (self.cutoff - 1) as f64 + MARGIN }
    }

    fn most_pivots(&self) -> usize {
        MOST_PIVOTS_PER_LINE * (self.lp.rows().len() + self.lp.column_count())
    }

    /// Adds up the rows by `duals`, and the target by `target`. The sum stays in `self.sum`, and
    /// `node` takes its bound unless it has a better one.
    pub(super) fn raise_bound(&mut self, node: &mut Node, duals: &Duals, target: f64) {
        let multipliers = Rc::new(exact::multipliers(self.program, duals, target));
        let bound = self.sum.evaluate(self.program, multipliers, &self.ranges, self.effort);
        if bound.value >= node.bound.value {
            node.bound = bound;
        }
    }

    /// Narrows the present ranges by the latest sum, which must have been evaluated for them.
    pub(super) fn tighten(&mut self, node: &Node) {
        let narrowed = self.sum.tighten(&mut self.ranges, self.cutoff);
        if !narrowed.is_empty() {
            self.log.tighten(node.entry, self.sum.multipliers());
        }
        for variable in narrowed {
            self.lp.narrow(variable as usize, self.ranges[variable as usize]);
        }
    }

    /// Asks the guide for rows that the relaxation's solution violates, and says if there were any.
    fn add_violated_rows(&mut self) -> bool {
        if !self.guide.has_rows() {
            return false;
        }
        self.lp.read_values(&self.ranges, &mut self.values);
        let mut violated = self.guide.separate(&self.values, self.program, self.effort);
        violated.retain(|row| !self.lp.rows().contains(row));
        if violated.is_empty() {
            return false;
        }
        let mut rows = self.rows_worth_keeping(MOST_SLACK_LEMMAS);
        rows.extend(&violated);
        self.rebuild(&rows);
        // A row that cannot fail within the root's ranges is left out, and changes nothing.
        violated.iter().any(|row| self.lp.rows().contains(row))
    }

    /// The relaxation's rows, without the lemmas that are slack but for the `most` latest.
    pub(super) fn rows_worth_keeping(&self, most: usize) -> Vec<u32> {
        let given = self.program.given_count() as u32;
        let is_idle = |row: u32| row >= given && !self.lp.is_tight(row);
        let mut rows = self.lp.rows().to_vec();
        let mut surplus = rows.iter().filter(|&&row| is_idle(row)).count().saturating_sub(most);
        rows.retain(|&row| {
            let is_dropped = surplus > 0 && is_idle(row);
            surplus -= usize::from(is_dropped);
            !is_dropped
        });
        rows
    }

    /// Makes the relaxation one of `rows`, without the variables that the root has fixed.
    pub(super) fn rebuild(&mut self, rows: &[u32]) {
        let basis = self.lp.basis();
        self.lp = Lp::new(self.program, rows, &self.root, &basis, self.effort);
        self.lp.start_from(&basis, &self.ranges, self.effort);
    }
}
