//! Rows that other rows imply, and columns that other columns can replace.

use hardnut_budget::Effort;
use hardnut_proof::cover::Reduction;

use super::ignored_rows;
use crate::lists::Lists;
use crate::solver::partial::Partial;
use crate::solver::problem::Problem;

/// Ignores each row that has all the holders of another, and no larger a need.
pub(super) fn ignore_rows(
    problem: &Problem,
    partial: &mut Partial,
    effort: &mut Effort,
) -> Vec<Reduction> {
    let rows = problem.rows();
    let needs = problem.needs.iter().map(|&need| need.into());
    let finder = Finder::new(rows, &problem.columns, needs, effort);
    // Short rows imply the most.
    let mut order = Vec::from_iter(0..problem.row_count() as u32);
    order.sort_by_key(|&row| rows[row as usize].len());
    for row in order {
        if finder.must_end(effort) {
            break;
        }
        if partial.unmet()[row as usize] > 0 {
            let needed = |other: u32| partial.unmet()[other as usize] > 0;
            for implied in finder.supersets(row, needed, usize::MAX, effort) {
                partial.ignore(implied);
            }
        }
    }
    ignored_rows(problem, partial)
}

/// Drops each column whose rows are all held by others that cost no more. It takes as many of
/// those as the largest need among the rows, since a team may have the rest of them already.
pub(super) fn drop_columns(
    problem: &Problem,
    partial: &mut Partial,
    effort: &mut Effort,
) -> Vec<Reduction> {
    let finder =
        Finder::new(&problem.columns, problem.rows(), problem.costs.iter().copied(), effort);
    let mut reasons = Vec::new();
    // Backwards, so that of two equals the first stays.
    for column in (0..problem.column_count() as u32).rev() {
        if finder.must_end(effort) {
            break;
        }
        let needs = problem.column(column).iter().map(|&row| problem.needs[row as usize]);
        let wanted = needs.max().unwrap_or(0) as usize;
        let mut substitutes = finder.supersets(column, |one| partial.is_free(one), wanted, effort);
        if substitutes.len() == wanted {
            partial.settle(problem, column, false);
            substitutes.iter_mut().for_each(|one| *one = problem.candidates[*one as usize]);
            let candidate = problem.candidates[column as usize];
            reasons.push(Reduction::Drop { candidate, substitutes });
        }
    }
    reasons
}

/// Finds the supersets of a set whose weight is no greater than its own.
struct Finder<'a> {
    sets: &'a Lists,
    /// For each element, the sets that hold it.
    holders: &'a Lists,
    /// For each set, its elements modulo 64 as bits, and its weight.
    summaries: Vec<(u64, u64)>,
    /// It ends when this much effort has been spent.
    end: u64,
}

impl<'a> Finder<'a> {
    fn new(
        sets: &'a Lists,
        holders: &'a Lists,
        weights: impl Iterator<Item = u64>,
        effort: &mut Effort,
    ) -> Self {
        let entries = sets.entries().len();
        effort.spend(2 * entries);
        let bits = |set: &[u32]| set.iter().fold(0, |bits, element| bits | 1 << (element % 64));
        let end = effort.spent() + allowance(entries);
        Self { sets, holders, summaries: sets.iter().map(bits).zip(weights).collect(), end }
    }

    fn must_end(&self, effort: &Effort) -> bool {
        effort.spent() > self.end || effort.stop().is_some()
    }

    /// The first `most` of them that are `eligible`, ascending.
    fn supersets(
        &self,
        set: u32,
        eligible: impl Fn(u32) -> bool,
        most: usize,
        effort: &mut Effort,
    ) -> Vec<u32> {
        let elements = &self.sets[set as usize];
        let (bits, weight) = self.summaries[set as usize];
        let holders = elements.iter().map(|&element| &self.holders[element as usize]);
        let suspects = holders.min_by_key(|holders| holders.len()).unwrap_or_default();
        effort.spend(elements.len() + suspects.len());
        let likely = suspects.iter().copied().filter(|&other| {
            let (other_bits, other_weight) = self.summaries[other as usize];
            (bits & !other_bits == 0) & (other_weight <= weight) && other != set && eligible(other)
        });
        likely
            .filter(|&other| includes(&self.sets[other as usize], elements, effort))
            .take(most)
            .collect()
    }
}

/// A search for supersets is quadratic at worst, so it is given only this many steps.
pub(super) fn allowance(entries: usize) -> u64 {
    const STEPS_PER_ENTRY: u64 = 100;
    const STEPS_IN_ANY_CASE: u64 = 20_000_000;
    STEPS_IN_ANY_CASE + STEPS_PER_ENTRY * entries as u64
}

/// Both are ascending.
pub(super) fn includes(large: &[u32], small: &[u32], effort: &mut Effort) -> bool {
    const STEPS_PER_SEARCH: usize = 10;
    if large.len() < small.len() {
        return false;
    }
    // The nth element of a subset is at most this far beyond the nth place.
    let surplus = large.len() - small.len();
    let absent = |(place, element)| large[place..=place + surplus].binary_search(element).is_err();
    let first_absent = small.iter().enumerate().position(absent);
    effort.spend(STEPS_PER_SEARCH * first_absent.map_or(small.len(), |place| place + 1));
    first_absent.is_none()
}
