use std::fmt;
use std::str::FromStr;

use hardnut_input::Setting;
use serde::{Deserialize, Serialize};

use super::{DAY, HOUR, NANOS};
use crate::Error;

/// How often a date or a time is due: `hour`, `weekday`, `month`, `15min`, `6h`, `100ms`.
///
/// Seconds and minutes that divide an hour keep to the clock, as do fractions that divide a
/// second. Other multiples count from the first time of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Every {
    pub(super) unit: Unit,
    /// At least 1, and just 1 for weekdays.
    pub(super) count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Nanosecond,
    Microsecond,
    Millisecond,
    Second,
    Minute,
    Hour,
    Day,
    Weekday,
    Week,
    Month,
    Quarter,
    Year,
}

/// In the order of [`Unit`], which indexes it. The first name of each is the one that is written.
const NAMES: [(Unit, &[&str]); 12] = [
    (Unit::Nanosecond, &["nanosecond", "ns"]),
    (Unit::Microsecond, &["microsecond", "us", "µs"]),
    (Unit::Millisecond, &["millisecond", "msec", "ms"]),
    (Unit::Second, &["second", "sec", "s"]),
    (Unit::Minute, &["minute", "min", "m"]),
    (Unit::Hour, &["hour", "hourly", "h"]),
    (Unit::Day, &["day", "daily", "d"]),
    (Unit::Weekday, &["weekday", "workday"]),
    (Unit::Week, &["week", "weekly", "w"]),
    (Unit::Month, &["month", "monthly"]),
    (Unit::Quarter, &["quarter", "quarterly"]),
    (Unit::Year, &["year", "yearly", "y"]),
];

impl Every {
    pub(crate) const DAY: Self = Self { unit: Unit::Day, count: 1 };
    pub(crate) const SECOND: Self = Self { unit: Unit::Second, count: 1 };
    pub(crate) const MILLISECOND: Self = Self { unit: Unit::Millisecond, count: 1 };

    /// The same rhythm in the largest unit, so that `60min` equals `hour`.
    pub(super) fn new(unit: Unit, count: u32) -> Self {
        debug_assert!(count > 0);
        let thousands = count.is_multiple_of(1000).then_some(count / 1000);
        match (unit, thousands) {
            (Unit::Nanosecond, Some(count)) => return Self::new(Unit::Microsecond, count),
            (Unit::Microsecond, Some(count)) => return Self::new(Unit::Millisecond, count),
            (Unit::Millisecond, Some(count)) => return Self::new(Unit::Second, count),
            _ => {}
        }
        match unit {
            Unit::Second if count.is_multiple_of(60) => Self::new(Unit::Minute, count / 60),
            Unit::Minute if count.is_multiple_of(60) => Self::new(Unit::Hour, count / 60),
            _ => Self { unit, count },
        }
    }

    /// The rhythm that is `factor` times slower.
    pub(crate) fn times(self, factor: u128) -> Option<Self> {
        Some(Self::new(self.unit, self.count.checked_mul(factor.try_into().ok()?)?))
    }

    pub(crate) fn is_weekday(self) -> bool {
        self.unit == Unit::Weekday
    }

    /// Whether a whole day is a whole number of slots.
    pub(crate) fn is_daily_or_finer(self) -> bool {
        !matches!(self.unit, Unit::Week | Unit::Month | Unit::Quarter | Unit::Year)
    }

    /// Whether its slots are shorter than a day.
    pub(crate) fn is_within_day(self) -> bool {
        self.unit_nanos().is_some()
    }

    /// Whether it is counted in fractions of a second.
    pub(crate) fn is_below_seconds(self) -> bool {
        self.unit_nanos().is_some_and(|nanos| nanos < NANOS)
    }

    /// The length of the slot for which a time counts, if that is less than a day.
    pub(super) fn slot_nanos(self) -> Option<i64> {
        let unit = self.unit_nanos()?;
        // A multiple that divides a second or an hour is a slot of its own. Any other is counted in
        // its unit, with a stride. A product that saturates divides neither.
        let turn = if unit < NANOS { NANOS } else { HOUR * NANOS };
        let whole = unit.saturating_mul(self.count.into());
        Some(if turn % whole == 0 { whole } else { unit })
    }

    /// The same in seconds, and 1 for any shorter slot.
    pub(crate) fn slot_seconds(self) -> Option<i64> {
        self.slot_nanos().map(|nanos| (nanos / NANOS).max(1))
    }

    /// 1, unless its slots are shorter than a second.
    pub(crate) fn slots_per_second(self) -> i64 {
        self.slot_nanos().map_or(1, |nanos| (NANOS / nanos).max(1))
    }

    /// The length of a slot of a day or less.
    pub(super) fn fixed_nanos(self) -> Option<i64> {
        self.slot_nanos().or((self == Self::DAY).then_some(DAY * NANOS))
    }

    /// The slots from one due time to the next.
    pub(crate) fn stride(self) -> u32 {
        if self.slot_nanos() == self.unit_nanos() { self.count } else { 1 }
    }

    /// The setting that asks for it.
    pub(crate) fn setting(self) -> Setting {
        Setting::text("every", self.as_argument())
    }

    /// As a user would type it: `hour`, `15min`. It parses back to the same.
    pub(crate) fn as_argument(self) -> String {
        let name = match self.unit {
            _ if self.count == 1 => return self.to_string(),
            Unit::Nanosecond => "ns",
            Unit::Microsecond => "us",
            Unit::Millisecond => "ms",
            Unit::Second => "s",
            Unit::Minute => "min",
            unit => NAMES[unit as usize].1[0],
        };
        format!("{}{name}", self.count)
    }

    fn unit_nanos(self) -> Option<i64> {
        match self.unit {
            Unit::Nanosecond => Some(1),
            Unit::Microsecond => Some(1000),
            Unit::Millisecond => Some(1_000_000),
            Unit::Second => Some(NANOS),
            Unit::Minute => Some(60 * NANOS),
            Unit::Hour => Some(HOUR * NANOS),
            _ => None,
        }
    }
}

impl FromStr for Every {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_ascii_lowercase();
        let word = lower.trim_start_matches(|character: char| character.is_ascii_digit());
        let count = match &lower[..lower.len() - word.len()] {
            "" => Some(1),
            digits => digits.parse().ok().filter(|&count| count > 0),
        };
        let word = word.trim_start_matches([' ', '-']);
        let singular = word.strip_suffix('s').filter(|singular| singular.len() > 1).unwrap_or(word);
        match (NAMES.iter().find(|(_, names)| names.contains(&singular)), count) {
            (Some(&(unit, _)), Some(count)) if unit != Unit::Weekday || count == 1 => {
                Ok(Self::new(unit, count))
            }
            _ => {
                let units = "second, minute, hour, day, weekday, week, month, quarter or year";
                let cause = format!("give {units}, or a multiple like 15min or 100ms");
                Err(Error::option("every", text, cause))
            }
        }
    }
}

impl fmt::Display for Every {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = NAMES[self.unit as usize].1[0];
        if self.count == 1 { f.write_str(name) } else { write!(f, "{} {name}s", self.count) }
    }
}

impl TryFrom<String> for Every {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Every> for String {
    fn from(every: Every) -> Self {
        every.to_string()
    }
}
