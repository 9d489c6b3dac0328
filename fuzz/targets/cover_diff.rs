//! Unified diffs, over each kind of report.
#![no_main]

use hardnut_fuzz::{INPUT, PROOF, ask, input, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = input(bytes)
        .with("lines", include_str!("../../examples/coverage.json"))
        .with("mutants", include_str!("../../examples/mutation.json"))
        .with("traces", "TN:a\nSF:/src/shop.py\nDA:3,1\nend_of_record\n");
    let report = one_of(bytes, &["lines", "mutants", "traces"]);
    ask("cover", json!({"files": [report], "diff": INPUT, "certificate": PROOF}), &files);
});
