//! coverage.py's data file, also as a database for `gaps`. Its seed is `examples/shop.coverage`.
#![no_main]

use hardnut_fuzz::{INPUT, ask, input};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A database is a whole number of pages, so its length cannot choose among the flags.
    let files = input(bytes).with("diff", include_str!("../../examples/change.diff"));
    ask("cover", json!({"files": [INPUT]}), &files);
    ask("cover", json!({"files": [INPUT], "branches": true, "diff": "diff"}), &files);
    ask("gaps", json!({"files": [INPUT], "table": "file", "column": "id", "rows": true}), &files);
});
