//! Tables of costs, needs, distances and coordinates, JUnit XML, earlier answers, and the text of
//! rules and limits.
#![no_main]

use hardnut_fuzz::{INPUT, PROOF, ask, both, input};
use serde_json::json;

const TEAM: &str = "name,cost,Grade,skills\nAna,1.5,Senior,Math\nBo,2,Junior,Math;Art\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = input(bytes)
        .with("staff", include_str!("../../examples/staff.csv"))
        .with("tests", include_str!("../../examples/coverage.json"))
        .with("team", TEAM)
        .with("plane", "name,x,y\nA,0,0\nB,0.3,0.4\n");
    let text = String::from_utf8_lossy(bytes);
    // Most are refused at once, so each seed can be given to all and reach its own reader.
    let requests = [
        json!({"files": ["staff"], "needs": INPUT}),
        json!({"files": ["staff"], "needs": INPUT, "budget": "30000"}),
        json!({"files": ["staff"], "costs": INPUT}),
        json!({"files": ["tests"], "costs": INPUT}),
        json!({"files": ["staff"], "prove": INPUT}),
        json!({"files": [INPUT], "within": "10"}),
        json!({"files": [INPUT], "within": "10km", "people_in": "columns"}),
        json!({"files": [INPUT], "points": INPUT, "within": "5km", "max_members": 2}),
        json!({"files": ["plane"], "points": INPUT, "within": "0.5", "map": "map.svg"}),
        json!({"files": [INPUT], "at_most": ["1:2"], "copies_column": "3", "with_problem": true}),
        json!({"files": ["plane"], "points": "plane", "within": text}),
        json!({"files": ["team"], "budget": text}),
        json!({"files": ["team"], "at_least": [text]}),
        json!({"files": ["team"], "apart": [text]}),
        json!({"files": ["team"], "where": [text]}),
    ];
    for request in requests {
        ask("cover", both(request, json!({"certificate": PROOF})), &files);
    }
});
