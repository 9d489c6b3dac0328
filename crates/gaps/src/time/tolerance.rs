//! How early a time may come, and still count for the period that is about to start.

use std::fmt;
use std::str::FromStr;

use hardnut_input::Setting;
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{DAY, Every, NANOS};
use crate::Error;

/// "A few seconds": no more jitter than this is assumed unasked.
const MOST_ASSUMED: i64 = 10 * NANOS;

/// A short duration, such as `5s` or `250ms`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Tolerance {
    /// From 0 to less than a day.
    pub(super) nanos: i64,
}

impl Tolerance {
    /// What is assumed of times that keep near the starts of their periods: a quarter of a short
    /// period, in whole `grain`s. `None` if that is nothing.
    pub(crate) fn usual(every: Every, grain: Every) -> Option<Self> {
        let period = every.fixed_nanos().unwrap_or(DAY * NANOS);
        let grain = grain.slot_nanos()?;
        let nanos = MOST_ASSUMED.min(period / 4) / grain * grain;
        (nanos > 0).then_some(Self { nanos })
    }

    /// How many whole slots of `every` it spans.
    pub(crate) fn in_slots(self, every: Every) -> i128 {
        every.slot_nanos().map_or(0, |length| (self.nanos / length).into())
    }

    /// Fails if a time that is on the dot would count for a later period.
    pub(crate) fn check(self, every: Every) -> Result<(), Error> {
        match every.slot_nanos().filter(|&length| self.nanos >= length) {
            Some(nanos) => {
                let cause = format!("it must be shorter than {}", Self { nanos });
                Err(Error::option("tolerance", self, cause))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn setting(self) -> Setting {
        Setting::text("tolerance", self.to_string())
    }
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let duration = match text.trim() {
            "0" => Some(SignedDuration::ZERO),
            text => text.parse().ok(),
        };
        let nanos = duration.and_then(|duration| i64::try_from(duration.as_nanos()).ok());
        let nanos = nanos.filter(|nanos| (0..DAY * NANOS).contains(nanos));
        let cause = "give a time below a day with its unit, such as 5s, 250ms or 2min";
        nanos.map(|nanos| Self { nanos }).ok_or_else(|| Error::option("tolerance", text, cause))
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{:#}", SignedDuration::from_nanos(self.nanos)).replace(' ', ""))
    }
}

impl TryFrom<String> for Tolerance {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Tolerance> for String {
    fn from(tolerance: Tolerance) -> Self {
        tolerance.to_string()
    }
}
