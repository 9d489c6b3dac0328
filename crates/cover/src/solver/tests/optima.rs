use fastrand::Rng;
use hardnut_budget::Budget;
use hardnut_proof::cover::Record;

use super::brute_force::{is_minimal_team, least_cost_by_states, minimal_teams};
use super::{cost, families, one_thread, solve_and_check};
use crate::{Options, Status, solve};

#[test]
fn agrees_with_brute_force_with_and_without_a_proof() {
    let rng = &mut Rng::with_seed(10);
    for _ in 0..1500 {
        let instance = families::tiny(rng);
        let least = minimal_teams(&instance).first().map(|team| team.cost);
        let proved = solve_and_check(&instance, Options::new(), &one_thread());
        let unproved = solve(&instance, &Options::new(), &one_thread());
        assert_eq!(cost(&proved), least, "{instance:?}");
        assert_eq!(proved.team, unproved.team, "{instance:?}");
        assert_eq!(unproved.status, least.map_or(Status::Infeasible, |_| Status::Optimal));
        assert!(proved.team.is_none_or(|team| is_minimal_team(&instance, &team.members)));
    }
}

#[test]
fn many_candidates_for_few_skills_agree_with_a_table_of_needs() {
    let rng = &mut Rng::with_seed(11);
    for _ in 0..60 {
        let needs = (0..5).map(|_| rng.u32(1..=3)).collect();
        let costs = families::costs(rng, 50);
        let instance = families::random(rng, needs, costs, 35);
        let solution = solve_and_check(&instance, Options::new(), &one_thread());
        assert_eq!(cost(&solution), least_cost_by_states(&instance), "{instance:?}");
    }
}

#[test]
fn every_kind_of_cost_is_proved_optimal_beyond_the_reach_of_brute_force() {
    let rng = &mut Rng::with_seed(12);
    for _ in 0..200 {
        let instance = families::middling(rng);
        let solution = solve_and_check(&instance, Options::new(), &one_thread());
        assert_eq!(solution.status, Status::Optimal, "{instance:?}");
        assert!(is_minimal_team(&instance, &solution.team.unwrap().members));
    }
}

#[test]
fn steiner_triples_have_their_published_optima() {
    for (dimension, optimum) in [(2, 5), (3, 18)] {
        let solution =
            solve_and_check(&families::steiner(dimension), Options::new(), &one_thread());
        assert_eq!((solution.status, cost(&solution)), (Status::Optimal, Some(optimum)));
    }
}

#[test]
fn independent_parts_are_proved_apart() {
    let part = families::steiner(2);
    let instance = (1..40).fold(part.clone(), |whole, _| families::beside(whole, &part));
    let solution = solve_and_check(&instance, Options::new(), &one_thread());
    assert_eq!((solution.status, cost(&solution)), (Status::Optimal, Some(40 * 5)));
    assert_eq!(solution.proof.unwrap().parts.len(), 40);
}

#[test]
fn threads_share_a_long_search_and_its_proof() {
    let rng = &mut Rng::with_seed(13);
    let costs = (0..90).map(|_| rng.u64(50..60)).collect();
    let instance = families::with_a_team(families::random(rng, vec![2; 70], costs, 10));
    let alone = solve(&instance, &Options::new(), &one_thread());
    let together = solve_and_check(&instance, Options::new(), &Budget::new().with_threads(4));
    assert_eq!((together.status, cost(&together)), (Status::Optimal, cost(&alone)));
}

#[test]
fn a_problem_with_hundreds_of_rows_goes_from_ascent_to_sifting_to_branching() {
    let rng = &mut Rng::with_seed(14);
    let costs = (0..2000).map(|_| rng.u64(1..100).pow(2)).collect();
    let instance = families::with_a_team(families::random(rng, vec![1; 600], costs, 2));
    assert_eq!(solve_and_check(&instance, Options::new(), &one_thread()).status, Status::Optimal);
}

#[test]
fn parts_that_come_apart_only_in_the_search_are_proved_apart_too() {
    let rng = &mut Rng::with_seed(15);
    let mut parts = vec![families::steiner(2); 15];
    for _ in 0..10 {
        let costs = (0..10).map(|_| rng.u64(1..9)).collect();
        parts.push(families::with_a_team(families::random(rng, vec![2; 8], costs, 50)));
    }
    parts.push(families::steiner(3));
    let least = 18 + parts[..25].iter().map(|part| minimal_teams(part)[0].cost).sum::<u64>();
    let instance = families::tied(&parts);

    let whole = solve_and_check(&instance, Options::new(), &Budget::new().with_threads(2));
    assert_eq!((whole.status, cost(&whole)), (Status::Optimal, Some(least)));
    let mut records = whole.proof.iter().flat_map(|proof| &proof.parts).flat_map(|part| &part.tree);
    assert!(records.any(|record| matches!(record, Record::Divide { .. })));
    for effort in [29, 31, 32, 34, 38].map(|millions| millions * 1_000_000) {
        let early = solve_and_check(&instance, Options::new().with_effort(effort), &one_thread());
        assert!(early.lower_bound <= least && cost(&early) >= Some(least));
    }
}
