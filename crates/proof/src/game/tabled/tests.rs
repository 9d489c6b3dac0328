//! Whatever a theorem is allowed to say, a search of the plain moves must say too.

use std::collections::BTreeMap;

use super::*;
use crate::Watch;
use crate::game::{Options, Piece, Ruleset, Theorem, Worth};
use crate::period::Rule;
use crate::rules::Call;

fn searched(rules: &dyn Ruleset, pieces: &[Piece], known: &mut BTreeMap<Piece, u64>) -> u64 {
    let mut sum = 0;
    for piece in pieces {
        if !known.contains_key(piece) {
            let options = Options::of(piece, rules, &mut Watch::none()).unwrap();
            let values: Vec<u64> = options.iter().map(|it| searched(rules, it, known)).collect();
            known.insert(piece.clone(), (0..).find(|value| !values.contains(value)).unwrap());
        }
        sum ^= known[piece];
    }
    sum
}

/// How many of `theorems` are accepted.
fn count_sound(rules: &dyn Ruleset, theorems: &[Theorem]) -> usize {
    let value = searched(rules, &rules.start(&mut Watch::none()).unwrap(), &mut BTreeMap::new());
    let worths = theorems.iter().flat_map(|it| rules.by_theorem(it, &mut Watch::none()));
    worths.inspect(|worth| assert_eq!(*worth, Worth::Value(value), "{}", rules.describe())).count()
}

#[test]
fn no_small_period_gives_a_heap_a_wrong_value() {
    let periodicity = |n: u64| Theorem { name: "periodicity".into(), numbers: vec![n / 9, n % 9] };
    let theorems: Vec<_> = (0..81).map(periodicity).chain([Theorem::named("recurrence")]).collect();
    let codes = (0..128).map(|n| Rule::Octal(format!("{}.{:02o}", n / 64 * 4, n % 64)));
    let sets = (2..8).map(|widest| Rule::Subtract(vec![widest / 2, widest]));
    let others =
        [Rule::Grundy, Rule::SubtractSquares, Rule::SubtractPrimes, Rule::SubtractPowers(3)];
    let positions =
        codes.chain(sets).chain(others).map(|rule| TakeAndBreak { rule, heaps: vec![61, 0, 44] });
    let accepted: Vec<usize> = positions.map(|it| count_sound(&it, &theorems)).collect();
    assert!(!accepted.contains(&0) && accepted.iter().sum::<usize>() > 500);
}

#[test]
fn the_recurrence_is_right_for_every_small_bar() {
    for nuts in 0..1 << 12 {
        let odd = [0, 4, 8].map(|shift| format!("{:04b}", nuts >> shift & 15)).to_vec();
        let theorems = ["recurrence", "Bouton"].map(Theorem::named);
        assert_eq!(count_sound(&NutChocolate { odd }, &theorems), 1);
    }
}

#[test]
fn a_problem_that_is_no_position_is_rejected() {
    let reason = |rules: &dyn Ruleset| rules.start(&mut Watch::none()).unwrap_err().to_string();
    let rule = r#"{"term": {"name": "f", "arguments": ["n"]}, "clauses": [], "leaves": []}"#;
    let term = |name: &str, argument| Term {
        rules: vec![serde_json::from_str(rule).unwrap()],
        terms: vec![Call {
            name: name.into(),
            arguments: vec![crate::rules::Argument::Number(argument)],
        }],
    };
    assert!(reason(&term("g", 1)).contains("no rule for the term \"g\""));
    assert!(reason(&term("f", -1)).contains("negative argument"));
    assert!(reason(&NutChocolate { odd: vec!["02".into()] }).contains("strings of 0 and 1"));
    let no_base = TakeAndBreak { rule: Rule::SubtractPowers(1), heaps: vec![3] };
    assert!(reason(&no_base).contains("not a valid heap game"));
}
