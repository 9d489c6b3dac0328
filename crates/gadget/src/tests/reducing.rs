use std::num::NonZeroI32;

use super::*;

const VARIABLES: i32 = 5;

fn random_formula(random: &mut Rng) -> Formula {
    let literal = |random: &mut Rng| NonZeroI32::new(random.i32(-VARIABLES..=VARIABLES));
    let clause =
        |random: &mut Rng| (0..random.usize(1..8)).filter_map(|_| literal(random)).collect();
    Formula { clauses: (0..random.usize(..14)).map(|_| clause(random)).collect() }
}

/// A SAT solver is asked about every value of the inputs, so both directions are tested.
#[test]
fn solutions_of_the_network_are_just_the_solutions_of_the_formula() {
    let mut random = Rng::with_seed(60);
    let budget = Budget::new();
    let mut satisfiable = [0; 2];
    for (text, case) in [
        ("ONE", 0),
        ("NAE3", 0),
        ("2in4", 0),
        ("OR3", 4),
        ("NAE3", 2),
        ("NAE3", 5),
        ("OR3 NAND2", 0),
    ] {
        let language =
            language_of(relations(text).into_iter().map(|it| it.relation), freedoms(case));
        for _ in 0..10 {
            let formula = random_formula(&mut random);
            let Ok(Reduction::Reduced(reduced)) = reduce(&formula, &language, &budget) else {
                panic!("{text} is NP-complete");
            };
            let expected = Relation::from_fn(reduced.network.inputs(), |tuple| {
                let reference = reduced.has_reference && tuple >> reduced.variables.len() == 1;
                let is_true = |literal: &NonZeroI32| {
                    let at =
                        reduced.variables.binary_search(&literal.unsigned_abs().get()).unwrap();
                    ((tuple >> at & 1 == 1) != reference) == literal.is_positive()
                };
                formula.clauses.iter().all(|clause| clause.iter().any(is_true))
            });
            satisfiable[usize::from(!expected.is_empty())] += 1;
            let solved = Evaluator::new(&reduced.network, &language, &budget).unwrap().relation();
            assert_eq!(solved, Ok(expected), "{text}: {formula:?}");
        }
    }
    assert!(satisfiable.iter().all(|&count| count > 3), "{satisfiable:?}");
}

#[test]
fn a_tractable_language_is_refused_with_its_classes() {
    let reduction = reduce(&Formula::default(), &language("CH"), &Budget::new()).unwrap();
    assert!(matches!(reduction, Reduction::Tractable(it) if it.classes == [Class::Bijunctive]));
}
