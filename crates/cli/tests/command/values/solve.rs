use serde_json::{Value, json};

use crate::sandbox::{Sandbox, hardnut};

fn solve(position: &str) -> Value {
    hardnut(&format!("game solve {position} --json")).exits(0).json()
}

#[test]
fn a_huge_heap_has_winning_moves_that_win() {
    for position in [
        "kayles 1000000000000000000",
        "0.137 999999999999999999 7",
        "subtract:1,3,4 9223372036854775806",
    ] {
        let answer = solve(&format!("{position} --moves 3"));
        assert_eq!(answer["outcome"], "win", "{position}");
        for winning in answer["winning_moves"].as_array().unwrap() {
            let to: Vec<&str> =
                winning["to"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
            assert_eq!(solve(&to.join(" "))["outcome"], "loss");
        }
    }
}

#[test]
fn the_winning_splits_past_the_period_are_all_found() {
    let values = hardnut("game values 0.4 --to 700 --json").json();
    let value = |heap: usize| values["values"][heap].as_u64().unwrap();
    for other in 0..6 {
        let splits = (1..350).filter(|&part| value(part) ^ value(699 - part) == other).count();
        let answer = solve(&format!("0.4 700 + nim {other} --moves 1000"));
        let in_nim = usize::from(value(700) < other);
        assert_eq!(answer["winning_moves"].as_array().unwrap().len(), splits + in_nim);
    }
}

#[test]
fn misere_kayles_has_its_published_losses() {
    let is_lost =
        |heap: &u32| solve(&format!("--misere kayles {heap} --moves 0"))["outcome"] == "loss";
    assert_eq!((1..=13).filter(is_lost).collect::<Vec<_>>(), [1, 4, 9, 12]);
}

#[test]
fn a_huge_heap_without_a_period_is_unknown_at_once() {
    let answer = hardnut("game solve grundy 1000000000000000000 --json").exits(3).json();
    assert_eq!(answer["outcome"], json!("unknown"));
}

#[test]
fn certificates_hold_and_fail_for_another_heap() {
    let sandbox = Sandbox::new();
    for (position, heap, other) in [
        ("kayles 1000000000000000000", "1000000000000000000", "1000000000000000001"),
        ("grundy 13 + subtract:squares 29", "[13]", "[14]"),
        ("--misere dawson-chess 9 + subtract:primes 1", "[9]", "[11]"),
    ] {
        sandbox.run(&format!("game solve {position} --certificate proof")).exits(0);
        sandbox.run("check proof").exits(0);
        sandbox.write("forged", sandbox.read("proof").replacen(heap, other, 1));
        sandbox.run("check forged").exits(1);
    }
}
