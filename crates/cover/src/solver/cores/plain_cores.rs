//! The cores that can be read off the rows: cliques, and then the rows themselves, shortest first.
//!
//! Columns of which every two are the only holders of a row form a clique, and a cover lacks at
//! most one of them. Its rows, taken as they come, would pay for only half.

use hardnut_budget::Effort;

use super::Formula;
use super::sat::Outcome;
use crate::lists::Lists;
use crate::solver::problem::Problem;

/// A clique is sought among this many neighbours of a column, which takes their cube at worst.
const MOST_NEIGHBOURS: usize = 32;
/// The cores of a clique follow from its rows and its counters, with hardly a conflict.
const CONFLICTS_PER_CORE: u64 = 100;
/// The work of paying a row, for each holder.
const STEPS_PER_HOLDER: usize = 100;

pub(super) fn pay(problem: &Problem, formula: &mut Formula, effort: &mut Effort) {
    let mut neighbours = Lists::default();
    (0..problem.column_count() as u32).for_each(|it| neighbours.push_set(problem.partners(it)));
    effort.spend(4 * problem.size());
    // Those with the fewest neighbours have the fewest cliques to choose from.
    let mut columns = Vec::from_iter(0..problem.column_count() as u32);
    columns.sort_by_key(|&column| neighbours[column as usize].len());
    for column in columns {
        let clique = clique_of(column, &neighbours, formula, effort);
        if clique.len() > 2 {
            pay_clique(&clique, formula, effort);
        }
        if effort.stop().is_some() {
            return;
        }
    }

    // A row whose holders have few other rows keeps few others from being paid.
    let rows = problem.rows();
    let rivals = |row: usize| rows[row].iter().map(|&it| problem.column(it).len()).sum::<usize>();
    let mut order = Vec::from_iter(0..problem.row_count());
    order.sort_by_cached_key(|&row| (rows[row].len(), rivals(row)));
    for row in order {
        let Formula { solver, objective } = formula;
        if effort.stop().is_none() && rows[row].iter().all(|&column| objective.weight(column) > 0) {
            effort.spend(STEPS_PER_HOLDER * rows[row].len());
            objective.pay(&rows[row], problem.needs[row], row as u32, solver);
        }
    }
}

/// A large clique with this column, among those that still have a weight.
fn clique_of(column: u32, neighbours: &Lists, formula: &Formula, effort: &mut Effort) -> Vec<u32> {
    let has_weight = |&column: &u32| formula.objective.weight(column) > 0;
    if !has_weight(&column) {
        return Vec::new();
    }
    let around = neighbours[column as usize].iter().copied().filter(has_weight);
    let around = Vec::from_iter(around.take(MOST_NEIGHBOURS));
    effort.spend(10 * around.len().pow(2));
    let grow = |&second: &u32| {
        let mut clique = vec![column, second];
        for &next in &around {
            if clique[1..].iter().all(|one| neighbours[next as usize].binary_search(one).is_ok()) {
                clique.push(next);
            }
        }
        clique
    };
    around.iter().rev().map(grow).max_by_key(Vec::len).unwrap_or_default()
}

/// Each core joins one more column to the counter of those before it.
fn pay_clique(clique: &[u32], formula: &mut Formula, effort: &mut Effort) {
    while effort.stop().is_none() {
        let assumptions = formula.objective.above(clique);
        formula.ask(assumptions, CONFLICTS_PER_CORE, effort);
        let Some(Outcome::Core(core)) = formula.solver.answer(effort) else { return };
        formula.pay(&core);
        formula.raise();
    }
}
