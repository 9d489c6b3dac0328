//! Which holders of an uncovered row are worth rating.
//!
//! A rating reads a whole column, so of a long row only some holders get one. Chance picks them,
//! unless the columns are so long and the uncovered rows so few that it is quicker to add up what
//! every holder would gain. Then a few of those that gain most do better than many by chance.

use std::cmp::Reverse;

use fastrand::Rng;

use super::set::SwapSet;
use crate::solver::problem::Problem;

/// Of a longer row, only a run of this many holders is rated, so that a step stays cheap.
const MOST_BY_CHANCE: usize = 50;
/// So many of the holders that gain most are rated. The very best alone often relieves no member.
const MOST_BY_GAIN: usize = 12;
/// The work of ranking a holder by its gain.
const STEPS_PER_HOLDER: usize = 4;

pub(super) struct Shortlist {
    /// For each holder of the row at hand, the weight of its uncovered rows. Other columns have
    /// whatever has piled up, which is never read.
    gains: Vec<u32>,
    holders: Vec<u32>,
    /// The mean number of holders of a row, and of rows of a column.
    row_length: usize,
    column_length: usize,
}

impl Shortlist {
    pub(super) fn new(problem: &Problem) -> Self {
        let entries = problem.columns.entries().len();
        Self {
            gains: vec![0; problem.column_count()],
            holders: Vec::new(),
            row_length: entries / problem.row_count().max(1),
            column_length: entries / problem.column_count(),
        }
    }

    /// The holders of `row` to rate, and the steps that it took to choose them.
    pub(super) fn of<'a>(
        &'a mut self,
        problem: &'a Problem,
        set: &SwapSet,
        row: u32,
        rng: &mut Rng,
    ) -> (&'a [u32], usize) {
        let all = &problem.rows()[row as usize];
        if all.len() <= MOST_BY_CHANCE {
            return (all, 0);
        }
        self.holders.clear();
        let steps_to_rank = set.uncovered().len() * self.row_length + STEPS_PER_HOLDER * all.len();
        let steps_saved = (MOST_BY_CHANCE - MOST_BY_GAIN) * self.column_length;
        if steps_to_rank < steps_saved {
            self.choose_by_gain(problem, set, all);
            return (&self.holders, steps_to_rank);
        }
        let (before, after) = all.split_at(rng.usize(..all.len()));
        self.holders.extend(after.iter().chain(before).take(MOST_BY_CHANCE));
        (&self.holders, 0)
    }

    /// Among those that gain alike, the longest absent come first.
    fn choose_by_gain(&mut self, problem: &Problem, set: &SwapSet, all: &[u32]) {
        let gains = &mut self.gains[..];
        all.iter().for_each(|&holder| gains[holder as usize] = 0);
        for &row in set.uncovered() {
            let weight = set.weight(row);
            for &holder in &problem.rows()[row as usize] {
                gains[holder as usize] = gains[holder as usize].wrapping_add(weight);
            }
        }
        self.holders.extend(all);
        self.holders.select_nth_unstable_by_key(MOST_BY_GAIN, |&holder| {
            (Reverse(gains[holder as usize]), set.moved_at(holder))
        });
        self.holders.truncate(MOST_BY_GAIN);
    }
}
