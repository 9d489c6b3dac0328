//! Dates and times in the forms that people write.

use jiff::Timestamp;
use jiff::civil::{Date, ISOWeekDate, Time, Weekday};
use jiff::fmt::strtime;
use jiff::tz::{AmbiguousOffset, TimeZone};

use super::clock::civil;
use super::scanner::{Field, Rest, nanos_of};
use super::{DAY, HOUR, NANOS};
use crate::ids::Fault;

/// What joins a date to a time of day that has a column of its own.
pub(crate) const BEFORE_TIME_OF_DAY: char = '\t';

/// A date or a time as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// Seconds from 1970 on the writer's own clock.
    pub(super) local: i64,
    /// Below 10^9.
    pub(super) nanos: u32,
    /// The seconds by which that clock is ahead of UTC, if it says so.
    pub(super) offset: Option<i32>,
    /// Whether it names a zone whose clocks showed this time twice. The offset is the earlier.
    pub(super) is_repeated: bool,
    pub(super) precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precision {
    Quarter,
    Month,
    Week,
    Day,
    Minute,
    Second,
}

impl Stamp {
    /// Reads `text` in `format`, or without one in any usual form.
    pub(super) fn read(
        text: &str,
        format: Option<&str>,
        day_first: Option<bool>,
    ) -> Result<Self, Fault> {
        let Some((date, time)) = text.split_once(BEFORE_TIME_OF_DAY) else {
            return Self::read_one_cell(text, format, day_first);
        };
        match Self::read_one_cell(date, format, day_first) {
            Ok(day) if day.is_whole_day() => {
                day.at_cell(time.trim()).ok_or_else(|| Fault::NotATimeOfDay(time.to_owned()))
            }
            Ok(_) => Err(Fault::HasOwnTime(date.to_owned())),
            // The format may describe both cells.
            Err(fault) => {
                (format.and_then(|it| Self::formatted(&format!("{date} {time}"), it))).ok_or(fault)
            }
        }
    }

    fn read_one_cell(
        text: &str,
        format: Option<&str>,
        day_first: Option<bool>,
    ) -> Result<Self, Fault> {
        if let Some(format) = format {
            // Bounds, holidays and a workbook's dates come as ISO 8601 whatever the format.
            let iso = || Self::usual(text, true).filter(|_| text.get(4..5) == Some("-"));
            let unfit = || Fault::NotInFormat(text.to_owned(), format.to_owned());
            return Self::formatted(text, format).or_else(iso).ok_or_else(unfit);
        }
        let stamp = match day_first {
            Some(day_first) => Self::usual(text, day_first),
            None if text.get(4..5) == Some("-") => Self::usual(text, true),
            None => match (Self::usual(text, true), Self::usual(text, false)) {
                (Some(one), Some(other)) if one != other => {
                    return Err(Fault::AmbiguousDate(text.to_owned()));
                }
                (one, other) => one.or(other),
            },
        };
        stamp.or_else(|| Self::compact(text)).ok_or_else(|| Fault::NotADate(text.to_owned()))
    }

    /// The date that begins so many `seconds` after 1970 did.
    #[inline]
    pub(crate) fn of_day(seconds: i64) -> Self {
        Self { precision: Precision::Day, ..Self::of_instant(seconds, 0, None) }
    }

    /// A time of UTC as a clock with this `offset` shows it, or without one a local time.
    #[inline]
    pub(crate) fn of_instant(seconds: i64, nanos: u32, offset: Option<i32>) -> Self {
        debug_assert!(i64::from(nanos) < NANOS);
        let local = seconds + i64::from(offset.unwrap_or(0));
        Self { local, nanos, offset, is_repeated: false, precision: Precision::Second }
    }

    /// What the calendar and the clock on the wall show: in `zone`, or else in its own.
    #[inline]
    pub(super) fn wall_time(self, zone: Option<&TimeZone>) -> Option<i64> {
        let (Some(offset), Some(zone)) = (self.offset, zone) else { return Some(self.local) };
        let instant = self.local - i64::from(offset);
        Some(instant + i64::from(zone.to_offset(Timestamp::from_second(instant).ok()?).seconds()))
    }

    /// Whether it is a date, perhaps with the midnight that a data frame adds to one.
    pub(super) fn is_whole_day(self) -> bool {
        self.precision >= Precision::Day && self.local.rem_euclid(DAY) == 0 && self.nanos == 0
    }

    fn on(date: Date, precision: Precision) -> Self {
        let local = date.duration_since(Date::constant(1970, 1, 1)).as_secs();
        Self { local, nanos: 0, offset: None, is_repeated: false, precision }
    }

    #[inline]
    pub(super) fn unix(seconds: i64, nanos: u32) -> Self {
        Self::of_instant(seconds, nanos, Some(0))
    }

    /// The same local time in the zone called `name`; `None` if its clocks never showed it.
    fn in_zone(self, name: &str) -> Option<Self> {
        let zone = TimeZone::get(name).ok()?;
        let (offset, is_repeated) = match zone.to_ambiguous_timestamp(civil(self.local)?).offset() {
            AmbiguousOffset::Unambiguous { offset } => (offset, false),
            AmbiguousOffset::Fold { before, .. } => (before, true),
            AmbiguousOffset::Gap { .. } => return None,
        };
        Some(Self { offset: Some(offset.seconds()), is_repeated, ..self })
    }

    fn formatted(text: &str, format: &str) -> Option<Self> {
        let mut parts = strtime::parse(format, text).ok()?;
        let nanos = parts.subsec_nanosecond().unwrap_or(0).unsigned_abs();
        if let Some(timestamp) = parts.timestamp() {
            return Some(Self::unix(timestamp.as_second(), nanos));
        }
        let mut precision = Precision::Day;
        if parts.to_date().is_err() && parts.day().is_none() {
            parts.set_day(Some(1)).ok()?;
            precision = Precision::Month;
        }
        let mut stamp = Self::on(parts.to_date().ok()?, precision);
        if parts.hour().is_some() {
            stamp.local += seconds_of(parts.to_time().ok()?);
            stamp.precision = parts.second().map_or(Precision::Minute, |_| Precision::Second);
        }
        stamp.nanos = nanos;
        stamp.offset = parts.offset().map(|offset| offset.seconds());
        match (stamp.offset, parts.iana_time_zone()) {
            (None, Some(name)) => stamp.in_zone(name),
            _ => Some(stamp),
        }
    }

    /// Digits alone: a year, `20260131` and perhaps its time, or Unix time in any usual unit.
    fn compact(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        match whole.len() {
            4 => Some(Self::on(Date::new(text.parse().ok()?, 1, 1).ok()?, Precision::Month)),
            6 => Self::formatted(text, "%Y%m"),
            8 => Self::formatted(text, "%Y%m%d"),
            // Seconds have ten digits from 2001 to 2286, and each finer unit adds three.
            10 | 13 | 16 | 19 => {
                let (seconds, rest) = whole.split_at(10);
                let nanos = nanos_of([rest, fraction].concat().as_bytes());
                Some(Self::unix(seconds.parse().ok()?, nanos))
            }
            12 => Self::formatted(text, "%Y%m%d%H%M"),
            14 => Self::formatted(text, "%Y%m%d%H%M%S"),
            _ => None,
        }
    }

    /// A date with a year of four digits, and perhaps a time.
    pub(super) fn usual(text: &str, day_first: bool) -> Option<Self> {
        (Self::of_fields(text, day_first))
            .or_else(|| Self::week_or_quarter(text))
            .or_else(|| Self::basic(text))
    }

    /// ISO 8601 without its marks, as in `20260131T2359` and `20260131T235959Z`.
    fn basic(text: &str) -> Option<Self> {
        let (date, time) = text.split_at_checked(8)?;
        let time = time.strip_prefix('T')?;
        Self::formatted(date, "%Y%m%d")?.at_digits(time)
    }

    /// `2026-W05`, `2026-Q1`, either without its hyphen, or `Q1 2026`.
    fn week_or_quarter(text: &str) -> Option<Self> {
        let (year, part) = match text.split_once(' ') {
            Some((part, year)) if part.starts_with('Q') => (year, part),
            _ => text.split_at_checked(4)?,
        };
        let year = Rest(year).number(4..=4).filter(|_| year.len() == 4)? as i16;
        let mut rest = Rest(part.strip_prefix(['-', ' ']).unwrap_or(part));
        let stamp = if rest.skip("w") {
            let week = ISOWeekDate::new(year, rest.number(2..=2)? as i8, Weekday::Monday);
            Self::on(week.ok()?.date(), Precision::Week)
        } else {
            let quarter = rest.skip("q").then(|| rest.number(1..=1))?? as i8;
            Self::on(Date::new(year, 3 * quarter - 2, 1).ok()?, Precision::Quarter)
        };
        rest.0.is_empty().then_some(stamp)
    }

    fn of_fields(text: &str, day_first: bool) -> Option<Self> {
        use Field::{Month, Small, Year};

        let mut rest = Rest(text);
        let first = rest.field()?;
        let second = rest.separator()?.field()?;
        let third = if rest.0.is_empty() { None } else { Some(rest.separator()?.field()?) };
        let (year, month, day) = match (first, second, third) {
            (Year(year), Small(month) | Month(month), None)
            | (Small(month) | Month(month), Year(year), None) => {
                return Some(Self::on(Date::new(year, month, 1).ok()?, Precision::Month));
            }
            (Year(year), Small(month) | Month(month), Some(Small(day)))
            | (Small(day), Month(month), Some(Year(year)))
            | (Month(month), Small(day), Some(Year(year))) => (year, month, day),
            (Small(day), Small(month), Some(Year(year))) if day_first => (year, month, day),
            (Small(month), Small(day), Some(Year(year))) => (year, month, day),
            _ => return None,
        };
        let date = Self::on(Date::new(year, month, day).ok()?, Precision::Day);
        match rest.0.as_bytes() {
            [] => Some(date),
            [b'T', tens, ones] if tens.is_ascii_digit() && ones.is_ascii_digit() => {
                date.at_digits(&rest.0[1..])
            }
            _ => date.at_time(rest.0.strip_prefix(['T', 't', ' ', ',', '_', ':'])?.trim_start()),
        }
    }

    /// This date at the time of day that fills a cell: `9:30 PM`, `2130`, or an hour alone.
    pub(super) fn at_cell(self, time: &str) -> Option<Self> {
        let stamp = match time.len() {
            _ if time.contains(':') => self.at_time(time),
            1 | 3 | 5 => self.at_digits(&format!("0{time}")),
            _ => self.at_digits(time),
        }?;
        Some(Self { offset: stamp.offset.or(self.offset), ..stamp })
    }

    /// This date at `23`, `2359` or `235959`, and whatever may follow a time.
    fn at_digits(self, time: &str) -> Option<Self> {
        let (digits, rest) = time.split_at(time.bytes().take_while(u8::is_ascii_digit).count());
        let time = match digits.len() {
            2 => format!("{digits}:00{rest}"),
            4 => format!("{}:{}{rest}", &digits[..2], &digits[2..]),
            6 => format!("{}:{}:{}{rest}", &digits[..2], &digits[2..4], &digits[4..]),
            _ => return None,
        };
        self.at_time(&time)
    }

    /// This date at a time such as `23:59:59.250`, `3:30 PM` or `10:00 Europe/Paris`.
    fn at_time(self, time: &str) -> Option<Self> {
        let mut rest = Rest(time);
        let mut hour = rest.number(1..=2)?;
        let minute = rest.skip(":").then(|| rest.number(2..=2))??;
        let second = if rest.skip(":") { Some(rest.number(2..=2)?) } else { None };
        let fraction = if rest.skip(".") || rest.skip(",") { rest.fraction()? } else { 0 };
        rest.0 = rest.0.trim_start();
        let is_afternoon = rest.skip("pm");
        if is_afternoon || rest.skip("am") {
            hour = (1..=12).contains(&hour).then_some(hour % 12 + 12 * i64::from(is_afternoon))?;
        }
        // A leap second belongs to the minute that it ends.
        let seconds = hour * HOUR + minute * 60 + second.unwrap_or(0).min(59);
        if minute >= 60 || second > Some(60) || seconds > DAY {
            return None;
        }
        // Without seconds, the fraction is one of a minute.
        let nanos = i64::from(fraction) * if second.is_some() { 1 } else { 60 };
        let stamp = Self {
            local: self.local + seconds + nanos / NANOS,
            nanos: (nanos % NANOS) as u32,
            offset: None,
            is_repeated: false,
            precision: second.map_or(Precision::Minute, |_| Precision::Second),
        };
        let zone = rest.0.trim();
        match offset(zone) {
            Some(offset) => Some(Self { offset: Some(offset), ..stamp }),
            None if zone.is_empty() => Some(stamp),
            // An abbreviation such as IST names several zones.
            None if zone.contains('/') => stamp.in_zone(zone.trim_matches(['[', ']'])),
            None => None,
        }
    }
}

fn seconds_of(time: Time) -> i64 {
    i64::from(time.hour()) * HOUR + i64::from(time.minute()) * 60 + i64::from(time.second())
}

/// The seconds of `Z`, `UTC`, `+02`, `+0200` or `+02:00[Europe/Paris]`.
pub(super) fn offset(text: &str) -> Option<i32> {
    let mut rest = Rest(text.split('[').next()?.trim());
    if (rest.skip("z") || rest.skip("utc") || rest.skip("gmt")) && rest.0.is_empty() {
        return Some(0);
    }
    let sign = if rest.skip("-") { -1 } else { rest.skip("+").then_some(1)? };
    let (hours, minutes) = match rest.0.len() {
        4 if !rest.0.contains(':') => rest.number(4..=4).map(|both| (both / 100, both % 100))?,
        _ => (rest.number(1..=2)?, if rest.skip(":") { rest.number(2..=2)? } else { 0 }),
    };
    let is_valid = rest.0.is_empty() && hours < 24 && minutes < 60;
    is_valid.then_some(sign * (hours * HOUR + minutes * 60) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn instant(text: &str) -> Result<i64, Fault> {
        Stamp::read(text, None, None)
            .map(|stamp| stamp.local - i64::from(stamp.offset.unwrap_or(0)))
    }

    #[test]
    fn every_usual_form_gives_the_same_instant() {
        for text in [
            "2026-04-13T15:30",
            "2026-04-13 15:30:00.250",
            "2026/4/13 15:30:00 UTC",
            "2026-04-13T17:30:00+02:00[Europe/Paris]",
            "2026-04-13 10:00:00-0530",
            "13. 4. 2026 15:30",
            "4/13/2026 3:30 PM",
            "Apr 13, 2026, 15:30",
            "13/Apr/2026:15:30:00 +0000",
            "20260413153000",
            "202604131530",
            "20260413T153000Z",
            "2026-04-13 17:30 Europe/Paris",
            "2026-04-13\t3:30 PM",
            "2026-04-13T00:00:00\t1530",
            "1776094200999999",
            "1776094200",
            "1776094200999",
        ] {
            assert_eq!(instant(text), Ok(1_776_094_200), "{text}");
        }
    }

    #[test]
    fn nothing_is_guessed() {
        assert_eq!(instant("03/04/2026"), Err(Fault::AmbiguousDate("03/04/2026".into())));
        for text in ["03/04/26", "2026-02-30", "2026-01-01T25:00", "2026-01-01 10:00 CET", "é", "7"]
        {
            assert_eq!(instant(text), Err(Fault::NotADate(text.into())));
        }
    }
}
