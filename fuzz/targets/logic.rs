//! PLA files, minterms, truth tables with don't-cares, and S-boxes. Every answer must check.
#![no_main]

use hardnut_fuzz::{INPUT, PROOF, ask, input, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let requests = [
        json!({"relation": INPUT, "certificate": PROOF}),
        json!({"relation": INPUT, "dnf": true, "certificate": PROOF}),
        json!({"relation": INPUT, "dnf": true, "plot": "map.svg"}),
        json!({"relation": INPUT, "propagation_complete": true, "certificate": PROOF}),
        json!({"relation": INPUT, "outputs": ["f", "g"], "certificate": PROOF}),
        json!({"sbox": INPUT}),
    ];
    ask("gadget encode", one_of(bytes, &requests), &input(bytes));
});
