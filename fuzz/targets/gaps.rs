//! Lists, tables, logs, JSON Lines, ids and dates.
#![no_main]

use hardnut_fuzz::{INPUT, ask, both, input, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let flags = [
        json!({}),
        json!({"skip_bad": true, "strip": 20}),
        json!({"column": "2", "by": "1"}),
        json!({"column": "a.b"}),
        json!({"pattern": "seq=([0-9]+)"}),
        json!({"pattern": r"(?i)\b(?:seq|id).*?=? ?(\d+).*"}),
        json!({"step": 3, "from": "1", "to": "100"}),
        json!({"wrap": 256}),
        json!({"restart": 10}),
        json!({"every": "hour", "tz": "Europe/Bratislava"}),
        json!({"every": "weekday", "holidays": INPUT}),
        json!({"every": "month"}),
        json!({"every": "100ms", "date_format": "%Y-%m-%d %H:%M:%S%.f %Q"}),
        json!({"column": "1", "time_column": "2"}),
        json!({"radix": 16}),
        json!({"radix": 36, "ignore_suffix": true, "from": "0", "to": "zz"}),
        json!({"files": ["ids"], "allow": INPUT}),
        json!({"files": ["ids"], "expected": INPUT}),
        json!({"files": ["ids"], "voided": INPUT, "rows": true}),
        json!({"rows": true, "skip_bad": true}),
        json!({"column": "2", "by": ["3", "year:1"], "order_by": "1", "rows": true}),
        json!({"column": "2", "where": ["3!=x"], "ignore_row": ["Total"], "skip_blank": true}),
        json!({"column": "a.b", "by": "c", "show": ["a.b,c"]}),
        json!({"pattern": r"(?<by>\w+)=(?<n>\d+)", "by": "by", "wrap": 256, "rows": true}),
        json!({"every": "hour", "tolerance": "5s", "hours": ["Fri-Mon 22:00-06:00"], "tz": "CET"}),
    ];
    let request = both(json!({"files": [INPUT], "max_ranges": 50}), one_of(bytes, &flags));
    ask("gaps", request, &input(bytes).with("ids", "1\n5\nINV-007\nINV-100\n"));
});
