//! A checkpoint's width and values, with the right checksum.
#![no_main]

use hardnut_fuzz::{INPUT, ask, input};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = [b"hardnut-checkpoint 1\n0.77\n", bytes].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    ask("game period", json!({"game": "0.77", "to": 300, "checkpoint": INPUT}), &input(&file));
});
