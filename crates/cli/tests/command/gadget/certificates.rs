use serde_json::json;

use super::random_table;
use crate::sandbox::Sandbox;

#[test]
fn every_kind_of_answer_is_certified() {
    let sandbox = Sandbox::new();
    for (question, statement) in [
        ("CH --using ONE", "a network of 5 constraints simulates CH"),
        ("CH --using NAE3 --constants --negation", "constant arguments and negated arguments"),
        ("EQ3 --using OR2 --equality", "EQ = {00, 11}"),
        (&format!("{} --using ONE", random_table(9)), "tuples of 9 columns"),
        ("OR5 --using OR4 --constants", "even with equality"),
        ("FALSE1 --using IMPL", "no network"),
        ("EQ --using OR2", "without equality"),
    ] {
        sandbox.run(&format!("gadget find {question} --certificate proof")).exits(0);
        sandbox.run("check proof").exits(0).prints(statement);
    }
}

#[test]
fn stored_certificates_of_version_1_open_and_a_changed_claim_is_rejected() {
    for (stored, place, forged) in [
        (include_str!("version-1/found.json"), "/claim/constraints/0/variables/0", "x2"),
        (include_str!("version-1/polymorphism.json"), "/claim/polymorphism/table", "01101001"),
        (include_str!("version-1/equality.json"), "/claim/reason", "polymorphism"),
    ] {
        let sandbox = Sandbox::new().with("proof", stored);
        assert_eq!(sandbox.run("check proof --json").exits(0).json()["valid"], true);
        let mut forgery: serde_json::Value = serde_json::from_str(stored).unwrap();
        *forgery.pointer_mut(place).unwrap() = json!(forged);
        sandbox.write("proof", forgery.to_string());
        assert_eq!(sandbox.run("check proof --json").exits(1).json()["valid"], false);
    }
}

#[test]
fn a_run_that_proves_nothing_keeps_the_earlier_certificate() {
    let sandbox = Sandbox::new().with("proof", "earlier");
    let run = sandbox.run("gadget find CH --using ONE --certificate proof --time-limit 0");
    run.exits(3).notes("no certificate was written");
    assert_eq!((sandbox.read("proof"), sandbox.listing().len()), ("earlier".to_owned(), 1));
}
