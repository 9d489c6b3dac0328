use std::ops::ControlFlow;

use super::*;
use crate::{Claim as _, Report};

const VERSION_1: &str = r#"{"format":"hardnut-certificate","version":1,"kind":"period",
    "problem":{"octal":"0.34"},"claim":{"period":8,"preperiod":7},
    "proof":{"values":[0,1,0,1,2,0,1,0,3,1,2,1,2,0,3]}}"#;

fn octal(code: &str) -> Rule {
    Rule::Octal(code.into())
}

fn flaw(rule: &Rule, preperiod: u64, period: u64, values: &[u32]) -> Option<Flaw> {
    let proof = Proof { values: values.to_vec() };
    match (Claim { period, preperiod }).check(rule, &proof, &mut Watch::none()) {
        Ok(_) => None,
        Err(Rejection::Flawed(flaw)) => Some(*flaw.downcast().unwrap()),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn version_1_opens() {
    let statement = crate::check(VERSION_1, &mut Watch::none()).unwrap();
    assert!(statement.contains("0.34 repeat with period 8 from heap 7 on"), "{statement}");
}

#[test]
fn each_forgery_is_rejected_for_its_own_reason() {
    let one = Rule::Subtract(vec![1]);
    assert_eq!(flaw(&one, 0, 2, &[0, 1]), None);
    for (rule, preperiod, period, values, expected) in [
        (&one, 0, 4, &[0, 1, 0, 1][..], Flaw::ShorterPeriod(2)),
        (&one, 1, 2, &[0, 1, 0], Flaw::EarlierStart),
        (&one, 0, 2, &[0, 2], Flaw::WrongValue(1)),
        (&one, 0, 3, &[0, 1, 0], Flaw::DoesNotRepeat(3)),
        (&one, u64::MAX, 3, &[0, 1], Flaw::WrongLength),
        (&one, 0, 0, &[], Flaw::NoPeriod),
        (&octal("0.04"), 0, 1, &[0], Flaw::DoesNotRepeat(4)),
        (&octal("0.8"), 0, 1, &[0], Flaw::NoGame),
        (&octal("2.3"), 0, 1, &[0], Flaw::NoGame),
        (&Rule::Subtract(vec![0, 1]), 0, 1, &[0], Flaw::NoGame),
        (&Rule::Subtract(vec![3, 1]), 0, 2, &[0, 1], Flaw::NoGame),
        (&Rule::Subtract(vec![u64::MAX]), 0, 1, &[0], Flaw::TooManyHeaps),
        (&Rule::Grundy, 3, 3, &[0, 0, 0, 1, 0, 2], Flaw::NoTheorem),
        (&Rule::SubtractPowers(2), 0, 3, &[0, 1, 2], Flaw::NoTheorem),
    ] {
        assert_eq!(flaw(rule, preperiod, period, values), Some(expected));
    }
}

/// Every small claim about every short code, each with the true values as its proof.
#[test]
fn of_all_small_claims_at_most_one_is_accepted_and_it_holds_far_out() {
    let mut accepted = 0;
    for number in 0..128 {
        let rule = octal(&format!("{}.{:02o}", number / 64 * 4, number % 64));
        let values = recompute(&rule, 500, &mut Watch::none(), |_| Ok(())).unwrap();
        let claims = (0..12).flat_map(|preperiod| (1..13).map(move |period| (preperiod, period)));
        let holding: Vec<(usize, usize)> = claims
            .filter(|&(n, p)| flaw(&rule, n as u64, p as u64, &values[..n + p]).is_none())
            .collect();
        assert!(holding.len() <= 1, "{rule}");
        for (preperiod, period) in holding {
            assert!(values[preperiod..].starts_with(&values[preperiod + period..]), "{rule}");
            accepted += 1;
        }
    }
    assert!(accepted > 40);
}

#[test]
fn a_long_check_is_announced_before_it_starts() {
    let mut warning = String::new();
    let mut watch = Watch::new(|report| match report {
        Report::Warning(text) => {
            warning = text.to_owned();
            ControlFlow::Break(())
        }
        _ => ControlFlow::Continue(()),
    });
    let outcome =
        Claim { period: 4, preperiod: 2_268_248 }.verify(&octal("0.376"), &[], &mut watch);
    drop(watch);
    assert!(matches!(outcome, Err(Rejection::Stopped)));
    assert!(warning.ends_with("about 2 hours."), "{warning}");
}
