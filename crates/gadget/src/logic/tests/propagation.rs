use super::*;
use crate::Error;

fn cubes_of(answer: &Minimised) -> Vec<Cube> {
    answer.cover.iter().map(|clause| clause.cube).collect()
}

#[test]
fn what_propagation_achieves_is_reported_even_where_rows_did_not_matter() {
    let rng = &mut Rng::with_seed(10);
    let mut misses = 0;
    for inputs in [1, 2, 3, 4, 5, 5].into_iter().cycle().take(300) {
        let answer = minimised(&random_function(inputs, 1, rng.usize(2..=3), rng), Goal::Clauses);
        let is_complete = brute_force::propagates_completely(&cubes_of(&answer), inputs);
        assert_eq!(answer.propagation == Propagation::Complete, is_complete, "{answer:?}");
        let Propagation::Misses { assumed, forced } = &answer.propagation else { continue };
        misses += 1;
        let denial = assumed.iter().copied().chain([!*forced]);
        let denial =
            denial.fold(Cube::WHOLE, |cube, it| cube.with(it.variable as usize, it.positive));
        let is_forbidden = |row| answer.cover.iter().any(|clause| clause.cube.has_row(row as Bits));
        assert!(denial.rows(inputs).all(is_forbidden), "{answer:?}");
    }
    assert!(misses > 10, "{misses}");
}

#[test]
fn the_clauses_that_propagate_completely_are_the_fewest() {
    let rng = &mut Rng::with_seed(11);
    let mut longer = 0;
    for inputs in [1, 2, 3, 4, 4, 4].into_iter().cycle().take(400) {
        let function = random_function(inputs, 1, 2, rng);
        let answer = minimised(&function, Goal::PropagatingClauses);
        assert!(brute_force::is_right(&function, Form::Cnf, &answer.cover), "{function:?}");
        assert!(brute_force::propagates_completely(&cubes_of(&answer), inputs), "{function:?}");
        let least = brute_force::fewest_that_propagate(&function);
        assert_eq!((answer.cover.len(), answer.lower_bound()), (least, least), "{function:?}");
        longer += usize::from(least > brute_force::least(&function, Form::Cnf).0);
    }
    assert!(longer > 5, "{longer}");
}

#[test]
fn a_prime_that_propagation_finds_by_itself_is_left_out() {
    let answer = minimised(&function("(a -> b) & (b -> c)"), Goal::PropagatingClauses);
    assert_eq!((answer.cover.len(), answer.primes), (2, Some(3)));
}

#[test]
fn it_is_refused_where_there_is_no_single_relation() {
    for text in ["F(a,b) = m(1) + d(2)", "s = a ^ b\nc = a & b"] {
        let outcome = minimise(&function(text), Goal::PropagatingClauses, false, &Budget::new());
        assert!(matches!(outcome, Err(Error::NoRelation)));
    }
}
