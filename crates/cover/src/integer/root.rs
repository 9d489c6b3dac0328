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
/// Cuts are tried once the tree has taken this many times the steps of the root, and some more.
const TREE_STEPS_PER_ROOT_STEP: u64 = 8;
const STEPS_BEFORE_CUTS: u64 = 20_000_000;

impl Search<'_> {
    pub(super) fn explore_from_the_root(&mut self) {
        let mut node = Node { bound: self.root_bound.clone(), entry: ROOT };
        // Even a search that is over before it begins should have a solution to show.
        if self.cutoff == INFINITE {
            self.take_heuristic_turn();
        }
        let rows: Vec<u32> = self.program.constraints().collect();
        let relaxed = self.solve_the_root(&mut node, &rows, &Basis::default());
        let basis = self.lp.basis();
        self.plant(node, relaxed);
        if !self.task.always_cuts {
            self.explore(TREE_STEPS_PER_ROOT_STEP * self.own_steps() + STEPS_BEFORE_CUTS);
        }
        if !self.queue.is_empty() && !self.is_over() {
            self.try_cuts(&basis);
            self.explore(u64::MAX);
        }
    }

    /// Starts a tree from the root `node`, once it has been `relaxed`.
    pub(super) fn plant(&mut self, node: Node, relaxed: Relaxed) {
        if relaxed == Relaxed::Closed {
            return self.close(&node);
        }
        self.root_bound = node.bound.clone();
        self.postpone(node, None);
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
            relaxed = self.relax_the_root(node);
        }
        relaxed
    }

    /// Like [`relax`](Self::relax), and what its bound fixes is fixed for the whole tree.
    pub(super) fn relax_the_root(&mut self, node: &mut Node) -> Relaxed {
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
}
