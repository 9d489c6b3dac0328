//! The flags of `gaps` that have a syntax of their own. Each line of the input is one value.
#![no_main]

use hardnut::InMemory;
use hardnut_fuzz::{ask, both};
use serde_json::json;

const FEED: &str = "at,site\n2026-03-27 10:00:00,a\n2026-03-30 11:59:58,a\n2026-03-30 12:00:00,b\n";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = InMemory::new().with("feed", FEED);
    let request = json!({"files": ["feed"], "column": "at", "every": "hour", "tz": "CET"});
    let request = both(request, json!({"by": "site", "max_ranges": 50}));
    let values: Vec<&str> = text.lines().collect();
    for flag in ["hours", "where", "by", "from", "to", "show"] {
        ask("gaps", both(request.clone(), json!({flag: values})), &files);
    }
    ask("gaps", both(request, json!({"tolerance": text})), &files);
});
