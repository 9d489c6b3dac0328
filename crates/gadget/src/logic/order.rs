//! The order in which decision diagrams test the inputs.
//!
//! The sum of x1·y1, …, xn·yn takes 2n nodes if each x is next to its y, and 2^n if all x come
//! first. So inputs that share a term are kept together, greedily.

use super::cube::{first_bits, positions};
use super::function::Function;
use crate::model::Relation;

/// Of a longer list of entries, only so many are looked at, evenly spaced.
const MOST_ENTRIES: usize = 4096;

/// Each input once. The next is the one that does most to finish the cubes of the entries.
///
/// A function with no more inputs than a relation has small diagrams in any order.
pub(super) fn order_of_inputs(function: &Function) -> Vec<usize> {
    let inputs = function.inputs.len();
    if inputs <= Relation::MAX_ARITY {
        return Vec::from_iter(0..inputs);
    }
    let entries = function.entries.iter().step_by(1 + function.entries.len() / MOST_ENTRIES);
    let mut order = Vec::new();
    let mut unplaced = first_bits(inputs);
    loop {
        let mut scores = vec![0.0; inputs];
        for entry in entries.clone() {
            let open = entry.cube.fixed & unplaced;
            let share = 1.0 / f64::from(open.count_ones());
            positions(open).for_each(|input| scores[input] += share);
        }
        let higher_first = |&one: &usize, &other: &usize| scores[other].total_cmp(&scores[one]);
        let Some(next) = positions(unplaced).min_by(higher_first) else { return order };
        order.push(next);
        unplaced &= !(1 << next);
    }
}
