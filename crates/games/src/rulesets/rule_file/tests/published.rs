//! The examples, against values that others have published.

use super::*;
use crate::RuleValue;
use crate::search::Outcome;

fn example(name: &str) -> String {
    let path = format!("{}/../../examples/rules/{name}.rules", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

fn values(text: &str, heaps: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut table = table(text);
    heaps.map(|heap| table.entry(&[heap]).unwrap().value().unwrap()).collect()
}

/// The values are those of CGSuite's tests.
#[test]
fn games_of_turning_coins() {
    let turtles = [1, 2, 4, 7, 8, 11, 13, 14, 16, 19, 21, 22, 25, 26, 28, 31, 32, 35, 37, 38];
    assert_eq!(values(&example("mock-turtles"), 0..20), turtles);
    let ruler = [1, 2, 1, 4, 1, 2, 1, 8, 1, 2, 1, 4, 1, 2, 1, 16, 1, 2, 1, 4];
    assert_eq!(values(&example("ruler"), 1..21), ruler);
    let turnips = "coin(n) -> coin(n - d) + coin(n - 2 * d) for d in 1..n / 2";
    assert_eq!(
        values(turnips, 0..20),
        [0, 0, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1, 0, 0, 1, 2, 2, 1, 4, 4]
    );
    let grunt = "coin(n) -> coin(0) + coin(a) + coin(n - a) for a in 1..n if 2 * a < n";
    assert_eq!(values(grunt, 0..20), [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3]);
    let moidores = "coin(n) -> sum(coin(i) for i in 0..n - 1 if (set >> i) & 1)\n\
                    for set in 0..(1 << n) - 1 if popcount(set) < 9";
    assert_eq!(values(moidores, 8..15), [256, 511, 512, 1024, 2048, 4096, 7711]);
    let whole_row = r#"
row(s) -> row([if (i == a) + (i == b) + (i == c) == 0 then s[i]
    else if s[i] == "H" then "T" else "H" for i in 0..len(s) - 1])
  for c in 0..len(s) - 1 if s[c] == "H" for b in 0..c for a in 0..b"#;
    assert_eq!(grundy(whole_row, r#"row("HTTHTHTTH")"#), Ok(29));
}

#[test]
fn turning_corners_multiplies_as_a_field_does() {
    let mut table = table(&example("turning-corners"));
    let mut times = |x, y| table.entry(&[x, y]).unwrap().value().unwrap();
    assert_eq!([times(2, 2), times(4, 4), times(8, 8), times(16, 16)], [3, 6, 13, 24]);
    for (x, y, z) in (0..16 * 16 * 16).map(|it| (it / 256, it / 16 % 16, it % 16)) {
        assert_eq!(times(x, y ^ z), times(x, y) ^ times(x, z));
    }
}

/// UVa 10561.
#[test]
fn treblecross_has_its_winning_cells() {
    let text = example("treblecross");
    let analysis = sum(&text, "strip:47", Convention::Normal).unwrap().analyse(99).unwrap();
    let choices = analysis.best_moves.iter().flat_map(|option| &option.rules);
    let mut cells: Vec<_> =
        choices.map(|choice| choice.variables[0].1.to_string().parse::<u8>().unwrap()).collect();
    cells.sort_unstable();
    assert_eq!(cells, [1, 12, 15, 17, 20, 24, 28, 31, 33, 36, 47]);
    assert_eq!(grundy(&text, r#"row("......x.........")"#), grundy(&text, "strip:4 strip:7"));
}

#[test]
fn the_silver_dollar_game_is_nim_on_every_second_gap() {
    let text = example("silver-dollar");
    let analysis = sum(&text, "coins([2,5,7,13])", Convention::Normal).unwrap().analyse(1).unwrap();
    assert_eq!(analysis.grundy, Some(2 ^ 5));
    let square = ("square".to_owned(), RuleValue::Number(10));
    assert!(analysis.best_moves[0].rules[0].variables.contains(&square));
}

fn lost(text: &str, from: u64, to: u64) -> Vec<Vec<u64>> {
    let mut lost = Vec::new();
    let visit = &mut |position: &[u64], outcome| {
        assert_eq!(outcome, Outcome::Loss);
        lost.push(position.to_vec());
        Ok(())
    };
    table(text).visit_unwon(from, to, visit).unwrap();
    lost
}

#[test]
fn project_euler_260_up_to_100() {
    let text = "heaps(a, b, c) -> heaps(a - k * x, b - k * y, c - k * z)\n\
                for x in 0..1 for y in 0..1 for z in 0..1 if x + y + z > 0\n\
                for k in 1..max(a, b, c)";
    let ascending = lost(text, 0, 100).into_iter().filter(|heaps| heaps.is_sorted());
    assert_eq!(ascending.flatten().sum::<u64>(), 173_895);
}

#[test]
fn project_euler_306_and_509() {
    let strips = values("f(n) -> f(i) + f(n - i - 2) for i in 0..n - 2", 1..1_000_001);
    assert_eq!(strips.iter().filter(|&&value| value != 0).count(), 852_938);
    let heaps = values(&example("divisors"), 1..101);
    let triples =
        (0..1_000_000).map(|it| heaps[it / 10_000] ^ heaps[it / 100 % 100] ^ heaps[it % 100]);
    assert_eq!(triples.filter(|&value| value != 0).count(), 735_494);
}

/// CSES 1729 and 2207.
#[test]
fn the_stick_game_and_grundys_game() {
    let sticks = "f(n, ks) -> f(n - k, ks) for k in ks";
    let is_won = (1..=10).map(|n| grundy(sticks, &format!("f({n}, [1,3,4])")).unwrap() != 0);
    assert_eq!(is_won.map(|won| if won { 'W' } else { 'L' }).collect::<String>(), "WLWWWWLWLW");
    let heaps = lost(&example("splitting"), 1, 2000);
    assert_eq!((heaps.len(), heaps[40][0]), (41, 1222));
}

/// AtCoder ARC091 F.
#[test]
fn strange_nim_has_its_recurrence() {
    let mut table = table("f(n, k) -> f(n - taken, k) for taken in 1..n / k");
    let mut value = |n, k| table.entry(&[n, k]).unwrap().value().unwrap();
    for (n, k) in (0..300_u64).flat_map(|n| (1..9).map(move |k| (n, k))) {
        let expected = if n % k == 0 { n / k } else { value(n - n.div_ceil(k), k) };
        assert_eq!(value(n, k), expected, "{n} {k}");
    }
}
