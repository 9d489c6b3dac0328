//! Tables of costs and needs, JUnit XML, and earlier answers.
#![no_main]

use hardnut_fuzz::{INPUT, PROOF, ask, input, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = input(bytes)
        .with("staff", include_str!("../../examples/staff.csv"))
        .with("tests", include_str!("../../examples/coverage.json"));
    let (problem, flag) = one_of(
        bytes,
        &[("staff", "needs"), ("staff", "costs"), ("tests", "costs"), ("staff", "prove")],
    );
    ask("cover", json!({"files": [problem], flag: INPUT, "certificate": PROOF}), &files);
});
