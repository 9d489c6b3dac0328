use std::fs;

use super::listed;
use crate::sandbox::Sandbox;

#[test]
fn summaries_merge_with_each_other_and_with_raw_files() {
    let sandbox = Sandbox::new().with("a", "N01\nN04\n").with("b", "N04\nN02\n").with("c", "N07\n");
    sandbox.run("gaps a --save a.gaps").exits(0).prints("N02 to N03");
    sandbox.run("gaps b --save b.gaps --save-only").exits(0).prints("Saved a summary of 2 ids.");
    let whole = sandbox.run("gaps a b c --json");
    for inputs in ["a.gaps b.gaps c", "c b.gaps a"] {
        assert_eq!(sandbox.run(&format!("gaps {inputs} --json")).json(), whole.json());
    }
    sandbox.run("gaps a.gaps c --save a.gaps").exits(0);
    assert_eq!(listed(&sandbox.run("gaps a.gaps b --json"), "missing"), "N03 N05..N06");
}

#[test]
fn dated_names_merge_too() {
    let sandbox =
        Sandbox::new().with("a", "v2-2026-01-30\nv2-2026-01-31\n").with("b", "v2-2026-02-02\n");
    sandbox.run("gaps a --save a.gaps").exits(0);
    assert_eq!(listed(&sandbox.run("gaps a.gaps b --json"), "missing"), "v2-2026-02-01");
}

#[test]
fn a_damaged_or_different_summary_is_refused() {
    let sandbox = Sandbox::new().with("ids", "10\n30\n");
    sandbox.run("gaps ids --save tens.gaps --step 10").exits(0);
    sandbox.run("gaps ids --save ones.gaps").exits(0);
    sandbox.run("gaps tens.gaps ones.gaps").refuses("ones.gaps: this summary was made with other");
    sandbox
        .run("gaps tens.gaps --step 5")
        .refuses("with --step 10, while this run is with --step 5");
    let bytes = fs::read(sandbox.path("ones.gaps")).unwrap();
    for length in [0, bytes.len() - 1] {
        sandbox.write("cut.gaps", &bytes[..length]);
        sandbox.run("gaps cut.gaps ids").refuses("cut.gaps: this summary is damaged");
    }
}

#[test]
fn a_failed_run_leaves_the_earlier_summary() {
    let sandbox = Sandbox::new().with("bad", "1\n2\nx\n").with("good", "1\n").with("s", "earlier");
    sandbox.run("gaps bad --save s").exits(2);
    sandbox.run("gaps good --save s --time-limit 0").exits(3);
    assert_eq!(sandbox.read("s"), "earlier");
    assert_eq!(sandbox.listing(), ["bad", "good", "s"]);
}
