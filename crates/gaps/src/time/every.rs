use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::HOUR;
use crate::Error;

/// How often a date or a time is due: `hour`, `weekday`, `month`, `15min`, `6h`.
///
/// Seconds and minutes that divide an hour keep to the clock. Other multiples count from the
/// first time of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Every {
    pub(super) unit: Unit,
    pub(super) count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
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

const NAMES: [(Unit, &[&str]); 9] = [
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
    /// The same rhythm in the largest unit, so that `60min` equals `hour`.
    pub(super) fn new(unit: Unit, count: u32) -> Self {
        match unit {
            Unit::Second if count.is_multiple_of(60) => Self::new(Unit::Minute, count / 60),
            Unit::Minute if count.is_multiple_of(60) => Self::new(Unit::Hour, count / 60),
            _ => Self { unit, count },
        }
    }

    pub(crate) fn is_weekday(self) -> bool {
        self.unit == Unit::Weekday
    }

    /// Whether a whole day is a whole number of slots.
    pub(crate) fn is_daily_or_finer(self) -> bool {
        !matches!(self.unit, Unit::Week | Unit::Month | Unit::Quarter | Unit::Year)
    }

    /// The length of the slot for which a time counts, if that is less than a day.
    pub(super) fn slot_seconds(self) -> Option<i64> {
        let unit = self.unit_seconds()?;
        let whole = unit * i64::from(self.count);
        Some(if HOUR % whole == 0 { whole } else { unit })
    }

    /// The slots from one due time to the next.
    pub(crate) fn stride(self) -> u32 {
        if self.slot_seconds() == self.unit_seconds() { self.count } else { 1 }
    }

    fn unit_seconds(self) -> Option<i64> {
        match self.unit {
            Unit::Second => Some(1),
            Unit::Minute => Some(60),
            Unit::Hour => Some(HOUR),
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
                Err(Error::option("every", text, format!("give {units}, or a multiple like 15min")))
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
