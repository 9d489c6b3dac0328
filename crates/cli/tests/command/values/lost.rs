//! `--lost`, `--count`, and the table of a graph.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, hardnut};

fn json_of(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("game values {arguments} --json")).exits(0).json()
}

#[test]
fn the_lost_positions_are_the_zeros_of_the_table() {
    let sandbox = Sandbox::new().with_project_file("examples/rules/wythoff.rules");
    for game in ["0.137", "grundy", "bachet:4", "wythoff.rules --term pair(7,b)"] {
        let table = json_of(&sandbox, &format!("{game} --from 3 --to 200"));
        let zeros: Vec<_> = (3..=200).filter(|&heap| table["values"][heap - 3] == 0).collect();
        assert_eq!(
            json_of(&sandbox, &format!("{game} --from 3 --to 200 --lost"))["lost"],
            json!(zeros)
        );
        let count = json_of(&sandbox, &format!("{game} --from 3 --to 200 --count"));
        assert_eq!((&count["lost_count"], count.get("lost")), (&json!(zeros.len()), None));
    }
    for game in ["wythoff", "wythoff.rules"] {
        let lost = json_of(&sandbox, &format!("{game} --from 1 --to 5 --lost"));
        assert_eq!(lost["lost"], json!([[1, 2], [2, 1], [3, 5], [5, 3]]));
    }
}

#[test]
fn a_term_may_have_any_number_of_arguments() {
    let rules = "f(a, b, c, d) -> f(b, c, d, 0) if a + b + c + d > 0";
    let sandbox = Sandbox::new().with("a.rules", rules);
    let csv = sandbox.run("game values a.rules --to 1 --lost --format csv").exits(0);
    assert_eq!(csv.stdout.lines().take(3).collect::<Vec<_>>(), ["a,b,c,d", "0,0,0,0", "0,0,0,1"]);
    sandbox
        .run("game values a.rules --to 1 --lost")
        .prints("  0 1 0 0\n")
        .prints("11 lost positions.");
    sandbox.run("game values a.rules --to 1").refuses("or ask only for --lost");
    sandbox.run("game values a.rules --to 1 --lost --format bfile").refuses("one sequence");
}

#[test]
fn a_period_is_not_gone_through_to_count_or_to_find_nothing() {
    let far = "--to 1000000000000000000";
    assert_eq!(json_of(&Sandbox::new(), &format!("kayles {far} --lost"))["lost"], json!([0]));
    let count = json_of(&Sandbox::new(), &format!("subtract:1,2,3 {far} --count"));
    assert_eq!(count["lost_count"], 250_000_000_000_000_001_u64);
}

#[test]
fn a_list_that_a_limit_cuts_short_says_so() {
    let cut = hardnut("game values 0.07 --to 1000000000000 --lost --time-limit 0.1 --json")
        .exits(3)
        .json();
    assert_eq!(cut["complete"], false);
    assert_eq!(cut["lost_count"], cut["lost"].as_array().unwrap().len());
}

#[test]
fn every_vertex_of_a_graph_has_the_answer_of_a_token_on_it() {
    let sandbox = Sandbox::new().with("g", "a b\nb c\nd d\ne d\ne c\nf e\n=g f\n=g b\nh\n");
    let table = json_of(&sandbox, "graph g");
    for (index, vertex) in table["vertices"].as_array().unwrap().iter().enumerate() {
        let alone =
            sandbox.run(&format!("game solve graph g@{} --json", vertex.as_str().unwrap())).json();
        assert_eq!(
            [&table["outcomes"][index], &table["values"][index]],
            [&alone["outcome"], &alone["grundy"]]
        );
    }
    assert_eq!(json_of(&sandbox, "graph g --lost")["lost"], json!(["a", "c", "f", "h"]));
    sandbox.run("game values graph g --format csv").prints("d,,draw\n").prints("'=g,,win\n");
    sandbox.run("game values graph g --to 3").refuses("not for a graph");
}
