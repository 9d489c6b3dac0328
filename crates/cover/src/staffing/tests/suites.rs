use hardnut_input::table::DecimalMark;

use super::{case, strings};
use crate::staffing::Vocabulary;

const REPORT: &str = r#"{"meta": {"show_contexts": true}, "files": {"m.py": {
    "contexts": {
        "1": ["", "t/a.py::p[a]|run"],
        "2": ["t/a.py::p[a]|run", "t/a.py::p[A]|setup", "t/a.py::p[A]|run"],
        "3": ["t/a.py::G::q[x::y/z.py|run]|teardown"],
        "4": ["t/a.py::p[a]|run"]},
    "excluded_lines": [4],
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
    let a = record("DA:1,5\nDA:2,0\n");
    let b = record("DA:1,1,Zm9v\nDA:3,1\n");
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

fn report(contexts: &str) -> super::Case {
    case(format!(
        r#"{{"files": {{"m.py": {{"executed_lines": [1, 2], "contexts": {{{contexts}}}}}}}}}"#
    ))
}

/// LCOV in which each of `tests` runs a line of its own.
fn traces(tests: &[&str]) -> super::Case {
    let record = |(line, test)| format!("TN:{test}\nSF:m\nDA:{line},1\nend_of_record\n");
    case(tests.iter().enumerate().map(record).collect::<String>())
}

/// A JUnit report of `(class, name, time)`.
fn junit(cases: &[(&str, &str, &str)]) -> String {
    let tag = |(class, name, time): &(_, _, _)| {
        format!("<testcase classname=\"{class}\" name=\"{name}\" time=\"{time}\"/>\n")
    };
    format!("<testsuite>\n{}</testsuite>", cases.iter().map(tag).collect::<String>())
}

#[test]
fn the_later_lines_of_a_statement_need_cover() {
    report(r#""1": ["t::a|run", "t::b|run"], "3": ["t::b|run"]"#)
        .is("t::a 1: m.py:1 | t::b 1: m.py:1 m.py:3 | needs m.py:1=1 m.py:3=1");
}

#[test]
fn a_static_context_is_no_test_and_no_part_of_one() {
    report(r#""1": ["py311", "py312|t::a[x|y]|run"], "2": ["py311|t::a[x|y]|setup"]"#)
        .is("t::a[x|y] 1: m.py:2 | needs m.py:2=1")
        .notes("took \"py311\", \"py312\" for a static context");
    report(r#""1": ["ci"], "2": ["ci|t.test_a"]"#).is("t.test_a 1: m.py:2 | needs m.py:2=1");
    report(r#""1": ["unit", "e2e"], "2": ["e2e"]"#)
        .is("e2e 1: m.py:1 m.py:2 | unit 1: m.py:1 | needs m.py:1=1 m.py:2=1");
}

#[test]
fn a_test_with_a_time_but_no_lines_is_named() {
    report(r#""1": [""], "2": ["t.py::a|run"]"#)
        .costs(junit(&[("t", "a", "1"), ("t", "cli", "2")]))
        .notes("in a subprocess: \"t.cli\"")
        .notes("need no cover: 1");
    assert!(!case(REPORT).costs(JUNIT).all_notes().contains("skipped"));
}

#[test]
fn a_name_that_every_tracefile_has_is_no_test() {
    for name in ["GCOVR_report", "shop"] {
        let record = |line| format!("TN:{name}\nKF:m.c\nVER:1\nDA:{line},1,ab\nend_of_record\n");
        let mut several = case("");
        several.files = several.files.with("a.info", record(1)).with("b.info", record(2));
        several.inputs = strings(&["a.info", "b.info"]);
        several.is("a 1: m.c:1 | b 1: m.c:2 | needs m.c:1=1 m.c:2=1");
    }
    traces(&["GCOVR_report"]).refuses("give each a TN: or a file of its own");
}

#[test]
fn one_time_settles_the_decimal_mark_of_the_others() {
    let with = |x, y| traces(&["x", "y"]).costs(junit(&[("T", "x", x), ("T", "y", y)]));
    let costs = |x, y| format!("x {x}: m:0 | y {y}: m:1 | needs m:0=1 m:1=1");
    with("1,250", "0,012").is(&costs("1.25", "0.012"));
    with("1,250", "0.012").is(&costs("1250", "0.012"));
    with("1.250", "1.250,5").is(&costs("1250", "1250.5"));
    with("1.250", "2").is(&costs("1.25", "2"));
    with("1,250", "2")
        .refuses("costs, line 2: the mark in \"1,250\" may set off thousands or decimals")
        .set(|settings| settings.decimal_mark = Some(DecimalMark::Comma))
        .is(&costs("1.25", "2"));
    with("5 ms", "2").refuses("not a time in seconds");
    (traces(&["x", "y"]).costs(junit(&[("T", "x", "1,250")])).costs(junit(&[("U", "y", "0,5")])))
        .is(&costs("1.25", "0.5"));
}

#[test]
fn a_test_is_found_as_its_own_tools_spell_it() {
    for (id, class, name) in [
        ("shop.tests::adds", "shop", "tests::adds"),
        ("shop::cart::tests::adds", "shop::cart", "tests::adds"),
        ("shop tests::adds", "shop", "tests::adds"),
        ("tests::adds", "shop", "tests::adds"),
        ("shop_tests__adds", "shop", "tests::adds"),
        ("Shop_Adds", "Shop", "Adds"),
        ("Big_Shop_Adds_0", "Big/Shop", "Adds/0"),
        ("a.ShopTest#adds", "a.ShopTest", "adds()"),
    ] {
        let report = junit(&[("Other", "test", "9"), (class, name, "2")]);
        traces(&[id]).costs(report).is(&format!("{id} 2: m:0 | needs m:0=1"));
    }
    traces(&["A_b_c"]).costs(junit(&[("A", "b_c", "1"), ("A_b", "c", "2")])).refuses("no cost for");
    traces(&["t.py::p[ a]"]).costs(junit(&[("t", "p[_a]", "1")])).refuses("no cost for");
}

#[test]
fn costs_may_come_in_several_files() {
    let first = || traces(&["x", "y"]).costs(junit(&[("T", "x", "1")]));
    first()
        .refuses("costs: there is no cost for \"y\"")
        .costs("<testsuite tests=\"0\"/>")
        .refuses("costs and 1 more: there is no cost for \"y\"")
        .costs(junit(&[("T", "x", "2"), ("U", "y", "4")]))
        .is("x 3: m:0 | y 4: m:1 | needs m:0=1 m:1=1")
        .notes("costs1: there is no <testcase>")
        .notes("their times were added: \"x\"");
    first().costs("y,2").is("x 1: m:0 | y 2: m:1 | needs m:0=1 m:1=1");
    first().costs("y,2\nx,3").refuses("\"x\" has another cost in another file");
    traces(&["x", "y"]).costs("x,2 s").costs("y,3 ms").refuses("in ms, and another in s");
}

#[test]
fn lcov_branches_count_beside_its_lines() {
    let record = |test, taken, other| {
        let branches = format!("BRDA:1,0,0,{taken}\nBRDA:1,e0,f(x,y),{other}\nBRDA:2,0,0,-\n");
        format!("TN:{test}\nSF:m\nDA:1,1\n{branches}end_of_record\n")
    };
    let with_branches = |case: super::Case| case.set(|settings| settings.branches = true);
    let both = case(record("a", "3", "0") + &record("b", "0", "1"));
    with_branches(both.is("a 1: m:1 | b 1: m:1 | needs m:1=1"))
        .is("a 1: m:1 m:1 branch 0,0 | b 1: m:1 m:1 branch e0,f(x,y) | \
         needs m:1=1 m:1 branch 0,0=1 m:1 branch e0,f(x,y)=1");
    with_branches(case(record("a", "x", "0"))).refuses("line 4: expected BRDA:LINE,BLOCK");
    with_branches(traces(&["a"])).refuses("measured without branch coverage");
    with_branches(case(REPORT)).refuses("--cov-branch");
}

#[test]
fn tests_are_timed_in_seconds_only_by_junit() {
    let tests = Vocabulary::selection("test", "line");
    assert_eq!(traces(&["x"]).costs("x,2").problem().vocabulary(), tests);
    let timed = case(REPORT).costs(JUNIT).problem().vocabulary();
    assert_eq!(timed, Vocabulary { in_seconds: true, ..tests });
}

#[test]
fn a_report_that_holds_the_tests_own_lines_is_warned_of() {
    case(r#"{"files": {"p/test_a.py": {"contexts": {"2": ["test_a.py::a|run"]}}}}"#)
        .is("test_a.py::a 1: p/test_a.py:2 | needs p/test_a.py:2=1")
        .notes("each test is kept for its own lines");
}

#[test]
fn a_guessed_encoding_is_noted() {
    let guess = "the text was read as windows-1252";
    case(b"{\"files\": {\"caf\xe9.py\": {\"contexts\": {\"1\": [\"a|run\"]}}}}").notes(guess);
    case(b"TN:a\nSF:caf\xe9.c\nDA:1,1\nend_of_record\n").notes(guess);
    traces(&["café"])
        .costs(b"<testcase name=\"caf\xe9\" time=\"1\"/>")
        .notes("costs: the text is not plain UTF-8");
}
