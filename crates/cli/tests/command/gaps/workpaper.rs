//! The workbook of findings, read back.

use std::{fs, io};

use hardnut::Budget;
use hardnut_input::Source;
use hardnut_input::table::{CellKind, Options, Table};

use crate::sandbox::Sandbox;

const LEDGER: &str = "No,Date,Sum,Code,Note
1,2026-04-13,9.50,007,=1+1
3,2026-04-12,-2,12345678901234567890,<r><t>x</t></r>
3,2026-04-14,1,,_x0041_
,,,,Total
x,,,,bad
";

/// The cells of each row, from the first on.
fn sheet(sandbox: &Sandbox, name: &str) -> Vec<Vec<(CellKind, String)>> {
    let source = Source::from_bytes("paper", fs::read(sandbox.path("paper.xlsx")).unwrap());
    let mut options = Options::default();
    options.sheet = Some(name.to_owned());
    let table = Table::open(source, &options, &Budget::new()).unwrap();
    let rows = table.header().into_iter().chain(table.sample());
    rows.map(|row| (0..row.len()).map(|at| (row.kind(at), row.cell(at).to_owned())).collect())
        .collect()
}

fn text_of(sandbox: &Sandbox, name: &str) -> String {
    let line = |row: Vec<(CellKind, String)>| Vec::from_iter(row.into_iter().map(|it| it.1));
    sheet(sandbox, name).into_iter().map(|row| line(row).join("|") + "\n").collect()
}

/// As XML, since the reader of tables would pass over its first lines as titles.
fn first_sheet(sandbox: &Sandbox) -> String {
    let file = fs::File::open(sandbox.path("paper.xlsx")).unwrap();
    let mut book = zip::ZipArchive::new(file).unwrap();
    io::read_to_string(book.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap()
}

fn audited() -> Sandbox {
    let sandbox = Sandbox::new().with("ledger.csv", LEDGER).with("voided.txt", "1\n");
    let flags = "--column No --voided voided.txt --order-by Date --ignore-row Total --skip-bad";
    sandbox.run(&format!("gaps ledger.csv {flags} -o paper.xlsx")).exits(0);
    sandbox
}

#[test]
fn the_first_sheet_says_what_was_asked_of_which_files() {
    let summary = first_sheet(&audited());
    let sha_256_of_voided = "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865";
    for part in ["ledger.csv", "--order-by Date", sha_256_of_voided, "1 missing in 1 gap"] {
        assert!(summary.contains(part), "no {part} in:\n{summary}");
    }
}

#[test]
fn each_kind_of_finding_has_a_sheet_with_its_rows() {
    let sandbox = audited();
    for (name, lines) in [
        ("Missing", &[2, 3][..]),
        ("Duplicated", &[3, 4]),
        ("Voided present", &[2]),
        ("Out of order", &[2, 3, 4]),
        ("Ignored", &[5]),
        ("Skipped", &[6]),
    ] {
        let text = text_of(&sandbox, name);
        let found: Vec<i32> =
            (1..7).filter(|line| text.contains(&format!("ledger.csv|{line}|"))).collect();
        assert_eq!(found, lines, "{name}:\n{text}");
    }
}

#[test]
fn cells_keep_their_types_and_text_stays_text() {
    let sandbox = audited();
    let cells = sheet(&sandbox, "Out of order").concat();
    for (kind, text) in [
        (CellKind::Date, "2026-04-13"),
        (CellKind::Number, "9.5"),
        (CellKind::Number, "-2"),
        (CellKind::Text, "007"),
        (CellKind::Text, "12345678901234567890"),
        (CellKind::Text, "=1+1"),
        (CellKind::Text, "<r><t>x</t></r>"),
        (CellKind::Text, "_x0041_"),
    ] {
        assert!(cells.contains(&(kind, text.to_owned())), "no {text} in {cells:?}");
    }
}

#[test]
fn a_list_that_is_capped_says_so() {
    let sandbox = Sandbox::new().with("ids", "1\n3\n5\n");
    sandbox.run("gaps ids --max-ranges 1 -o paper.xlsx").exits(0);
    assert!(text_of(&sandbox, "Missing").contains("This list is cut here"));
    assert!(first_sheet(&sandbox).contains("Missing is cut"));
}
