//! Tables, JSON, sets, reports of test suites and the numbered formats.
#![no_main]

use hardnut_fuzz::{INPUT, PROOF, ask, both, input, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let flags = [
        json!({}),
        json!({"need": 2, "partial": true, "alternatives": 2}),
        json!({"budget": 20, "max_skills": 2, "order": true, "alternatives": 2}),
        json!({"reuse": true, "need": 3, "max_members": 4, "curve": true, "what_if": true}),
        json!({"branches": true}),
        json!({"input_format": "sets"}),
        json!({"min_level": 2}),
        json!({"levels": ["low", "high"], "min_level": "high", "skill": ["Math"]}),
    ];
    let request = both(json!({"files": [INPUT], "certificate": PROOF}), one_of(bytes, &flags));
    ask("cover", request, &input(bytes));
});
