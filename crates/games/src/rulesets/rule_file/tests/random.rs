//! Random rule files, against the checker's plain evaluator.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::Error;
use crate::rulesets::rule_file::moves::{Mover, Searched};
use crate::rulesets::rule_file::term::Term;
use crate::rulesets::rule_file::values::Evaluator;
use crate::search::Outcome;

fn expression(random: &mut Rng, variables: &[&str], depth: u32) -> String {
    if depth == 0 || random.u8(..4) == 0 {
        return match random.u8(..40) {
            0 => "4611686018427387904".to_owned(),
            1..16 => random.i64(-2..9).to_string(),
            _ => random.choice(variables).unwrap().to_string(),
        };
    }
    let [a, b] = [(); 2].map(|()| expression(random, variables, depth - 1));
    let signs =
        ["/", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or", "&", "|", "^", "<<", ">>"];
    match random.u8(..10) {
        0 => format!("{}({a}, {b})", random.choice(["min", "max", "gcd", "xor", "pow"]).unwrap()),
        1 => format!(
            "({}({a}))",
            random
                .choice(["abs", "isqrt", "is_prime", "not", "-", "popcount", "bit_length"])
                .unwrap()
        ),
        2 => format!("({a} {} {b})", random.choice(signs).unwrap()),
        3 if random.bool() => format!("(if {a} then {b} else {})", random.u8(..4)),
        _ => format!("({a} {} {b})", random.choice(["+", "-", "-", "*"]).unwrap()),
    }
}

fn rule(random: &mut Rng) -> String {
    let mut variables = vec!["a", "b"];
    let mut clauses = String::new();
    for name in ["j", "k"].into_iter().skip(random.usize(..3)) {
        let [x, y] = [(); 2].map(|()| expression(random, &variables, 1));
        clauses += &match random.u8(..10) {
            1 => format!(" let {name} = {x}"),
            2 => format!(
                " for {name} in {} .. min({x}, 30) step {}",
                random.i64(-20..3),
                random.i64(1..4)
            ),
            3 => format!(
                " for {name} in {} .. max({x}, -9) step -{}",
                random.i64(5..30),
                random.i64(1..4)
            ),
            4 => format!(" for {name} in {} .. 90 if {x} % {name} == 0", random.i64(-1..4)),
            0 => format!(" for {name} in {{{x}, {y}}}"),
            _ => format!(" for {name} in {} .. min({x} + 6, 30)", random.i64(-3..3)),
        };
        variables.push(name);
        for _ in 0..random.u8(..3) {
            let [x, y] = [(); 2].map(|()| expression(random, &variables, 1));
            clauses +=
                &format!(" if {x} {} {y}", random.choice(["<", "<=", ">", ">=", "!="]).unwrap());
        }
    }
    let parts = random.usize(..3);
    let mut argument = || expression(random, &variables, 2);
    let leaves: String =
        (0..parts).map(|_| format!("f({}, {}) + ", argument(), argument())).collect();
    format!("f(a, b) -> {leaves}end{clauses}\n")
}

fn term(a: u64, b: u64) -> Term {
    Term { kind: 0, words: [a as i64, b as i64].into() }
}

#[test]
fn compiled_moves_are_those_of_the_plain_evaluator() {
    let mut random = Rng::with_seed(1);
    let mut long_runs = 0;
    let mut faults = 0;
    for _ in 0..9000 {
        let text = rule(&mut random);
        let rules = compile(&text).unwrap();
        let start = term(random.u64(..12), random.u64(..12));
        let piece = |term: &Term| vec![0, term.words[0] as u64, term.words[1] as u64];
        let mut moves: BTreeSet<Vec<Piece>> = BTreeSet::new();
        let outcome =
            Mover::new(rules.clone(), Budget::new().meter()).runs(0, &start.words, |run, _| {
                long_runs += usize::from(run.count > 1);
                let terms = |index| Searched::one_by_one(run.terms(index)).unwrap();
                moves.extend((0..run.count).map(|index| terms(index).iter().map(piece).collect()));
                Ok::<(), Error>(())
            });
        faults += usize::from(outcome.is_err());
        let expected = Options::of(&piece(&start), &rules.stated(&[]), &mut Watch::none());
        let expected = expected.ok().map(BTreeSet::from_iter);
        assert_eq!(outcome.ok().map(|()| moves), expected, "{text} at {start:?}");
    }
    assert!(long_runs > 500 && faults > 100, "{long_runs} {faults}");
}

#[test]
fn values_and_cycles_agree_with_brute_force() {
    let lines = [
        "f(a, b) -> f(a - k, b) for k in 1..a",
        "f(a, b) -> f(a, k) for k in 0..b - 1",
        "f(a, b) -> f(a - k, b - 2 * k) for k in 1..20",
        "f(a, b) -> f(k, b) + f(a - k, b) for k in 1..a if 2 * k < a",
        "f(a, b) -> f(k, 0) + f(1, b - k) + f(0, k) for k in 2..b - 2",
        "f(a, b) -> f(a - k, b) for k in {1, 4} if b % 3 > 0",
        "f(a, b) -> end if (a + b) % 7 == 3",
        "f(a, b) -> f(b, a) if a * b == 72",
        "f(a, b) -> b * f(a - 1, 2) + f(a / 2, 0) if a > 0 and b != 1",
        "f(a, b) -> f(a + 3, b - 1) if a < 9",
    ];
    let mut random = Rng::with_seed(2);
    let budget = Budget::new();
    let mut cyclic = 0;
    for _ in 0..100 {
        let text: String = (0..4).map(|_| format!("{}\n", random.choice(lines).unwrap())).collect();
        let rules = compile(&text).unwrap();
        let stated = rules.stated(&[]);
        let mut known = BTreeMap::new();
        let mut evaluator = Evaluator::new(rules, &budget);
        for (a, b) in (0..30).map(|_| (random.u64(..16), random.u64(..16))) {
            let value = evaluator.value(0, &term(a, b).words).unwrap();
            assert_eq!(
                value,
                brute_force(&stated, &vec![0, a, b], &mut known),
                "{text} at {a}, {b}"
            );
            cyclic += usize::from(value.is_none());
        }
    }
    assert!((100..2000).contains(&cyclic), "{cyclic}");
}

#[test]
fn the_lost_positions_are_those_of_the_full_table() {
    let lines = [
        "f(a, b, c) -> f(a - k, b, c) for k in 1..a",
        "f(a, b, c) -> f(a, k, c) for k in 0..b - 2",
        "f(a, b, c) -> f(a, b, c - k) for k in 2..7",
        "f(a, b, c) -> f(a, b, k) for k in c / 3..c - 1 if c > 4",
        "f(a, b, c) -> f(a - k, b - k, c - k) for k in 1..a",
        "f(a, b, c) -> f(a, b - k, c + k) for k in 1..min(b, 11 - c)",
        "f(a, b, c) -> f(a - 2 * k, b - k, c) for k in 1..9",
        "f(a, b, c) -> f(a - k, 3, c) for k in 1..a step 2 if b == 7",
        "f(a, b, c) -> end if a + b == c",
        // A sweep cannot follow these, and hands over where it meets one.
        "f(a, b, c) -> f(a - 1, b, c + 1) if a == 5",
        "f(a, b, c) -> f(a - 1, 0, c) + f(0, b, c) if a == 8",
        "f(a, b, c) -> f(a, b, c) if a * b * c == 60",
    ];
    let mut random = Rng::with_seed(3);
    for _ in 0..120 {
        let text: String = (0..3).map(|_| format!("{}\n", random.choice(lines).unwrap())).collect();
        let from = random.choice([0, 0, 2, 8]).unwrap();
        let mut found = Vec::new();
        let visit = &mut |at: &[u64], outcome| {
            found.push((at.to_vec(), outcome));
            Ok(())
        };
        table(&text).visit_unwon(from, 11, visit).unwrap();
        let mut full = table(&text);
        let all = (0..12 * 12 * 12).map(|index| vec![index / 144, index / 12 % 12, index % 12]);
        let within = all.filter(|at| at.iter().all(|&it| it >= from));
        let outcomes = within.map(|at| (at.clone(), full.entry(&at).unwrap().outcome()));
        assert_eq!(found, Vec::from_iter(outcomes.filter(|it| it.1 != Outcome::Win)), "{text}");
    }
}
