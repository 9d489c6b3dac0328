//! One pass that solves a chain or a tree, whatever its costs (Hoffman, Kolen and Sakarovitch, 1985).
//!
//! Each row in turn gets the highest price that its columns can still pay. Going back, each row that
//! is unmet takes the column that set its price. If that cover costs no more than the prices add up
//! to, they prove it the cheapest. A search would find the same, in far more than linear time.

use hardnut_budget::Effort;
use hardnut_proof::cover::{Part, Record};

use super::partial::Partial;
use super::problem::{Problem, Selection};

/// A smaller problem is soon searched, whatever its shape.
pub(super) const FEWEST_ROWS: usize = 1000;

/// The cheapest cover of a connected problem and the proof of that, if a sweep finds them.
pub(super) fn cheapest_cover(
    problem: &Problem,
    scale: u32,
    effort: &mut Effort,
) -> Option<(Selection, Part)> {
    if problem.needs.iter().any(|&need| need > 1) {
        return None;
    }
    // Spans of time tend to come in their order. A tree is swept from its leaves.
    let as_given = Vec::from_iter(0..problem.row_count() as u32);
    let (cover, prices) = sweep(problem, &as_given, effort)
        .or_else(|| sweep(problem, &farthest_first(problem, effort)?, effort))?;
    let priced = problem.skills.iter().zip(prices).filter(|&(_, price)| price > 0);
    let multipliers = priced.map(|(&skill, price)| (skill, price * u64::from(scale))).collect();
    let tree = vec![Record::Close(multipliers)];
    let proof = Part { skills: problem.skills.clone(), bound: cover.cost, tree };
    Some((cover, proof))
}

/// A cover, and for each row a price, if those add up to its cost.
fn sweep(problem: &Problem, order: &[u32], effort: &mut Effort) -> Option<(Selection, Vec<u64>)> {
    let mut slacks = problem.costs.clone();
    let mut prices = vec![0; problem.row_count()];
    let mut tightest = Vec::with_capacity(order.len());
    for &row in order {
        let holders = &problem.rows()[row as usize];
        proceed(holders.len(), effort)?;
        let column = *holders.iter().min_by_key(|&&column| slacks[column as usize])?;
        let price = slacks[column as usize];
        holders.iter().for_each(|&holder| slacks[holder as usize] -= price);
        prices[row as usize] = price;
        tightest.push(column);
    }
    let mut partial = Partial::new(problem);
    for (&row, &column) in order.iter().zip(&tightest).rev() {
        if partial.unmet()[row as usize] > 0 {
            // A price that is paid twice is a loss that nothing makes up.
            let is_paid =
                |&row: &u32| partial.unmet()[row as usize] == 0 && prices[row as usize] > 0;
            if problem.column(column).iter().any(is_paid) {
                return None;
            }
            partial.settle(problem, column, true);
        }
    }
    let cover = problem.selection(&partial, &[]);
    debug_assert_eq!(cover.cost, prices.iter().sum::<u64>());
    Some((cover, prices))
}

/// The rows, by falling distance from the first.
fn farthest_first(problem: &Problem, effort: &mut Effort) -> Option<Vec<u32>> {
    let mut is_reached = vec![false; problem.row_count()];
    let mut is_crossed = vec![false; problem.column_count()];
    let mut order = vec![0];
    is_reached[0] = true;
    for next in 0..problem.row_count() {
        for &column in &problem.rows()[*order.get(next)? as usize] {
            if !std::mem::replace(&mut is_crossed[column as usize], true) {
                let rows = problem.column(column);
                proceed(rows.len(), effort)?;
                let is_new = |&&row: &&u32| !std::mem::replace(&mut is_reached[row as usize], true);
                order.extend(rows.iter().filter(is_new));
            }
        }
    }
    order.reverse();
    Some(order)
}

/// Counts the work on so many entries. It is `None` after a stop.
fn proceed(entries: usize, effort: &mut Effort) -> Option<()> {
    const STEPS_PER_ENTRY: usize = 4;
    effort.spend(STEPS_PER_ENTRY * entries);
    effort.unless_stopped()
}
