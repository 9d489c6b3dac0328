use fastrand::Rng;
use hardnut_input::Source;

use super::*;
use crate::rules::{Entry, RuleFile, TermTable};
use crate::rulesets::rule_file::{Binary, Unary};

fn term(text: &str, pattern: Option<&str>) -> TermTable {
    let rules = RuleFile::read(Source::from_bytes("a", text.to_owned())).unwrap();
    TermTable::new(&rules, pattern, &Budget::new()).unwrap()
}

fn of_rules(text: &str, pattern: Option<&str>, to: Option<u64>) -> Finding {
    Subject::of_term(term(text, pattern)).unwrap().guess(0, to, &Budget::new()).unwrap()
}

fn of_name(name: &str, to: u64) -> Finding {
    let budget = Budget::new();
    Subject::named(name, &budget).unwrap().unwrap().guess(0, Some(to), &budget).unwrap()
}

/// Holds a guess to the known theory, at positions far beyond its table.
fn assert_guesses(finding: Finding, variables: usize, theory: impl Fn(&[u64]) -> u64) {
    let conjecture = finding.conjecture.unwrap_or_else(|| panic!("none: {:?}", finding.remarks));
    let mut random = Rng::with_seed(1);
    for bits in (0..59).flat_map(|bits| [bits; 8]) {
        let at: Vec<u64> =
            (0..variables).map(|_| (random.u64(..2 << bits)) << random.u8(..3)).collect();
        assert_eq!(conjecture.at(&at), Some(theory(&at)), "{} at {at:?}", conjecture.formula);
    }
}

#[test]
fn laskers_nim_and_bachets_game() {
    let lasker = "f(n) -> f(k) for k in 0..n - 1\nf(n) -> f(k) + f(n - k) for k in 1..n / 2";
    assert_guesses(of_rules(lasker, None, Some(400)), 1, |at| match at[0] % 4 {
        0 => at[0].saturating_sub(1),
        3 => at[0] + 1,
        _ => at[0],
    });
    assert_guesses(of_name("bachet:99", 2000), 1, |at| at[0] % 100);
    let of_any_limit = "f(n, k) -> f(n - j, k) for j in 1..k";
    assert_guesses(of_rules(of_any_limit, None, Some(40)), 2, |at| at[0] % (at[1] + 1));
}

#[test]
fn a_period_is_preferred_to_a_shorter_recurrence_that_cannot_be_followed() {
    let conjecture = of_name("subtract:2,11,13,14", 3000).conjecture.unwrap();
    let mut sequence = crate::heaps::Sequence::new("subtract:2,11,13,14".parse().unwrap());
    for heap in (0..50).map(|more| 10_u64.pow(18) + more) {
        assert_eq!(conjecture.at(&[heap]), sequence.value_within(heap, &Budget::new()).ok());
    }
    let earlier = |operator| {
        Formula::Earlier(0, Box::new(Formula::Variable(0).with(operator, Formula::Number(3))))
    };
    assert!(earlier(Binary::Subtract).plus(1).crawls() && !earlier(Binary::Divide).crawls());
}

#[test]
fn sums_of_games() {
    let nim = "f(a, b) -> f(k, b) for k in 0..a - 1\nf(a, b) -> f(a, k) for k in 0..b - 1";
    assert_guesses(of_rules(nim, None, Some(40)), 2, |at| at[0] ^ at[1]);
    let three = "f(a, b, c) -> f(a - k, b, c) for k in 1..2\n\
                 f(a, b, c) -> f(a, b - k, c) for k in 1..4\n\
                 f(a, b, c) -> f(a, b, c - k) for k in 1..6";
    assert_guesses(of_rules(three, None, Some(30)), 3, |at| {
        (at[0] % 3) ^ (at[1] % 5) ^ (at[2] % 7)
    });
}

#[test]
fn patterns_in_the_bits() {
    let divisors = "f(n) -> f(n - d) for d in divisors(n) if d < n";
    assert_guesses(of_rules(divisors, None, Some(2000)), 1, |at| {
        u64::from(at[0].trailing_zeros() % 64)
    });
    let turtles = "f(n) -> end\nf(n) -> f(a) for a in 0..n - 1\n\
                   f(n) -> f(a) + f(b) for a in 1..n - 1 for b in 0..a - 1";
    assert_guesses(of_rules(turtles, None, Some(200)), 1, |at| {
        2 * at[0] + u64::from(!at[0].count_ones() % 2)
    });
}

#[test]
fn recurrences() {
    let halves = of_rules("f(n) -> f(n - k) for k in 1..n / 2", None, Some(1000));
    assert_eq!(
        halves.conjecture.as_ref().unwrap().formula,
        "if n % 2 == 0 then n / 2 else g(n / 2)"
    );
    let ninths = of_rules("f(n) -> f(n / k) for k in 2..9 if n > 1", None, Some(4000));
    assert!(ninths.conjecture.unwrap().formula.starts_with("if n < 18 then [0, 0, 1, 1, 2"));
    assert_guesses(halves, 1, |at| at[0] >> (at[0].trailing_ones() + 1));
}

/// Codeforces 768E, whose rules overflow at 63.
#[test]
fn triangular_steps_from_a_table_that_a_fault_ends() {
    let text = "start(n) -> f(n, 0)\n\
                f(n, used) -> f(n - k, used | 1 << k) for k in 1..n if (used & 1 << k) == 0";
    let finding = of_rules(text, Some("f(n, 0)"), None);
    assert!(finding.remarks[0].starts_with("The table ends at 62"), "{:?}", finding.remarks);
    assert_guesses(finding, 1, |at| ((8 * u128::from(at[0]) + 1).isqrt() as u64 - 1) / 2);
}

#[test]
fn wythoffs_lost_pairs() {
    let conjecture = of_name("wythoff", 120).conjecture.unwrap();
    assert!(!conjecture.is_of_values);
    // Neighbouring Fibonacci numbers are lost pairs and near misses by turns.
    let mut pair = [1, 2];
    for is_lost in [1, 0].repeat(42) {
        assert_eq!(conjecture.at(&pair), Some(is_lost), "{pair:?}");
        pair = [pair[1], pair[0] + pair[1]];
    }
}

#[test]
fn euclids_game_is_lost_between_two_lines() {
    let text = "f(a, b) -> f(a - k * b, b) if b > 0 for k in 1..a / b\n\
                f(a, b) -> f(a, b - k * a) if a > 0 for k in 1..b / a";
    assert_guesses(of_rules(text, None, Some(120)), 2, |at| {
        let [low, high] = [at[0].min(at[1]), at[0].max(at[1])].map(u128::from);
        (low == 0 || (low < high && high * high < high * low + low * low)).into()
    });
}

#[test]
fn little_memory_makes_the_table_and_the_search_smaller() {
    let budget = Budget::new().with_memory(4 << 20);
    let finding = Subject::named("lasker", &budget).unwrap().unwrap().guess(0, None, &budget);
    assert_eq!(finding.unwrap().conjecture.unwrap().at(&[1 << 40]), Some((1 << 40) - 1));
}

#[test]
fn grundys_game_has_no_formula() {
    let finding = of_name("grundy", 3000);
    assert!(finding.conjecture.is_none(), "{finding:?}");
}

#[test]
fn a_pattern_that_breaks_late_is_not_guessed() {
    let late = "f(n) -> f(n - 1) if n * n != 3601 * 3601 + 0 * n";
    let guessed = of_rules(late, None, Some(4000)).conjecture;
    assert!(guessed.is_none(), "{guessed:?}");
}

#[test]
fn a_number_in_the_rules_that_the_table_cannot_show_withholds_the_guess() {
    let finding = of_rules("f(n) -> f(n - k) for k in 1..min(n, pow(10, 6))", None, Some(300));
    assert!(finding.conjecture.is_none());
    assert!(
        finding.remarks[0].contains("agrees with n, but ends too early to show what the 1000000")
    );
    assert!(
        of_name("bachet:1000000000000", 300)
            .conjecture
            .is_none_or(|it| it.at(&[1_000_000_000_001]) == Some(0))
    );
}

#[test]
fn with_cycles_only_the_lost_positions_are_guessed() {
    let text = "f(n) -> f(n - k) for k in {2, 3}\nf(n) -> f(n + 2) if n > 0 and n % 5 == 0";
    let conjecture = of_rules(text, None, Some(200)).conjecture.unwrap();
    assert!(conjecture.has_draws && !conjecture.is_of_values);
    assert_eq!([1001, 1002].map(|n| conjecture.at(&[n])), [Some(1), Some(0)]);
}

fn random_formula(random: &mut Rng, depth: u32) -> Formula {
    if depth == 0 || random.u8(..5) == 0 {
        let atoms = [Formula::Number(random.i64(0..9)), Formula::Variable(0), Formula::Variable(1)];
        return random.choice(atoms).unwrap();
    }
    let [a, b, c] = [(); 3].map(|()| random_formula(random, depth - 1));
    let is_less = || a.clone().with(Binary::Less, b.clone());
    match random.u8(..14) {
        0 => Formula::unary(
            random.choice([Unary::Negate, Unary::Isqrt, Unary::Popcount]).unwrap(),
            a,
        ),
        1 => is_less().choose(c, b, false),
        2 => is_less().choose(Formula::Number(random.i64(0..2)), c.among(vec![1, 2]), true),
        3 => Formula::Item(vec![3, 1, 4], Box::new(a)),
        4 => random.choice([Formula::LeastPrime(0), Formula::DivisorCount(1), a.plus(-2)]).unwrap(),
        5..9 => a.in_order_with(random.choice([Binary::Multiply, Binary::Divide]).unwrap(), b),
        _ => a.in_order_with(random.choice(bank::BINARY).unwrap().0, b),
    }
}

#[test]
fn a_formula_means_the_same_in_a_rule_file() {
    let mut random = Rng::with_seed(2);
    let mut compared = 0;
    for _ in 0..5000 {
        let formula = random_formula(&mut random, 4);
        let at = [random.u64(..9), random.u64(..9)];
        let value = formula.value(table::point(&at), &mut |_| None);
        let Some(value) = value.filter(|value| value.abs() < 1 << 20) else { continue };
        let written = formula.written(&["a".into(), "b".into()]);
        // Beyond 64 bits a formula goes on, where a rule stops.
        match term(&format!("f(a, b) -> end if ({written}) == {value}"), None).entry(&at) {
            Err(error) => assert!(error.to_string().contains("overflow"), "{written}: {error}"),
            Ok(entry) => assert_eq!(entry, Entry::Value(1), "{written} at {at:?}"),
        }
        compared += 1;
    }
    assert!(compared > 1000, "{compared}");
}
