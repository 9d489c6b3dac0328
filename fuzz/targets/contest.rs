//! The three classic tasks.
#![no_main]

use hardnut_fuzz::{INPUT, ask, input};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for task in ["nut-chocolate", "spring-cleaning", "headmaster"] {
        ask(&format!("contest {task}"), json!({"file": INPUT}), &input(bytes));
    }
});
