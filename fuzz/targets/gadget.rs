//! Relations, formulas, truth tables, networks and DIMACS.
#![no_main]

use hardnut_fuzz::{INPUT, PROOF, ask, input, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let requests = [
        ("gadget classify", json!({"relations": [INPUT]})),
        ("gadget encode", json!({"relation": String::from_utf8_lossy(bytes)})),
        ("gadget find", json!({"target": "CH", "using": [INPUT], "certificate": PROOF})),
        ("gadget eval", json!({"network": INPUT, "inputs": "x,y", "negation": true})),
        (
            "gadget eval",
            json!({"networks": [INPUT, INPUT], "target": "CH(x,y,z)", "using": ["ONE"]}),
        ),
        ("gadget reduce", json!({"file": INPUT, "using": ["OR3", "NEQ"]})),
    ];
    let (command, request) = one_of(bytes, &requests);
    ask(command, request, &input(bytes));
});
