//! Which rows count, what should be there in each series, and the rows behind the findings.

use serde_json::{Value, json};

use super::{check, check_beside, gaps, lines, listed};
use crate::sandbox::{Run, Sandbox};

const LEDGER: &str = "No,Date,Shop,Sum
A1,2025-12-30,North,1.50
A3,2025-12-31,North,2.50
A1,2026-01-01,North,3.50
A2,2026-01-02,South,4.50
A4,2026-02-01,South,5.50
";

/// Each finding as `missing A2: 2 3`, with the lines of its rows.
fn findings(run: &Run) -> Vec<String> {
    let text = |finding: &Value| {
        let rows = finding["rows"].as_array().unwrap().iter();
        let lines: Vec<String> = rows.map(|row| row["line"].to_string()).collect();
        let [kind, first] = ["finding", "first"].map(|it| finding[it].as_str().unwrap_or("-"));
        format!("{kind} {first}: {}", lines.join(" "))
    };
    run.json()["findings"].as_array().unwrap().iter().map(text).collect()
}

#[test]
fn keys_and_bounds_repeat() {
    check(&[
        (LEDGER, "--column No --by Shop --by year:Date", "A2 A3"),
        (LEDGER, "--column No --by month:Date", "A2"),
        (LEDGER, "--column No --by day:Date --from 1", "A1..A2 A1 A1..A3"),
        (LEDGER, "--column No --by Shop --to North=A4 --to South=6", "A2 A4 A3 A5..A6 A1*2"),
        ("A1\nB5\nC7\n", "--counter 1 --to A2 --to B6 --from C6", "A2 B6 C6"),
    ]);
    let run = gaps(LEDGER, "--column No --by Shop --by year:Date");
    assert_eq!(run.json()["series"][0]["keys"], json!(["North", "2025"]));
    gaps(LEDGER, "--column No --by year:Shop").refuses("line 2");
    gaps("A1\nA2\n", "--to A3 --to A4").refuses("A4");
}

#[test]
fn rows_that_are_passed_over_on_request_are_counted_and_are_no_findings() {
    let table = "Kind,No\nsale,1\nSALE ,2\ntest,9\nsale,\n,\nTotal,3\n";
    let run = gaps(table, "--column No --where Kind!=test --ignore-row total --skip-blank --fail");
    let answer = run.exits(0).json();
    let counts = ["rows", "filtered_count", "ignored_count", "blank_count"].map(|it| &answer[it]);
    assert_eq!(counts, [2, 1, 1, 1]);
    check(&[(table, "--column No --skip-blank --where Kind=sale --where Kind=test", "3..8")]);
    gaps(table, "--column No --where Kind>=sale").refuses("COLUMN=VALUE");
    gaps(table, "--column No --where Sort=sale").refuses("Sort");
    gaps(table, "--column No --where Kind=refund").exits(2);
}

#[test]
fn a_voided_id_may_be_absent_and_must_not_be_present() {
    let sandbox = Sandbox::new().with("ids", "1\n2\n5\n").with("voided", "2-3\n");
    let run = sandbox.run("gaps ids --voided voided --json --fail").exits(1);
    assert_eq!([listed(&run, "missing"), listed(&run, "voided_present")], ["4", "2"]);
    let by_shop = "--column No --by Shop --allow-duplicates --voided list";
    check_beside("Shop,No\nSouth,A3\n", &[(LEDGER, by_shop, "A2 A1*2")]);
}

#[test]
fn order_compares_dates_and_numbers_by_their_value() {
    let falls = |cells: [&str; 3], flags: &str| {
        let rows = [3, 1, 2].map(|id| format!("{id};{}", cells[id - 1]));
        let table = format!("id;when\n{}", lines(rows));
        listed(&gaps(table, &format!("--column id --order-by when {flags}")), "out_of_order")
    };
    assert_eq!(falls(["9", "10", "9.5"], ""), "2..3");
    assert_eq!(falls(["31.1.2026", "1.2.2026", "1.2.2026"], ""), "");
    assert_eq!(falls(["02/01/2026", "01/02/2026", "03/02/2026"], "--date-format %m/%d/%Y"), "1..2");
    let zoned = ["2026-01-01T10:00+02:00", "2026-01-01T09:00Z", "2026-01-01T09:30+01:00"];
    assert_eq!(falls(zoned, ""), "2..3");
    gaps("id,when\n1,02/01/2026\n2,01/02/2026\n", "--column id --order-by when")
        .refuses("--date-format");
    gaps("id,when\n1,5\n2,soon\n", "--column id --order-by when").refuses("line 3");
}

#[test]
fn every_source_gives_its_rows() {
    let raw: Vec<u8> = [1_i64, 3, 3].iter().flat_map(|id| id.to_le_bytes()).collect();
    for (content, flags) in [
        (b"1\n3\n3\n".to_vec(), ""),
        (b"1,a\r\n3,b\r\n3,c\r\n".to_vec(), "--column 1"),
        (b"{\"n\":1}\n{\"n\":3}\n{\"a\":[],\"n\":3}\n".to_vec(), "--column n"),
        (b"a n=1\nb n=3\nc n=3\n".to_vec(), "--pattern n=([0-9]+)"),
        (zstd::encode_all(&b"1\n3\n3\n"[..], 1).unwrap(), ""),
        (raw, "--input-format i64le"),
    ] {
        let piped = Sandbox::new().pipe(&format!("gaps --json --rows {flags}"), content.clone());
        for run in [gaps(&content, &format!("--rows {flags}")), piped] {
            assert_eq!(findings(&run), ["missing 2: 1 2", "duplicated 3: 2 3"], "{flags}");
        }
    }
}

#[test]
fn the_rows_of_a_counter_are_those_of_the_right_turn() {
    let run = gaps("1\n2\n3\n0\n1\n3\n", "--wrap 4 --rows");
    assert_eq!(findings(&run), ["missing 2: 5 6"]);
    let run = gaps("7\n8\n9\n1\n7\n9\n", "--restart 5 --rows");
    assert_eq!(findings(&run), ["missing 2: 4 5", "missing 8: 5 6"]);
}

#[test]
fn skipped_rows_are_listed_with_their_fault() {
    let run = gaps("id,note\n1,a\nn/a,b\n2,c\n", "--column id --skip-bad --show note");
    assert_eq!(findings(&run), ["skipped -: 3"]);
    let row = &run.json()["findings"][0]["rows"][0];
    assert_eq!(row["cells"], json!({"note": "b"}));
    assert!(row["fault"].as_str().unwrap().contains("no digits"));
    gaps(LEDGER, "--column No --show Total").refuses("no such column");
}

#[test]
fn the_cells_of_a_row_stay_text_in_a_csv_and_on_a_terminal() {
    let sandbox = Sandbox::new().with("ids", "id,count\n1,=cmd()\n3,\"\x1b[2J\"\n");
    sandbox
        .run("gaps ids --column id --rows --format csv")
        .prints(",file,line,id,row.id,row.count\n")
        .prints(",ids,2,1,1,'=cmd()\n");
    let text = sandbox.run("gaps ids --column id --rows").prints("=cmd()");
    assert!(!text.stdout.contains('\x1b'));
}

#[test]
fn a_summary_has_no_rows_and_says_so() {
    let sandbox = Sandbox::new().with("ids", LEDGER);
    sandbox.run("gaps ids --column No --by Shop --save s.gaps").exits(0);
    sandbox.run("gaps s.gaps --rows").exits(0).notes("holds none");
    sandbox.run("gaps s.gaps --order-by Date").refuses("no rows to compare");
}
