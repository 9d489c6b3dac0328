//! When to cut.
//!
//! Cuts are dense, and slow down every node. Most trees end sooner without them, so they are tried
//! only once a tree has grown for a while, when there is also a good solution to judge them by. If
//! they then close much of the gap at the root, the tree starts again, and each node cuts too.

use super::exact::INFINITE;
use super::lp::Basis;
use super::node::{Node, Relaxed};
use super::proof_log::ROOT;
use super::search::Search;

const MOST_ROUNDS: usize = 30;
/// Cutting ends after so many rounds in a row that each close less than this share of the gap.
const MOST_WEAK_ROUNDS: usize = 3;
const WEAK_ROUND: f64 = 0.03;
const SHARE_TO_KEEP_CUTS: f64 = 0.2;
/// The gap that is assumed without a solution, as a share of the objective.
const USUAL_GAP: f64 = 0.05;
/// A proof may need any cut, so none is freed. Nodes stop cutting once they fill so many bytes, or
/// one part in so many of the memory.
const MOST_BYTES: u64 = 256 << 20;
const PARTS_OF_THE_MEMORY: u64 = 8;

impl Search<'_> {
    /// Goes back to the root, which had this `basis`, and starts the tree again if cuts pay there.
    pub(super) fn try_cuts(&mut self, basis: &Basis) {
        let mut node = Node { bound: self.root_bound.clone(), entry: ROOT };
        self.ranges.clone_from(&self.root);
        // No node has cut yet, so every row of the relaxation holds at the root.
        self.lp.start_from(basis, &self.ranges, self.effort);
        let mut relaxed = self.relax_the_root(&mut node);
        let first = self.lp.objective();
        let mut weak_rounds = 0;
        for _ in 0..MOST_ROUNDS {
            let before = self.lp.objective();
            if relaxed != Relaxed::Open || weak_rounds == MOST_WEAK_ROUNDS || !self.add_cuts() {
                break;
            }
            relaxed = self.relax_the_root(&mut node);
            let is_weak = self.share_of_the_gap_closed(before) < WEAK_ROUND;
            weak_rounds = if is_weak { weak_rounds + 1 } else { 0 };
        }
        let is_strong = self.share_of_the_gap_closed(first) >= SHARE_TO_KEEP_CUTS;
        self.do_cuts_pay = relaxed == Relaxed::Open && (is_strong || self.task.always_cuts);
        if self.do_cuts_pay || relaxed == Relaxed::Closed {
            self.fell_the_tree();
            self.plant(node, relaxed);
        }
    }

    /// One round of cuts at the present `node`, whose relaxation is solved, if cuts pay.
    pub(super) fn cut_at(&mut self, node: &mut Node) -> Relaxed {
        let most = MOST_BYTES.min(self.effort.budget().memory() / PARTS_OF_THE_MEMORY);
        let has_cut = self.do_cuts_pay && self.program.lease.bytes() < most && self.add_cuts();
        if has_cut { self.relax(node) } else { Relaxed::Open }
    }

    /// Puts new cuts in place of the lemmas that are slack, and says whether there were any.
    fn add_cuts(&mut self) -> bool {
        let cuts = self.separate_cuts();
        if !cuts.is_empty() {
            self.rebuild(&[&self.rows_worth_keeping(0)[..], &cuts].concat());
        }
        !cuts.is_empty()
    }

    /// How far the objective has come since it was `earlier`, on its way to the cutoff.
    fn share_of_the_gap_closed(&self, earlier: f64) -> f64 {
        let gap = match self.cutoff {
            INFINITE => USUAL_GAP * earlier.abs(),
            _ => self.limit() - earlier,
        };
        (self.lp.objective() - earlier) / gap.max(f64::MIN_POSITIVE)
    }
}
