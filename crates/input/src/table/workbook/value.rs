//! A workbook's stored values, spelled as text.

use calamine::Data;
use jiff::civil::{DateTime, Time, date};
use jiff::{SignedDuration, Span, SpanRelativeTo};

use crate::table::CellKind;

const KEPT_DIGITS: usize = 15;
const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

pub(super) fn spell(value: Data, counts_from_1904: bool) -> (String, CellKind) {
    match value {
        Data::Empty => (String::new(), CellKind::Text),
        Data::String(text) => (text, CellKind::Text),
        Data::Bool(truth) => (truth.to_string().to_uppercase(), CellKind::Truth),
        Data::Error(error) => (error.to_string(), CellKind::Error),
        Data::Int(number) => spell_number(number as f64),
        Data::Float(number) => spell_number(number),
        Data::DateTime(serial) => {
            let days = serial.as_f64();
            let spelled = if serial.is_duration() {
                duration_of(days).map(spell_duration)
            } else {
                spell_serial_date(days, counts_from_1904)
            };
            spelled.unwrap_or_else(|| spell_number(days))
        }
        Data::DateTimeIso(text) => (text.trim_end_matches("T00:00:00").to_owned(), CellKind::Date),
        Data::DurationIso(text) => {
            let span = text.parse::<Span>();
            let duration = span.and_then(|it| it.to_duration(SpanRelativeTo::days_are_24_hours()));
            duration.map_or((text, CellKind::Text), spell_duration)
        }
    }
}

/// ISO 8601, without the time at midnight, since a date is stored as that moment.
pub(super) fn spell_moment(moment: DateTime) -> String {
    if moment.time() == Time::midnight() { moment.date().to_string() } else { moment.to_string() }
}

/// `value` at the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is `0.3`.
fn spell_number(value: f64) -> (String, CellKind) {
    if !value.is_finite() {
        return (value.to_string(), CellKind::Error);
    }
    if value.abs() >= 1e15 {
        return (value.to_string(), CellKind::Rounded);
    }
    if value.fract() == 0.0 {
        return ((value as i64).to_string(), CellKind::Number);
    }
    let rounded = format!("{value:.*e}", KEPT_DIGITS - 1).parse().unwrap_or(value);
    (rounded.to_string(), CellKind::Number)
}

/// The moment `days` after the workbook's epoch, if it is in the calendar.
fn spell_serial_date(days: f64, counts_from_1904: bool) -> Option<(String, CellKind)> {
    let elapsed = duration_of(days)?;
    let epoch = match days {
        ..0.0 => return None,
        ..1.0 => return Some(spell_duration(elapsed)),
        _ if counts_from_1904 => date(1904, 1, 1),
        // Spreadsheets count a 29 February 1900 that never was.
        ..60.0 => date(1899, 12, 31),
        _ => date(1899, 12, 30),
    };
    let moment = epoch.to_datetime(Time::midnight()).checked_add(elapsed).ok()?;
    Some((spell_moment(moment), CellKind::Date))
}

/// To the millisecond, which is all that a spreadsheet keeps.
fn duration_of(days: f64) -> Option<SignedDuration> {
    let milliseconds = (days * MILLISECONDS_A_DAY).round();
    (milliseconds.abs() < 1e18).then(|| SignedDuration::from_millis(milliseconds as i64))
}

/// As `30:00:00`. Within one day it is a time of day, which ods stores in the same way.
fn spell_duration(duration: SignedDuration) -> (String, CellKind) {
    let length = duration.abs();
    // Addition wraps around at midnight, and leaves the minutes and seconds.
    let clock = (Time::midnight() + length).to_string();
    if !duration.is_negative() && length.as_hours() < 24 {
        return (clock, CellKind::Date);
    }
    let sign = if duration.is_negative() { "-" } else { "" };
    (format!("{sign}{:02}{}", length.as_hours(), &clock["HH".len()..]), CellKind::Text)
}
