//! A gap summary's header, a line feed and its tape, packed with the right checksums.
#![no_main]

use hardnut_fuzz::{INPUT, ask, input};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = b"\x89GAPS\r\n\0\x01\0\0\0".to_vec();
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&file);
    for content in bytes.splitn(2, |&byte| byte == b'\n').chain([&[][..]]) {
        let packed = zstd::bulk::compress(content, 1).unwrap();
        let chunk = [&(packed.len() as u32).to_le_bytes(), &packed[..]].concat();
        checksum.update(&chunk);
        file.extend(chunk);
        file.extend(checksum.clone().finalize().to_le_bytes());
    }
    ask("gaps", json!({"files": [INPUT, INPUT], "max_ranges": 50}), &input(&file));
});
