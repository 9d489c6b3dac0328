use super::{ONE_OF_EACH_FORMAT, case, picture};

#[test]
fn the_short_forms_hold_names_and_skills() {
    for text in [
        r#"{"Ana": ["Math", 7], "Bo": []}"#,
        r#"{"candidates": {"Ana": ["Math", "7"], "Bo": []}}"#,
        r#"[{"name": "Ana", "skills": ["Math", 7]}, {"name": "Bo", "skills": []}]"#,
    ] {
        case(text).is("Ana 1: Math 7 | Bo 1: | needs Math=1 7=1");
    }
}

#[test]
fn skills_that_differ_only_in_case_are_two_with_a_warning() {
    case(r#"{"Ana": ["Math", "math"]}"#)
        .is("Ana 1: Math math | needs Math=1 math=1")
        .notes("\"Math\", \"math\" are different skills");
}

#[test]
fn version_1_opens_with_exact_costs() {
    let text = r#"{"format": "hardnut-cover", "version": 1,
        "skills": [{"name": "Law", "need": 0}, {"name": "Art", "need": 2}],
        "candidates": [
            {"name": "Ana", "cost": 9007199254740993.5, "hired": true, "excluded": false, "skills": ["Art"]},
            {"name": "Bo", "cost": "0.1", "hired": false, "excluded": true, "skills": ["Art"]}]}"#;
    case(text).is("Ana 9007199254740993.5 hired: Art | Bo 0.1 excluded: Art | needs Law=0 Art=2");
}

#[test]
fn a_written_problem_reads_back_as_itself() {
    for text in ONE_OF_EACH_FORMAT {
        let problem = case(text).problem();
        case(serde_json::to_string(&problem.document()).unwrap()).is(&picture(&problem));
    }
}

#[test]
fn faults_are_refused() {
    for (text, message) in [
        ("{\"Ana\": [\"Math\"],\n", "line 2, column 1: the JSON ends too soon"),
        (r#"{"Ana": ["M"], "Ana": ["N"]}"#, "the candidate \"Ana\" is listed twice"),
        (r#"{"Ana": [null]}"#, "a name must be"),
        (
            r#"{"candidates": [], "version": 3, "more": 1}"#,
            "is version 3, and only versions 1 and 2",
        ),
        (r#"[{"name": "A", "salary": 1, "skills": []}]"#, "unknown field `salary`"),
        (r#"[{"name": "A", "cost": -1, "skills": ["M"]}]"#, "cannot be negative"),
        (r#"[{"name":"A","cost":1,"skills":["M"]},{"name":"B","skills":[]}]"#, "no cost for \"B\""),
        (&format!("{{\"A\":{}{}}}", "[".repeat(50_000), "]".repeat(50_000)), "recursion limit"),
    ] {
        case(text).refuses(message);
    }
}
