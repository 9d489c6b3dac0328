//! Shrinks a problem without changing its least cost, and notes each step for the proof.

mod cascade;
mod dominance;
mod equal_rows;
mod parts;

use hardnut_budget::Effort;
use hardnut_proof::cover::Reduction;

pub(super) use parts::split;

use super::partial::Partial;
use super::problem::Problem;

/// Makes decisions in the partial solution, and returns the reasons for them.
type Rule = fn(&Problem, &mut Partial, &mut Effort) -> Vec<Reduction>;

/// These keep every minimal team, so alternatives can be sought in what they leave.
pub(super) const KEEPING_ALL_TEAMS: &[Rule] = &[force, equal_rows::merge, dominance::ignore_rows];

/// These keep at least one of the cheapest teams.
pub(super) const KEEPING_THE_OPTIMUM: &[Rule] = &[
    take_gratis,
    force,
    equal_rows::merge,
    dominance::ignore_rows,
    dominance::drop_columns,
    cascade::follow_up,
];

/// Rounds that gain little go on only in a problem with more rows than this, and only so long.
const EASY_ROWS: usize = 500;
const STEPS_FOR_SMALL_GAINS: u64 = 300_000_000;

/// Applies the rules to a problem that has a cover, in rounds, for as long as that pays.
pub(super) fn presolve(
    mut problem: Problem,
    rules: &[Rule],
    effort: &mut Effort,
) -> (Problem, Vec<Reduction>) {
    let extent = |problem: &Problem| problem.row_count() + problem.column_count();
    let end_of_small_gains = effort.spent() + STEPS_FOR_SMALL_GAINS;
    let mut reductions = Vec::new();
    loop {
        let before = extent(&problem);
        for rule in rules {
            if effort.stop().is_some() || problem.row_count() == 0 {
                return (problem, reductions);
            }
            let mut partial = Partial::new(&problem);
            let reasons = rule(&problem, &mut partial, effort);
            if !reasons.is_empty() {
                effort.spend(2 * problem.size());
                problem = problem.remainder(&partial);
                reductions.extend(reasons);
            }
        }
        let gain = before - extent(&problem);
        let patient = problem.row_count() > EASY_ROWS && effort.spent() < end_of_small_gains;
        if gain <= if patient { 0 } else { before / 8 } {
            return (problem, reductions);
        }
    }
}

fn take_gratis(problem: &Problem, partial: &mut Partial, _: &mut Effort) -> Vec<Reduction> {
    let mut reasons = Vec::new();
    for (column, _) in (0..).zip(&problem.costs).filter(|(_, cost)| **cost == 0) {
        partial.settle(problem, column, true);
        reasons.push(Reduction::Take(problem.candidates[column as usize]));
    }
    reasons
}

/// Takes every holder of a row that has none to spare.
fn force(problem: &Problem, partial: &mut Partial, effort: &mut Effort) -> Vec<Reduction> {
    effort.spend(problem.size());
    let holders = problem.columns.counts(problem.row_count());
    if holders.iter().zip(&problem.needs).all(|(holders, need)| holders > need) {
        return Vec::new();
    }
    let mut forced = Vec::new();
    for (column, rows) in (0..).zip(problem.columns.iter()) {
        let mut rows = rows.iter().map(|&row| row as usize);
        if let Some(row) = rows.find(|&row| holders[row] <= problem.needs[row]) {
            partial.settle(problem, column, true);
            forced.push(problem.skills[row]);
        }
    }
    forced.sort_unstable();
    forced.dedup();
    forced.into_iter().map(Reduction::Force).collect()
}

/// The reason for leaving out every row that `partial` no longer needs, if there is any.
fn ignored_rows(problem: &Problem, partial: &Partial) -> Vec<Reduction> {
    let rows = problem.skills.iter().zip(partial.unmet());
    let skills: Vec<u32> =
        rows.filter(|(_, unmet)| **unmet == 0).map(|(&skill, _)| skill).collect();
    if skills.is_empty() { Vec::new() } else { vec![Reduction::Ignore(skills)] }
}
