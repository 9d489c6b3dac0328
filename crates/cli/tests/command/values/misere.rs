use serde_json::{Value, json};

use crate::sandbox::{Sandbox, hardnut};

const KAYLES: &str = "row(n) -> row(a) + row(n - k - a) for k in 1..2 for a in 0..n - k";

fn fields(answer: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| answer[name].clone()).collect()
}

#[test]
fn a_quotient_is_proved_and_its_certificate_holds_only_for_that_claim() {
    let sandbox = Sandbox::new();
    let answer = sandbox.run("game quotient kayles --certificate proof --json").exits(0).json();
    let names = ["status", "order", "p_count", "period", "preperiod", "computed_to"];
    assert_eq!(fields(&answer, &names), json!(["proved", 40, 9, 12, 71, 167]));
    assert_eq!(answer["generators"][2], json!({"name": "c", "heap": 5}));
    assert_eq!(answer["relations"][0], json!(["a^2", "1"]));
    assert_eq!(answer["classes"].as_array().unwrap().len(), 71 + 12);
    sandbox.run("check proof").exits(0).prints("order 40, with 9 of its classes lost");
    for (true_part, false_part) in [("\"p_count\":9", "\"p_count\":8"), ("0.77", "0.76")] {
        sandbox.write("forged", sandbox.read("proof").replace(true_part, false_part));
        sandbox.run("check forged").exits(1);
    }
}

#[test]
fn a_partial_quotient_exits_3_says_why_and_is_proved_for_its_heaps() {
    let sandbox = Sandbox::new();
    let answer =
        sandbox.run("game quotient 0.07 --to 25 --certificate proof --json").exits(3).json();
    let names = ["status", "order", "period", "computed_to", "complete"];
    assert_eq!(fields(&answer, &names), json!(["partial", 144, null, 25, false]));
    sandbox.run("check proof").exits(0).prints("for sums of heaps up to 25");
    hardnut("game quotient 0.07 --max-order 100").exits(3).prints("Heap 25 was given up");
    hardnut("game quotient grundy --to 9").exits(3).prints("No periodicity theorem");
    let stopped = hardnut("game quotient 0.777 --to 99999999 --time-limit 0.2 --json");
    assert_eq!(stopped.exits(3).json()["status"], "partial");
}

#[test]
fn a_quotient_is_of_a_heap_game_or_of_rules_that_are_one() {
    let sandbox =
        Sandbox::new().with("k.rules", KAYLES).with("h.rules", "h(n) -> h(n / 2) if n > 0");
    let answer = sandbox.run("game quotient k.rules --json").exits(0).notes("those of 0.77").json();
    assert_eq!(answer["order"], 40);
    sandbox.run("game quotient h.rules").refuses("not recognised as an octal");
    hardnut("game quotient nim").refuses("not an octal or subtraction game");
    hardnut("game quotient kayles --max-order 0").refuses("--max-order is from 1 to 65535");
    hardnut("game quotient 0.0").exits(0).prints("has order 1");
}

#[test]
fn the_reason_multiplies_the_classes_out() {
    let reason =
        hardnut("game solve --misere kayles 25 4 2 --json").exits(0).json()["reason"].clone();
    let steps = reason["steps"].to_string();
    assert!(steps.contains("Their product is a*b*f, which by b*f=a*b and a^2=1 is b."), "{steps}");
}

#[test]
fn outcomes_of_heaps_go_through_their_period_or_as_far_as_a_search_is_quick() {
    let answer = hardnut("game values --misere kayles --to 1000000000000000000 --lost --json");
    let names = ["lost", "period", "preperiod", "misere"];
    assert_eq!(fields(&answer.exits(0).json(), &names), json!([[1, 4, 9, 12, 20], 1, 21, true]));
    hardnut("game values --misere subtract:1,3,4 --to 6999999 --count").prints("2,000,000 lost");
    hardnut("game values --misere 0.07").exits(0).prints("in misère play, heaps 0 to 40");
    hardnut("game values --misere kayles --to 1 --format csv").prints("0,,win\n1,,loss\n");
    hardnut("game values --misere kayles --format bfile").refuses("no outcomes");
    hardnut("game values --misere kayles --checkpoint saved").refuses("keeps Grundy values");
    let stopped = hardnut("game values --misere 0.07 --to 900 --time-limit 0.3 --json");
    assert_eq!(stopped.exits(3).json()["outcomes"][2], "loss");
}

#[test]
fn every_kind_of_table_has_the_outcomes_that_solve_gives() {
    let sandbox = Sandbox::new()
        .with("k.rules", KAYLES)
        .with(
            "t.rules",
            "t(a, b, c) -> t(b, c, a - 1) if a > 0\nt(a, b, c) -> t(a, c, b) if a == 2",
        )
        .with("bar", "3 3\n2 1 1\n0 2 2\n4 1 3\n")
        .with("g", "0 1\n1 0\n1 2\n2 3\n4 4\n");
    for (table, position) in [
        ("k.rules --to 13", "k.rules row(#)"),
        ("0.07 --from 3 --to 13", "0.07 #"),
        ("lasker --to 6", "lasker #"),
        ("bachet:3 --to 9", "bachet:3 #"),
        ("moore:2 --to 3", "moore:2 #"),
        ("staircase --to 3", "staircase #"),
        ("fibonacci-nim --to 9", "fibonacci-nim #"),
        ("wythoff --to 4", "wythoff # #"),
        ("t.rules --term t(a,b,1) --to 3", "t.rules t(#,#,1)"),
        ("nut-chocolate bar", "nut-chocolate bar@#x#"),
        ("graph g", "graph g@#"),
    ] {
        let csv = sandbox.run(&format!("game values --misere {table} --format csv")).exits(0);
        let mut positions = String::new();
        let mut outcomes = String::new();
        for line in csv.stdout.lines().skip(1) {
            let cells: Vec<_> = line.split(',').collect();
            positions +=
                &cells.iter().fold(format!("{position}\n"), |it, cell| it.replacen('#', cell, 1));
            outcomes += &format!("{}\n", cells[cells.len() - 1]);
        }
        sandbox.write("batch", positions);
        assert_eq!(
            sandbox.run("game solve --misere --batch batch").exits(0).stdout,
            outcomes,
            "{table}"
        );
        assert!(outcomes.lines().count() > 3, "{table}");
    }
    let lost = sandbox.run("game values --misere t.rules --to 1 --lost --json").exits(0).json();
    assert_eq!(lost["lost"], json!([[1, 0, 0], [1, 0, 1], [1, 1, 1]]));
}
