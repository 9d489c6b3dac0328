//! Budgets, rules, capacities and reuse, as a user meets them.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const TEAM: &str = "name,cost,Wing,count,skills
Ana,10,=East,3,Math;Physics
Bo,11,=East,2,Chemistry;Biology
Cy,12.5,West,1,Art;Music
Di,30,West,1,Math;Physics;Art
Ed,26,South,2,Chemistry;Biology;Music
";

fn school() -> Sandbox {
    Sandbox::new().with("team.csv", TEAM)
}

/// The answer to `flags`, whose certificate `check` must accept.
fn proved(sandbox: &Sandbox, flags: &str) -> Value {
    let answer = sandbox.run(&format!("cover team.csv {flags} --certificate p --json")).exits(0);
    sandbox.run("check p").exits(0);
    answer.json()
}

#[test]
fn a_budget_says_what_is_left_unmet() {
    let answer = proved(&school(), "--budget 22.49");
    let weights = ["covered_weight", "total_weight", "upper_bound"].map(|field| &answer[field]);
    assert_eq!(weights, [&json!(4), &json!(6), &json!(4)]);
    assert_eq!((&answer["cost"], &answer["unmet"]), (&json!(21), &json!(["Art", "Music"])));
    school().run("cover team.csv --budget 9 --format names").refuses("nothing can be covered");
}

#[test]
fn rules_say_what_they_cost() {
    let answer = proved(&school(), "--apart Ana,Bo --at-most 2:Wing=West");
    assert_eq!(answer["cost"], json!(48.5));
    let apart = json!({
        "kind": "apart", "text": "Ana and Bo apart", "names": ["Ana", "Bo"],
        "binds": true, "without": {"status": "optimal", "cost": 33.5},
    });
    assert_eq!((&answer["rules"][0]["binds"], &answer["rules"][1]), (&json!(false), &apart));
}

#[test]
fn a_clash_is_an_answer_in_every_format() {
    let sandbox = school();
    let flags = "--require Di --require Ed --apart Ana,Bo --budget 50";
    let answer = proved(&sandbox, flags);
    let kinds: Vec<&Value> =
        answer["clash"].as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["required", "required", "budget"]);
    assert_eq!((&answer["status"], &answer["upper_bound"]), (&json!("infeasible"), &Value::Null));
    let text = sandbox.run(&format!("cover team.csv {flags}")).exits(0).stdout;
    assert!(text.contains("  a budget of 50\n") && !text.contains("--partial"), "{text}");
    let csv = sandbox.run(&format!("cover team.csv {flags} --format csv")).exits(0).stdout;
    assert!(csv.starts_with("kind,text\nrequired,Di must be chosen\n"), "{csv}");
    sandbox.run(&format!("cover team.csv {flags} --format names")).refuses("cannot hold together");
}

#[test]
fn the_csv_has_counts_assignments_and_the_users_own_columns_as_text() {
    let flags = "--copies-column count --max-skills 1 --skill Math --skill Physics --format csv";
    let csv = school().run(&format!("cover team.csv {flags}")).exits(0).stdout;
    let expected = "name,cost,hired,needed_for,count,assigned,Wing,count (2)\n\
                    Ana,10,,\"Math;Physics\",2,\"Math;Physics\",'=East,3\n";
    assert_eq!(csv, expected);
}

#[test]
fn an_earlier_answer_is_proved_or_refuted_under_its_terms() {
    let sandbox = school();
    let question = "cover team.csv --reuse --need 2 --max-skills 1 --budget 90";
    let answer = sandbox.run(&format!("{question} --json")).exits(0);
    let sandbox = sandbox.with("answer.json", &answer.stdout);
    let again = sandbox.run(&format!("{question} --prove answer.json --certificate p --json"));
    assert_eq!(again.exits(0).stdout, answer.stdout);
    sandbox.run("check p").exits(0);
    let prove = |flags: &str| {
        sandbox.run(&format!("cover team.csv --reuse --need 2 --prove answer.json {flags}"))
    };
    prove("--max-skills 1 --budget 200").refuses("its upper bound does not hold");
    prove("--max-skills 2 --budget 90").refuses("not this problem's");
    prove("--max-skills 1 --budget 50").refuses("over the budget");
    let none = sandbox.with("answer.json", r#"{"chosen": [], "cost": null, "lower_bound": null}"#);
    none.run("cover team.csv --apart Ana,Bo --prove answer.json").refuses("a team exists");
}

#[test]
fn the_curve_is_a_table_and_a_picture() {
    let sandbox = school();
    let csv = sandbox.run("cover team.csv --plot curve.svg --format csv").exits(0).stdout;
    let expected = "cost,best_up_to,covered_weight,members\n0,9.9,0,0\n10,20.9,2,1\n21,33.4,4,2\n33.5,33.5,6,3\n";
    assert_eq!(csv, expected);
    let picture = std::fs::read_to_string(sandbox.path("curve.svg")).unwrap();
    assert!(picture.starts_with("<svg") && picture.contains(">30</text>"), "{picture}");
}

#[test]
fn a_training_can_make_a_team_possible() {
    let answer =
        proved(&school(), "--exclude Bo --exclude Ed --skill Biology --skill Math --what-if");
    let training = json!({"name": "Ana", "skill": "Biology", "status": "optimal", "cost": 10});
    assert_eq!(answer["what_if"]["training"], training);
}

#[test]
fn the_stated_problem_holds_its_terms() {
    let sandbox = school();
    let flags = "--budget 40 --at-least 1:Wing=South --together Ana,Cy --max-skills 2";
    let answer = proved(&sandbox, &format!("{flags} --with-problem"));
    let sandbox = sandbox.with("problem.json", answer["problem"].to_string());
    let again = sandbox.run("cover problem.json --with-problem --json").exits(0).json();
    assert_eq!(again, answer);
}

#[test]
fn a_suite_is_spoken_of_in_tests_and_seconds() {
    let question = "cover coverage.json --costs junit.xml --budget 100ms --order";
    let text = super::with_examples().run(question).exits(0).stdout;
    assert!(text.starts_with("Best selection with a budget of 0.1 s: "), "{text}");
    assert!(
        !["team", "candidate", "skill", "holder"].iter().any(|word| text.contains(word)),
        "{text}"
    );
}

#[test]
fn copies_too_dear_to_count_are_refused() {
    let sandbox = Sandbox::new().with("a.csv", "name,cost,skills\nAna,900000000000000000,Math\n");
    sandbox.run("cover a.csv --reuse --need 2").refuses("more than 18 digits");
}
