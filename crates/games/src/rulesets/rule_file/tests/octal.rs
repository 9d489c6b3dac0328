//! Recognising octal and subtraction games.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::heaps::Sequence;
use crate::search::Outcome;

fn recognised(text: &str) -> Option<String> {
    table(text).heap_game(1 << 25).unwrap().map(|game| game.to_string())
}

#[test]
fn the_usual_ways_to_write_one_are_recognised() {
    for (text, game) in [
        ("f(n) -> f(n - k) for k in {1, 3, 4}", "subtract:1,3,4"),
        ("f(n) -> f(n - k) for k in [4, 1] if k <= n", "subtract:1,4"),
        ("f(n) -> f(n - k) for k in 1..min(n, 3)", "subtract:1,2,3"),
        ("f(n) -> f(m) for m in 0..n - 1 if n - m <= 2", "subtract:1,2"),
        ("f(n) -> f(n - k * k) for k in 1..3", "subtract:1,4,9"),
        ("f(n) -> f(n - k) for k in {1, 100000}", "subtract:1,100000"),
        ("f(n) -> f(n - 2) if n > 2", "0.02"),
        ("f(n) -> f(i) + f(n - i - 2) for i in 0..n - 2", "0.07"),
        ("f(n) -> f(a) + f(n - k - a) for k in 1..2 for a in 0..(n - k) / 2", "0.77"),
        ("f(n) -> f(a) + f(b) for a in 0..n for k in 1..2 let b = n - k - a if a <= b", "0.77"),
        ("f(n) -> f(max(0, i - 1)) + f(max(0, n - i - 2)) for i in n - 1..0 step -1", "0.137"),
        ("f(n) -> (i > 1) * f(i - 1) + f(n - i) for i in 1..n", "0.7"),
        ("f(1) -> end\nf(n) -> f(a) + f(n - a) for a in 1..n - 1", "4.1"),
    ] {
        assert_eq!(recognised(text).as_deref(), Some(game), "{text}");
    }
}

#[test]
fn a_game_that_differs_anywhere_is_not() {
    for text in [
        "f(n) -> f(n - k) for k in 1..n",
        "f(n) -> f(n - k) for k in {1, 3} if n != 700000",
        "f(n) -> f(n - k) for k in {1, 3} if n < pow(10, 18)",
        "f(n) -> f(n - k) for k in {1, 3} if n % 1000003 > 0",
        "f(n) -> f(n - 1 - n % 2)",
        "f(n) -> f(n - 1)\nf(0) -> end",
        "f(n) -> f(n - 1)\nf(5) -> f(2)",
        "f(n) -> f(a) + f(n - a) for a in 1..n if 2 * a < n",
        "f(n) -> f(a) + f(n - a - 1) for a in 0..n / 3",
        "f(n) -> f(a) + f(n - a - 1) for a in 0..n - 1 if a != 50 and n - a != 51",
        "f(n) -> f(a) + f(n - a - 1) for a in 0..n - 1 if a * (n - a) != 999999999",
        "f(n) -> f(a) + f(n - a - 1) for a in 0..n - 1 if a % 2 == 0",
        "f(n) -> f(2 * a) + f(n - 2 * a - 1) for a in 0..n / 2",
    ] {
        assert_eq!(recognised(text), None, "{text}");
    }
}

fn random_rule(random: &mut Rng) -> String {
    let form = random.choice([
        "f(n) -> f(n - k) for k in {#, #} ?",
        "f(n) -> f(m) for m in max(#, n - # - #)..n - 1 - # ?",
        "f(n) -> f(a) + f(n - a - k) for k in #..# for a in #..n - # !",
        "f(n) -> f(a) + f(n - a - #) for a in #..(n - #) / 2 !",
        "f(n) -> f(n - a - k) + f(a) for a in #..n for k in {1, #} !",
        "f(n) -> f(max(0, a - #)) + f(max(0, n - a - 1 - #)) for a in 0..n - 1 !",
        "f(n) -> end if n == # + #",
    ]);
    let of_n = ["", "", "if n > #", "if n != # + #", "if n % 2 == 0 or n > #"];
    let of_a = ["", "", "if 2 * a <= n - #", "if a != #", "if abs(n - 2 * a) > #", "if a < n - #"];
    let form = form.unwrap().replace('!', random.choice(of_a).unwrap());
    let form = form.replace('?', random.choice(of_n).unwrap());
    form.chars().map(|it| if it == '#' { random.char('0'..='3') } else { it }).collect()
}

/// The lines and the variables of the winning moves, which a second argument hides from
/// recognition.
fn winning_choices(text: &str, position: &str) -> BTreeSet<String> {
    let analysis = sum(text, position, Convention::Normal).unwrap().analyse(10_000).unwrap();
    analysis.best_moves.iter().flat_map(|it| &it.rules).map(ToString::to_string).collect()
}

#[test]
fn whatever_is_recognised_has_the_values_and_the_winning_moves_of_its_rules() {
    let mut random = Rng::with_seed(1);
    let mut games = BTreeSet::new();
    for _ in 0..600 {
        let text: String = (0..random.u8(1..3)).map(|_| random_rule(&mut random) + "\n").collect();
        let Some(game) = table(&text).heap_game(1000).unwrap() else { continue };
        let stated = compile(&text).unwrap().stated(&[]);
        let mut sequence = Sequence::new(game.clone());
        let mut known = BTreeMap::new();
        for heap in 0..30 {
            let value = sequence.value_within(heap, &Budget::new()).ok();
            assert_eq!(value, brute_force(&stated, &vec![0, heap], &mut known), "{text}");
        }
        if games.insert(game.to_string()) {
            let disguised = format!("{text}f(n) -> end if n * n < 0");
            let position = format!("f:{} f:{}", random.u16(300..400), random.u8(..20));
            assert_eq!(
                winning_choices(&text, &position),
                winning_choices(&disguised, &position),
                "{text}"
            );
        }
    }
    assert!(games.len() > 50, "{}", games.len());
}

#[test]
fn a_heap_of_any_size_is_solved_with_its_moves_and_a_certificate() {
    let text = "f(n) -> f(max(0, i - 1)) + f(max(0, n - i - 2)) for i in 0..n - 1";
    let start = sum(text, "f:1000000000000000001 f:7", Convention::Normal).unwrap();
    let analysis = start.analyse(5).unwrap();
    assert_eq!(analysis.best_moves.len(), 5);
    assert!(analysis.reason.as_ref().unwrap().steps[0].contains("are those of 0.137"));
    for option in &analysis.best_moves {
        let after = sum(text, &option.to[1..].join(" "), Convention::Normal).unwrap();
        assert_eq!(after.analyse(0).unwrap().outcome, Some(Outcome::Loss));
    }
    let statement = start.certify(&analysis).unwrap().check(&mut Watch::none()).unwrap();
    assert!(statement.contains("0.137 with heaps [1000000000000000001, 7]"), "{statement}");
    // A heap that has no winning move is seen to have none.
    assert!(winning_choices(text, "f:1000000000000000001 f:1000000000000000001").is_empty());
}

#[test]
fn other_terms_may_lead_to_a_huge_heap() {
    let text = "f(n) -> f(n - k) for k in 1..6\nstart(n) -> f(n - k) for k in 1..3\n\
                row(xs) -> start(xs[0]) + sum(f(x) for x in xs[1:])";
    // 10^18 leaves 1 when divided by 7.
    assert_eq!(grundy(text, "start:1000000000000000002"), Ok(3));
    assert_eq!(grundy(text, "row([1000000000000000002, 1000000000000000000, 2])"), Ok(1));
}

#[test]
fn a_wide_game_is_confirmed_only_for_heaps_that_would_take_longer_to_search() {
    let mut wide = table("f(n) -> f(n - k) for k in 1..400");
    assert!(wide.heap_game(2000).unwrap().is_none());
    assert_eq!(wide.entry(&[401 * 10_u64.pow(15) + 7]).unwrap(), Entry::Value(7));
    assert!(wide.heap_game(2000).unwrap().is_some());
}
