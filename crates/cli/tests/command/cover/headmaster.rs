use crate::sandbox::Sandbox;

const CASES: &str = "2 2 2\n10000 1\n20000 2\n30000 1 2\n40000 1 2\n1 1 1\n10000 1 1\n20000\n";

#[test]
fn the_form_of_the_lines_changes_nothing() {
    for input in [
        format!("{CASES}0 0 0\n"),
        format!("{CASES}0 5 5\n1 1 1\n"),
        CASES.trim_end().to_owned(),
        CASES.replace('\n', " \r\n\r\n"),
        format!("\u{feff}{}", CASES.replace(' ', "\t")),
    ] {
        let run = Sandbox::new().pipe("contest headmaster", input).exits(0);
        assert_eq!((&*run.stdout, &*run.stderr), ("60000\nimpossible\n", ""));
    }
}

#[test]
fn a_file_may_be_named_and_the_answer_may_be_json() {
    let sandbox = Sandbox::new().with_project_file("examples/headmaster.txt");
    let run = sandbox.run("contest headmaster headmaster.txt --json");
    assert_eq!(run.stdout, "{\"costs\":[60000,68000,null],\"complete\":true}\n");
}

#[test]
fn a_fault_in_any_case_is_an_error_with_its_line() {
    for (more, message) in [
        ("2 1 1\n10000 1\n", "stdin, line 10: the input ends after 1 of this case's 2 people"),
        ("2 1 0\n10000 3\n", "line 10: expected a subject from 1 to 2, but found \"3\""),
        ("2 1 0\n10000 0\n", "line 10: expected a subject"),
        ("2 1 0\n-5 1\n", "line 10: expected a cost"),
        ("2 1\n", "line 9: expected the numbers of subjects, teachers and applicants"),
        ("99999999 1 1\n", "line 9: expected the number of subjects"),
    ] {
        Sandbox::new().pipe("contest headmaster", format!("{CASES}{more}")).refuses(message);
    }
}
