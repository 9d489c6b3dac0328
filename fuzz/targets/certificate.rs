//! The checker.
#![no_main]

use hardnut_fuzz::{INPUT, ask, input};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ask("check", json!({"file": INPUT}), &input(bytes)));
