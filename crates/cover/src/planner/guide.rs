//! What the search for whole numbers needs to know about teams.

use hardnut_budget::Effort;
use hardnut_proof::plan::Lemma;
use rustc_hash::{FxHashMap, FxHashSet};

use super::assignment::Assignment;
use super::local_search::LocalSearch;
use super::model::hall_row;
use super::pool::Pool;
use crate::integer::{Guide, Program};

/// A flow is in whole numbers, so fractional values are counted in these parts of one.
const PARTS: f64 = (1 << 20) as f64;
/// A row that fractional values miss by less than this is not worth its place. Whole values miss
/// a row by at least 1.
const LEAST_VIOLATION: f64 = 0.01;
/// The weight of the latest values in their running mean.
const SHARE_OF_THE_LATEST: f64 = 0.3;

/// Told a program, the bound of its search, and its cutoff.
pub(super) type Reporter<'a> = &'a dyn Fn(&Program, i128, i128);

pub(super) struct TeamGuide<'a> {
    pool: &'a Pool<'a>,
    local_search: LocalSearch<'a>,
    /// Only under a limit on skills.
    assignment: Option<Assignment>,
    /// The number of the row that each set of goals has in the program.
    hall_rows: FxHashMap<Vec<u32>, u32>,
    /// Of the values that have violated some row.
    mean: Vec<f64>,
    reporter: Reporter<'a>,
}

impl<'a> TeamGuide<'a> {
    pub(super) fn new(pool: &'a Pool<'a>, reporter: Reporter<'a>, effort: &mut Effort) -> Self {
        let assignment = |most| Assignment::new(pool.holds.clone(), pool.goals.len(), most);
        Self {
            pool,
            local_search: LocalSearch::new(pool, effort),
            assignment: pool.terms.max_skills.map(assignment),
            hall_rows: FxHashMap::default(),
            mean: Vec::new(),
            reporter,
        }
    }

    /// Takes all lemmas from `program`, for a search with other right sides. It starts with Hall's
    /// condition for all goals together, which is often most of what a limit on skills costs.
    pub(super) fn prepare(&mut self, program: &mut Program) {
        self.hall_rows.clear();
        program.forget_lemmas();
        if let Some(max_skills) = self.pool.terms.max_skills {
            let goals: Vec<u32> = (0..self.pool.goals.len() as u32).collect();
            let row = hall_row(self.pool, &goals, max_skills, &program.ranges);
            self.hall_rows.insert(goals.clone(), program.add_lemma(row, Lemma::Hall(goals)));
        }
    }

    /// The rows of the sets of goals that `values` overload.
    fn overloaded_rows(
        &mut self,
        values: &[f64],
        program: &mut Program,
        effort: &mut Effort,
    ) -> Vec<u32> {
        let pool = self.pool;
        let (Some(assignment), Some(max_skills)) = (&mut self.assignment, pool.terms.max_skills)
        else {
            return Vec::new();
        };
        let (counts, is_met) = values.split_at(pool.kinds.len());
        effort.spend(5 * values.len());
        for (kind, count) in counts.iter().enumerate() {
            assignment.set_copies(kind, (count * PARTS).round() as u64);
        }
        for (number, (goal, share)) in pool.goals.iter().zip(is_met).enumerate() {
            assignment.set_demand(number, (share * f64::from(goal.need) * PARTS).round() as u64);
        }
        assignment.fill(effort);
        let mut violated = Vec::new();
        for goals in assignment.overloaded_sets(effort) {
            let row = hall_row(pool, &goals, max_skills, &program.ranges);
            let edges: usize = goals.iter().map(|&goal| pool.holders[goal as usize].len()).sum();
            effort.spend(2 * edges + 20 * counts.len());
            if row.shortfall(values) >= LEAST_VIOLATION {
                let known = self.hall_rows.entry(goals);
                violated.push(
                    *known.or_insert_with_key(|it| program.add_lemma(row, Lemma::Hall(it.clone()))),
                );
            }
        }
        violated
    }
}

impl Guide for TeamGuide<'_> {
    fn has_rows(&self) -> bool {
        self.assignment.is_some()
    }

    /// One solution of a relaxation shows only a few of the many sets that are nearly overloaded,
    /// and the next solution just moves to others. Their running mean shows the union, whose row
    /// rules them all out.
    fn separate(&mut self, values: &[f64], program: &mut Program, effort: &mut Effort) -> Vec<u32> {
        let mut rows = self.overloaded_rows(values, program, effort);
        if !rows.is_empty() {
            let mut mean = std::mem::take(&mut self.mean);
            mean.resize(values.len(), 0.0);
            mean.iter_mut()
                .zip(values)
                .for_each(|(mean, value)| *mean += SHARE_OF_THE_LATEST * (value - *mean));
            rows.extend(self.overloaded_rows(&mean, program, effort));
            self.mean = mean;
        }
        let mut seen = FxHashSet::default();
        rows.retain(|&row| seen.insert(row));
        rows
    }

    fn improve(&mut self, hint: Option<&[f64]>, effort: &mut Effort) -> Option<Vec<u32>> {
        self.local_search.advance(hint, effort).map(|choice| choice.to_point(self.pool))
    }

    fn report(&self, program: &Program, bound: i128, cutoff: i128) {
        (self.reporter)(program, bound, cutoff);
    }
}
