//! The kinds of instance on which multipliers prove little, through the whole solver.

use fastrand::Rng;
use hardnut_budget::{Budget, Stop};
use hardnut_proof::cover::Record;

use super::{cost, families, one_thread, solve_and_check};
use crate::{Instance, Options, Solution, Status, solve};

/// Proves the optimum on one thread within these steps, and again on three.
fn prove(instance: &Instance, millions: u64) -> Solution {
    let options = Options::new().with_effort(millions * 1_000_000);
    let alone = solve_and_check(instance, options, &one_thread());
    assert_eq!(alone.status, Status::Optimal, "{} of {:?}", alone.lower_bound, cost(&alone));
    let together = solve_and_check(instance, Options::new(), &Budget::new().with_threads(3));
    assert_eq!((together.status, cost(&together)), (Status::Optimal, cost(&alone)));
    assert_eq!(cost(&solve(instance, &Options::new(), &one_thread())), cost(&alone));
    alone
}

fn has(solution: &Solution, is_wanted: fn(&Record) -> bool) -> bool {
    let parts = solution.proof.iter().flat_map(|proof| &proof.parts);
    parts.flat_map(|part| &part.tree).any(is_wanted)
}

#[test]
fn a_mesh_is_proved_by_cores() {
    let instance = families::mesh(&mut Rng::with_seed(60), 28);
    assert!(has(&prove(&instance, 1000), |record| matches!(record, Record::Cores(_))));
}

#[test]
fn a_small_graph_is_proved_by_groups() {
    let instance = families::uniform(&mut Rng::with_seed(61), 130, 800, 2);
    assert!(has(&prove(&instance, 100), |record| matches!(record, Record::Groups(_))));
}

#[test]
fn a_dense_matrix_is_proved_by_the_checkers_own_search() {
    let instance = families::random(&mut Rng::with_seed(62), vec![1; 120], vec![1; 200], 33);
    assert!(has(&prove(&instance, 200), |record| *record == Record::Exhaust));
}

#[test]
fn a_formula_in_disguise_is_satisfied() {
    let instance = families::planted_formula(&mut Rng::with_seed(63), 300);
    assert_eq!(cost(&prove(&instance, 100)), Some(300));
}

#[test]
fn each_kind_proves_its_bound_wherever_it_is_cut_short() {
    let rng = &mut Rng::with_seed(64);
    let dense = families::random(rng, vec![1; 300], vec![1; 400], 15);
    for instance in [families::mesh(rng, 60), families::uniform(rng, 250, 1500, 2), dense] {
        let mut last = 0;
        for shift in 18..26 {
            let options = Options::new().with_effort(rng.u64(1 << shift..2 << shift));
            let solution = solve_and_check(&instance, options, &one_thread());
            assert!(solution.status == Status::Feasible && solution.lower_bound >= last);
            last = solution.lower_bound;
        }
    }
}

#[test]
fn each_kind_proves_its_bound_when_memory_runs_out() {
    let rng = &mut Rng::with_seed(65);
    for instance in [families::uniform(rng, 400, 1200, 3), families::uniform(rng, 300, 1800, 2)] {
        let budget = Budget::new().with_threads(2).with_memory(5 << 20);
        let solution = solve_and_check(&instance, Options::new(), &budget);
        assert_eq!((solution.status, solution.stop), (Status::Feasible, Some(Stop::Memory)));
        assert!(solution.lower_bound > 100);
    }
}
