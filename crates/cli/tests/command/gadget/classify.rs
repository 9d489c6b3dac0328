use serde_json::json;

use super::count;
use crate::sandbox::{Sandbox, hardnut};

#[test]
fn the_verdict_the_classes_and_the_clone_are_given() {
    for (relations, complexity, classes, clone) in [
        ("ONE CH", "NP-complete", &[][..], "I2"),
        ("CH", "P", &["bijunctive"], "D2"),
        ("OR10", "P", &["1-valid", "dual-Horn"], "S0^10"),
        ("OR2 --negation", "P", &["bijunctive"], "D2"),
    ] {
        let answer = hardnut(&format!("gadget classify {relations} --json")).exits(0).json();
        assert_eq!([&answer["complexity"], &answer["clone"]], [complexity, clone]);
        assert_eq!(answer["classes"], json!(classes));
        assert_eq!(count(&answer["broken"]), 6 - classes.len());
    }
}

#[test]
fn a_file_may_hold_the_relations() {
    let sandbox = Sandbox::new().with_project_file("examples/gates.txt");
    sandbox
        .run("gadget classify gates.txt")
        .exits(0)
        .prints("NOT allows 01 and 10, but not their and, 00");
}
