//! A workbook's stored values, spelled as text.

use jiff::SignedDuration;
use jiff::civil::{Time, date};

use crate::table::CellKind;

const KEPT_DIGITS: usize = 15;
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

/// `value` at the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is `0.3`.
pub(super) fn spell_number(value: f64) -> (String, CellKind) {
    if value.abs() >= 1e15 {
        return (value.to_string(), CellKind::Rounded);
    }
    if value.fract() == 0.0 {
        return ((value as i64).to_string(), CellKind::Number);
    }
    let rounded = format!("{value:.*e}", KEPT_DIGITS - 1).parse().unwrap_or(value);
    (rounded.to_string(), CellKind::Number)
}

/// The moment `days` after the workbook's epoch in ISO 8601, if it is in the calendar.
pub(super) fn spell_date(days: f64, counts_from_1904: bool) -> Option<String> {
    let epoch = match days {
        ..0.0 => return None,
        _ if counts_from_1904 => date(1904, 1, 1),
        // Spreadsheets count a 29 February 1900 that never was.
        ..60.0 => date(1899, 12, 31),
        _ => date(1899, 12, 30),
    };
    let elapsed = SignedDuration::from_millis((days * MILLISECONDS_A_DAY).round() as i64);
    let moment = epoch.to_datetime(Time::midnight()).checked_add(elapsed).ok()?;
    Some(if days < 1.0 {
        moment.time().to_string()
    } else if moment.time() == Time::midnight() {
        moment.date().to_string()
    } else {
        moment.to_string()
    })
}

/// `text` with the escapes for control characters, such as `_x000D_`, undone.
pub(super) fn push_unescaped(mut text: &str, out: &mut String) {
    while let Some((before, after)) = text.split_once("_x") {
        out.push_str(before);
        let code = after.get(..5).and_then(|code| code.strip_suffix('_'));
        match code.and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?)) {
            Some(character) => {
                out.push(character);
                text = &after[5..];
            }
            None => {
                out.push_str("_x");
                text = after;
            }
        }
    }
    out.push_str(text);
}
