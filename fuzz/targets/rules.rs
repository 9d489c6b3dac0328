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
    let misere = json!({"position": ["my.rules", "heap:5"], "misere": true, "certificate": PROOF});
    ask("game solve", misere, &files());
    ask("game quotient", json!({"game": "my.rules", "to": 12, "certificate": PROOF}), &files());
    ask("game guess", json!({"game": "my.rules", "to": 24, "at": "heap:99"}), &files());
    ask("game values", json!({"game": "my.rules", "to": 5}), &files());
    ask("game values", json!({"game": "my.rules", "to": 9, "lost": true}), &files());
});
