//! The steps of the search: which swap to make, what may not be undone, and how the weights change.

use std::ops::Range;

use fastrand::Rng;
use hardnut_budget::Effort;

use super::packing::Packing;
use super::set::{Swap, SwapSet};
use super::shortlist::Shortlist;
use crate::solver::heuristics::index_set::IndexSet;
use crate::solver::incumbent::Incumbent;
use crate::solver::partial::Partial;
use crate::solver::problem::Problem;

/// The work of a step, apart from its ratings and moves.
const STEPS_PER_STEP: usize = 40;

/// Weights rise by one at a time, so the higher their floor, the longer a walk stays in one valley.
const FLOOR_WHEN_FREE: u32 = 10;
/// A row within a group is so heavy that it is never given up for others.
const FLOOR_WITHIN_A_GROUP: u32 = 1000;
const FLOOR_ACROSS_GROUPS: u32 = 3;

/// The weights are halved after so many raises for each hundred rows. How much a walk should
/// remember differs from problem to problem, so it goes through these in turn.
const MEMORIES: [usize; 4] = [80, 40, 20, 10];
const HALVINGS_PER_MEMORY: usize = 4;

/// A walk, between two steps.
pub(super) struct Walk {
    set: SwapSet,
    shortlist: Shortlist,
    /// For each row, its first weight, and its least.
    floors: Vec<u32>,
    /// How many times a row has grown heavier since the weights were halved.
    raises: usize,
    halvings: usize,
    step: u64,
    /// A column that has moved is tabu for a number of steps that is drawn from these.
    tenures: Range<u64>,
    /// The columns that are tabu, each with the last step for which it is.
    tabu: Vec<(u32, u64)>,
    /// The columns in which the set differs from the smallest cover that it has been, and the size
    /// of that. Copying each new cover would take longer than finding it.
    changed: IndexSet,
    best_size: usize,
}

impl Walk {
    /// It allows for a packing as well.
    pub(super) fn bytes(problem: &Problem) -> usize {
        let own = size_of::<u32>() * (problem.row_count() + 4 * problem.column_count());
        own + SwapSet::bytes(problem)
    }

    /// A walk to which all rows are alike.
    pub(super) fn free(problem: &Problem) -> Self {
        Self::new(problem, vec![FLOOR_WHEN_FREE; problem.row_count()], 1..3)
    }

    /// A walk that changes only which members each group has. That leaves so few moves that a
    /// longer tabu would bar most of them.
    pub(super) fn within(packing: &Packing, problem: &Problem) -> Self {
        let floor_of = |row| match packing.encloses(problem, row) {
            true => FLOOR_WITHIN_A_GROUP,
            false => FLOOR_ACROSS_GROUPS,
        };
        Self::new(problem, (0..problem.row_count()).map(floor_of).collect(), 0..2)
    }

    fn new(problem: &Problem, floors: Vec<u32>, tenures: Range<u64>) -> Self {
        Self {
            set: SwapSet::new(problem, &floors),
            shortlist: Shortlist::new(problem),
            floors,
            raises: 0,
            halvings: 0,
            step: 0,
            tenures,
            tabu: Vec::new(),
            changed: IndexSet::new(problem.column_count()),
            best_size: usize::MAX,
        }
    }

    /// Walks until the turn is over. If the incumbent, which has no more than `known_size` columns,
    /// is better than any cover of its own, it goes on from there with the weights that it has.
    pub(super) fn advance(
        &mut self,
        problem: &Problem,
        incumbent: &Incumbent,
        known_size: usize,
        rng: &mut Rng,
        effort: &mut Effort,
    ) {
        if known_size < self.best_size {
            self.move_to(problem, &problem.columns_of(&incumbent.cover().candidates), effort);
        }
        while !effort.turn_is_over() {
            match rng.choice(self.set.uncovered()) {
                Some(&row) => self.cover(problem, row, rng, effort),
                None => self.shrink(problem),
            }
            effort.spend(STEPS_PER_STEP + self.set.take_steps());
        }
        if self.best_size < known_size {
            let was_member = |&one: &u32| self.set.is_member(one) != self.changed.contains(one);
            let best: Vec<u32> = (0..problem.column_count() as u32).filter(was_member).collect();
            debug_assert_eq!(best.len(), self.best_size);
            effort.spend(4 * problem.column_count());
            incumbent.offer(Partial::new(problem).selection(problem, &best));
        }
    }

    /// Makes these columns the members, unless there is a stop first.
    fn move_to(&mut self, problem: &Problem, members: &[u32], effort: &mut Effort) {
        let mut is_wanted = vec![false; problem.column_count()];
        members.iter().for_each(|&member| is_wanted[member as usize] = true);
        effort.spend(20 * members.len() + problem.column_count());
        for (column, is_wanted) in (0..).zip(is_wanted) {
            if is_wanted != self.set.is_member(column) && effort.stop().is_none() {
                self.toggle(problem, column);
                effort.spend(self.set.take_steps());
            }
        }
        self.note_if_best();
    }

    fn note_if_best(&mut self) {
        if self.set.uncovered().is_empty() && self.set.size() < self.best_size {
            self.best_size = self.set.size();
            self.changed.clear();
        }
    }

    /// Removes the member that a cover misses least.
    fn shrink(&mut self, problem: &Problem) {
        self.tabu.drain(..).for_each(|(column, _)| self.set.set_tabu(column, false));
        if let Some(member) = self.set.least_missed() {
            self.toggle(problem, member);
            self.note_if_best();
        }
    }

    /// Makes the best swap that covers a row, unless all are tabu.
    fn cover(&mut self, problem: &Problem, row: u32, rng: &mut Rng, effort: &mut Effort) {
        self.step += 1;
        let expired = self.tabu.extract_if(.., |&mut (_, last)| last < self.step);
        expired.for_each(|(column, _)| self.set.set_tabu(column, false));
        let swap = self.best_swap(problem, row, rng, effort);
        if let Some(swap) = swap
            && let Some(removed) = self.set.removed_by(swap)
        {
            for column in [swap.added, removed] {
                let tenure = rng.u64(self.tenures.clone());
                if tenure > 0 {
                    self.set.set_tabu(column, true);
                    self.tabu.push((column, self.step + tenure));
                }
                self.toggle(problem, column);
            }
            self.note_if_best();
        }
        if swap.is_none_or(|swap| swap.gain <= 0) {
            self.raise_a_weight(rng);
        }
    }

    /// Where no swap helps, one uncovered row grows heavier. Old weights fade, since they tell of
    /// valleys that have long been left.
    fn raise_a_weight(&mut self, rng: &mut Rng) {
        let Some(&row) = rng.choice(self.set.uncovered()) else { return };
        self.set.raise_weight(row);
        self.raises += 1;
        let memory = MEMORIES[self.halvings / HALVINGS_PER_MEMORY % MEMORIES.len()];
        if 100 * self.raises > memory * self.floors.len() {
            self.set.halve_weights(&self.floors);
            self.raises = 0;
            self.halvings += 1;
        }
    }

    /// The swap that gains most; among equals, the one that adds the longest absent.
    fn best_swap(
        &mut self,
        problem: &Problem,
        row: u32,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Option<Swap> {
        let (holders, steps) = self.shortlist.of(problem, &self.set, row, rng);
        effort.spend(steps);
        let mut best: Option<Swap> = None;
        for &holder in holders {
            if !self.set.is_tabu(holder)
                && let Some(swap) = self.set.rate(problem, holder)
                && best.is_none_or(|best| {
                    swap.gain > best.gain
                        || swap.gain == best.gain
                            && self.set.moved_at(holder) < self.set.moved_at(best.added)
                })
            {
                best = Some(swap);
            }
        }
        best
    }

    fn toggle(&mut self, problem: &Problem, column: u32) {
        self.set.toggle(problem, column);
        if self.changed.contains(column) {
            self.changed.remove(column);
        } else {
            self.changed.insert(column);
        }
    }
}
