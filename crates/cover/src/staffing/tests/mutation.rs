use serde_json::{Value, json};

use super::{Case, case};
use crate::staffing::Vocabulary;

/// A mutant for each `(status, killers)`, on lines 1, 2 and so on.
fn mutants(outcomes: &[(&str, &[&str])]) -> Value {
    let mutant = |(line, (status, killers)): (u32, &(&str, &[&str]))| {
        let location =
            json!({"start": {"line": line, "column": 2}, "end": {"line": line, "column": 5}});
        let id = line.to_string();
        json!({"id": id, "mutatorName": "M", "status": status, "killedBy": killers, "location": location})
    };
    (1..).zip(outcomes).map(mutant).collect()
}

fn report(mutants: Value, test_files: Value) -> Case {
    case(json!({"files": {"m.js": {"mutants": mutants}}, "testFiles": test_files}).to_string())
}

#[test]
fn only_mutants_with_a_killer_need_cover() {
    let outcomes: [(&str, &[&str]); 6] = [
        ("Killed", &["a", "b"]),
        ("Survived", &["c"]),
        ("Timeout", &[]),
        ("Timeout", &["b"]),
        ("Killed", &[]),
        ("CompileError", &[]),
    ];
    let read = report(mutants(&outcomes), Value::Null)
        .is("a 1: m.js:1:2 M #1 | b 1: m.js:1:2 M #1 m.js:4:2 M #4 | \
             needs m.js:1:2 M #1=1 m.js:4:2 M #4=1")
        .notes("timed out with no test named, which the chosen tests may miss: 1")
        .notes("were killed with no test named, which the chosen tests may miss: 1")
        .notes("no test kills, and that need no cover: 1");
    assert!(!read.all_notes().contains("two killers"));
    assert_eq!(read.problem().vocabulary(), Vocabulary::selection("test", "mutant"));
    report(mutants(&[("Killed", &["a"]), ("Killed", &["b"])]), json!({})).notes("two killers");
}

#[test]
fn a_repeated_name_gains_its_file_and_then_its_id() {
    let test = |id, name| json!({"id": id, "name": name});
    let test_files = json!({
        "a.js": {"tests": [test("0", "adds"), test("1", "runs")]},
        "b.js": {"tests": [test("2", "adds"), test("3", "adds")]},
    });
    let problem = report(mutants(&[("Killed", &["3", "9"])]), test_files).problem();
    let names = ["9", "a.js::adds", "b.js::adds #2", "b.js::adds #3", "runs"];
    assert_eq!(problem.labels().candidates, names);
    let kills: Vec<usize> = (0..5).map(|test| problem.instance().skills(test).len()).collect();
    assert_eq!(kills, [1, 0, 0, 1, 0]);
}

#[test]
fn the_format_is_found_whatever_the_order_of_keys() {
    let long = "x".repeat(20_000);
    let mutants = mutants(&[("Killed", &["a"])]);
    let mut parts = [
        format!(r#""files": {{"m.js": {{"source": "{long}", "mutants": {mutants}}}}}"#),
        format!(r#""config": {{"files": ["{long}"]}}"#),
        r#""schemaVersion": "1.7""#.to_owned(),
        r#""thresholds": {"low": 1, "high": 2}"#.to_owned(),
        r#""testFiles": {"": {"tests": []}}"#.to_owned(),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        random.shuffle(&mut parts);
        case(format!("{{{}}}", parts.join(",\n"))).notes("read a mutation report");
    }
    case(r#"{"thresholds": ["high"], "testFiles": ["low"]}"#)
        .is("thresholds 1: high | testFiles 1: low | needs high=1 low=1");
}

#[test]
fn a_faulty_report_refuses() {
    let killed = || mutants(&[("Killed", &["a"])]);
    let twins = json!({"t": {"tests": [{"id": "a", "name": "x"}, {"id": "a", "name": "y"}]}});
    report(killed(), twins).refuses("two tests have the id \"a\"");
    report(json!([killed()[0], killed()[0]]), json!({})).refuses("\"1\" is listed twice");
    report(mutants(&[("Killed", &[])]), json!({})).refuses("names no test");
    report(mutants(&[("Dead", &[])]), json!({})).refuses("unknown variant `Dead`");
    report(killed(), json!({})).set(|settings| settings.branches = true).refuses("does not apply");
    case(r#"{"schemaVersion": "3.0", "thresholds": {"low": 1}}"#).refuses("has version \"3.0\"");
}

#[test]
fn a_diff_touches_a_mutant_on_any_of_its_lines() {
    let mut mutants = mutants(&[("Killed", &["a"]), ("Killed", &["b"]), ("Survived", &[])]);
    mutants[0]["location"]["end"] = json!({"line": 3, "column": 2});
    mutants[1]["location"]["end"] = json!({"line": 3, "column": 1});
    report(mutants, json!({}))
        .diff("--- a/m.js\n+++ b/m.js\n@@ -3,2 +3 @@\n-x\n-y\n+z\n")
        .is("a 1: m.js:1:2 M #1 | b 1: | needs m.js:1:2 M #1=1")
        .notes("no test kills a mutant in these touched lines: \"m.js:4\"");
}
