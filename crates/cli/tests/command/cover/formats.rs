use super::with_examples;
use crate::sandbox::Sandbox;

#[test]
fn text_gives_the_answer_and_then_the_reasons() {
    let sandbox = with_examples();
    (sandbox.run("cover staff.csv --need 2"))
        .prints("Cheapest team: 4 of 7 candidates, at a cost of 69000.\n")
        .prints("Cyril        20000  Physics and Art")
        .prints("No spare holder in the team: Math, Physics and Art.");
    sandbox.run("cover staff.csv --need 5").exits(0).prints("No team exists.").prints("--partial");
}

#[test]
fn names_are_ready_for_pytest() {
    let sandbox = with_examples();
    (sandbox.run("cover coverage.json --costs junit.xml --format names -o keep.txt").exits(0))
        .notes("Fastest selection: 3 of 6 tests")
        .notes("rerun the chosen tests");
    let kept = ["test_bulk[100]", "test_empty_order", "test_express"];
    assert_eq!(sandbox.read("keep.txt"), kept.map(|t| format!("test_shop.py::{t}\n")).concat());
}

#[test]
fn an_empty_list_of_names_is_never_written() {
    let sandbox = with_examples().with("keep.txt", "earlier\n");
    sandbox.run("cover staff.csv --need 9 --format names -o keep.txt").refuses("add --partial");
    sandbox.run("cover coverage.json --need 0 --format names -o keep.txt").refuses("nobody");
    assert_eq!(sandbox.read("keep.txt"), "earlier\n");
    sandbox.run("cover staff.csv --need 9 --partial --format names").notes("too few hold \"Math\"");
}

#[test]
fn users_text_stays_text() {
    let sandbox =
        Sandbox::new().with("a.csv", "name,skills\n=1+1,@art\n\"two\n\nlines\",\x1b[2J\n");
    sandbox.run("cover a.csv --format csv").prints("name,cost,hired,needed_for\n'=1+1,1,,'@art\n");
    sandbox.run("cover a.csv --format names").refuses("does not fit on a plain line");
    let run = sandbox.run("cover a.csv").prints("two\\n\\nlines");
    assert!(!run.stdout.contains('\x1b') && !run.stderr.contains('\x1b'));
}

#[test]
fn csv_lists_the_shortfalls_when_there_is_no_team() {
    let run = with_examples().run("cover staff.csv --need 5 --skill Art --format csv").exits(0);
    assert_eq!(run.stdout, "skill,need,available\nArt,5,4\n");
}

#[test]
fn numbered_formats_name_everything_by_number() {
    let sandbox = Sandbox::new().with("scp", "2 3\n4 5 6\n2 1 2\n2 2 3\n").with("needs", "1,2\n");
    sandbox.run("cover scp --needs needs --json").prints(r#""chosen":["1","2"]"#);
    sandbox.run("cover scp --input-format rail").refuses("scp, line 2: expected a row");
}

#[test]
fn bad_input_leaves_no_certificate() {
    let sandbox = Sandbox::new().with("a.csv", "name,cost,skills\nAna,free,Math\n");
    sandbox.run("cover a.csv --certificate proof").refuses("a.csv, line 2, column 2: \"free\"");
    sandbox.run("cover a.csv a.csv").refuses("only LCOV comes in several files");
    sandbox.run("cover a.csv --delimiter ab").refuses("is not a delimiter");
    assert_eq!(sandbox.listing(), ["a.csv"]);
}
