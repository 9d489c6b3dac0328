//! Certificates of rule files with a number or a sign changed, against the whole game tree.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use fastrand::Rng;
use hardnut_budget::Budget;
use hardnut_input::InMemory;
use hardnut_proof::game::{Claim, Options, Outcome, Piece, Problem};
use hardnut_proof::{Report, Watch, check};
use serde_json::Value;

use crate::search::Convention;
use crate::{Error, Sum};

const LINES: [&str; 7] = [
    "f(n) -> f(n - k) for k in 1..2",
    "f(n) -> f(n - k) for k in {1, 3} if n % 3 > 0",
    "f(n) -> f(a) + f(n - a - 1) for a in 1..n / 2",
    "f(n) -> end if n == 2 or n == 5",
    "f(n) -> f(n / 2) if n > 0",
    "f(n) -> f(min(n + 2, 6)) if n == 3",
    "f(4) -> f(4)",
];

const LINES_WITH_LISTS: [&str; 7] = [
    "f(xs) -> f(set(xs, i, xs[i] - k)) for i in 0..len(xs) - 1 for k in 1..3 step 2",
    "f(xs) -> f(xs[:i]) + f(xs[i + 1:]) for i in 0..len(xs) - 1 if (xs[i] & 1) == 1",
    "f(xs) -> f([a for a in xs if a < max(xs)]) if len(xs) > 0",
    "f(xs) -> sum(f([a >> 1]) for a in xs) if sum(xs) > 2",
    "f(xs) -> k * f(reverse(xs)[1:]) for k in divisors(len(xs)) if k < 3",
    "f(xs) -> f(if count(xs, 0) > 0 then [] else sorted(xs)[1:] ++ [0]) if xs != []",
    "f([2, 1]) -> f([2, 1])",
];

const WORDS: [&[&str]; 8] = [
    &["&", "|", "<<", ">>"],
    &["len()", "sum_of()", "max_of()", "min_of()", "xor_of()", "gcd_of()", "only()"],
    &["sorted()", "reverse()", "divisors()"],
    &["item()", "count()", "append()", "join()", "same()", "compare()"],
    &["set()", "slice()", "if()"],
    &["+", "-", "*", "/", "%", "==", ">", "or", "and"],
    &["n", "k", "a"],
    &["win", "loss", "draw"],
];

const MOST_POSITIONS: usize = 300;

/// Changes one number, or one word to another of its kind.
fn mutate(text: &str, random: &mut Rng) -> String {
    let ends = ['"', ',', ':', '[', ']', '{', '}'];
    let mut items: Vec<String> = text.split_inclusive(ends).map(str::to_owned).collect();
    loop {
        let item = random.choice(&mut items).unwrap();
        let (word, end) = item.split_at(item.len() - 1);
        *item = match (word.parse::<u64>(), WORDS.iter().find(|kind| kind.contains(&word))) {
            (Ok(number), _) => format!("{}{end}", number ^ random.u64(1..4)),
            (_, Some(kind)) => format!("{}{end}", random.choice(*kind).unwrap()),
            _ => continue,
        };
        return items.concat();
    }
}

/// The outcome of the problem's only part beside a Nim heap, unless there are too many positions.
fn brute_force(problem: &Problem, nim: u64) -> Option<Outcome> {
    let rules = problem.parts[0].rules();
    let watch = &mut Watch::none();
    let start: (Vec<Piece>, u64) = (rules.start(watch).ok()?, nim);
    let mut options_of = BTreeMap::new();
    let mut waiting = vec![start.clone()];
    while let Some((pieces, nim)) = waiting.pop() {
        let mut options: Vec<_> = (0..nim).map(|left| (pieces.clone(), left)).collect();
        for (place, piece) in pieces.iter().enumerate() {
            for leaves in Options::of(piece, rules, watch).ok()? {
                let mut after = [&pieces[..place], &leaves, &pieces[place + 1..]].concat();
                after.sort();
                options.push((after, nim));
            }
        }
        options_of.insert((pieces, nim), options.clone());
        waiting.extend(options);
        waiting.retain(|position| !options_of.contains_key(position));
        if options_of.len() + waiting.len() > MOST_POSITIONS {
            return None;
        }
    }
    let mut is_won = BTreeMap::new();
    loop {
        let settled = is_won.len();
        for (position, options) in &options_of {
            let can_win = options.iter().any(|option| is_won.get(option) == Some(&false));
            if can_win || options.iter().all(|option| is_won.contains_key(option)) {
                is_won.insert(position, can_win || (options.is_empty() && problem.misere));
            }
        }
        if is_won.len() == settled {
            let outcome = |&won| if won { Outcome::Win } else { Outcome::Loss };
            return Some(is_won.get(&start).map_or(Outcome::Draw, outcome));
        }
    }
}

fn random_certificate(with_lists: bool, random: &mut Rng) -> Option<String> {
    let lines = if with_lists { LINES_WITH_LISTS } else { LINES };
    let rules = [(); 3].map(|()| random.choice(lines).unwrap()).join("\n");
    let convention = if random.u8(..3) == 0 { Convention::Misere } else { Convention::Normal };
    let position = match with_lists {
        true => format!("a.rules f({:?})", [(); 2].map(|()| random.u8(..4))),
        false => format!("a.rules f:{}", random.u8(2..8)),
    };
    let files = InMemory::new().with("a.rules", rules);
    // A cycle through a split makes the game endless.
    let sum = Sum::read(&[position], convention, &files, &Budget::new().with_memory(1 << 18));
    let sum = sum.unwrap();
    let mut text = Vec::new();
    let analysis = Some(sum.analyse(0).unwrap()).filter(|analysis| analysis.stop.is_none())?;
    match sum.certify(&analysis) {
        Err(Error::Stopped(_)) => return None,
        certificate => certificate.unwrap().write(&mut text).unwrap(),
    }
    String::from_utf8(text).ok()
}

#[test]
fn whatever_a_changed_certificate_still_proves_is_true() {
    forge(false);
}

#[test]
fn whatever_a_changed_certificate_with_lists_still_proves_is_true() {
    forge(true);
}

fn forge(with_lists: bool) {
    let mut random = Rng::with_seed(1);
    let mut confirmed = 0;
    let mut rejected = 0;
    for _ in 0..100 {
        let Some(valid) = random_certificate(with_lists, &mut random) else { continue };
        for changes in [1, 2].repeat(20) {
            let forged = (0..changes).fold(valid.clone(), |text, _| mutate(&text, &mut random));
            let mut impatient = Watch::new(|report| match report {
                Report::Progress(_) => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            });
            if check(&forged, &mut impatient).is_err() {
                rejected += 1;
                continue;
            }
            let mut parts: Value = serde_json::from_str(&forged).unwrap();
            let problem: Problem = serde_json::from_value(parts["problem"].take()).unwrap();
            let claim: Claim = serde_json::from_value(parts["claim"].take()).unwrap();
            let Some(outcome) = brute_force(&problem, 0) else { continue };
            assert_eq!(claim.outcome, outcome, "{forged}");
            let beside_its_value = claim.grundy.and_then(|value| brute_force(&problem, value));
            assert!(beside_its_value.is_none_or(|it| it == Outcome::Loss), "{forged}");
            confirmed += usize::from(forged != valid);
        }
    }
    assert!(confirmed > 200 && rejected > 1000, "{confirmed} {rejected}");
}
