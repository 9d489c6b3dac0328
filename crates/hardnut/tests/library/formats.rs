//! An answer is written in the formats of its request, and in no other.

use hardnut::{Budget, Format, InMemory, Style, parse_request};
use serde_json::json;

const FORMATS: [Format; 12] = [
    Format::Text,
    Format::Json,
    Format::Csv,
    Format::Names,
    Format::Ids,
    Format::Bfile,
    Format::Dot,
    Format::Latex,
    Format::Dimacs,
    Format::Xlsx,
    Format::Expression,
    Format::Pla,
];

#[test]
fn a_format_that_a_request_lacks_is_an_error() {
    let budget = Budget::new();
    let files = InMemory::new()
        .with("staff.csv", "name,cost,skills\nAna,2,Math\n")
        .with("ids.txt", "1\n4\n")
        .with("f.cnf", "p cnf 2 1\n1 -2 0\n")
        .with("bar.txt", "1 2\n2 1\n")
        .with("spring.txt", "3 1\n1 3\n")
        .with("school.txt", "1 1 1\n1 1\n2 1\n");
    // The first request writes the certificate that the last one checks.
    let requests = [
        ("game solve", json!({"position": ["nim", "1"], "certificate": "proof.json"})),
        ("game position", json!({"position": ["nim", "1"]})),
        ("game values", json!({"game": "kayles"})),
        ("game period", json!({"game": "kayles"})),
        ("game survey", json!({"games": ["0.3"]})),
        ("game list", json!({})),
        ("cover", json!({"files": ["staff.csv"]})),
        ("gaps", json!({"files": ["ids.txt"]})),
        ("gadget find", json!({"target": "CH", "using": ["ONE"]})),
        ("gadget eval", json!({"network": "ONE(x,y,z)", "inputs": "x"})),
        ("gadget eval", json!({"networks": ["ONE(x,y,z)"], "inputs": "x"})),
        ("gadget classify", json!({"relations": ["ONE"]})),
        ("gadget encode", json!({"relation": "ONE"})),
        ("gadget reduce", json!({"file": "f.cnf", "using": ["ONE"]})),
        ("contest nut-chocolate", json!({"file": "bar.txt"})),
        ("contest spring-cleaning", json!({"file": "spring.txt"})),
        ("contest headmaster", json!({"file": "school.txt"})),
        ("check", json!({"file": "proof.json"})),
    ];
    for (command, fields) in requests {
        let request = parse_request(command, &fields.to_string()).expect(command);
        for format in FORMATS {
            let mut answer = request.answer_any(&files, &budget).expect(command);
            let mut out = Vec::new();
            let written = answer.write(format, Style::default(), &mut out);
            if request.formats().contains(&format) {
                assert!(written.is_ok() && !out.is_empty(), "{command} as {format}");
            } else {
                let error = written.expect_err(command).to_string();
                assert!(error.contains(&format!("has no format {format}")), "{error}");
                assert!(out.is_empty(), "{command} as {format}");
            }
        }
    }
}
