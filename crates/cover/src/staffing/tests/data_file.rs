use std::collections::{BTreeMap, BTreeSet};

use hardnut_budget::{Budget, Stop};
use rusqlite::{Connection, MAIN_DB};
use serde_json::json;

use super::{Case, case, picture};

const SCHEMA: &str = "
    CREATE TABLE coverage_schema (version); INSERT INTO coverage_schema VALUES (7);
    CREATE TABLE meta (key, value);
    CREATE TABLE file (id INTEGER PRIMARY KEY, path);
    CREATE TABLE context (id INTEGER PRIMARY KEY, context);
    CREATE TABLE line_bits (file_id, context_id, numbits);
    CREATE TABLE arc (file_id, context_id, fromno, tono);
    INSERT INTO file VALUES (1, 'm.py');
    INSERT INTO context VALUES (0, ''), (1, 'test_m.py::a|run'), (2, 'test_m.py::b|setup'),
        (3, 'test_m.py::b|run');";

/// Test `a` passes over line 3, and `b` runs it. On import, line 1 runs.
const ARCS: &str = "
    INSERT INTO meta VALUES ('has_arcs', '1');
    INSERT INTO arc VALUES (1, 0, -1, 1), (1, 1, -1, 1), (1, 1, 2, -1), (1, 2, 2, 3), (1, 3, 3, -1);";

fn data_file(statements: &str) -> Case {
    let mut connection = Connection::open_in_memory().unwrap();
    connection.execute_batch(&format!("{SCHEMA}{statements}")).unwrap();
    case(&*connection.serialize(MAIN_DB).unwrap())
}

#[test]
fn arcs_are_covered_only_on_request() {
    let lines = data_file(ARCS)
        .is("test_m.py::a 1: m.py:2 | test_m.py::b 1: m.py:2 m.py:3 | needs m.py:2=1 m.py:3=1")
        .notes("add --branches");
    assert_eq!(lines.problem().vocabulary().skill, "line");
    let arcs = lines
        .set(|settings| settings.branches = true)
        .is("test_m.py::a 1: m.py:2->exit(1) | test_m.py::b 1: m.py:2->3 m.py:3->exit(1) | \
             needs m.py:2->exit(1)=1 m.py:2->3=1 m.py:3->exit(1)=1")
        .notes("arcs that ran outside any test");
    assert_eq!(arcs.problem().vocabulary().skill, "arc");
    arcs.diff("--- m.py\n+++ m.py\n@@ -3 +3 @@\n-x\n+y\n")
        .is("test_m.py::a 1: | test_m.py::b 1: m.py:2->3 m.py:3->exit(1) | \
             needs m.py:2->3=1 m.py:3->exit(1)=1");
}

#[test]
fn bits_and_arcs_give_the_lines_of_the_json_report() {
    let names = ["", "test_m.py::a|run", "test_m.py::b|setup", "test_m.py::b|run"];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let mut bits = String::new();
        let mut arcs = "INSERT INTO meta VALUES ('has_arcs', '1');".to_owned();
        let mut contexts: BTreeMap<usize, BTreeSet<&str>> = BTreeMap::new();
        for (id, name) in names.into_iter().enumerate() {
            let mut numbits = [0u8; 5];
            let mut from = -1;
            for _ in 0..if id == 0 { 2 } else { 9 } {
                let line = random.usize(1..40);
                numbits[line / 8] |= 1 << (line % 8);
                arcs += &format!("INSERT INTO arc VALUES (1, {id}, {from}, {line});");
                from = line as i32;
                contexts.entry(line).or_default().insert(name);
            }
            let hex = numbits.map(|byte| format!("{byte:02x}")).concat();
            bits += &format!("INSERT INTO line_bits VALUES (1, {id}, x'{hex}');");
        }
        let report = json!({"files": {"m.py": {"contexts": contexts}}});
        let expected = picture(&case(report.to_string()).problem());
        data_file(&bits).is(&expected);
        data_file(&arcs).is(&expected);
    }
}

#[test]
fn absolute_paths_begin_where_the_sources_are_found() {
    let skills = |case: &Case| case.problem().labels().skills.clone();
    let at = |path: &str| data_file(&format!("{ARCS} UPDATE file SET path = '{path}';"));
    let mut unix = at("/home/ana/shop/src/pkg/m.py");
    assert_eq!(skills(&unix), ["pkg/m.py:2", "pkg/m.py:3"]);
    unix.files = unix.files.with("src/pkg/m.py", "");
    assert_eq!(skills(&unix), ["src/pkg/m.py:2", "src/pkg/m.py:3"]);
    assert_eq!(skills(&at(r"C:\shop\pkg\m.py")), [r"pkg\m.py:2", r"pkg\m.py:3"]);
    assert_eq!(skills(&at("src/pkg/m.py")), ["src/pkg/m.py:2", "src/pkg/m.py:3"]);
}

#[test]
fn a_tests_own_lines_count_only_where_a_diff_touches_them() {
    let own = "INSERT INTO file VALUES (2, 'test_m.py'); INSERT INTO arc VALUES (2, 1, 5, -4);";
    data_file(&format!("{ARCS}{own}"))
        .is(&picture(&data_file(ARCS).problem()))
        .notes("own files need no cover: \"test_m.py\"")
        .diff("--- a/test_m.py\n+++ b/test_m.py\n@@ -5 +5 @@\n-x\n+y\n")
        .is("test_m.py::a 1: test_m.py:5 | test_m.py::b 1: | needs test_m.py:5=1");
    let doctest = "UPDATE context SET context = 'm.py::m.f|run' WHERE id = 1;";
    assert_eq!(data_file(&format!("{ARCS}{doctest}")).problem().instance().skill_count(), 2);
}

#[test]
fn a_database_of_another_kind_refuses() {
    let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n";
    for (statements, message) in [
        ("DROP TABLE coverage_schema;", "no data file of coverage.py"),
        ("UPDATE coverage_schema SET version = 8;", "the schema has version 8"),
        (&format!("DROP TABLE arc; CREATE VIEW arc AS {endless};"), "no plain table arc"),
        ("DROP TABLE arc; CREATE VIRTUAL TABLE arc USING fts5(tono);", "no plain table arc"),
        ("ALTER TABLE file ADD COLUMN x AS (zeroblob(1e9));", "no plain table file"),
        ("INSERT INTO line_bits VALUES (1, 1, zeroblob(17000000));", "too big"),
        ("INSERT INTO line_bits VALUES (1, 9, x'02');", "an unknown file or context"),
        ("INSERT INTO line_bits VALUES (1, 1, NULL);", "cannot be read"),
        ("INSERT INTO line_bits VALUES (1, 0, x'02');", "--cov-context=test"),
    ] {
        data_file(statements).refuses(message);
    }
    data_file("INSERT INTO line_bits VALUES (1, 1, x'02');")
        .set(|settings| settings.branches = true)
        .refuses("--cov-branch");
}

#[test]
fn damage_is_an_error_and_limits_are_heeded() {
    let bytes = data_file(ARCS).files.bytes("in").unwrap();
    case(&bytes[..bytes.len() / 2]).refuses("cannot be read");
    let mut random = fastrand::Rng::with_seed(3);
    let mut errors = 0;
    for _ in 0..200 {
        let mut damaged = bytes.clone();
        for _ in 0..20 {
            damaged[random.usize(16..bytes.len())] = random.u8(..);
        }
        errors += usize::from(case(damaged).read(&Budget::new()).is_err());
    }
    assert!(errors > 20, "{errors}");
    let dense =
        data_file(&format!("INSERT INTO line_bits VALUES (1, 1, x'{}');", "ff".repeat(9999)));
    let error = dense.read(&Budget::new().with_memory(1 << 20)).unwrap_err();
    assert_eq!(error.stop(), Some(Stop::Memory));
    let cancelled = Budget::new();
    cancelled.cancel();
    assert_eq!(dense.read(&cancelled).unwrap_err().stop(), Some(Stop::Cancelled));
}
