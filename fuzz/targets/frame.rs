//! A data frame as the Python package sends it, in every place that takes a table.
#![no_main]

use hardnut_fuzz::{INPUT, ask, input, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let requests = [
        ("cover", json!({"files": [INPUT]})),
        ("cover", json!({"files": ["staff"], "needs": INPUT})),
        ("gaps", json!({"files": [INPUT], "max_ranges": 50})),
        ("gaps", json!({"files": ["ids"], "allow": INPUT, "max_ranges": 50})),
        ("gaps", json!({"files": ["ids"], "expected": INPUT, "max_ranges": 50})),
    ];
    // Commas and line feeds become the marks of a text cell and of a row's end, so that any CSV
    // file is a good seed. The marks themselves pass unchanged.
    let marked = bytes.iter().flat_map(|byte| match byte {
        b',' => b"\xf8",
        b'\n' => &b"\xff\xf8"[..],
        _ => std::slice::from_ref(byte),
    });
    let frame: Vec<u8> =
        b"\0hardnut frame\x001\xf8".iter().chain(marked).chain(b"\xff").copied().collect();
    let files = input(&frame).with("ids", "1\n5\n").with("staff", "name,skills\nAna,Math\n");
    let (command, fields) = one_of(bytes, &requests);
    ask(command, fields, &files);
});
