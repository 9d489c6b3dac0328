//! Quotients against published ones, against brute force, and against forgers.

use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;
use hardnut_budget::{Budget, Effort, Stop, TurnEnd};
use hardnut_proof::{Watch, check};
use serde_json::{Value, json};

use super::{HeapFamily, IDENTITY, LoneHeap, Nim, Quotient};
use crate::heaps::{HeapGame, MisereQuotient, Periodicity};
use crate::search::Outcome;

fn found(game: &str, to: u64) -> MisereQuotient {
    let mut quotient = MisereQuotient::new(game.parse().unwrap(), 1000, &Budget::new()).unwrap();
    quotient.reach(to).unwrap();
    quotient
}

fn family(game: &str) -> Rc<dyn HeapFamily> {
    Rc::new(game.parse::<HeapGame>().unwrap())
}

fn random_code(random: &mut Rng) -> String {
    let first = if random.u8(..5) == 0 { 4 } else { 0 };
    format!("{first}.{:03o}", random.u16(..512))
}

/// Misère outcomes of sums of heaps, from the digits of octal codes and nothing else.
struct BruteForce {
    codes: Vec<Vec<usize>>,
    known: HashMap<Vec<(usize, usize)>, bool>,
}

impl BruteForce {
    fn new(codes: &[&str]) -> Self {
        let digits =
            |code: &&str| code.chars().filter_map(|it| Some(it.to_digit(8)? as usize)).collect();
        Self { codes: codes.iter().map(digits).collect(), known: HashMap::new() }
    }

    /// Each heap is the number of its code, and its size.
    fn is_lost(&mut self, mut heaps: Vec<(usize, usize)>) -> bool {
        heaps.retain(|&(_, size)| size > 0);
        heaps.sort_unstable();
        if let Some(&known) = self.known.get(&heaps) {
            return known;
        }
        let mut options = Vec::new();
        for (place, &(code, size)) in heaps.iter().enumerate() {
            for (take, digit) in self.codes[code].iter().enumerate().take(size + 1) {
                let rest = size - take;
                for smaller in 0..=rest / 2 {
                    let heaps_left = usize::from(smaller > 0) + usize::from(rest > 0);
                    if digit >> heaps_left & 1 == 1 {
                        let mut option = heaps.clone();
                        option.splice(place..=place, [(code, smaller), (code, rest - smaller)]);
                        options.push(option);
                    }
                }
            }
        }
        let is_lost = !options.is_empty() && options.into_iter().all(|it| !self.is_lost(it));
        self.known.insert(heaps, is_lost);
        is_lost
    }
}

/// Heaps of up to `largest`, with at most so many `tokens` in all.
fn random_sum(
    random: &mut Rng,
    codes: usize,
    largest: usize,
    mut tokens: usize,
) -> Vec<(usize, usize)> {
    let heap = || {
        let size = random.usize(..=largest);
        tokens = tokens.checked_sub(size.max(1))?;
        Some((random.usize(..codes), size))
    };
    std::iter::from_fn(heap).collect()
}

/// Computed with Aaron Siegel's MisereSolver: the order, the lost classes, the period, the
/// preperiod, and the lost single heaps up to the number before them.
#[test]
fn published_quotients() {
    for (game, order, p_count, period, preperiod, up_to, lost) in [
        ("0.115", 42, 12, 14, 92, 200, &[1, 2, 3, 5, 6, 7, 11, 15, 16, 17][..]),
        ("0.123", 20, 5, 5, 5, 22, &[1, 5, 6, 10, 11, 15, 16, 20, 21]),
        ("0.144", 30, 5, 10, 12, 46, &[1, 4, 11]),
        ("0.15", 42, 12, 10, 66, 153, &[1, 2, 4, 5, 8, 11, 12]),
        ("0.34", 12, 3, 8, 7, 31, &[1, 3, 6, 9, 11, 14, 17, 19, 22, 25, 27, 30]),
        ("0.512", 8, 2, 6, 16, 46, &[1, 2, 3, 7, 8, 14, 20, 26, 32, 38, 44]),
        ("0.52", 6, 2, 4, 6, 21, &[1, 5, 6, 10, 14, 18]),
        ("0.53", 16, 3, 9, 21, 61, &[1, 2, 5, 6, 10, 14]),
        ("0.644", 172, 7, 442, 3256, 200, &[2]),
        ("0.71", 36, 9, 6, 3, 19, &[1, 3, 7, 9, 13, 15, 19]),
        ("0.75", 8, 2, 2, 8, 21, &[1, 3]),
        ("0.77", 40, 9, 12, 71, 167, &[1, 4, 9, 12, 20]),
        ("4.74", 8, 2, 2, 8, 21, &[1, 3]),
    ] {
        let quotient = found(game, u64::MAX);
        let lost_classes = quotient.lost_classes();
        let periodicity = Periodicity { period, preperiod };
        assert_eq!((quotient.order(), lost_classes.len()), (order, p_count), "{game}");
        assert_eq!(quotient.periodicity(), Some(periodicity), "{game}");
        let classes = quotient.heap_classes();
        let is_lost =
            |&heap: &u64| lost_classes.contains(&classes[periodicity.fold(heap) as usize]);
        assert_eq!(Vec::from_iter((0..=up_to).filter(is_lost)), lost, "{game}");
        quotient.certificate().check(&mut Watch::none()).unwrap();
    }
}

/// From MisereSolver too: the last heap, the order, and the lost classes.
#[test]
fn published_partial_quotients() {
    let dawson = [(2, 2, 1), (4, 6, 2), (10, 12, 3), (14, 24, 5), (25, 144, 23), (27, 176, 28)];
    let later = [(30, 360, 65), (31, 520, 89), (32, 552, 93), (33, 638, 109)];
    for (game, rows) in [
        ("0.07", &[&dawson[..], &later].concat()[..]),
        ("0.114", &[(21, 112, 22), (23, 164, 28)]),
        ("0.4107", &[(35, 322, 40), (36, 328, 41)]),
        ("0.57", &[(45, 172, 39), (47, 190, 47)]),
    ] {
        let mut quotient = found(game, 0);
        for &row @ (to, ..) in rows {
            assert_eq!(quotient.reach(to), Ok(true));
            assert_eq!(
                (quotient.computed_to(), quotient.order(), quotient.lost_classes().len()),
                row
            );
        }
        quotient.certificate().check(&mut Watch::none()).unwrap();
    }
}

#[test]
fn products_of_classes_agree_with_brute_force() {
    const LARGEST: usize = 20;
    let mut random = Rng::with_seed(1);
    let budget = Budget::new();
    let mut compared = 0;
    for round in 0..90 {
        let (one, other) = (random_code(&mut random), random_code(&mut random));
        let nim = format!("0.{}", "3".repeat(LARGEST));
        let (codes, families, largest): (Vec<&str>, _, _) = match round % 3 {
            0 => (vec![&one], vec![family(&one)], LARGEST),
            1 => (vec![&one, &other], vec![family(&one), family(&other)], 9),
            _ => (vec![&one, &nim], vec![family(&one), Rc::new(Nim)], 7),
        };
        let mut quotient = Quotient::new(families, 300, &budget).unwrap();
        quotient.reach(&vec![largest as u64; codes.len()], &mut Effort::new(&budget)).unwrap();
        let monoid = quotient.monoid();
        let mut brute_force = BruteForce::new(&codes);
        for _ in 0..60 {
            let heaps = random_sum(&mut random, codes.len(), largest, LARGEST + 2);
            let product = heaps.iter().try_fold(IDENTITY, |product, &(code, size)| {
                Some(monoid.product(product, quotient.class(code, size as u64)?))
            });
            let Some(product) = product else { continue };
            assert_eq!(
                monoid.is_lost(product),
                brute_force.is_lost(heaps.clone()),
                "{codes:?} {heaps:?}"
            );
            compared += 1;
        }
    }
    assert!(compared > 4000, "{compared}");
}

/// Heaps beyond the first few dozen are mostly replaced by stand-ins, which the checker knows
/// nothing of.
#[test]
fn the_checker_accepts_the_quotient_of_any_game_however_far_it_got() {
    let mut random = Rng::with_seed(2);
    let named = ["grundy", "subtract:squares", "subtract:2,5,7", "0.0", "0.152", "0.414"];
    for game in named.map(String::from).into_iter().chain((0..60).map(|_| random_code(&mut random)))
    {
        let mut quotient = MisereQuotient::new(game.parse().unwrap(), 200, &Budget::new()).unwrap();
        quotient.reach(300).unwrap();
        let verdict = quotient.certificate().check(&mut Watch::none());
        verdict.unwrap_or_else(|flaw| panic!("{game}: {flaw}"));
    }
}

#[test]
fn the_relations_turn_every_product_into_the_name_of_its_class() {
    type Powers = [u32; 26];
    let powers = |name: &str| {
        let mut powers: Powers = [0; 26];
        for factor in name.split('*').filter(|&factor| factor != "1") {
            let (letter, exponent) = factor.split_once('^').unwrap_or((factor, "1"));
            powers[usize::from(letter.as_bytes()[0] - b'a')] = exponent.parse().unwrap();
        }
        powers
    };
    let budget = Budget::new();
    for (game, to) in [("0.77", 99), ("0.123", 99), ("0.07", 25)] {
        let mut quotient = Quotient::new(vec![family(game)], 1000, &budget).unwrap();
        quotient.reach(&[to], &mut Effort::new(&budget)).unwrap();
        let monoid = quotient.monoid();
        let rules: Vec<_> = monoid
            .relations()
            .iter()
            .map(|it| it.each_ref().map(|side| powers(&side.to_string())))
            .collect();
        let names: Vec<_> =
            monoid.classes().map(|class| powers(&monoid.name(class).to_string())).collect();
        for (a, b) in monoid.classes().flat_map(|a| monoid.classes().map(move |b| (a, b))) {
            let mut product: Powers =
                std::array::from_fn(|at| names[a as usize][at] + names[b as usize][at]);
            let divides =
                |left: &Powers, product: &Powers| left.iter().zip(product).all(|(l, p)| l <= p);
            while let Some([left, right]) = rules.iter().find(|[left, _]| divides(left, &product)) {
                product = std::array::from_fn(|at| product[at] - left[at] + right[at]);
            }
            assert_eq!(product, names[usize::from(monoid.product(a, b))], "{game}");
        }
    }
}

#[test]
fn a_quotient_that_is_cut_off_anywhere_goes_on_to_the_same_end() {
    let budget = Budget::new();
    let stated = |quotient: &Quotient| json!(quotient.stated());
    let new = || Quotient::new(vec![family("0.115")], 1000, &budget).unwrap();
    let mut unbroken = new();
    assert_eq!(unbroken.reach(&[u64::MAX], &mut Effort::new(&budget)), Ok(true));
    let mut broken = new();
    let mut steps = 100;
    while broken.reach(&[u64::MAX], &mut Effort::limited(steps, &budget)) == Err(TurnEnd::Spent) {
        steps += steps / 8;
    }
    assert!(steps > 10_000);
    assert_eq!(stated(&broken), stated(&unbroken));
}

#[test]
fn limits_leave_the_quotient_of_the_smaller_heaps() {
    let dawson = |most, budget| {
        let mut quotient = MisereQuotient::new("0.07".parse().unwrap(), most, &budget).unwrap();
        let reached = quotient.reach(u64::MAX);
        quotient.certificate().check(&mut Watch::none()).unwrap();
        (reached, quotient.computed_to(), quotient.order())
    };
    assert_eq!(dawson(144, Budget::new()), (Ok(false), 26, 144));
    assert_eq!(dawson(1000, Budget::new()), (Ok(false), 33, 638));
    let (reached, last, _) = dawson(1000, Budget::new().with_memory(1 << 20));
    assert!(reached == Err(Stop::Memory) && (10..33).contains(&last), "{last}");
}

#[test]
fn lone_heaps_agree_with_brute_force_far_beyond_their_period() {
    let mut random = Rng::with_seed(3);
    let budget = Budget::new();
    for _ in 0..100 {
        let digits: String = (0..random.u8(1..9)).map(|_| random.u8(..4).to_string()).collect();
        let code = format!("0.{digits}");
        let mut table = LoneHeap::new(family(&code), &budget);
        table.reach(u64::MAX, &mut Effort::new(&budget)).unwrap();
        let outcomes = table.outcomes().unwrap();
        let mut brute_force = BruteForce::new(&[&code]);
        for heap in 0..200 {
            let is_lost = brute_force.is_lost(vec![(0, heap)]);
            assert_eq!(table.is_lost(heap as u64), Some(is_lost), "{code} {heap}");
            assert_eq!(outcomes.of(heap as u64) == Outcome::Loss, is_lost, "{code} {heap}");
        }
    }
}

fn certificate(game: &str, to: u64) -> Value {
    let mut text = Vec::new();
    found(game, to).certificate().write(&mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

fn verdict(certificate: &Value) -> Result<String, String> {
    check(&certificate.to_string(), &mut Watch::none()).map_err(|flaw| flaw.to_string())
}

#[test]
fn a_certificate_of_version_1_still_checks() {
    let stored = r#"{"format":"hardnut-certificate","version":1,"kind":"quotient",
        "problem":{"subtract":[1,2]},"claim":{"order":6,"p_count":2,"period":3,"preperiod":0},
        "proof":{"monoid":{"order":6,"generators":[[1,0,3,2,5,4],[2,3,4,5,2,3]],"lost":[1,4]},
        "classes":[0,1,2]}}"#;
    let stored: Value = serde_json::from_str(stored).unwrap();
    assert!(verdict(&stored).unwrap().contains("has order 6, with 2 of its classes lost"));
    assert_eq!(certificate("subtract:1,2", u64::MAX), stored);
}

#[test]
fn each_kind_of_forgery_is_named() {
    let generators = "/proof/monoid/generators";
    for (forgeries, reason) in [
        (vec![("/claim/order", json!(7))], "does not give the size"),
        (vec![("/claim/p_count", json!(1))], "does not give the size"),
        (vec![("/claim/preperiod", json!(null))], "does not give the size"),
        (
            vec![("/claim/period", json!(6)), ("/proof/classes", json!([0, 1, 2, 0, 1, 2]))],
            "not the least",
        ),
        (vec![("/problem", json!("grundy"))], "no theorem"),
        (vec![("/problem", json!({"subtract": [1, 2, 3]}))], "from a lost class to a lost class"),
        (vec![("/problem", json!({"subtract": [2, 1]}))], "not a valid heap game"),
        (vec![("/problem", json!({"subtract": [2]}))], "no move must have class 0"),
        (vec![("/proof/classes/2", json!(6))], "do not fit its order"),
        (vec![("/proof/monoid/lost", json!([4, 1]))], "do not fit its order"),
        (vec![("/proof/monoid/lost", json!([0, 4]))], "must not be lost"),
        (
            vec![("/proof/monoid/lost", json!([1])), ("/claim/p_count", json!(1))],
            "has no move into",
        ),
        (vec![("/proof/monoid/generators/1/5", json!(2))], "do not commute"),
        (vec![(generators, json!([[1, 0, 3, 2, 5, 4]]))], "a class that no sum of heaps has"),
        (vec![(generators, json!([[1, 0, 3, 2, 5]]))], "do not fit its order"),
        // Two more classes, which only count the heaps of 2 a little further.
        (
            vec![
                (generators, json!([[1, 0, 3, 2, 5, 4, 7, 6], [2, 3, 4, 5, 6, 7, 4, 5]])),
                ("/proof/monoid/order", json!(8)),
                ("/claim/order", json!(8)),
            ],
            "the quotient is smaller",
        ),
    ] {
        let mut forged = certificate("subtract:1,2", u64::MAX);
        for (path, value) in forgeries {
            *forged.pointer_mut(path).expect(path) = value;
        }
        let rejection = verdict(&forged).expect_err(reason);
        assert!(rejection.contains(reason), "{reason}: {rejection}");
    }
    // The larger quotient is right for fewer heaps too, but is not theirs.
    let mut too_large = certificate("kayles", 5);
    too_large["claim"]["to"] = json!(4);
    too_large["proof"]["classes"].as_array_mut().unwrap().pop();
    assert!(verdict(&too_large).unwrap_err().contains("a class that no sum of heaps has"));
    // The classes of Kayles repeat from heap 71, and only nearly so from 59.
    let mut too_early = certificate("kayles", u64::MAX);
    too_early["claim"]["preperiod"] = json!(58);
    too_early["proof"]["classes"].as_array_mut().unwrap().truncate(70);
    assert!(verdict(&too_early).is_err());
}

/// The quotient is unique and so are its numbers, once the generators are fixed.
#[test]
fn no_single_change_to_a_quotient_is_accepted() {
    let mut random = Rng::with_seed(4);
    for (game, to) in [("0.123", 99), ("0.34", 99), ("0.75", 99), ("0.07", 10), ("4.7", 6)] {
        let valid = certificate(game, to);
        let order = valid["claim"]["order"].as_u64().unwrap();
        for _ in 0..150 {
            let mut forged = valid.clone();
            let path = ["/proof/classes", "/proof/monoid/lost", "/proof/monoid/generators/1"];
            let list = forged.pointer_mut(random.choice(path).unwrap()).unwrap();
            let entry = random.choice(list.as_array_mut().unwrap()).unwrap();
            *entry = json!((entry.as_u64().unwrap() + random.u64(1..order)) % order);
            assert!(verdict(&forged).is_err(), "{forged}");
        }
    }
}
