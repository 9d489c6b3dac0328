//! `gadget encode` on what is more than a relation, and in the forms beyond DIMACS.

use serde_json::json;

use super::count;
use crate::sandbox::{Sandbox, hardnut};

/// Its names cannot stand in a formula or in markup as they are.
const AWKWARD: &str = ".i 3\n.o 2\n.ilb a[0] <b>&\\ or\n.ob a_0 or\n1-0 11\n011 1-\n000 01\n";

fn examples() -> Sandbox {
    Sandbox::new().with_project_file("examples/adder.pla").with_project_file("examples/display.txt")
}

#[test]
fn terms_are_shared_among_outputs() {
    let answer = examples().run("gadget encode display.txt --outputs top,middle --dnf --json");
    let answer = answer.exits(0).json();
    let uses = [0, 1].map(|output| count(&answer["outputs"][output]["uses"]));
    assert_eq!((count(&answer["terms"]), uses), (6, [5, 4]));
    assert_eq!([&answer["form"], &answer["clauses"]], [&json!("dnf"), &json!([])]);
}

#[test]
fn expressions_and_pla_files_read_back_as_the_same_function() {
    let sandbox = examples().with("awkward", AWKWARD.replace("1-\n", "10\n"));
    for function in ["adder.pla", "awkward", "2in4", "'F(a) = 0'", "'F(a,b) = 1'", "'F(a,b) = b'"] {
        let terms = |json: serde_json::Value| [json["terms"].clone(), json["lower_bound"].clone()];
        let direct = terms(sandbox.run(&format!("gadget encode {function} --dnf --json")).json());
        for flags in ["expression", "pla", "expression --dnf", "pla --dnf"] {
            let written =
                sandbox.run(&format!("gadget encode {function} --format {flags}")).exits(0);
            let again = sandbox.pipe("gadget encode - --dnf --json", written.stdout).exits(0);
            assert_eq!(terms(again.json()), direct, "{function} as {flags}");
        }
    }
}

#[test]
fn names_stay_text_in_every_form() {
    let sandbox = Sandbox::new().with("awkward", AWKWARD);
    let run = |flags: &str| sandbox.run(&format!("gadget encode awkward --dnf {flags}")).exits(0);
    run("--plot map.svg").prints("a_0(a_0_2, b, vor) = ").prints("a_0_2 for a[0]");
    assert!(sandbox.read("map.svg").contains(">&lt;b&gt;&amp;\\ or<"));
    run("--format pla").prints(".ilb a[0] <b>&\\ or\n");
    let latex = run("--format latex").stdout;
    assert!(
        latex.lines().all(|line| line.starts_with('%') || !line.contains(['<', '['])),
        "{latex}"
    );
}

#[test]
fn a_karnaugh_map_has_its_cells_and_a_piece_for_each_corner() {
    let sandbox = Sandbox::new();
    sandbox.run("gadget encode 'F(a,b,c,d) = m(0,2,8) + d(10)' --dnf --plot map.svg").exits(0);
    let map = sandbox.read("map.svg");
    let counts =
        [">1<", ">x<", ">0<", ">!b &amp; !d<", "rx=\"10\""].map(|it| map.matches(it).count());
    assert_eq!(counts, [3, 1, 12, 1, 4]);
    sandbox.run("gadget encode OR5 --plot other.svg").refuses("up to 4 inputs");
    assert_eq!(sandbox.listing().len(), 1);
}

#[test]
fn an_sbox_gives_the_clauses_of_its_listed_differences() {
    let sandbox = Sandbox::new()
        .with_project_file("examples/sbox.txt")
        .with("s.c", "s[] = {7,6,0,4,2,5,1,3};");
    let clauses = |arguments: &str| {
        sandbox.run(&format!("gadget encode {arguments} --json")).exits(0).json()["clauses"].clone()
    };
    assert_eq!(clauses("--sbox C56B90AD3EF84712"), clauses("sbox.txt"));
    assert_eq!(
        clauses("--sbox s.c --of graph"),
        clauses("000111,001110,010000,011100,100010,101101,110001,111011")
    );
    assert_eq!(clauses("--sbox s.c --entries 8"), clauses("000000"));
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for (arguments, message) in [
        ("ONE --dnf --propagation-complete", "not both"),
        ("ONE --sbox 0132", "not both"),
        ("ONE --entries 2", "--entries needs --sbox"),
        ("--sbox 0132 --of graph --entries 1", "no counts"),
        ("ONE --dnf --format dimacs", "try --format expression"),
        ("'F(a) = d(1)' --propagation-complete", "every row matters"),
        ("--sbox missing.txt", "missing.txt"),
    ] {
        hardnut(&format!("gadget encode {arguments}")).refuses(message);
    }
}

#[test]
fn every_answer_is_certified_even_when_it_is_cut_short() {
    let sandbox = examples();
    for (arguments, code, statement) in [
        ("adder.pla --dnf", 0, "2 outputs is written rightly in 7 terms, and cannot be in fewer."),
        ("--sbox C56B90AD3EF84712", 0, "in 36 clauses, and cannot be in fewer."),
        ("'y == (s ? a : b)' --propagation-complete", 0, "6 clauses with complete propagation"),
        ("5in10 --time-limit 0", 3, "cannot be in fewer than 1."),
    ] {
        sandbox.run(&format!("gadget encode {arguments} --certificate proof")).exits(code);
        sandbox.run("check proof").exits(0).prints(statement);
    }
}

#[test]
fn a_stored_certificate_of_version_1_opens_and_a_changed_claim_is_rejected() {
    let stored = include_str!("version-1/logic.json");
    let sandbox =
        Sandbox::new().with("proof", stored).with("forged", stored.replace("-100 1", "--00 1"));
    sandbox.run("check proof").exits(0).prints("3 terms");
    sandbox.run("check forged").exits(1).prints("the wrong value on 0000");
}
