//! All that happens before the first branch.

use std::rc::Rc;

use super::exact::{self, INFINITE};
use super::first_order::FirstOrder;
use super::lp::{Basis, Lp};
use super::node::{Node, Relaxed};
use super::proof_log::ROOT;
use super::search::Search;

const MOST_PROPAGATION_PASSES: usize = 10;
/// With more rows than this, the first-order method goes before the simplex method.
const MOST_ROWS_FOR_SIMPLEX_ALONE: usize = 200;
/// The first-order method may take this many steps for each row squared, which is about what the
/// simplex method will take.
const FIRST_ORDER_STEPS_PER_ROW_SQUARED: u64 = 30;
const MOST_ROUNDS_OF_CUTS: usize = 30;
/// Cutting ends after so many rounds in a row that each close less than this share of the gap.
const MOST_WEAK_ROUNDS: usize = 3;
const WEAK_ROUND: f64 = 0.03;
/// Cuts are dense and slow down every node, so they stay only if they close this share of the gap.
const SHARE_TO_KEEP_CUTS: f64 = 0.25;

impl Search<'_> {
    pub(super) fn explore_from_the_root(&mut self) {
        let mut node = Node { bound: self.root_bound.clone(), entry: ROOT };
        // Even a search that is over before it begins should have a solution to show.
        if self.cutoff == INFINITE {
            self.take_heuristic_turn();
        }
        let rows: Vec<u32> = self.program.constraints().collect();
        let relaxed = self.solve_the_root(&mut node, &rows, &Basis::default());
        self.explore_below(node, relaxed);
    }

    /// Goes on from the root `node`, once it has been `relaxed`.
    pub(super) fn explore_below(&mut self, node: Node, relaxed: Relaxed) {
        if relaxed == Relaxed::Closed {
            return self.close(&node);
        }
        self.root_bound = node.bound.clone();
        self.postpone(node, None);
        self.explore();
    }

    /// Narrows the root by `rows`, and solves their relaxation from `basis`.
    pub(super) fn solve_the_root(
        &mut self,
        node: &mut Node,
        rows: &[u32],
        basis: &Basis,
    ) -> Relaxed {
        self.propagate(node, rows);
        if self.is_main() && rows.len() > MOST_ROWS_FOR_SIMPLEX_ALONE {
            self.ascend(node, rows);
        }
        if node.bound.value >= self.cutoff {
            return Relaxed::Closed;
        }
        if !self.is_over()
            && let Err(stop) = self.lease.grow(Lp::bytes(self.program))
        {
            self.effort.halt(stop);
        }
        if self.is_over() {
            return Relaxed::Interrupted;
        }
        self.lp = Lp::new(self.program, rows, &self.root, basis, self.effort);
        self.lp.start_from(basis, &self.ranges, self.effort);
        let mut relaxed = self.relax_the_root(node);
        if self.is_main() && relaxed == Relaxed::Open {
            self.has_hint = true;
            self.let_the_guide_improve();
            self.dive();
            self.search_a_neighbourhood();
            relaxed = self.cut(node);
        }
        relaxed
    }

    fn relax_the_root(&mut self, node: &mut Node) -> Relaxed {
        let relaxed = self.relax(node);
        if relaxed != Relaxed::Open {
            return relaxed;
        }
        self.offer_rounded_values();
        if node.bound.value >= self.cutoff {
            return Relaxed::Closed;
        }
        self.tighten(node);
        self.root.clone_from(&self.ranges);
        self.shed_fixed_columns();
        Relaxed::Open
    }

    /// Narrows the ranges by each row alone. A row that cannot hold closes the `node`.
    fn propagate(&mut self, node: &mut Node, rows: &[u32]) {
        for _ in 0..MOST_PROPAGATION_PASSES {
            let mut has_changed = false;
            for &number in rows {
                let row = &self.program.rows[number as usize];
                self.effort.spend(10 + 2 * row.len());
                let slack = row.highest(&self.ranges) - row.least;
                let alone = || Rc::new(vec![(number, 1)]);
                if slack < 0 {
                    node.bound =
                        self.sum.evaluate(self.program, alone(), &self.ranges, self.effort);
                    return;
                }
                let mut is_narrowed = false;
                for (variable, coefficient) in row.terms() {
                    let range = &mut self.ranges[variable as usize];
                    is_narrowed |= exact::narrow(range, coefficient.into(), slack);
                }
                if is_narrowed {
                    self.log.tighten(ROOT, alone());
                    has_changed = true;
                }
            }
            self.root.clone_from(&self.ranges);
            if !has_changed || self.is_over() {
                return;
            }
        }
    }

    /// Raises the bound by the first-order method, in turns with the heuristic.
    fn ascend(&mut self, node: &mut Node, rows: &[u32]) {
        let constraints =
            rows.iter().copied().filter(|row| !self.program.definitions.contains(row));
        let mut method = FirstOrder::new(self.program, constraints.collect(), &self.ranges);
        let allowance = FIRST_ORDER_STEPS_PER_ROW_SQUARED * (rows.len() as u64).pow(2);
        // Without room for the simplex method, this is all the bound that there will be.
        let is_last_resort = Lp::bytes(self.program) > self.lease.room()
            && self.effort.budget().time_left().is_some();
        while node.bound.value < self.cutoff
            && (self.own_steps() < allowance || is_last_resort)
            && !self.is_over()
        {
            method.advance(self.program, &self.ranges, self.effort);
            self.raise_bound(node, &method.duals(), 1.0);
            self.report(node.bound.value);
            self.values = method.values().to_vec();
            self.has_hint = true;
            self.let_the_guide_improve();
            if node.bound.value < self.cutoff {
                self.root_bound = node.bound.clone();
                self.narrow_the_root();
            }
        }
    }

    /// Adds rounds of cuts while they pay.
    fn cut(&mut self, node: &mut Node) -> Relaxed {
        let mut relaxed = self.relax_the_root(node);
        let first = self.lp.objective();
        let uncut_rows = self.lp.rows().to_vec();
        let mut weak_rounds = 0;
        for _ in 0..MOST_ROUNDS_OF_CUTS {
            if relaxed != Relaxed::Open || weak_rounds == MOST_WEAK_ROUNDS {
                break;
            }
            let before = self.lp.objective();
            let cuts = self.separate_cuts();
            if cuts.is_empty() {
                break;
            }
            self.rebuild(&[self.rows_worth_keeping(0), cuts].concat());
            relaxed = self.relax_the_root(node);
            let is_weak = self.share_of_the_gap_closed(before) < WEAK_ROUND;
            weak_rounds = if is_weak { weak_rounds + 1 } else { 0 };
        }
        if relaxed == Relaxed::Open {
            let do_cuts_pay = self.share_of_the_gap_closed(first) >= SHARE_TO_KEEP_CUTS;
            self.rebuild(&if do_cuts_pay { self.rows_worth_keeping(0) } else { uncut_rows });
            relaxed = self.relax_the_root(node);
        }
        relaxed
    }

    /// How far the objective has come since it was `earlier`, on its way to the cutoff.
    fn share_of_the_gap_closed(&self, earlier: f64) -> f64 {
        /// The gap that is assumed without a solution, as a share of the objective.
        const USUAL_GAP: f64 = 0.05;
        let gap = match self.cutoff {
            INFINITE => USUAL_GAP * earlier.abs(),
            _ => self.limit() - earlier,
        };
        (self.lp.objective() - earlier) / gap.max(f64::MIN_POSITIVE)
    }
}
