use serde_json::json;

use super::{count, random_table};
use crate::sandbox::{Sandbox, hardnut};

#[test]
fn a_truth_table_gives_the_clauses_of_its_formula() {
    let sandbox = Sandbox::new().with_project_file("examples/carry.txt");
    for relation in ["carry.txt", "'T(x,y,c) = c == (x & y)'"] {
        let answer = sandbox.run(&format!("gadget encode {relation} --json")).exits(0).json();
        assert_eq!(answer["clauses"], json!([[1, -3], [2, -3], [-1, -2, 3]]));
        assert_eq!([&answer["minimal"], &answer["propagation_complete"]], [true, true]);
    }
}

#[test]
fn its_output_is_dimacs_that_reduce_reads() {
    let dimacs = hardnut("gadget encode 2in4").exits(0).prints("p cnf 4 8\n").stdout;
    let network = Sandbox::new().pipe("gadget reduce - --using ONE", dimacs).exits(0).stdout;
    Sandbox::new().pipe("gadget eval - --inputs x1,x2,x3,x4 --target 2in4", network).exits(0);
}

#[test]
fn a_limit_leaves_clauses_that_are_not_called_the_fewest() {
    let encode = format!("gadget encode {} --time-limit 0 --json", random_table(10));
    let answer = hardnut(&encode).exits(3).json();
    assert_eq!([&answer["minimal"], &answer["complete"]], [false, false]);
    assert!(count(&answer["clauses"]) > 100);
}
