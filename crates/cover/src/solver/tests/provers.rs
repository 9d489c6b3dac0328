//! The cores and the exhaustive passes, each by itself, against brute force and the checker.

use fastrand::Rng;
use hardnut_budget::Effort;
use hardnut_proof::Watch;
use hardnut_proof::cover::{Part, Proof, Record, Step};

use super::brute_force::{is_team, least_cost_by_subsets, minimal_teams};
use super::certificates::{change_list, changed};
use super::{certificate_of, cost, families, one_thread};
use crate::solver::cores::CoreSearch;
use crate::solver::cost_units::CostUnits;
use crate::solver::exhaustive::Passes;
use crate::solver::incumbent::Incumbent;
use crate::solver::problem::Problem;
use crate::{Instance, Options, Solution, Status, solve};

/// A method, given how long each of its turns is, and how many it may have.
type Prover = fn(&Problem, &Incumbent, u64, usize) -> (u64, Vec<Record>);

fn by_cores(problem: &Problem, best: &Incumbent, turn: u64, turns: usize) -> (u64, Vec<Record>) {
    let effort = &mut Effort::new(&one_thread());
    let mut search = CoreSearch::new(problem, true, effort);
    for _ in 0..turns {
        if search.bound() >= best.cutoff() {
            break;
        }
        effort.start_turn(turn);
        search.advance(problem, best, effort);
    }
    (search.bound(), search.into_proof())
}

/// Two threads share the passes.
fn by_passes(problem: &Problem, best: &Incumbent, turn: u64, turns: usize) -> (u64, Vec<Record>) {
    let passes = Passes::of(problem, best.cutoff(), true).expect("a method suits");
    let work = || {
        let effort = &mut Effort::new(&one_thread());
        for _ in (0..turns).take_while(|_| passes.bound() < best.cutoff()) {
            effort.start_turn(turn);
            if !passes.advance(problem, best, 0, effort) {
                std::thread::yield_now();
            }
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(work);
        work();
    });
    (passes.bound(), passes.into_proof())
}

/// Starts from the cover that takes everyone. Returns the best cover's cost, and the proof.
fn run(prover: Prover, instance: &Instance, turn: u64, turns: usize) -> (u64, Part) {
    let units = CostUnits::new(instance);
    let problem = Problem::new(instance, units.unit());
    let best = Incumbent::new(families::everyone(&problem), u64::MAX);
    let (bound, tree) = prover(&problem, &best, turn, turns);
    assert!(is_team(instance, &units.team(&best.cover()).members));
    (units.cost(best.cost()), Part { skills: problem.skills, bound, tree })
}

/// The cost below which the checker agrees that there is no team, unless it rejects the proof.
fn accepted_bound(instance: &Instance, part: Part) -> Option<u64> {
    let lower_bound = CostUnits::new(instance).cost(part.bound);
    let solution = Solution {
        status: Status::Unknown,
        team: None,
        lower_bound,
        shortfalls: Vec::new(),
        alternatives: Vec::new(),
        stop: None,
        steps: 0,
        proof: Some(Proof { scale: 1, reductions: Vec::new(), parts: vec![part] }),
    };
    certificate_of(instance, solution, 0).check(&mut Watch::none()).ok().map(|_| lower_bound)
}

/// Turns of any length lead to the optimum, and to a proof that shows no more than that.
fn assert_proves(prover: Prover, instance: &Instance, least: u64, rng: &mut Rng) {
    let (cost, part) = run(prover, instance, 1 << rng.u32(..20), usize::MAX);
    assert_eq!(
        (cost, accepted_bound(instance, part.clone())),
        (least, Some(least)),
        "{instance:?}"
    );
    assert_eq!(accepted_bound(instance, Part { bound: part.bound + 1, ..part }), None);
}

/// Short rows with needs up to three, and costs of any kind but free.
fn sparse(rng: &mut Rng, count: u32) -> Instance {
    let size = rng.usize(2..=4);
    let sets = rng.u32(..4 * count);
    let mut instance = families::uniform(rng, count, sets, size);
    for (one, cost) in families::costs(rng, count as usize).into_iter().enumerate().rev() {
        instance.set_cost(one, (cost / 2).max(1)).unwrap();
    }
    let most = rng.u32(1..size as u32);
    (0..instance.skill_count() as u32).for_each(|it| instance.set_need(it, rng.u32(1..=most)));
    instance
}

fn graph(rng: &mut Rng, count: u32) -> Instance {
    let edges = rng.u32(..count * count / 2);
    families::uniform(rng, count, edges, 2)
}

/// Long rows, and costs so alike that even all candidates together count as few members.
fn dense(rng: &mut Rng, count: u32) -> Instance {
    let size = rng.usize(3..=count as usize / 2 + 1);
    let sets = rng.u32(..150);
    let mut instance = families::uniform(rng, count, sets, size);
    let dearest = rng.u64(8..=10);
    (0..count as usize).for_each(|one| instance.set_cost(one, rng.u64(8..=dearest)).unwrap());
    let most = rng.u32(1..=3);
    (0..instance.skill_count() as u32).for_each(|it| instance.set_need(it, rng.u32(1..=most)));
    instance
}

type Family = fn(&mut Rng, u32) -> Instance;

const PAIRINGS: [(Prover, Family); 4] =
    [(by_cores, sparse), (by_cores, graph), (by_passes, graph), (by_passes, dense)];

#[test]
fn each_method_agrees_with_brute_force() {
    let rng = &mut Rng::with_seed(50);
    for (prover, family) in PAIRINGS.repeat(250) {
        let count = rng.u32(4..=14);
        let instance = family(rng, count);
        assert_proves(prover, &instance, least_cost_by_subsets(&instance).unwrap(), rng);
    }
}

#[test]
fn the_methods_agree_on_graphs_beyond_the_reach_of_brute_force() {
    let rng = &mut Rng::with_seed(51);
    for _ in 0..30 {
        let edges = rng.u32(80..300);
        let instance = families::uniform(rng, 70, edges, 2);
        let (least, _) = run(by_passes, &instance, u64::MAX / 2, usize::MAX);
        assert_proves(by_passes, &instance, least, rng);
        assert_proves(by_cores, &instance, least, rng);
    }
}

#[test]
fn cores_agree_with_the_whole_solver_on_meshes_with_costs_and_needs() {
    let rng = &mut Rng::with_seed(55);
    for most_need in [1, 2, 3].repeat(4) {
        let mut mesh = families::mesh(rng, 12);
        (0..144).for_each(|one| mesh.set_cost(one, rng.u64(1..1000)).unwrap());
        (0..144).for_each(|skill| mesh.set_need(skill, rng.u32(1..=most_need)));
        let instance = families::with_a_team(mesh);
        let least = cost(&solve(&instance, &Options::new(), &one_thread())).unwrap();
        assert_proves(by_cores, &instance, least, rng);
    }
}

#[test]
fn graphs_of_every_width_of_bit_set_are_proved() {
    let rng = &mut Rng::with_seed(52);
    for count in [256, 257, 513] {
        // So dense a graph spares only a few vertices, and its cliques outgrow a group.
        let pairs = (0..count).flat_map(|one| (0..one).map(move |other| vec![one, other]));
        let edges = Vec::from_iter(pairs.filter(|_| rng.u8(..100) < 99));
        let instance = families::hitting_set(count, &edges);
        let (cost, part) = run(by_passes, &instance, 1 << 20, usize::MAX);
        assert_eq!(accepted_bound(&instance, part), Some(cost));
    }
}

/// Half full, with `size` candidates at random places who are a team. It is seldom beaten or tied.
fn with_a_hidden_team(rng: &mut Rng, size: usize) -> Instance {
    let count = rng.usize(120..280);
    let needs = Vec::from_iter((0..rng.usize(130..300)).map(|_| 1 + u32::from(rng.u8(..20) == 0)));
    let team = rng.choose_multiple(0..count, size);
    let holders = needs.iter().map(|&need| rng.choose_multiple(team.clone(), need as usize));
    let holders = Vec::from_iter(holders);
    let mut instance = Instance::with_needs(needs);
    for one in 0..count {
        let holds = |own: &Vec<usize>| own.contains(&one) || !team.contains(&one) && rng.bool();
        let skills = (0..).zip(holders.iter().map(holds)).filter(|(_, holds)| *holds);
        instance.add_candidate(1, skills.map(|(skill, _)| skill)).unwrap();
    }
    instance
}

#[test]
fn neither_search_misses_a_small_team_in_a_matrix_of_many_words() {
    let rng = &mut Rng::with_seed(56);
    for size in [2, 3, 4].repeat(6) {
        let instance = with_a_hidden_team(rng, size);
        let problem = Problem::new(&instance, 1);
        let best = Incumbent::new(families::everyone(&problem), 5);
        let (bound, tree) = by_passes(&problem, &best, 1 << 18, usize::MAX);
        assert_eq!([bound, best.cost()], [size as u64; 2]);
        let part = Part { skills: problem.skills, bound, tree };
        assert_eq!(accepted_bound(&instance, part.clone()), Some(bound));
        assert_eq!(accepted_bound(&instance, Part { bound: bound + 1, ..part }), None);
    }
}

#[test]
fn a_search_by_cores_keeps_its_proof_through_many_clear_outs() {
    let rng = &mut Rng::with_seed(53);
    assert_proves(by_cores, &families::steiner(3), 18, rng);
    for _ in 0..3 {
        let instance = families::uniform(rng, 150, 600, 3);
        let (_, part) = run(by_cores, &instance, 1 << 20, 150);
        assert!(accepted_bound(&instance, part) > Some(30));
    }
}

#[test]
fn whatever_is_accepted_after_random_changes_is_true() {
    let rng = &mut Rng::with_seed(54);
    let mut accepted = 0;
    let mut false_and_rejected = 0;
    for (prover, family) in PAIRINGS.repeat(60) {
        let count = rng.u32(4..=7);
        let original = family(rng, count);
        let (_, proof) = run(prover, &original, 1 << 20, usize::MAX);
        for _ in 0..25 {
            let instance = if rng.bool() { changed(&original, rng) } else { original.clone() };
            let mut part = proof.clone();
            part.bound += u64::from(rng.u8(..3) == 0);
            (0..rng.u8(..3)).for_each(|_| change_a_leaf(&mut part.tree, rng));
            let claimed = CostUnits::new(&instance).cost(part.bound);
            let is_true = minimal_teams(&instance).first().is_none_or(|team| team.cost >= claimed);
            let is_accepted = accepted_bound(&instance, part.clone()).is_some();
            assert!(is_true || !is_accepted, "{instance:?} {part:?}");
            accepted += usize::from(is_accepted);
            false_and_rejected += usize::from(!is_true);
        }
    }
    assert!(accepted > 1000 && false_and_rejected > 1000, "{accepted}, {false_and_rejected}");
}

fn change_a_leaf(tree: &mut [Record], rng: &mut Rng) {
    let number = rng.u32(..30);
    match rng.choice(tree) {
        Some(Record::Groups(labels)) => change_list(labels, rng.u16(..4), rng),
        Some(Record::Branch(candidate)) => *candidate = rng.u32(..7),
        Some(Record::Cores(steps)) => match (rng.u8(..3), rng.choice(&mut *steps)) {
            (0, Some(Step::Learn(literals, _))) => change_list(literals, number, rng),
            (1, Some(Step::Learn(_, hints))) => change_list(hints, number, rng),
            (0, Some(Step::Pay(_, weight))) => *weight += 1,
            (1, Some(Step::Pay(clause, _))) => *clause = number,
            (_, Some(step)) => {
                let copy = step.clone();
                change_list(steps, copy, rng);
            }
            (_, None) => {}
        },
        _ => {}
    }
}
