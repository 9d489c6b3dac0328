use serde_json::Value;

use super::lines;
use crate::sandbox::{Run, Sandbox};

fn clean(input: &str, flags: &str) -> Run {
    Sandbox::new().pipe(&format!("contest spring-cleaning {flags}"), input)
}

#[test]
fn the_layout_of_the_input_changes_nothing() {
    for input in ["5 2\n4 1 3\n", "5 2 \r\n\r\n4 \r\n1\r\n3", "\u{feff}5\t2 4 1 3\n\n"] {
        assert_eq!(clean(input, "").exits(0).stdout, "2 5\n");
    }
    assert_eq!(clean("2 0\n2 1\n", "").stdout, "\n");
    assert_eq!(clean("2 2\n", "").stdout, "1 2\n");
}

#[test]
fn a_broken_promise_is_an_error() {
    for (input, cause) in [
        ("5 2\n4\n1", "the input ends"),
        ("5 2\n4\n6\n1\n", "line 3"),
        ("5 2\n4\n1\n3\n2\n", "line 5"),
        ("5 6\n", "line 1"),
        ("5 2\n4 4 1\n", "4 appears twice"),
    ] {
        clean(input, "").refuses(cause);
    }
    clean("1 1\n", "--fan-out 1").refuses("--fan-out must be from 2");
}

#[test]
fn stats_show_the_bounds_of_the_task() {
    let numbers = lines((1..=60_000).rev().filter(|number| number % 7500 != 0));
    let [ways, halves] = ["--stats", "--stats --fan-out 2"].map(|flags| {
        let run = clean(&format!("60000 8\n{numbers}"), flags).prints("7500 15000 22500");
        let stats: Value = serde_json::from_str(&run.stderr).unwrap();
        ["reads", "writes", "peak_temp_files"].map(|key| stats[key].as_u64().unwrap())
    });
    assert!(ways[0].max(ways[1]) <= 180_000 && (1..=16).contains(&ways[2]), "{ways:?}");
    assert!(halves[0] > 180_000, "{halves:?}");
}
