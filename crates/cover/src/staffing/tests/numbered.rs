use hardnut_budget::Budget;
use hardnut_input::Source;

use super::case;
use crate::staffing::{HeadmasterCases, InputFormat};

#[test]
fn both_layouts_of_or_library_are_told_apart() {
    let expected = "1 4: 1 | 2 5: 1 2 | 3 6: 2 | needs 1=1 2=1";
    case(" 2 3\r\n 4 5\r\n 6\r\n 2\r\n 1 2\r\n 2 3 2\r\n").is(expected).notes("an OR-Library file");
    case("2 3\n4 1 1\n5 2 1 2\n6 1 2\n").is(expected).notes("rail file");
}

#[test]
fn numbers_that_fit_both_layouts_need_the_flag() {
    case("2 2\n1 1\n1 2\n1 2\n")
        .refuses("add --input-format orlib or --input-format rail")
        .set(|settings| settings.format = Some(InputFormat::Rail))
        .is("1 1: 1 | 2 2: 2 | needs 1=1 2=1");
}

#[test]
fn a_hitting_set_has_unit_costs() {
    case("c made by hand\np hs 3 2\n1 2 \nc between\n\n3 3\n")
        .needs("2 0")
        .is("1 1: 1 | 2 1: 1 | 3 1: 2 | needs 1=1 2=0");
}

#[test]
fn a_vertex_dominates_itself_and_its_neighbours() {
    case("c a loop and a double edge\np ds 4 4\n1 2\n3 2\n2 1\n3 3\n")
        .is("1 1: 1 2 | 2 1: 1 2 3 | 3 1: 2 3 | 4 1: 4 | needs 1=1 2=1 3=1 4=1");
    case("p ds 1 0").is("1 1: 1 | needs 1=1");
}

#[test]
fn a_headmaster_case_needs_two_teachers_a_subject() {
    let expected = "1 10 hired: 1 | 2 20: 1 2 | 3 30: | needs 1=2 2=2";
    for ending in ["", "\n0 0 0\n", "\r\n\r\n0\r\n"] {
        case(format!("2 1 2\n10 1 1 \r\n\n20 2 1\n30{ending}")).is(expected);
    }
}

#[test]
fn a_blank_contest_input_is_refused_but_its_last_line_alone_is_not() {
    let cases = |text: &str| {
        let source = Source::from_bytes("a", text.as_bytes().to_vec());
        HeadmasterCases::new(source, None, &Budget::new()).unwrap()
    };
    for blank in ["", " \r\n\n", "\u{feff}"] {
        let message = cases(blank).next_case().unwrap_err().to_string();
        assert!(message.contains("the input holds no case"), "{message}");
    }
    assert!(cases("0 0 0\n").next_case().unwrap().is_none());
    let mut unended = cases("1 0 1\n5 1\n");
    assert!(unended.next_case().unwrap().is_some());
    assert!(unended.next_case().unwrap().is_none());
}

#[test]
fn faults_are_refused_with_their_line() {
    for (text, message) in [
        ("2 3\n4 5 6\n2 1 2\n1 9\n", "line 4: expected a column from 1 to 3, but found \"9\""),
        ("2 3\n4 5 6\n2 1 2\n", "line 3: the input ends where"),
        ("2 3\n4 1 1\n5 2 1 2\n6 1 7\n", "line 4: expected a row from 1 to 2"),
        ("999999999 999999999\n1\n", "the input ends where a cost should follow"),
        ("999999999 1\n1 1 1\n", "line 1: the header claims 999999999 rows"),
        ("p hs 999999999 1\n1\n", "the header claims 999999999 vertices"),
        ("p hs 2 2\n1\n", "ends after 1 of its 2 sets"),
        ("p hs 2 1\n1\n2\n", "line 3: there are more sets"),
        ("p td 2 1\n1 2\n", "line 1: expected the header"),
        ("p ds 2 1\n1 2 1\n", "line 2: expected the two vertices of an edge"),
        ("p ds 2 1\n1 3\n", "line 2: expected a vertex from 1 to 2"),
        ("p ds 2 2\n1 2\n", "ends after 1 of its 2 edges"),
        ("p ds 999999999 0\n", "the header claims 999999999 vertices"),
        ("2 1 1\n10 1\n20 3\n", "line 3: expected a subject from 1 to 2"),
        ("2 1 1\n10 1\n", "line 2: the input ends after 1 of this case's 2 people"),
        ("1 0 1\n5 1\n1 0 1\n5 1\n", "line 3: a second case begins"),
    ] {
        case(text).refuses(message);
    }
    case("p hs 1 1\n1").least("1").refuses("only a table has levels");
}
