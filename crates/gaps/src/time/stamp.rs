//! Dates and times in the forms that people write.

use jiff::civil::{Date, ISOWeekDate, Time, Weekday};
use jiff::fmt::strtime;

use super::{DAY, HOUR};
use crate::ids::Fault;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A date or a time as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    /// Seconds from 1970 on the writer's own clock.
    pub local: i64,
    /// The seconds by which that clock is ahead of UTC, if it says so.
    pub offset: Option<i32>,
    pub precision: Precision,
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

    /// The commonest forms, `2026-01-31` and `2026-01-31T23:59:59.250Z`, read by position.
    #[inline]
    pub(super) fn iso(text: &[u8]) -> Option<Self> {
        let digit = |byte: u8| byte.is_ascii_digit().then(|| (byte - b'0') as i8);
        let pair = |tens, ones| Some(10 * digit(tens)? + digit(ones)?);
        let [y1, y2, y3, y4, b'-', m1, m2, b'-', d1, d2, ref time @ ..] = *text else {
            return None;
        };
        let year = 100 * i16::from(pair(y1, y2)?) + i16::from(pair(y3, y4)?);
        let date = Self::on(Date::new(year, pair(m1, m2)?, pair(d1, d2)?).ok()?, Precision::Day);
        let [b'T' | b' ', h1, h2, b':', m1, m2, b':', s1, s2, ref rest @ ..] = *time else {
            return time.is_empty().then_some(date);
        };
        let time = Time::new(pair(h1, h2)?, pair(m1, m2)?, pair(s1, s2)?, 0).ok()?;
        let fraction = rest.strip_prefix(b".").unwrap_or_default().iter().take(9);
        let fraction = fraction.take_while(|byte| byte.is_ascii_digit()).count();
        let offset = match rest[fraction + usize::from(fraction > 0)..] {
            [] => None,
            [b'Z'] => Some(0),
            [sign @ (b'+' | b'-'), h1, h2, b':', m1, m2] => {
                let ahead = seconds_of(Time::new(pair(h1, h2)?, pair(m1, m2)?, 0, 0).ok()?) as i32;
                Some(if sign == b'-' { -ahead } else { ahead })
            }
            _ => return None,
        };
        Some(Self { local: date.local + seconds_of(time), offset, precision: Precision::Second })
    }

    fn on(date: Date, precision: Precision) -> Self {
        let local = date.duration_since(Date::constant(1970, 1, 1)).as_secs();
        Self { local, offset: None, precision }
    }

    fn unix(seconds: i64) -> Self {
        Self { local: seconds, offset: Some(0), precision: Precision::Second }
    }

    fn formatted(text: &str, format: &str) -> Option<Self> {
        let mut parts = strtime::parse(format, text).ok()?;
        if let Some(timestamp) = parts.timestamp() {
            return Some(Self::unix(timestamp.as_second()));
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
        Some(Self { offset: parts.offset().map(|offset| offset.seconds()), ..stamp })
    }

    /// Digits alone: a year, `20260131`, or Unix time in seconds or milliseconds.
    fn compact(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        match whole.len() {
            4 => Some(Self::on(Date::new(text.parse().ok()?, 1, 1).ok()?, Precision::Month)),
            6 => Self::formatted(text, "%Y%m"),
            8 => Self::formatted(text, "%Y%m%d"),
            10 => whole.parse().ok().map(Self::unix),
            13 => whole[..10].parse().ok().map(Self::unix),
            14 => Self::formatted(text, "%Y%m%d%H%M%S"),
            _ => None,
        }
    }

    /// A date with a year of four digits, and perhaps a time.
    pub(super) fn usual(text: &str, day_first: bool) -> Option<Self> {
        Self::of_fields(text, day_first).or_else(|| Self::week_or_quarter(text))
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
        let (first, second) = (rest.field()?, rest.separator()?.field()?);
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
        if rest.0.is_empty() { Some(date) } else { date.at_time(rest) }
    }

    fn at_time(self, mut rest: Rest<'_>) -> Option<Self> {
        rest.0 = rest.0.strip_prefix(['T', 't', ' ', ',', '_', ':'])?.trim_start();
        let mut hour = rest.number(1..=2)?;
        let minute = rest.skip(":").then(|| rest.number(2..=2))??;
        let second = if rest.skip(":") { Some(rest.number(2..=2)?) } else { None };
        if rest.skip(".") || rest.skip(",") {
            rest.number(1..=18)?;
        }
        rest.0 = rest.0.trim_start();
        let is_afternoon = rest.skip("pm");
        if is_afternoon || rest.skip("am") {
            hour = (1..=12).contains(&hour).then_some(hour % 12 + 12 * i64::from(is_afternoon))?;
        }
        // A leap second belongs to the minute that it ends.
        let seconds = hour * HOUR + minute * 60 + second.unwrap_or(0).min(59);
        let offset = if rest.0.is_empty() { None } else { Some(offset(rest.0)?) };
        let precision = second.map_or(Precision::Minute, |_| Precision::Second);
        (minute < 60 && second <= Some(60) && seconds <= DAY).then_some(Self {
            local: self.local + seconds,
            offset,
            precision,
        })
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

#[derive(Clone, Copy)]
enum Field {
    Year(i16),
    /// A day, or the number of a month.
    Small(i8),
    /// The name of a month.
    Month(i8),
}

/// The text that is still to be read.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.bytes().take_while(wanted).count());
        taken
    }

    fn skip(&mut self, word: &str) -> bool {
        let split = self.0.split_at_checked(word.len());
        let found = split.filter(|(start, _)| start.eq_ignore_ascii_case(word));
        found.inspect(|(_, rest)| self.0 = rest).is_some()
    }

    fn number(&mut self, lengths: std::ops::RangeInclusive<usize>) -> Option<i64> {
        let digits = self.take_while(u8::is_ascii_digit);
        lengths.contains(&digits.len()).then(|| digits.parse().ok())?
    }

    fn separator(&mut self) -> Option<&mut Self> {
        matches!(self.take_while(|byte| b"-/., ".contains(byte)).len(), 1 | 2).then_some(self)
    }

    fn field(&mut self) -> Option<Field> {
        let digits = self.take_while(u8::is_ascii_digit);
        match digits.len() {
            0 => {
                let word = self.take_while(u8::is_ascii_alphabetic).to_ascii_lowercase();
                let month =
                    MONTHS.iter().position(|name| word.len() > 2 && name.starts_with(&word));
                month.map(|index| Field::Month(index as i8 + 1))
            }
            1 | 2 => digits.parse().ok().map(Field::Small),
            4 => digits.parse().ok().map(Field::Year),
            _ => None,
        }
    }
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
            "1776094200",
            "1776094200999",
        ] {
            assert_eq!(instant(text), Ok(1_776_094_200), "{text}");
        }
    }

    #[test]
    fn reading_by_position_agrees_with_the_plain_reading() {
        let (mut random, mut read) = (fastrand::Rng::with_seed(1), 0);
        let forms = ["", " 23:59:59", "T00:30:00Z", "T14:05:09.250-05:30", "T20:00:00.123456789"];
        for _ in 0..50_000 {
            let mut text = format!("2024-02-29{}", random.choice(forms).unwrap()).into_bytes();
            for _ in 0..random.usize(..3) {
                let at = random.usize(..text.len());
                text.splice(at..at + random.usize(..2), random.choice(*b"0123469-+:. TZ"));
            }
            if let Some(stamp) = Stamp::iso(&text) {
                let text = String::from_utf8(text).unwrap();
                let day_first = random.choice([None, Some(true), Some(false)]).unwrap();
                assert_eq!(Stamp::read(&text, None, day_first), Ok(stamp), "{text}");
                read += 1;
            }
        }
        assert!((10_000..40_000).contains(&read), "{read}");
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
