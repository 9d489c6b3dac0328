//! A distance as people write it, in a cell or in a setting.

use hardnut_input::table::{Number, NumberError};
use hardnut_input::{Message, Setting, message, quoted};
use num_bigint::BigInt;

use crate::staffing::Settings;
use crate::staffing::settings::ask_for_decimal_mark;
use crate::staffing::units::Unit;

/// It keeps the square of any coordinate within the range of a float, and exact sums short.
const MAX_DECIMALS: u32 = 100;
/// What people, and their programs, write where there is no way.
const OUT_OF_REACH: [&str; 13] =
    ["", "-", "–", "—", "inf", "+inf", "infinity", "∞", "n/a", "#n/a", "na", "nan", "null"];

/// A length or a time of travel. It is not negative.
#[derive(Clone, Copy)]
pub(super) struct Distance {
    pub(super) number: Number,
    pub(super) unit: Option<Unit>,
}

pub(super) fn is_out_of_reach(text: &str) -> bool {
    OUT_OF_REACH.iter().any(|word| word.eq_ignore_ascii_case(text))
}

impl Distance {
    /// That of [`Settings::within`].
    pub(super) fn within(text: &str, settings: &Settings) -> Result<Self, Message> {
        let parse = |text: &str| match Number::parse(text, None) {
            Err(NumberError::Ambiguous(_)) => Number::parse(text, settings.decimal_mark),
            parsed => parsed,
        };
        Self::parse(text, parse).map_err(|cause| message!(Setting::named("within"), ": ", cause))
    }

    /// `parse` reads the number before any unit.
    pub(super) fn parse(
        text: &str,
        parse: impl FnOnce(&str) -> Result<Number, NumberError>,
    ) -> Result<Self, Message> {
        let (digits, unit) = split_unit(text);
        match parse(digits) {
            Ok(number) if number.negative => Err(message!(quoted(text), " is a negative distance")),
            Ok(number) if number.unit.is_empty() => {
                Ok(Self { number: bounded(number, text)?, unit })
            }
            Err(error @ NumberError::Ambiguous(_)) => Err(ask_for_decimal_mark(&error)),
            Ok(_) | Err(NumberError::Malformed(_)) => {
                Err(message!(quoted(text), " is not a distance, such as 12.5"))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Exactly. Units count only if both have one, and must then be of one dimension.
    pub(super) fn is_at_most(self, limit: Self) -> bool {
        let sizes = self.unit.zip(limit.unit).map_or([1, 1], |(own, other)| {
            debug_assert_eq!(own.dimension, other.dimension);
            [own.size, other.size]
        });
        let decimals = self.number.scale.max(limit.number.scale);
        let sides = [(self.number, sizes[0]), (limit.number, sizes[1])];
        let narrow = |(number, size): (Number, u32)| {
            let power = 10u128.checked_pow(decimals - number.scale)?;
            number.digits.checked_mul(power)?.checked_mul(size.into())
        };
        if let [Some(own), Some(most)] = sides.map(narrow) {
            return own <= most;
        }
        let [own, most] = sides.map(|(number, size)| whole(number, decimals) * size);
        own <= most
    }
}

/// `number` in units of its `decimals`-th decimal place, of which it has no more.
pub(super) fn whole(number: Number, decimals: u32) -> BigInt {
    let size = BigInt::from(number.digits) * BigInt::from(10).pow(decimals - number.scale);
    if number.negative { -size } else { size }
}

/// `text` without the unit that ends it, and that unit.
pub(super) fn split_unit(text: &str) -> (&str, Option<Unit>) {
    let text = text.trim();
    let digits = text.trim_end_matches(|character: char| character.is_ascii_alphabetic());
    match &text[digits.len()..] {
        "" => (text, None),
        word => Unit::named(word).map_or((text, None), |unit| (digits.trim_end(), Some(unit))),
    }
}

/// `number`, which was written as `text`, unless it has too many decimals.
pub(super) fn bounded(number: Number, text: &str) -> Result<Number, Message> {
    if number.scale > MAX_DECIMALS {
        return Err(message!(quoted(text), " has more than the limit of {MAX_DECIMALS} decimals"));
    }
    Ok(number)
}
