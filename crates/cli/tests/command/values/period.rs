use serde_json::json;

use crate::sandbox::{Sandbox, hardnut};

#[test]
fn a_period_is_proved_and_its_certificate_holds_only_for_that_claim() {
    let sandbox = Sandbox::new();
    let answer = sandbox.run("game period 0.137 --certificate proof --json").exits(0).json();
    let fields = ["status", "period", "preperiod", "computed_to"].map(|field| &answer[field]);
    assert_eq!(json!(fields), json!(["proved", 34, 52, 174]));
    sandbox.run("check proof").exits(0).prints("period 34 from heap 52 on");
    for (true_part, false_part) in [(":34", ":68"), (":52", ":53"), ("0.137", "0.136")] {
        sandbox.write("forged", sandbox.read("proof").replace(true_part, false_part));
        sandbox.run("check forged").exits(1);
    }
}

#[test]
fn an_unproved_period_exits_3_and_writes_no_certificate() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("game period 0.16 --to 1000 --certificate proof --json").exits(3);
    let answer = run.notes("No certificate").json();
    let fields = ["status", "period", "computed_to", "complete"].map(|field| &answer[field]);
    assert_eq!(json!(fields), json!(["unknown", null, 1000, false]));
    assert!(sandbox.listing().is_empty());
}

#[test]
fn without_a_theorem_a_pattern_is_only_observed() {
    hardnut("game period grundy").exits(3).prints("do not cover this game");
    hardnut("game period subtract:powers").exits(3).prints("Only observed, not proved");
    hardnut("game period nim").refuses("not an octal or subtraction game");
}

#[test]
fn a_survey_lists_every_code_in_order() {
    let answer = hardnut("game survey 0.4 '0.1?' --to 500 --json").exits(0).json();
    let periods: Vec<_> =
        answer["games"].as_array().unwrap().iter().map(|it| &it["period"]).collect();
    assert_eq!(json!(periods), json!([34, 1, 1, 4, 4, null, 10, null, 34]));
    let csv = hardnut("game survey kayles 0.6 --to 300 --format csv");
    csv.prints("game,status,period,preperiod,computed_to,largest\nkayles,proved,12,71,167,8\n0.6,unknown,,,300,");
    hardnut("game survey '0.1?8'").refuses("\"0.1?8\" is not an octal code");
}

#[test]
fn a_survey_that_is_cut_short_exits_3() {
    let answer = hardnut("game survey 0.6 0.007 --to 1000000000 --time-limit 0.1 --json");
    assert_eq!(answer.exits(3).json()["complete"], false);
}

#[test]
fn bachets_game_has_the_period_of_its_subtraction_set() {
    let fields = ["values", "period", "preperiod", "lost_count", "largest"];
    let table = |game| hardnut(&format!("game values {game} --from 3 --to 29 --json")).json();
    let bachet = table("bachet:3");
    let set = table("subtract:1,2,3");
    assert_eq!(fields.map(|field| &bachet[field]), fields.map(|field| &set[field]));
    assert_eq!(bachet["period"], 4);

    let sandbox = Sandbox::new();
    sandbox.run("game period bachet:3 --certificate proof").exits(0);
    sandbox.run("check proof").exits(0).prints("period 4 from heap 0 on");
    let widest = "bachet:9223372036854775807 --from 9223372036854775806 --plot plot.svg";
    sandbox.run(&format!("game values {widest}")).exits(0).prints("period 9223372036854775808");
}
