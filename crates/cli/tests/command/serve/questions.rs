//! What the routes offer beyond the command: the field at fault, and a problem as it is read.

use serde_json::{Value, json};

use super::client::Server;

const TEAM: &str = "name,cost,Wing,skills\nAna,1.5,East,Art\n\"Novak, Bo\",2,West,Art;Maths\n";
const IDS: &str = "Id,Till\nA-1,T1\nA-2,T1\nA-4,T1\n";

/// A question about the file `in`.
fn about(text: &str, mut request: Value) -> Value {
    request["files"] = json!(["in"]);
    json!({"request": request, "files": {"in": {"text": text}}, "formats": ["csv"]})
}

#[test]
fn an_error_names_the_field_whose_value_is_wrong() {
    let server = Server::start("");
    let blames = |command, text, field: &str, value| {
        let reply = server.ask(command, about(text, json!({field: value})));
        assert_eq!(reply["field"], field, "{reply}");
    };
    for field in ["sheet", "delimiter", "encoding"] {
        blames("cover", TEAM, field, json!("?no"));
        blames("gaps", IDS, field, json!("?no"));
    }
    for field in ["name_column", "cost_column", "hired_column", "skills_column", "budget"] {
        blames("cover", TEAM, field, json!("?no"));
    }
    for field in ["ignore_column", "ignore_row", "require", "exclude"] {
        blames("cover", TEAM, field, json!(["?no"]));
    }
    for (field, rule) in [
        ("at_most", "1:Wing=No"),
        ("at_least", "1:Wing=No"),
        ("where", "Wing=No"),
        ("apart", "Ana,No"),
        ("together", "Ana,No"),
    ] {
        blames("cover", TEAM, field, json!([rule]));
    }
    for field in ["column", "time_column", "by", "order_by", "to", "every", "tz", "pattern"] {
        blames("gaps", IDS, field, json!("?no"));
    }
    for term in ["?no", "q(a)", "p(1)"] {
        let request = json!({"game": "a.rules", "term": term});
        let question = json!({"request": request, "files": {"a.rules": {"text": "p(n) -> end\n"}}});
        assert_eq!(server.ask("game/values", question)["field"], "term", "{term}");
    }
}

#[test]
fn a_fault_of_a_file_is_laid_on_no_field_that_it_quotes_or_mentions() {
    let levels = "name,Maths\nAna,3\nBo,1\n";
    let reply = Server::start("").ask("cover", about(levels, json!({"alternatives": 3})));
    assert!(reply["error"].as_str().unwrap().contains("--min-level"));
    assert_eq!(json!([reply["field"], reply["file"], reply["line"]]), json!([null, "in", 2]));
}

#[test]
fn a_problem_reads_back_from_its_matrix_with_its_needs_roles_and_columns() {
    let server = Server::start("");
    let settings = json!({"need": 2, "require": ["Ana"], "exclude": ["Novak, Bo"]});
    let first = server.ask("cover/read", about(TEAM, settings));
    let columns = json!([{"heading": "Wing", "values": ["East", "West"]}]);
    assert_eq!(first["answer"]["columns"], columns);
    assert_eq!(first["answer"]["problem"]["skills"][1], json!({"name": "Maths", "need": 2}));
    let matrix = first["formats"]["csv"].as_str().unwrap();
    let again = server.ask("cover/read", about(matrix, json!({"ignore_column": ["Wing"]})));
    assert_eq!(again["answer"], first["answer"]);
}

#[test]
fn a_problem_that_no_matrix_shows_is_sent_only_when_asked_for() {
    let server = Server::start("");
    let rows: String = (0..151).map(|row| format!("P{row},Art\n")).collect();
    let large = format!("name,skills\n{rows}");
    let plan = r#"{"budget": 5, "candidates": [{"name": "Ana", "skills": ["Art"]}]}"#;
    for (text, obstacle) in [(&*large, "size"), (plan, "terms")] {
        let answer = &server.ask("cover/read", about(text, json!({})))["answer"];
        assert_eq!(json!([answer["obstacle"], answer["problem"]]), json!([obstacle, null]));
    }
    let reply = server.ask("cover/read", about(plan, json!({"with_problem": true})));
    assert_eq!(reply["answer"]["problem"]["budget"], 5);
}
