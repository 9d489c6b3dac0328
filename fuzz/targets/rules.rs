//! Rule files.
#![no_main]

use hardnut::InMemory;
use hardnut_fuzz::{PROOF, ask};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = || InMemory::new().with("my.rules", bytes.to_vec());
    for term in ["heap:5", "pair:2,3", "coins([1,3,4])", "row(\"..x..\")", "heap:1000000000000"] {
        let request = json!({"position": ["my.rules", term], "certificate": PROOF});
        ask("game solve", request, &files());
    }
    ask("game values", json!({"game": "my.rules", "to": 5}), &files());
    ask("game values", json!({"game": "my.rules", "to": 9, "lost": true}), &files());
});
