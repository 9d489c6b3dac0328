use serde_json::json;

use crate::sandbox::Sandbox;

const WILD: &str = "c x2 or not x7\r\np cnf 7 1\r\n2\r\n -7 0\r\n%\r\n0\r\n";

#[test]
fn the_map_leads_back_to_the_variables_of_the_file() {
    let sandbox = Sandbox::new().with("f.cnf", WILD);
    let answer = sandbox.run("gadget reduce f.cnf --using ONE --json").exits(0).json();
    assert_eq!(
        answer["map"],
        json!([{"variable": 2, "name": "x2"}, {"variable": 7, "name": "x7"}])
    );
    sandbox.run("gadget reduce f.cnf --using ONE -o network.txt").exits(0);
    sandbox.run("gadget eval network.txt --inputs x7,x2 --target IMPL").exits(0);
}

#[test]
fn a_language_that_cannot_tell_0_from_1_gets_a_reference() {
    let sandbox = Sandbox::new().with("f.cnf", WILD);
    let network = sandbox.run("gadget reduce f.cnf --using NAE3").prints("xN xor z").stdout;
    let eval = "gadget eval - --inputs x2,x7,z --target 'T(x2,x7,z) = (x2 ^ z) | !(x7 ^ z)'";
    sandbox.pipe(eval, network).exits(0);
}

#[test]
fn an_unsatisfiable_formula_gives_a_network_without_solutions() {
    let sandbox = Sandbox::new();
    for formula in ["1 2 0 -1 0 -2 0", "p cnf 1 2\n0\n1 0"] {
        let network = sandbox.pipe("gadget reduce - --using 2in4", formula).exits(0).stdout;
        sandbox.pipe("gadget eval - --inputs ''", network).exits(0).prints("has no solution");
    }
}

#[test]
fn a_tractable_language_is_an_answer_and_a_truncated_file_is_not() {
    let sandbox = Sandbox::new();
    sandbox.pipe("gadget reduce - --using XOR3", WILD).exits(0).prints("affine");
    sandbox.pipe("gadget reduce - --using ONE", "p cnf 2 3\n1 2 0\n").refuses("promises 3 clauses");
}
