use serde_json::json;

use crate::sandbox::{Sandbox, hardnut};

#[test]
fn a_network_is_named_by_its_relation() {
    let answer = hardnut("gadget eval 'ONE(x,y,p)' --inputs x,y --json").exits(0).json();
    assert_eq!(answer["tuples"], json!(["00", "01", "10"]));
    assert_eq!(answer["name"], "NAND2");
}

#[test]
fn a_wrong_answer_is_marked_with_its_tuples() {
    let sandbox = Sandbox::new().with_project_file("examples/answer.txt");
    let answer = sandbox.run("gadget eval answer.txt --target CH --json").exits(1).json();
    assert_eq!(answer["wrongly_accepted"], json!(["000", "001"]));
    sandbox.write("answer.txt", sandbox.read("answer.txt") + "ONE(n, n, j)\n");
    sandbox.run("gadget eval answer.txt --target CH --using ONE").exits(0).prints("Right:");
    let swapped = sandbox.run("gadget eval answer.txt --inputs z,y,x --target CH --json");
    assert_eq!(swapped.exits(1).json()["wrongly_rejected"], json!(["100", "110"]));
}

#[test]
fn a_target_of_another_arity_is_refused() {
    hardnut("gadget eval 'ONE(x,y,p)' --inputs x,y --target CH").refuses("has 2 inputs");
}
