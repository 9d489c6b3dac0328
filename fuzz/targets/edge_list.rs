//! The graphs of three games.
#![no_main]

use hardnut_fuzz::{PROOF, ask, input, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let games = [["graph", "input@a"], ["hackenbush", "input@a"], ["node-kayles", "input"]];
    let request = json!({"position": one_of(bytes, &games), "certificate": PROOF});
    ask("game solve", request, &input(bytes));
});
