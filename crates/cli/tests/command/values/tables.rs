use serde_json::json;

use crate::sandbox::{Sandbox, hardnut};

#[test]
fn json_has_the_values_the_summary_and_the_proved_period() {
    let answer = hardnut("game values 0.137 --to 10 --json").exits(0).json();
    assert_eq!(answer["values"], json!([0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3]));
    let fields = ["from", "largest", "lost_count", "period", "preperiod", "complete"];
    assert_eq!(json!(fields.map(|field| &answer[field])), json!([0, 3, 3, 34, 52, true]));
}

#[test]
fn every_format_holds_the_same_range() {
    let run = |format| hardnut(&format!("game values kayles --from 4 --to 6 --format {format}"));
    assert_eq!(run("csv").stdout, "heap,value\n4,1\n5,4\n6,3\n");
    assert_eq!(run("bfile").stdout, "4 1\n5 4\n6 3\n");
    run("text")
        .prints("4:  1 4 3\n")
        .prints("The largest value is 4.")
        .prints("Lost: 0 of 3 heaps");
}

#[test]
fn the_summary_of_a_periodic_range_is_that_of_its_values() {
    let answer = hardnut("game values dawson-kayles --from 1 --to 100000 --json").json();
    let values = answer["values"].as_array().unwrap();
    assert_eq!(values.len(), 100_000);
    assert_eq!(answer["lost_count"], values.iter().filter(|&value| value == 0).count());
}

#[test]
fn a_range_past_the_period_answers_at_once() {
    let far = "game values kayles --from 9223372036854775805 --to 9223372036854775807 --json";
    assert_eq!(hardnut(far).exits(0).json()["values"], json!([4, 7, 2]));
}

#[test]
fn games_with_a_formula_have_tables_too() {
    assert_eq!(
        hardnut("game values lasker --to 5 --json").json()["values"],
        json!([0, 1, 2, 4, 3, 5])
    );
    let grid = hardnut("game values wythoff --to 11 --json").json();
    assert_eq!(grid["grid"][3], json!([3, 4, 5, 6, 2, 0, 1, 9, 10, 12, 8, 7]));
}

#[test]
fn a_limit_leaves_a_true_prefix() {
    let cut = hardnut("game values 0.6 --to 100000000 --memory 10K --json").exits(3).json();
    let last = cut["values"].as_array().unwrap().len() - 1;
    assert!(last > 1000 && cut["complete"] == false);
    assert_eq!(
        cut["values"],
        hardnut(&format!("game values 0.6 --to {last} --json")).json()["values"]
    );
}

#[test]
fn a_limit_ends_a_periodic_sequence_of_any_length() {
    let run = hardnut("game values kayles --to 1000000000000000000 --time-limit 0.1 --json");
    assert_eq!(run.exits(3).json()["complete"], false);
}

#[test]
fn a_plot_marks_the_period_and_stays_small() {
    let sandbox = Sandbox::new();
    sandbox.run("game values kayles --to 200000 --plot k.svg").exits(0);
    let svg = sandbox.read("k.svg");
    assert!(svg.starts_with("<svg") && svg.ends_with("</svg>\n") && svg.len() < 300_000);
    assert!(svg.contains("Proved: from heap 71 on, the values repeat with period 12."));
}

#[test]
fn a_plot_leaves_out_a_label_that_the_page_would_cut() {
    let sandbox = Sandbox::new();
    let range = "--from 1000000000000000000 --to 1000000000000001000";
    sandbox.run(&format!("game values kayles {range} --plot k.svg")).exits(0);
    let svg = sandbox.read("k.svg");
    assert!(svg.contains(",000,500<") && !svg.contains(",001,000<"));
}

#[test]
fn a_wrong_request_says_what_would_work() {
    for (arguments, cause) in [
        ("0.8", "digits from 0 to 7"),
        ("subtract:0", "positive numbers"),
        ("chomp", "there is no table of values for \"chomp\""),
        ("kayles 12", "--from and --to"),
        ("kayles --from 5 --to 4", "--from 5 is beyond --to 4"),
        ("kayles --to 9223372036854775808", "at most 9223372036854775807"),
        ("kayles --term a", "--term is for rule files"),
        ("nim --checkpoint a", "--checkpoint is for octal games"),
        ("wythoff --format bfile", "use --format csv"),
        ("0.6 --to 1000000000 --plot nowhere/a.svg", "nowhere/a.svg"),
    ] {
        hardnut(&format!("game values {arguments}")).refuses(cause);
    }
}
