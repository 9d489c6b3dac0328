//! Rule files in `game solve` and `game values`.

mod guess;
mod lists;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn examples() -> Sandbox {
    let names = ["wythoff", "fibonacci-nim", "euclid", "splitting", "draws"];
    let paths = names.map(|name| format!("examples/rules/{name}.rules"));
    paths.iter().fold(Sandbox::new(), |sandbox, path| sandbox.with_project_file(path))
}

fn json_of(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("game {arguments} --json")).exits(0).json()
}

#[test]
fn the_examples_have_the_values_of_the_built_in_games() {
    let sandbox = examples();
    for (rules, built_in, list) in [
        ("wythoff.rules", "wythoff", "grid"),
        ("splitting.rules", "grundy", "values"),
        ("fibonacci-nim.rules --term start", "fibonacci-nim", "values"),
    ] {
        let [own, known] =
            [rules, built_in].map(|game| json_of(&sandbox, &format!("values {game} --to 40")));
        assert!(own[list].is_array() && own[list] == known[list], "{rules}");
    }
}

#[test]
fn euclids_game_is_lost_within_the_golden_ratio() {
    let grid = json_of(&examples(), "values euclid.rules --from 1 --to 40");
    for (a, b) in (1..=40).flat_map(|a| (1..a).map(move |b| (a, b))) {
        assert_eq!(grid["grid"][a - 1][b - 1] == 0, a * a < a * b + b * b, "{a} {b}");
    }
}

#[test]
fn a_term_is_read_in_every_spelling() {
    let sandbox = examples();
    for term in ["'pair(3,4)'", "pair:3,4", "'pair( 3, 4 )'", "pair(3, 4)"] {
        let answer = json_of(&sandbox, &format!("solve wythoff.rules {term}"));
        assert_eq!(answer["grundy"], 2);
        assert_eq!(answer["winning_moves"][0]["to"], json!(["wythoff.rules", "pair(1,2)"]));
    }
}

#[test]
fn a_move_may_leave_several_terms_or_none_and_is_listed_once() {
    let rules = "h(n) -> h(a) + h(n - a) for a in 1..n - 1\nh(1) -> end";
    let sandbox = Sandbox::new().with("a.rules", rules);
    let moves = |term| json_of(&sandbox, &format!("solve a.rules {term}"))["winning_moves"].clone();
    assert_eq!(moves("h:3").as_array().unwrap().len(), 1);
    assert_eq!(moves("h:3")[0]["to"], json!(["a.rules", "h(1)", "h(2)"]));
    assert_eq!(moves("h:1")[0]["to"], json!(["a.rules", "end"]));
    assert_eq!(json_of(&sandbox, "solve a.rules end")["outcome"], "loss");
}

#[test]
fn tables_and_solutions_agree_on_a_game_with_draws() {
    let sandbox = examples();
    let table = json_of(&sandbox, "values draws.rules --to 15");
    let outcomes = table["outcomes"].as_array().unwrap();
    assert!(["win", "loss", "draw"].iter().all(|outcome| outcomes.contains(&json!(outcome))));
    for (coins, outcome) in outcomes.iter().enumerate() {
        let answer = json_of(&sandbox, &format!("solve draws.rules pile:{coins}"));
        assert_eq!((&answer["outcome"], &answer["grundy"]), (outcome, &table["values"][coins]));
    }
}

#[test]
fn certificates_carry_the_rules_and_fail_for_other_rules() {
    let sandbox = examples();
    for position in [
        "euclid.rules pair:25,7",
        "draws.rules pile:12",
        "--misere splitting.rules heap:9",
        "wythoff.rules pair:3,5",
    ] {
        sandbox.run(&format!("game solve {position} --certificate proof")).exits(0);
        sandbox.run("check proof").exits(0);
    }
    sandbox.write("forged", sandbox.read("proof").replace("[1],", "[2],"));
    sandbox.run("check forged").exits(1);
}

#[test]
fn a_pattern_is_labelled_as_observed() {
    let sandbox = Sandbox::new()
        .with("<a>.rules", "pile(n) -> pile(n - k) for k in 1..n if k % 7 in {1, 3, 4}");
    let table = json_of(&sandbox, "values <a>.rules --plot a.svg");
    assert_eq!(
        (&table["period"], &table["observed"]),
        (&json!(null), &json!({"period": 7, "preperiod": 0}))
    );
    let svg = sandbox.read("a.svg");
    assert!(svg.contains("Only observed, not proved") && svg.contains("&lt;a&gt;.rules"));
    examples()
        .run("game values wythoff.rules")
        .prints("(1,2), (2,1), (3,5)")
        .prints("only observed");
}

#[test]
fn an_octal_game_in_disguise_gets_its_proved_period() {
    let sandbox = examples().with("a.rules", "row(n) -> row(i) + row(n - i - 2) for i in 0..n - 2");
    sandbox.run("game period a.rules").exits(0).prints("period 34").notes("are those of 0.07");
    let count = |game| json_of(&sandbox, &format!("values {game} --to 1000000000000 --count"));
    assert_eq!(count("a.rules")["lost_count"], count("0.07")["lost_count"]);
    sandbox.run("game solve a.rules row:1000000000000000000 --certificate proof").exits(0);
    sandbox.run("check proof").exits(0).prints("0.07 with heaps [1000000000000000000]");
    sandbox.run("game solve a.rules row:300 --certificate proof").exits(0);
    sandbox.run("check proof").exits(0).prints("row(300) under the rules");
    sandbox.run("game period splitting.rules").refuses("not recognised as an octal");
}

#[test]
fn a_term_may_have_fixed_arguments() {
    let row = json_of(&examples(), "values wythoff.rules --term 'pair(3, b)' --to 5");
    assert_eq!((&row["values"], &row["term"]), (&json!([3, 4, 5, 6, 2, 0]), &json!("pair(3,b)")));
}

#[test]
fn a_variable_that_is_written_twice_has_one_value() {
    let diagonal = json_of(&examples(), "values wythoff.rules --term 'pair(n, n)' --to 5");
    assert_eq!(diagonal["values"], json!([0, 2, 1, 6, 7, 8]));
    let grid = json_of(&examples(), "values wythoff.rules --term 'pair(_, _)' --to 1");
    assert_eq!(grid["grid"], json!([[0, 1], [1, 2]]));
}

#[test]
fn mistakes_are_refused_with_their_place() {
    let sandbox = examples().with("typo.rules", "# a game\npile(n) -> pyle(n - 1)\n");
    sandbox.write("zero.rules", "box(a, b, c) -> box(a / b, b, c - 1)");
    for (arguments, cause) in [
        ("solve typo.rules pile:3", "typo.rules, line 2, column 12: there is no rule for \"pyle\""),
        ("solve zero.rules box:1,0,2", "column 23: in the moves of box(1,0,2): division by zero"),
        ("solve wythoff.rules", "as in: wythoff.rules pair:3,5"),
        ("solve wythoff.rules 3 5", "expected a term, such as pair:3,5"),
        ("solve wythoff.rules pair:3", "there are rules for pair(a,b)"),
        ("solve wythoff.rules 'pair(3,-1)'", "a number from 0 up"),
        ("solve missing.rules a", "missing.rules"),
        ("values fibonacci-nim.rules", "--term start"),
        ("values zero.rules", "one or two arguments that vary"),
    ] {
        sandbox.run(&format!("game {arguments}")).refuses(cause);
    }
}

#[test]
fn an_endless_game_stops_at_a_limit() {
    let sandbox = Sandbox::new().with("up.rules", "up(n) -> up(n + 1)");
    let answer = sandbox.run("game solve up.rules up:0 --memory 1M --json").exits(3).json();
    assert_eq!(answer["outcome"], "unknown");
    assert_eq!(
        sandbox.run("game values up.rules --memory 1M --json").exits(3).json()["values"],
        json!([])
    );
}

#[test]
fn version_1_of_the_language_keeps_its_meaning() {
    let sandbox = Sandbox::new().with("a.rules", include_str!("version-1.rules"));
    let table = json_of(&sandbox, "values a.rules --term start --to 19");
    assert_eq!(
        table["values"],
        json!([0, 0, 1, 1, 1, 2, 0, 1, 0, 0, 0, 2, 0, 2, 0, 0, 0, 1, 1, 1])
    );
    let table = json_of(&sandbox, "values a.rules --term 'pair(12, b)' --to 19");
    assert_eq!(
        table["values"],
        json!([0, 2, 1, 2, 1, 2, 4, 4, 4, 1, 0, 0, 2, 0, 2, 3, 1, 2, 0, 4])
    );
}

/// A sum of `version-1.rules`, three heap games and a bar.
#[test]
fn a_certificate_of_version_1_still_opens() {
    let sandbox = Sandbox::new().with("proof", include_str!("version-1.json"));
    sandbox.run("check proof").exits(0).prints("the Grundy value is 0");
}
