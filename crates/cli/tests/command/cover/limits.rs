use serde_json::{Value, json};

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

#[test]
fn the_team_that_a_limit_left_can_be_certified_afterwards() {
    let sandbox = Sandbox::new().with("hard.hgr", hard_instance());
    sandbox.run("cover hard.hgr --time-limit 0.5 --threads 1 --json -o answer").exits(3);
    sandbox.run("cover hard.hgr --prove answer --certificate proof").exits(0).prints("not proved");
    sandbox.run("check proof").exits(0);
    let [answer, proof] =
        ["answer", "proof"].map(|name| serde_json::from_str::<Value>(&sandbox.read(name)).unwrap());
    assert_eq!(proof["claim"]["chosen"], answer["chosen"]);
    assert!(proof["claim"]["lower_bound"].as_u64() >= answer["lower_bound"].as_u64());
}

#[test]
fn an_answer_to_another_problem_is_not_proved() {
    let staff = "name,cost,skills\nAna,69.5,Math;Art\nBo,40,Math\nCy,33,Art\n";
    let sandbox = Sandbox::new().with("staff.csv", staff);
    sandbox.run("cover staff.csv --json -o answer").exits(0);
    sandbox.run("cover staff.csv --need 3 --json -o none");
    sandbox.run("cover staff.csv --prove answer").exits(0).prints("Cheapest team");
    sandbox.run("cover staff.csv --prove none --need 3").prints("No team exists");
    for (changed, flags, cause) in [
        (staff.replace("69.5", "70"), "answer", "its team costs 70, not 69.5"),
        (staff.replace("Ana", "Anne"), "answer", "there is no candidate"),
        (staff.replace("40", "4"), "answer", "there is a team for 37"),
        (staff.to_owned(), "answer --need 2", "too few hold"),
        (staff.to_owned(), "answer --exclude Ana", "is excluded"),
        (staff.to_owned(), "answer --require Bo", "it lacks"),
        (staff.to_owned(), "none", "a team exists"),
        (staff.to_owned(), "staff.csv", "staff.csv, line 1"),
    ] {
        sandbox.write("staff.csv", changed);
        sandbox.run(&format!("cover staff.csv --certificate proof --prove {flags}")).refuses(cause);
    }
    assert_eq!(sandbox.listing(), ["answer", "none", "staff.csv"]);
}
