use std::time::Duration;

use hardnut_budget::{Effort, Stop};

use super::super::best::Best;
use super::super::chart::Chart;
use super::super::hunt::Hunt;
use super::super::outputs::Outputs;
use super::super::pool::Pool;
use super::super::primes::primes;
use super::*;
use crate::{Error, Sbox, SboxTable};

/// Inputs and outputs, with few enough cells for brute force.
const SHAPES: [(usize, usize); 7] = [(1, 1), (2, 3), (3, 1), (3, 3), (4, 1), (4, 2), (5, 1)];

fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Function, Goal)> {
    let mut rng = Rng::with_seed(seed);
    SHAPES.into_iter().cycle().take(count).map(move |(inputs, outputs)| {
        let goal = if rng.bool() { Goal::Terms } else { Goal::Clauses };
        (random_function(inputs, outputs, rng.usize(2..=3), &mut rng), goal)
    })
}

fn primes_of(function: &Function, form: Form) -> Vec<Implicant> {
    let budget = &Budget::new();
    let diagrams = &mut function.diagrams(budget);
    primes(function.bounds(form, None, diagrams).unwrap().allowed, diagrams, budget).unwrap()
}

#[test]
fn primes_are_the_implicants_that_no_other_contains() {
    for (function, goal) in cases(1, 200) {
        let all = brute_force::implicants(&function, goal.form());
        let is_prime =
            |it: &&Implicant| !all.iter().any(|other| other != *it && other.span(**it) == *other);
        let expected = Vec::from_iter(all.iter().filter(is_prime).copied());
        assert_eq!(primes_of(&function, goal.form()), expected, "{function:?}");
    }
}

#[test]
fn covers_are_right_and_have_the_fewest_cubes_and_then_literals() {
    for (function, goal) in cases(2, 400) {
        let answer = minimised(&function, goal);
        assert!(brute_force::is_right(&function, goal.form(), &answer.cover), "{function:?}");
        let literals = answer.cover.iter().map(|it| it.cube.width()).sum();
        assert_eq!(
            (answer.cover.len(), literals),
            brute_force::least(&function, goal.form()),
            "{function:?}"
        );
        assert_eq!((answer.lower_bound(), answer.stop), (answer.cover.len(), None));
        assert!(answer.has_fewest_literals);
    }
}

#[test]
fn no_output_is_served_by_a_cube_that_it_can_spare() {
    for (function, goal) in cases(3, 150) {
        let cover = minimised(&function, goal).cover;
        for (place, output) in
            (0..cover.len()).flat_map(|at| (0..3).map(move |output| (at, output)))
        {
            let mut fewer = cover.clone();
            fewer[place].outputs &= !(1 << output);
            assert_eq!(brute_force::is_right(&function, goal.form(), &fewer), fewer == cover);
        }
    }
}

#[test]
fn a_wide_function_has_the_same_minimum() {
    for (function, goal) in cases(4, 200) {
        let answer = minimised(&widened(&function), goal);
        assert!(brute_force::is_right(&function, goal.form(), &answer.cover), "{function:?}");
        let (least, _) = brute_force::least(&function, goal.form());
        assert_eq!((answer.cover.len(), answer.lower_bound(), answer.stop), (least, least, None));
    }
}

#[test]
fn a_hunted_chart_has_the_same_covers_as_the_full_one() {
    let budget = &Budget::new();
    let rng = &mut Rng::with_seed(5);
    for (function, goal) in cases(5, 150) {
        let primes = primes_of(&function, goal.form());
        let outputs = &mut Outputs::of(&function, goal.form(), budget).unwrap();
        let hunt = Hunt::of(&primes, outputs, budget).unwrap();
        let hunted = hunt.whole_chart(outputs, &mut Effort::new(budget)).unwrap().chart().unwrap();
        for chart in [hunted, Chart::tabulated(&primes, u64::MAX, outputs, budget).unwrap()] {
            for _ in 0..10 {
                let chosen = Vec::from_iter((0..primes.len()).filter(|_| rng.u8(..5) > 0));
                let is_held =
                    |witness| chosen.iter().any(|&at| chart.instance.skills(at).contains(&witness));
                let cover = Vec::from_iter(chosen.iter().map(|&at| primes[at]));
                let is_right = brute_force::is_right(&function, goal.form(), &cover);
                assert_eq!(
                    (0..chart.witnesses.len() as u32).all(is_held),
                    is_right,
                    "{function:?}"
                );
            }
        }
    }
}

#[test]
fn a_pool_alone_reaches_the_minimum_of_a_small_function_and_no_bound_above_it() {
    let budget = &Budget::new();
    for (function, goal) in cases(6, 100) {
        let outputs = &mut Outputs::of(&function, goal.form(), budget).unwrap();
        let mut best = Best::new(outputs.first_cover().unwrap(), None);
        assert!(brute_force::is_right(&function, goal.form(), &best.cover), "{function:?}");
        let mut pool = Pool::new(best.cover.clone().into_iter(), outputs, budget).unwrap();
        pool.improve(&mut best, 30, outputs).unwrap();
        assert!(brute_force::is_right(&function, goal.form(), &best.cover), "{function:?}");
        let (least, _) = brute_force::least(&function, goal.form());
        assert!(best.bound.cubes <= least && best.cover.len() == least, "{function:?}");
    }
}

/// `x0 x64 + x1 x65 + …` has a small diagram only if each input is next to its partner.
fn pairs(count: usize) -> Function {
    let term = |at: usize| {
        let half = format!("{}1{}", "-".repeat(at), "-".repeat(count - 1 - at));
        format!("{half}{half} 1\n")
    };
    function(&format!(".i {}\n.o 1\n{}", 2 * count, String::from_iter((0..count).map(term))))
}

#[test]
fn the_widest_function_is_proved_in_a_good_order() {
    let answer = minimised(&pairs(64), Goal::Terms);
    assert_eq!((answer.cover.len(), answer.lower_bound()), (64, 64));
}

#[test]
fn an_answer_of_millions_of_clauses_is_refused() {
    let outcome = minimise(&pairs(64), Goal::Clauses, false, &Budget::new());
    assert!(matches!(outcome, Err(Error::TooLarge)));
}

#[test]
fn a_limit_leaves_a_table_its_cover_and_its_count_of_primes() {
    let function = random_function(9, 1, 3, &mut Rng::with_seed(7));
    for (budget, stop) in [
        (Budget::new().with_time_limit(Duration::ZERO), Stop::Time),
        (Budget::new().with_memory(0), Stop::Memory),
    ] {
        let answer = minimise(&function, Goal::Terms, true, &budget).unwrap();
        assert_eq!((answer.stop, answer.lower_bound()), (Some(stop), 1));
        assert_eq!(answer.primes, Some(primes_of(&function, Form::Dnf).len()));
        let proof = answer.certificate(&function).unwrap();
        assert!(proof.check(&mut hardnut_proof::Watch::none()).unwrap().ends_with("fewer than 1."));
    }
}

#[test]
fn difference_tables_have_their_published_minima() {
    let present = vec![12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2];
    let ascon = vec![
        4, 11, 31, 20, 26, 21, 9, 2, 27, 5, 8, 18, 29, 3, 6, 28, 30, 19, 7, 14, 0, 13, 17, 24, 16,
        12, 1, 25, 22, 10, 15, 23,
    ];
    let rotated = |word: u8, by: u8| (word >> by | word << (5 - by)) & 31;
    let keccak = (0..32).map(|word| word ^ !rotated(word, 1) & rotated(word, 2)).collect();
    for (outputs, least) in [(present, 36), (ascon, 59), (keccak, 46)] {
        let relation = Sbox::new(outputs).unwrap().relation(SboxTable::Differences, None).unwrap();
        let answer = minimised(&Function::of(&relation, None), Goal::Clauses);
        assert_eq!((answer.cover.len(), answer.lower_bound()), (least, least));
    }
}
