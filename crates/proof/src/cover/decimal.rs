use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

/// An exact decimal number of at least zero, written in JSON as a number with all its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    digits: u64,
    /// As few as can be, so that equal numbers have equal fields.
    places: u32,
}

impl Decimal {
    /// The most digits that may follow the point.
    pub const MAX_PLACES: u32 = 64;

    /// `digits` divided by ten to the power of `places`.
    pub fn new(mut digits: u64, mut places: u32) -> Self {
        while places > 0 && digits.is_multiple_of(10) {
            digits /= 10;
            places -= 1;
        }
        Self { digits, places }
    }

    /// The digits of this number when it is written with `places` of them after the point, if it can be.
    #[doc(hidden)]
    pub fn in_places(self, places: u32) -> Option<u64> {
        let mut zeros = 0..places.checked_sub(self.places)?;
        zeros.try_fold(self.digits, |digits, _| digits.checked_mul(10))
    }

    fn parse(text: &str) -> Option<Self> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let fraction = fraction.trim_end_matches('0');
        let digits: u64 = format!("{whole}{fraction}").parse().ok()?;
        let places = i32::try_from(fraction.len()).ok()?.checked_sub(exponent.parse().ok()?)?;
        match u32::try_from(places) {
            Ok(places) => (places <= Self::MAX_PLACES).then(|| Self::new(digits, places)),
            Err(_) => {
                Some(Self::new(digits.checked_mul(10u64.checked_pow(places.unsigned_abs())?)?, 0))
            }
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places as usize;
        let digits = format!("{:0width$}", self.digits, width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        write!(out, "{whole}{}{fraction}", if places > 0 { "." } else { "" })
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_string()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(Box::<RawValue>::deserialize(deserializer)?.get())
            .ok_or_else(|| de::Error::custom("a cost must be a number from 0, of up to 19 digits"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_number_is_the_same_number() {
        for text in ["12.5", "12.500", "1.25e1", "125E-1"] {
            assert_eq!(Decimal::parse(text), Some(Decimal::new(1250, 2)), "{text}");
        }
        assert_eq!(Decimal::parse("6e+4"), Some(Decimal::new(60000, 0)));
    }

    #[test]
    fn refuses_what_is_no_cost() {
        for text in ["-1", "\"1\"", "null", "1e30", "1e-999999999", "99999999999999999999"] {
            assert_eq!(Decimal::parse(text), None, "{text}");
        }
    }

    #[test]
    fn is_written_without_trailing_zeros() {
        let written = [(1250, 2), (5, 3), (0, 2), (600, 1)]
            .map(|(digits, places)| Decimal::new(digits, places).to_string());
        assert_eq!(written, ["12.5", "0.005", "0", "60"]);
    }
}
