use super::{case, strings};

const REPORT: &str = r#"{"meta": {"show_contexts": true}, "files": {"m.py": {
    "contexts": {
        "1": ["", "t/a.py::p[a]|run"],
        "2": ["t/a.py::p[a]|run", "t/a.py::p[A]|setup", "t/a.py::p[A]|run"],
        "3": ["t/a.py::G::q[x::y/z.py|run]|teardown"],
        "4": ["t/a.py::p[a]|run"]},
    "functions": {"f": {"executed_lines": [4], "contexts": {"4": ["other"]}}},
    "executed_lines": [1, 2, 3]}}, "totals": {}}"#;

const JUNIT: &str = r#"<?xml version="1.0"?><testsuites><testsuite>
    <testcase classname="t.a" name="p[a]" time="0.250"/>
    <testcase classname="t.a" name="p[A]" time="1.000"><failure>no</failure></testcase>
    <testcase classname="t.a" name="p[A]" time="0.5"/>
    <testcase classname="t.a.G" name="q[x::y/z.py|run]" time="0.30000000000000004"/>
    <testcase classname="t.a" name="skipped" time="0"><skipped/></testcase>
    </testsuite></testsuites>"#;

#[test]
fn phases_are_merged_and_lines_that_run_anyway_need_no_cover() {
    let tests = "t/a.py::G::q[x::y/z.py|run] 1: m.py:3 | t/a.py::p[A] 1: m.py:2 | t/a.py::p[a] 1:";
    case(REPORT).is(&format!("{tests} m.py:2 | needs m.py:2=1 m.py:3=1")).notes("not branches");
}

#[test]
fn junit_gives_costs_and_excludes_failures() {
    let tests = "t/a.py::G::q[x::y/z.py|run] 0.3: m.py:3 | t/a.py::p[A] 1.5 excluded: m.py:2";
    case(REPORT)
        .costs(JUNIT)
        .is(&format!("{tests} | t/a.py::p[a] 0.25: m.py:2 | needs m.py:2=1 m.py:3=1"))
        .notes("these tests failed, and are excluded unless you require them: \"t/a.py::p[A]\"");
}

#[test]
fn a_faulty_junit_report_refuses() {
    for (junit, message) in [
        (r#"<testcase classname="t.a" name="p[a]" time="1"/>"#, "no cost for \"t/a.py::G::q"),
        ("<a>\n<testcase name=\"p\" time=\"soon\"/></a>", "costs, line 2: \"soon\" is not a time"),
        (&JUNIT[..JUNIT.len() - 13], "cut short"),
        ("<coverage/>", "not a JUnit report"),
    ] {
        case(REPORT).costs(junit).refuses(message);
    }
}

#[test]
fn test_ids_match_exactly() {
    case(REPORT)
        .set(|settings| settings.required = strings(&["t/a.py::P[a]"]))
        .refuses("there is no candidate");
}

#[test]
fn a_report_that_cannot_tell_tests_apart_says_how_to_make_one() {
    let report = |contexts| {
        case(format!(r#"{{"files": {{"m.py": {{"executed_lines": [1, 2]{contexts}}}}}}}"#))
    };
    report("").refuses("--cov-context=test");
    report(r#", "contexts": {"1": [""]}"#).refuses("--cov-context=test");
    report(r#", "contexts": {"1": ["a|run"], "2": ["b|run"]}"#).notes("COVERAGE_CORE=ctrace");
    case(&REPORT[..200]).refuses("the JSON ends too soon");
}

#[test]
fn lcov_has_a_name_or_a_file_for_each_test() {
    let record = |lines| format!("SF:m.c\nFN:1,f\n{lines}BRDA:1,0,0,-\nend_of_record\n");
    let (a, b) = (record("DA:1,5\nDA:2,0\n"), record("DA:1,1,Zm9v\nDA:3,1\n"));
    let expected = "a 1: m.c:1 | b 1: m.c:1 m.c:3 | needs m.c:1=1 m.c:3=1";
    case(format!("TN:a\n{a}TN:b\n{b}")).is(expected);
    case(format!("TN:\n{a}")).refuses("give each a TN: or a file of its own");

    let mut several = case("");
    several.files = several.files.with("out/a.info", a).with("out/b.info", format!("TN:\n{b}"));
    several.inputs = strings(&["out/a.info", "out/b.info"]);
    several.is(expected);
}

#[test]
fn faulty_lcov_refuses_with_its_line() {
    for (text, message) in [
        ("TN:a\nSF:m.c\nDA:1,1\n", "line 3: the file is cut short"),
        ("TN:a\nSF:m.c\nDA:1\nend_of_record", "line 3: expected DA:LINE,COUNT"),
        ("TN:a\nDA:1,1\n", "line 2: DA: comes before the SF:"),
        ("TN:a\nSF:m.c\nTN:b\n", "line 3: the record above lacks"),
        ("TN:a\nhello\n", "line 2: \"hello\" is not a line of LCOV"),
    ] {
        case(text).refuses(message);
    }
}
