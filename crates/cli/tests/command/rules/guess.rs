//! `game guess`.

use serde_json::json;

use super::json_of;
use crate::sandbox::{Sandbox, hardnut};

#[test]
fn a_guess_says_how_far_it_was_tested_and_answers_a_sum_at_full_size() {
    let sandbox = Sandbox::new().with_project_file("examples/rules/stones.rules");
    let at = "'pile:2000000000000000000 2*pile:8 pile:5'";
    let guess = json_of(&sandbox, &format!("guess stones.rules --to 399 --at {at}"));
    assert_eq!([&guess["status"], &guess["about"]], ["guessed", "values"]);
    assert_eq!([&guess["fitted_to"], &guess["tested_to"]], [99, 399]);
    assert_eq!(guess["value"], 1_000_000_000_000_000_001_u64);
    sandbox.run("game guess stones.rules --to 399").prints("conjecture");
}

#[test]
fn a_guess_about_lost_positions_gives_only_an_outcome() {
    let sandbox = Sandbox::new().with_project_file("examples/rules/draws.rules");
    let at =
        |position| sandbox.run(&format!("game guess draws.rules --to 99 --at {position} --json"));
    let lost = at("pile:1001").exits(0).json();
    assert_eq!(
        [&lost["about"], &lost["outcome"], &lost["value"]],
        [&json!("lost"), &json!("loss"), &json!(null)]
    );
    assert_eq!(at("pile:1002").exits(3).notes("won or drawn").json()["outcome"], json!(null));
    at("'pile:1 pile:6'").exits(3).notes("A sum needs Grundy values");
}

#[test]
fn no_formula_is_an_answer_with_exit_code_3() {
    let none = hardnut("game guess nim --to 5 --at 9 --json").exits(3).notes("too few").json();
    assert_eq!(
        [&none["status"], &none["formula"], &none["value"]],
        [&json!("none"), &json!(null), &json!(null)]
    );
    hardnut("game guess grundy --time-limit 0.01").exits(3).prints("No formula was found");
}

#[test]
fn the_position_chooses_the_term_and_must_fit_it() {
    let rules = "f(n, ks) -> f(n - k, ks) for k in ks\ng(n) -> end if 1 / n";
    let sandbox = Sandbox::new().with("a.rules", rules);
    let guess = json_of(&sandbox, "guess a.rules --to 99 --at f(1000000,[1,2])");
    assert_eq!([&guess["term"], &guess["formula"]], ["f(n,[1,2])", "n % 3"]);
    for (flags, cause) in [
        ("a.rules --term f(n,[1]) --at f(5,[2])", "is not of the form f(n,[1])"),
        ("a.rules --term f", "only numbers can vary"),
        ("a.rules --term f(3,[1])", "one to three numbers that vary"),
        ("a.rules --term g", "division by zero"),
        ("a.rules --term g --from 1 --at g:0", "--at lies below --from 1"),
        ("nim --at 3,5", "is not one heap"),
        ("chomp", "no table of \"chomp\""),
    ] {
        sandbox.run(&format!("game guess {flags}")).refuses(cause);
    }
}
