//! Looks for a better solution where the relaxation and the best solution agree.
//!
//! This is relaxation induced neighbourhood search (Danna, Rothberg and Le Pape, 2005): what the
//! two have in common is fixed, and the small program that is left gets a short search of its own.

use super::node::{Node, WHOLE};
use super::program::Range;
use super::proof_log::ROOT;
use super::search::{Purpose, Search, Task};

/// Neighbourhoods that find nothing get one step in so many.
const STEPS_PER_IDLE_NEIGHBOURHOOD_STEP: u64 = 10;
/// Of those, dives get one in so many.
const STEPS_PER_STEP_OF_A_DIVE: u64 = 3;
/// One neighbourhood may take one step for every so many of the search, and at least the second.
const STEPS_PER_STEP_OF_ONE: u64 = 4;
const LEAST_STEPS: u64 = 3_000_000;
/// A neighbourhood with more than this share of the free variables is no easier than the whole.
const LARGEST_SHARE: f64 = 0.7;

impl Search<'_> {
    /// `values` must be a solution of the relaxation.
    pub(super) fn search_a_neighbourhood_if_due(&mut self) {
        let own = self.own_steps();
        let earned = own.min(2 * self.steps.neighbourhood_success);
        let due = earned.max(own / STEPS_PER_IDLE_NEIGHBOURHOOD_STEP);
        if !self.is_main() || self.steps.neighbourhoods > due || self.is_over() {
            return;
        }
        if self.steps.dives * STEPS_PER_STEP_OF_A_DIVE < self.steps.neighbourhoods {
            self.dive();
        } else {
            self.search_a_neighbourhood();
        }
    }

    pub(super) fn search_a_neighbourhood(&mut self) {
        if let Some(ranges) = self.neighbourhood() {
            self.search_within(ranges, Purpose::Neighbourhood);
        }
    }

    /// Looks for a solution below the present node.
    pub(super) fn dive(&mut self) {
        let start = self.effort.spent();
        self.search_within(self.ranges.clone(), Purpose::Dive);
        self.steps.dives += self.effort.spent() - start;
    }

    /// Each variable lies between its two values. Without a solution, it is its value rounded.
    fn neighbourhood(&mut self) -> Option<Vec<Range>> {
        let steps = 10 * self.root.len();
        self.effort.spend(steps);
        self.steps.neighbourhoods += steps as u64;
        let mut ranges = self.root.clone();
        let mut free_before = 0.0;
        let mut free_after = 0.0;
        for (variable, range) in ranges.iter_mut().enumerate() {
            if self.program.is_implied[variable] || range.is_fixed() {
                continue;
            }
            let value = self.values[variable];
            let best = self.best.as_ref().map_or(value, |best| best[variable].into());
            let within = |end: f64| (end as u32).clamp(range.lower, range.upper);
            let lower = within((value.min(best) + WHOLE).floor());
            let upper = within((value.max(best) - WHOLE).ceil()).max(lower);
            *range = Range { lower, upper };
            free_before += 1.0;
            free_after += f64::from(lower < upper);
        }
        (free_after <= LARGEST_SHARE * free_before).then_some(ranges)
    }

    fn search_within(&mut self, ranges: Vec<Range>, purpose: Purpose) {
        if self.is_over() || self.lp.objective() > self.limit() {
            return;
        }
        let start = self.effort.spent();
        let allowance = LEAST_STEPS.max(self.own_steps() / STEPS_PER_STEP_OF_ONE);
        let step_limit = self.task.step_limit.min(start.saturating_add(allowance));
        let task = Task { cutoff: self.cutoff, step_limit, wants_proof: false, ..self.task };
        let mut search = Search::new(self.program, self.guide, task, ranges, self.effort);
        search.purpose = purpose;
        search.pseudocosts.clone_from(&self.pseudocosts);
        let mut node = Node { bound: search.root_bound.clone(), entry: ROOT };
        let relaxed = search.solve_the_root(&mut node, self.lp.rows(), &self.lp.basis());
        search.plant(node, relaxed);
        search.explore(u64::MAX);
        let point = search.best.take();
        drop(search);
        let is_better = point.is_some_and(|point| self.offer(point));
        self.steps.neighbourhoods += self.effort.spent() - start;
        if is_better {
            self.steps.neighbourhood_success = self.steps.neighbourhoods;
        }
    }
}
