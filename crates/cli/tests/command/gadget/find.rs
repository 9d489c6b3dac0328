use serde_json::json;

use super::{count, random_table};
use crate::sandbox::{Sandbox, hardnut};

#[test]
fn ch_from_one_takes_five_constraints_with_or_without_the_flag() {
    for flag in ["", "--smallest"] {
        let answer = hardnut(&format!("gadget find CH --using ONE --json {flag}")).exits(0).json();
        assert_eq!((&answer["status"], count(&answer["constraints"])), (&json!("found"), 5));
        assert_eq!((&answer["minimal"], &answer["lower_bound"]), (&json!(true), &json!(5)));
        assert_eq!(answer["inputs"], json!(["x1", "x2", "x3"]));
    }
}

#[test]
fn one_from_ch_is_refuted_by_majority() {
    let answer = hardnut("gadget find ONE --using CH --json").exits(0).json();
    assert_eq!(
        (&answer["status"], &answer["reason"]),
        (&json!("impossible"), &json!("polymorphism"))
    );
    let rows = ["001", "010", "100"];
    assert_eq!(
        answer["polymorphism"],
        json!({"name": "majority", "arity": 3, "table": "00010111", "rows": rows, "image": "000"})
    );
}

#[test]
fn each_freedom_turns_a_refutation_into_a_gadget_that_eval_reads() {
    for (target, using, flag, reason) in [
        ("EQ", "OR2", "--equality", "equality"),
        ("OR3", "NAE3", "--constants", "polymorphism"),
        ("NAND2", "R=01,10,11", "--negation", "polymorphism"),
    ] {
        let sandbox = Sandbox::new();
        let find = format!("gadget find {target} --using {using}");
        assert_eq!(sandbox.run(&format!("{find} --json")).exits(0).json()["reason"], reason);
        let gadget = sandbox.run(&format!("{find} {flag}")).exits(0).stdout;
        let eval = format!("gadget eval - --target {target}");
        sandbox.pipe(&eval, &*gadget).exits(0).prints("Right:");
        sandbox.pipe(&format!("{eval} --using {using} {flag}"), &*gadget).exits(0);
        sandbox.pipe(&format!("{eval} --using {using}"), gadget).exits(1).prints("breaks a rule");
    }
}

#[test]
fn the_same_command_gives_the_same_gadget_on_any_number_of_threads() {
    let find = format!("gadget find {} --using ONE --threads", random_table(5));
    let [one, two] = [1, 2].map(|threads| hardnut(&format!("{find} {threads}")).exits(0).stdout);
    assert_eq!(one, two);
}

#[test]
fn a_search_cut_short_prints_its_best_gadget_and_bound() {
    let find = format!("gadget find {} --using ONE --smallest --json", random_table(5));
    let answer = hardnut(&format!("{find} --time-limit 2")).exits(3).json();
    assert_eq!([&answer["minimal"], &answer["complete"]], [false, false]);
    let bound = answer["lower_bound"].as_u64().unwrap() as usize;
    assert!((1..count(&answer["constraints"])).contains(&bound));
    assert_eq!(hardnut(&format!("{find} --time-limit 0")).exits(3).json()["status"], "unknown");
}

#[test]
fn the_weak_construction_is_explained_and_eval_reads_it() {
    let run = hardnut("gadget find CH --using ONE --construction weak").exits(0);
    let network = run.prints("# Forbid 011, with the weak constraint S011").stdout;
    Sandbox::new().pipe("gadget eval - --target CH --using ONE", network).exits(0);
}

#[test]
fn a_built_in_name_beats_a_file() {
    let sandbox = Sandbox::new().with("ONE", "01\n10\n");
    let tuples = |name| {
        let run = sandbox.run(&format!("gadget find {name} --using ONE --json"));
        count(&run.exits(0).json()["target"]["tuples"])
    };
    assert_eq!([tuples("ONE"), tuples("./ONE")], [3, 2]);
}

#[test]
fn bad_requests_say_what_would_work() {
    for (arguments, message) in [
        ("CH --using one", "did you mean ONE?"),
        ("CH --using nand", "number of columns, as in NAND2 or NAND3"),
        ("CH --using lost.txt", "lost.txt"),
        ("OR13 --using ONE", "the limit is 12"),
        ("CH --using OR99", "from 1 to 16 columns"),
        ("'ONE CH' --using ONE", "holds 2 relations"),
        ("'z == x & y' --using ONE", "needs brackets"),
        ("CH --using R=01 --using R=10", "rename one"),
        ("CH --using NAE3 --construction weak", "builds from ONE"),
        ("CH --using ONE --construction weak --smallest", "not both"),
    ] {
        hardnut(&format!("gadget find {arguments}")).refuses(message);
    }
}

#[test]
fn an_impossible_answer_says_which_freedoms_would_help() {
    for (question, remedies) in [
        ("OR3 --using NAE3", json!([["constants"]])),
        ("EQ --using OR2", json!([["equality"], ["negation"]])),
        ("ONE --using CH", json!([])),
    ] {
        let answer = hardnut(&format!("gadget find {question} --json")).exits(0).json();
        assert_eq!(answer["possible_with"], remedies, "{question}");
    }
    hardnut("gadget find OR3 --using NAE3").prints("With --constants there is a gadget.");
    let reduced = Sandbox::new().pipe("gadget reduce - --using OR3", "1 -2 0");
    reduced.exits(0).prints("With --negation there is one.");
}
