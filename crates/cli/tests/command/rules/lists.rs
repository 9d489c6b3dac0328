//! Positions that are lists and strings.

use serde_json::json;

use super::json_of;
use crate::sandbox::Sandbox;

const RULES: &str = include_str!("lists.rules");
const POSITION: &str = "a.rules 'strip(\"....x..\")' 'row([3,1,300])'";

#[test]
fn a_winning_move_names_its_rule_and_its_variables() {
    let sandbox = Sandbox::new().with("a.rules", RULES);
    let option = &json_of(&sandbox, "solve a.rules 'strip(\"x....\")'")["winning_moves"][0];
    assert_eq!(option["rules"], json!([{"line": 2, "variables": {"i": 2}}]));
    assert_eq!(option["to"], json!(["a.rules", "strip(\"x.\")", "strip(\".\")"]));
    sandbox.run("game solve a.rules row([2])").prints("move to row([])  (line 3: i = 0, k = 2");
    sandbox
        .pipe("game play a.rules row([2])", "k = 2\n")
        .exits(0)
        .prints("row([2])")
        .prints("You win");
}

#[test]
fn they_are_summed_and_certified_in_either_play() {
    let sandbox = Sandbox::new().with("a.rules", RULES);
    for position in
        [format!("{POSITION} + nim 2"), "--misere a.rules 'strip(\"......\")' row([2,2])".into()]
    {
        sandbox.run(&format!("game solve {position} --certificate proof")).exits(0);
        sandbox.run("check proof").exits(0).prints("strip(\"....");
        assert!(sandbox.read("proof").contains("\"version\":2"));
        sandbox.write("forged", sandbox.read("proof").replace("[46,46]", "[46]"));
        sandbox.run("check forged").exits(1);
    }
}

#[test]
fn a_certificate_of_version_2_still_opens() {
    let sandbox = Sandbox::new().with("proof", include_str!("version-2.json"));
    sandbox.run("check proof").exits(0).prints("strip(\"....x..\") + row([3,1,2]) + heap(6)");
}

#[test]
fn rules_on_numbers_alone_are_still_certified_in_version_1() {
    let sandbox = Sandbox::new().with("a.rules", "f(n) -> f(m) for k in 1..2 let m = n - (k ^ 0)");
    sandbox.run("game solve a.rules f:5 --certificate proof").exits(0);
    assert!(sandbox.read("proof").contains("\"version\":1"));
}

#[test]
fn a_string_stays_text_on_a_terminal() {
    let sandbox = Sandbox::new().with("a.rules", RULES);
    let run = sandbox.run("game solve a.rules 'strip(\"..\u{202e}$(x)\")'").exits(0);
    assert!(!run.stdout.contains('\u{202e}') && run.stdout.contains("$(x)\")'"), "{run:?}");
}
