//! Rows that other rows imply, and columns that other columns can replace.

use hardnut_budget::Effort;
use hardnut_proof::cover::Reduction;

use crate::lists::Lists;
use crate::solver::partial::Partial;
use crate::solver::problem::Problem;

/// A search for supersets ends once it has found none for this many steps. In a matrix of millions
/// of entries that has none, its [`allowance`] would otherwise take seconds from the heuristics.
const PATIENCE: u64 = 50_000_000;

/// Ignores each row that has all the holders of another, and no larger a need. Whoever meets the
/// other row meets this one too.
pub(super) fn ignore_rows(
    problem: &Problem,
    partial: &mut Partial,
    effort: &mut Effort,
) -> Vec<Reduction> {
    let rows = problem.rows();
    let needs = problem.needs.iter().map(|&need| need.into());
    let mut finder = SupersetFinder::new(rows, &problem.columns, needs, effort);
    // Short rows imply the most.
    let mut order = Vec::from_iter(0..problem.row_count() as u32);
    order.sort_by_key(|&row| rows[row as usize].len());
    for row in order {
        if finder.must_end(effort) {
            break;
        }
        // An ignored row implies nothing, so of two equal rows one stays.
        if partial.unmet()[row as usize] > 0 {
            let needed = |other: u32| partial.unmet()[other as usize] > 0;
            for implied in finder.supersets(row, needed, usize::MAX, effort) {
                partial.ignore(implied);
            }
        }
    }
    ignored_rows(problem, partial)
}

/// The reason for leaving out every row that `partial` no longer needs, if there is any.
pub(super) fn ignored_rows(problem: &Problem, partial: &Partial) -> Vec<Reduction> {
    let rows = problem.skills.iter().zip(partial.unmet());
    let skills: Vec<u32> =
        rows.filter(|(_, unmet)| **unmet == 0).map(|(&skill, _)| skill).collect();
    if skills.is_empty() { Vec::new() } else { vec![Reduction::Ignore(skills)] }
}

/// Drops each column whose rows are all held by others that cost no more.
///
/// With needs above 1, one such substitute is not enough, since a cover may have both. It takes as
/// many as the largest need among the column's rows. Then a cover with the column either lacks a
/// substitute, and can exchange the two, or has them all, and meets those rows without it.
pub(super) fn drop_columns(
    problem: &Problem,
    partial: &mut Partial,
    effort: &mut Effort,
) -> Vec<Reduction> {
    let mut finder = SupersetFinder::new(
        &problem.columns,
        problem.rows(),
        problem.costs.iter().copied(),
        effort,
    );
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
            partial.fix(problem, column, false);
            substitutes.iter_mut().for_each(|one| *one = problem.candidates[*one as usize]);
            let candidate = problem.candidates[column as usize];
            reasons.push(Reduction::Drop { candidate, substitutes });
        }
    }
    reasons
}

/// Finds the supersets of a set whose weight is no greater than its own.
struct SupersetFinder<'a> {
    sets: &'a Lists,
    /// For each element, the sets that hold it.
    holders: &'a Lists,
    /// For each set, its elements modulo 64 as bits, and its weight. A superset has every bit of
    /// its subset, so most sets are ruled out without reading them.
    summaries: Vec<(u64, u64)>,
    /// It ends when this much effort has been spent.
    end: u64,
    /// The effort that had been spent when it began, or last found a superset.
    last_find: u64,
}

impl<'a> SupersetFinder<'a> {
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
        let summaries = sets.iter().map(bits).zip(weights).collect();
        Self { sets, holders, summaries, end, last_find: effort.spent() }
    }

    fn must_end(&self, effort: &Effort) -> bool {
        effort.spent() > self.end.min(self.last_find + PATIENCE) || effort.stop().is_some()
    }

    /// The first `most` of them that are `eligible`, ascending.
    fn supersets(
        &mut self,
        set: u32,
        eligible: impl Fn(u32) -> bool,
        most: usize,
        effort: &mut Effort,
    ) -> Vec<u32> {
        let elements = &self.sets[set as usize];
        let (bits, weight) = self.summaries[set as usize];
        // A superset holds every element, so only the holders of the rarest need be tried.
        let holders = elements.iter().map(|&element| &self.holders[element as usize]);
        let suspects = holders.min_by_key(|holders| holders.len()).unwrap_or_default();
        effort.spend(elements.len() + suspects.len());
        let likely = suspects.iter().copied().filter(|&other| {
            let (other_bits, other_weight) = self.summaries[other as usize];
            (bits & !other_bits == 0) & (other_weight <= weight) && other != set && eligible(other)
        });
        let found: Vec<u32> = likely
            .filter(|&other| includes(&self.sets[other as usize], elements, effort))
            .take(most)
            .collect();
        if !found.is_empty() {
            self.last_find = effort.spent();
        }
        found
    }
}

/// A search for supersets is quadratic at worst, so it is given only this many steps: a linear
/// number, and enough for a small problem to be searched in full. What it misses only stays in.
pub(super) fn allowance(entries: usize) -> u64 {
    const STEPS_PER_ENTRY: u64 = 100;
    const STEPS_IN_ANY_CASE: u64 = 20_000_000;
    STEPS_IN_ANY_CASE + STEPS_PER_ENTRY * entries as u64
}

/// Whether `large` has every element of `small`. Both are ascending.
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
