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

#[test]
fn a_broken_rule_is_a_verdict_only_when_marking() {
    for network in ["OR2(x,y)", "ONE(x,y,0)", "ONE(x,!y,p)", "ONE = 001\nONE(x,y,p)"] {
        let marked = Sandbox::new()
            .pipe("gadget eval - --inputs x,y --using ONE --target OR2 --json", network);
        let answer = marked.exits(1).json();
        assert!(answer["matches"] == false && answer["broken_rule"].is_string(), "{answer}");
    }
    hardnut("gadget eval 'OR2(x,y)' --inputs x,y --using ONE").exits(1).prints("breaks a rule");
    hardnut("gadget eval 'ONE(x,y,0)' --inputs x,y").refuses("needs --constants");
}

#[test]
fn a_target_with_arguments_names_the_inputs_and_binds_them_by_name() {
    hardnut("gadget eval 'IMPL(p,q)' --target 'IMPL(p, q)'").exits(0);
    hardnut("gadget eval 'IMPL(p,q)' --target 'IMPL(p,q)' --inputs q,p").exits(0);
    hardnut("gadget eval 'IMPL(p,q)' --target 'IMPL(q,p)' --inputs p,q").exits(1);
    hardnut("gadget eval 'IMPL(p,q)' --target 'IMPL(x,y)' --inputs p,q").exits(0);
    hardnut("gadget eval 'IMPL(p,q)' --target 'q -> p' --inputs p,q")
        .exits(0)
        .notes("by their order");
}

#[test]
fn many_answers_get_a_verdict_each() {
    let sandbox = Sandbox::new()
        .with("=right", "ONE(x,y,p)")
        .with("wrong", "ONE(x,y,y)")
        .with("cheat", "NAND2(x,y)")
        .with("garbled", "ONE(x,y")
        .with("narrow", "inputs x\nONE(x,y,p)");
    let run = |arguments: &str| {
        sandbox.run(&format!("gadget eval {arguments} --target 'NAND2(x,y)' --using ONE"))
    };
    let table = run("=right wrong cheat garbled narrow --json").exits(1).json();
    let verdicts = [0, 1, 2, 3, 4].map(|at| table["answers"][at]["verdict"].clone());
    assert_eq!(verdicts, ["right", "wrong", "broken_rule", "unreadable", "wrong"]);
    assert_eq!(table["answers"][1]["reason"], "rejects 00 and 01");
    run("=right =right").exits(0).prints("2 of 2 answers");
    run("=right --format csv").exits(0).prints("\n'=right,right,1,\n");
    run("=right wrong --time-limit 0").exits(3).prints("unknown");
    run("=right absent").refuses("absent");
}
