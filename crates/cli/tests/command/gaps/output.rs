use serde_json::json;

use super::{gaps, lines};
use crate::sandbox::Sandbox;

const INVOICES: &str = "INV-007\nINV-002\nINV-001\nINV-004\nINV-002\n";

#[test]
fn json_has_the_promised_fields() {
    let answer = gaps(INVOICES, "--stats").exits(0).json();
    let totals = ["rows", "missing_count", "duplicate_count", "complete", "stats"];
    let stats = json!({"reads": 5, "writes": 0, "peak_temp_files": 0});
    assert_eq!(json!(totals.map(|key| &answer[key])), json!([5, 3, 1, true, stats]));
    let fields = ["name", "group", "run", "first", "last", "missing", "duplicates"];
    let missing = [["INV-003", "INV-003"], ["INV-005", "INV-006"]];
    assert_eq!(
        json!(fields.map(|key| &answer["series"][0][key])),
        json!(["INV-#", null, 1, "INV-001", "INV-007", missing, [["INV-002", 2]]])
    );
}

#[test]
fn json_keeps_the_order_of_its_fields() {
    let counts = r#""present_count":2,"missing_count":1,"gap_count":1,"duplicate_count":1,
        "duplicated_id_count":1,"allowed_count":0,"out_of_range_count":1,"off_step_count":0,
        "unexpected_count":0,"voided_present_count":0,"out_of_order_count":0,"known_count":0"#;
    let expected = format!(
        r#"{{"rows":4,{counts},"skipped":0,"passed_over":0,"filtered_count":0,"ignored_count":0,
        "blank_count":0,"column":"1","columns":["1"],"every":null,"radix":null,"series_count":1,
        "series":[{{"name":"A#","group":null,"keys":[],"run":1,"first":"A1","last":"A3",
        "from":"A1","to":"A3",{counts},"strip":[0.0,0.5],"missing":[["A2","A2"]],
        "duplicates":[["A3",2]],"out_of_range":[["A9","A9"]],"off_step":[],"unexpected":[],
        "voided_present":[],"out_of_order":[],"cut":false}}],
        "cut":false,"stats":{{"reads":4,"writes":0,"peak_temp_files":0}},
        "complete":true}}"#
    );
    let run = gaps("A1\nA3\nA3\nA9\n", "--to 3 --strip 2 --stats");
    assert_eq!(run.stdout, expected.replace([' ', '\n'], "") + "\n");
}

#[test]
fn counts_keep_all_their_digits() {
    gaps("-9223372036854775808\n18446744073709551615\n", "")
        .prints("\"missing_count\":27670116110564327422,");
}

#[test]
fn ids_are_for_scripts_and_csv_for_auditors() {
    let sandbox = Sandbox::new().with("ids", INVOICES);
    assert_eq!(sandbox.run("gaps ids --format ids").stdout, "INV-003\nINV-005\nINV-006\n");
    assert_eq!(
        sandbox.run("gaps ids --format csv --to 6").stdout,
        "finding,series,group,run,first,last,count,times\n\
         missing,INV-#,,1,INV-003,INV-003,1,0\n\
         missing,INV-#,,1,INV-005,INV-006,2,0\n\
         duplicated,INV-#,,1,INV-002,INV-002,1,2\n\
         out of range,INV-#,,1,INV-007,INV-007,1,1\n"
    );
}

#[test]
fn the_users_text_stays_text() {
    let sandbox = Sandbox::new().with("ids", "g,id\n\u{1b}[2J,=A1\n\u{1b}[2J,=A3\n");
    sandbox.run("gaps ids --by g --format csv").prints(",'=A2,'=A2,");
    for format in ["text", "ids"] {
        let run = sandbox.run(&format!("gaps ids --by g --format {format}")).prints("=A2");
        assert!(!run.stdout.contains('\u{1b}'), "{run:?}");
    }
}

#[test]
fn fail_fires_on_each_kind_of_finding() {
    for (ids, flags, code) in [
        ("1\n2\n", "", 0),
        ("1\n3\n", "", 1),
        ("1\n1\n", "", 1),
        ("1\n1\n", "--allow-duplicates", 0),
        ("1\n2\n", "--to 1", 1),
        ("1\n2\n3\n", "--step 2", 1),
    ] {
        gaps(ids, &format!("--fail {flags}")).exits(code);
        gaps(ids, flags).exits(0);
    }
}

#[test]
fn a_list_is_cut_only_on_request_and_says_so() {
    let sandbox = Sandbox::new().with("ids", lines((0..100).map(|id| 2 * id)));
    assert_eq!(sandbox.run("gaps ids").stdout.lines().count(), 3 + 99);
    sandbox.run("gaps ids --max-ranges 2").prints("Some lists are cut");
    let ids = sandbox.run("gaps ids --max-ranges 2 --format ids").notes("the list is cut");
    assert_eq!(ids.stdout, "1\n3\n");
    let answer = sandbox.run("gaps ids --max-ranges 2 --json").json();
    assert_eq!((&answer["cut"], &answer["missing_count"]), (&json!(true), &json!(99)));
}

#[test]
fn a_strip_shows_where_the_gaps_lie() {
    Sandbox::new().pipe("gaps --strip 4", "1\n2\n5\n7\n8\n").prints("[·█▄·]");
}
