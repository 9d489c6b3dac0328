//! The ratings, the packing and the walk, against their definitions and brute force.

use fastrand::Rng;
use hardnut_budget::{Budget, Effort};

use super::Swaps;
use super::packing::Packing;
use super::set::SwapSet;
use crate::Instance;
use crate::solver::incumbent::Incumbent;
use crate::solver::problem::Problem;
use crate::solver::tests::brute_force::least_cost_by_subsets;
use crate::solver::tests::families;

fn small(rng: &mut Rng) -> Instance {
    let count = rng.u32(5..=13);
    let sets = rng.u32(..5 * count);
    let size = rng.usize(2..=4);
    families::uniform(rng, count, sets, size)
}

/// The size of the best cover after some steps from the cover that takes everyone.
fn size_after(steps: u64, problem: &Problem, rng: &mut Rng) -> u64 {
    let budget = Budget::new();
    let effort = &mut Effort::new(&budget);
    let best = Incumbent::new(families::everyone(problem), u64::MAX);
    let mut swaps = Swaps::of(problem, &budget, effort).unwrap();
    for _ in 0..20 {
        effort.start_turn(steps / 20);
        swaps.advance(problem, &best, rng, effort);
    }
    let members = best.cover().candidates;
    assert!(problem.rows().iter().all(|row| row.iter().any(|one| members.contains(one))));
    members.len() as u64
}

#[test]
fn a_rating_is_the_best_that_any_removal_gives() {
    let rng = &mut Rng::with_seed(80);
    for _ in 0..100 {
        let problem = Problem::new(&small(rng), 1);
        let columns = 0..problem.column_count() as u32;
        let floors = Vec::from_iter(problem.needs.iter().map(|_| rng.u32(1..9)));
        let mut weights = floors.clone();
        let mut set = SwapSet::new(&problem, &floors);
        for step in 0..60 {
            set.toggle(&problem, rng.u32(columns.clone()));
            set.set_tabu(rng.u32(columns.clone()), rng.u8(..4) == 0);
            if let Some(&row) = rng.choice(set.uncovered()) {
                set.raise_weight(row);
                weights[row as usize] += 1;
            }
            if step % 20 == 19 {
                set.halve_weights(&floors);
                weights.iter_mut().zip(&floors).for_each(|(own, floor)| *own = (*own + floor) / 2);
            }
            let Some(added) = columns.clone().find(|&one| !set.is_member(one)) else { continue };
            let swap = set.rate(&problem, added);
            let covered = |toggled: &[u32]| -> i64 {
                let is_member = |one: &u32| set.is_member(*one) != toggled.contains(one);
                let rows = problem.rows().iter().zip(&weights);
                rows.filter(|(row, _)| row.iter().any(is_member))
                    .map(|(_, &it)| i64::from(it))
                    .sum()
            };
            let gain = |removed| covered(&[added, removed]) - covered(&[]);
            let removable = columns.clone().filter(|&one| set.is_member(one) && !set.is_tabu(one));
            let best = removable.map(gain).max();
            assert_eq!(swap.map(|swap| swap.gain), best);
            assert_eq!(swap.and_then(|swap| set.removed_by(swap)).map(gain), best);
        }
    }
}

#[test]
fn the_packing_is_below_the_optimum_and_the_walk_reaches_it() {
    let rng = &mut Rng::with_seed(81);
    for _ in 0..200 {
        let instance = small(rng);
        let least = least_cost_by_subsets(&instance).unwrap();
        let problem = Problem::new(&instance, 1);
        let packing = Packing::new(&problem, &mut Effort::new(&Budget::new()));
        assert!((1..=least).contains(&(packing.bound as u64)), "{instance:?}");
        assert_eq!(size_after(200_000, &problem, rng), least, "{instance:?}");
    }
}

#[test]
fn a_formula_is_packed_by_its_variables_and_satisfied() {
    let rng = &mut Rng::with_seed(82);
    let problem = Problem::new(&families::planted_formula(rng, 400), 1);
    assert_eq!(Packing::new(&problem, &mut Effort::new(&Budget::new())).bound, 400);
    assert_eq!(size_after(50_000_000, &problem, rng), 400);
}
