//! What every target demands of a request: no panic, JSON that parses, and proofs that check.

use std::time::Duration;

use hardnut::{Budget, Format, InMemory, Style, Verdict, parse_request};
use serde_json::{Value, json};

/// The name under which a request finds the fuzzer's bytes.
pub const INPUT: &str = "input";
/// A certificate that is written under this name must not be rejected.
pub const PROOF: &str = "proof";

/// The fuzzer's bytes as the file [`INPUT`].
pub fn input(bytes: &[u8]) -> InMemory {
    InMemory::new().with(INPUT, bytes.to_vec())
}

/// One of `choices`. It depends on the length alone, so that any ordinary file is a good seed.
pub fn one_of<T: Clone>(bytes: &[u8], choices: &[T]) -> T {
    choices[bytes.len() % choices.len()].clone()
}

/// The fields of two JSON objects together.
pub fn both(mut first: Value, second: Value) -> Value {
    first.as_object_mut().unwrap().extend(second.as_object().unwrap().clone());
    first
}

/// Answers a request in every format, unless its input is refused.
pub fn ask(command: &str, fields: Value, files: &InMemory) {
    answer(command, &fields, files);
    if files.bytes(PROOF).is_some() {
        let verdict = answer("check", &json!({"file": PROOF}), files);
        assert!(!matches!(verdict, None | Some(Verdict::Failed)), "our own proof was rejected");
    }
}

fn answer(command: &str, fields: &Value, files: &InMemory) -> Option<Verdict> {
    let request = parse_request(command, &fields.to_string()).expect("the target is out of date");
    let budget = Budget::new().with_threads(1).with_memory(64 << 20);
    let budget = budget.with_time_limit(Duration::from_millis(20));
    let mut answer = match request.answer_any(files, &budget) {
        Ok(answer) => answer,
        Err(hardnut::Error::Stopped(stop)) => return Some(Verdict::Incomplete(Some(stop))),
        Err(error) => {
            assert!(!error.to_string().is_empty());
            return None;
        }
    };
    let mut room = vec![0; 1 << 16];
    // A workbook goes through the disk, which would slow every run.
    for &format in request.formats().iter().filter(|&&format| format != Format::Xlsx) {
        let mut out = std::io::Cursor::new(&mut room[..]);
        if answer.write(format, Style::default(), &mut out).is_ok() {
            let length = out.position() as usize;
            check_output(format, str::from_utf8(&room[..length]).expect("output is UTF-8"));
        }
    }
    Some(answer.verdict())
}

fn check_output(format: Format, text: &str) {
    match format {
        Format::Json => drop(serde_json::from_str::<Value>(text).expect("the JSON parses")),
        Format::Text => assert!(!text.contains(['\x1b', '\r']), "input can drive the terminal"),
        _ => {}
    }
}
