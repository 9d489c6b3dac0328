//! A user's cell as a spreadsheet should store it.
//!
//! A number or a date becomes one only where nothing is lost by that. All else is text, which no
//! spreadsheet runs or reformats.

use hardnut_input::table::Number;
use jiff::civil::{Date, DateTime, Time};
use rust_xlsxwriter::ExcelDateTime;

use super::super::CellType;

/// A spreadsheet keeps no more of a number.
const MOST_DIGITS: usize = 15;
/// Before March of the year before, spreadsheets disagree on what day a number is.
const FIRST_YEAR: i16 = 1901;

pub(super) enum Value<'a> {
    Empty,
    Text(&'a str),
    /// One of our own.
    Count(f64),
    /// With the decimals that it was written with, unless it had an exponent.
    Number(f64, Option<usize>),
    /// With the format that shows all of it.
    Moment(ExcelDateTime, &'static str),
    Truth(bool),
}

impl<'a> Value<'a> {
    pub(super) fn of(text: &'a str, kind: CellType) -> Self {
        let typed = match kind {
            _ if text.is_empty() => Some(Self::Empty),
            // `1.234` may have a mark for thousands.
            CellType::Unknown if Number::parse(text, None).is_ok() => decimal(text),
            CellType::Unknown | CellType::Date => moment(text),
            CellType::Number => decimal(text).or_else(|| float(text)),
            CellType::Truth => Some(Self::Truth(text.eq_ignore_ascii_case("true"))),
            _ => None,
        };
        typed.unwrap_or(Self::Text(text))
    }

    pub(super) fn count(count: impl Into<u128>) -> Self {
        Self::Count(count.into() as f64)
    }
}

/// Such as `-12.50`, but not `007` or `+1`, whose spelling may be the point of them.
fn decimal(text: &str) -> Option<Value<'static>> {
    let size = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    let is_plain = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        && (whole == "0" || !whole.starts_with('0'))
        && !whole.is_empty()
        && !size.ends_with('.');
    let number =
        text.parse().ok().filter(|_| is_plain && whole.len() + fraction.len() <= MOST_DIGITS)?;
    Some(Value::Number(number, Some(fraction.len())))
}

/// A stored number that a float holds just as it is written, such as `0.30000000000000004`.
fn float(text: &str) -> Option<Value<'static>> {
    let number: f64 = text.parse().ok()?;
    let is_exact = text.contains(['e', 'E']) || (text.contains('.') && number.to_string() == text);
    (is_exact && number.is_finite()).then_some(Value::Number(number, None))
}

/// A date, a time of day or both, in ISO 8601. A spreadsheet has no offsets and no microseconds.
fn moment(text: &str) -> Option<Value<'static>> {
    let is_clock = |time: &str| {
        time.get(2..3) == Some(":")
            && !time.contains(":60")
            && time.bytes().all(|byte| byte.is_ascii_digit() || b":.".contains(&byte))
    };
    if is_clock(text) && text.len() >= "00:00:00".len() {
        let (moment, has_fraction) = at_time(ExcelDateTime::default(), text.parse().ok()?)?;
        let moment = ExcelDateTime::from_serial_datetime(moment.to_excel()).ok()?;
        return Some(Value::Moment(moment, if has_fraction { "hh:mm:ss.000" } else { "hh:mm:ss" }));
    }
    let (date, rest) = text.split_at_checked("2026-01-01".len())?;
    let date: Date = date.parse().ok().filter(|_| date.get(4..5) == Some("-"))?;
    let year = u16::try_from(date.year()).ok().filter(|_| date.year() >= FIRST_YEAR)?;
    let day = ExcelDateTime::from_ymd(year, date.month() as u8, date.day() as u8).ok()?;
    if rest.is_empty() {
        return Some(Value::Moment(day, "yyyy-mm-dd"));
    }
    rest.strip_prefix(['T', ' ']).filter(|time| is_clock(time))?;
    let (moment, has_fraction) = at_time(day, text.parse::<DateTime>().ok()?.time())?;
    let format = if has_fraction { "yyyy-mm-dd hh:mm:ss.000" } else { "yyyy-mm-dd hh:mm:ss" };
    Some(Value::Moment(moment, format))
}

/// `day` at `time`, and whether that has a fraction of a second.
fn at_time(day: ExcelDateTime, time: Time) -> Option<(ExcelDateTime, bool)> {
    let [hour, minute, second] = [time.hour(), time.minute(), time.second()].map(|it| it as u8);
    let millisecond = time.millisecond() as u16;
    let moment = day.and_hms_milli(hour.into(), minute, second, millisecond).ok()?;
    (time.subsec_nanosecond() % 1_000_000 == 0).then_some((moment, millisecond > 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(text: &str, kind: CellType) -> String {
        match Value::of(text, kind) {
            Value::Empty => String::new(),
            Value::Text(text) => format!("'{text}"),
            Value::Count(count) => count.to_string(),
            Value::Number(number, decimals) => format!("{number} {decimals:?}"),
            Value::Moment(moment, format) => format!("{} {format}", moment.to_excel()),
            Value::Truth(truth) => truth.to_string(),
        }
    }

    #[test]
    fn a_cell_becomes_a_number_or_a_date_only_where_nothing_is_lost() {
        for (text, kind, expected) in [
            ("-12.50", CellType::Unknown, "-12.5 Some(2)"),
            ("999999999999999", CellType::Unknown, "999999999999999 Some(0)"),
            ("1.234", CellType::Number, "1.234 Some(3)"),
            ("0.30000000000000004", CellType::Number, "0.30000000000000004 None"),
            ("1e3", CellType::Number, "1000 None"),
            ("2026-03-01", CellType::Unknown, "46082 yyyy-mm-dd"),
            ("2026-03-01 18:00", CellType::Unknown, "46082.75 yyyy-mm-dd hh:mm:ss"),
            ("06:00:00", CellType::Date, "0.25 hh:mm:ss"),
            ("TRUE", CellType::Truth, "true"),
        ] {
            assert_eq!(stored(text, kind), expected);
        }
        let untyped = ["007", "+1", "1e3", "1.234", "1,5", "5.", ".5", "=1+1", "10:30", "true"];
        let times = ["2026-03-01T18:00:00Z", "2026-03-01 18:00-05", "1899-01-01", "2026-02-30"];
        let fine = ["2026-03-01T18:00:00.000001", "2016-12-31 23:59:60"];
        for text in untyped.into_iter().chain(times).chain(fine) {
            assert_eq!(stored(text, CellType::Unknown), format!("'{text}"));
        }
        assert_eq!(stored("9007199254740993", CellType::Number), "'9007199254740993");
        assert_eq!(stored("12", CellType::Text), "'12");
    }
}
