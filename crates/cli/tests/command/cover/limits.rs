use serde_json::json;

use super::with_examples;
use crate::sandbox::Sandbox;

/// Vertex cover of a large random graph, which no solver proves within a second.
fn hard_instance() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let edge = |_| format!("{} {}\n", random.u32(1..=600), random.u32(1..=600));
    format!("p hs 600 4000\n{}", (0..4000).map(edge).collect::<String>())
}

#[test]
fn a_time_limit_gives_the_best_team_with_its_gap() {
    let sandbox = Sandbox::new().with("hard.hgr", hard_instance());
    let answer = sandbox.run("cover hard.hgr --time-limit 1 --threads 1 --json").exits(3).json();
    assert_eq!((&answer["status"], &answer["complete"]), (&json!("feasible"), &json!(false)));
    let [cost, bound, gap] =
        ["cost", "lower_bound", "gap"].map(|key| answer[key].as_f64().unwrap());
    assert!(bound < cost && (gap - (cost - bound) / cost).abs() < 1e-9);
}

#[test]
fn a_limit_that_strikes_while_reading_is_an_unknown_answer() {
    let sandbox = with_examples();
    let answer = sandbox.run("cover coverage.json --time-limit 0 --json").exits(3).json();
    assert_eq!((&answer["status"], &answer["complete"]), (&json!("unknown"), &json!(false)));
    assert_eq!(sandbox.run("cover staff.csv --time-limit 0 --format names").exits(3).stdout, "");
}
