//! The SAT solver against brute force. The checker's verdict on its hints is tested with the cores.

use fastrand::Rng;
use hardnut_budget::{Budget, Effort};

use super::{Literal, Outcome, Solver, Variable};

/// Some literals, and how many of them must hold.
type Axiom = (Vec<Literal>, u32);

/// It holds when all variables are true.
fn random_axiom(rng: &mut Rng, count: Variable) -> Axiom {
    let need = if rng.u8(..6) == 0 { 2 } else { 1 };
    let length = need + rng.usize(1..=3);
    let mut variables = rng.choose_multiple(0..count, length);
    rng.shuffle(&mut variables);
    let literal = |(place, variable)| match place < need || rng.u8(..3) == 0 {
        true => Literal::of(variable),
        false => !Literal::of(variable),
    };
    (variables.into_iter().enumerate().map(literal).collect(), need as u32)
}

fn satisfies(axioms: &[Axiom], is_true: impl Fn(Variable) -> bool) -> bool {
    let holds = |literal: &&Literal| is_true(literal.variable()) == literal.is_positive();
    axioms.iter().all(|(literals, need)| literals.iter().filter(holds).count() >= *need as usize)
}

/// Takes turns of a few steps, so that the call is resumed after most conflicts.
fn outcome_of(solver: &mut Solver) -> Outcome {
    let effort = &mut Effort::new(&Budget::new());
    loop {
        effort.start_turn(1000);
        if let Some(outcome) = solver.answer(effort) {
            return outcome;
        }
    }
}

#[test]
fn models_and_cores_agree_with_brute_force_as_clauses_are_added() {
    let rng = &mut Rng::with_seed(70);
    let mut models = 0;
    let mut cores = 0;
    for _ in 0..150 {
        let count = rng.u32(5..=11);
        let mut solver = Solver::new(rng.bool());
        let scope = Vec::from_iter((0..count).map(|_| solver.add_variable()));
        let mut axioms = Vec::new();
        for _ in 0..12 {
            for _ in 0..count / 2 {
                let (literals, need) = random_axiom(rng, count);
                solver.add_axiom(&literals, need);
                axioms.push((literals, need));
            }
            let size = rng.usize(1..5);
            let assumptions = rng.choose_multiple(0..count, size);
            solver.ask(assumptions.clone(), scope.clone(), u64::MAX);
            match outcome_of(&mut solver) {
                Outcome::Model => {
                    assert!(satisfies(&axioms, |one| solver.is_true_in_model(one)));
                    assert!(!assumptions.iter().any(|&one| solver.is_true_in_model(one)));
                    models += 1;
                }
                Outcome::Core(core) => {
                    assert!(core.variables.iter().all(|one| assumptions.contains(one)));
                    let mask = core.variables.iter().fold(0u32, |mask, one| mask | 1 << one);
                    let mut values = (0..1 << count).filter(|values| values & mask == 0);
                    assert!(!values.any(|all| satisfies(&axioms, |one| all >> one & 1 == 1)));
                    cores += 1;
                }
                Outcome::GaveUp => panic!("there is no limit"),
            }
        }
    }
    assert!(models > 300 && cores > 300, "{models}, {cores}");
}

#[test]
fn a_call_gives_up_at_its_limit_and_a_later_one_finds_the_core() {
    // Unless the last variable is true, eight pigeons sit in seven holes. A variable says that a
    // pigeon is not in a hole.
    let mut solver = Solver::new(true);
    let scope = Vec::from_iter((0..=8 * 7).map(|_| solver.add_variable()));
    let absent = |pigeon: u32, hole: u32| Literal::of(7 * pigeon + hole);
    for pigeon in 0..8 {
        let places = (0..7).map(|hole| !absent(pigeon, hole));
        solver.add_axiom(&Vec::from_iter(places.chain([Literal::of(56)])), 1);
    }
    for hole in 0..7 {
        solver.add_axiom(&Vec::from_iter((0..8).map(|pigeon| absent(pigeon, hole))), 7);
    }
    solver.ask(vec![56], scope.clone(), 10);
    assert!(matches!(outcome_of(&mut solver), Outcome::GaveUp));
    solver.ask(vec![56], scope, u64::MAX);
    assert!(matches!(outcome_of(&mut solver), Outcome::Core(core) if core.variables == [56]));
}
