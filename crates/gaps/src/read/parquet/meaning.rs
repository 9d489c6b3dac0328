//! What the stored values of a column stand for, and the text that a CSV file would have.

use std::io::Write;

use hardnut_input::quoted;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::data_type::ByteArray;
use parquet::schema::types::ColumnDescriptor;

use super::arrow::Annotation;
use crate::ids::Fault;
use crate::time::{self, DAY, HOUR, NANOS, Stamp};

/// A cell as it is stored.
pub(super) enum Value {
    Null,
    Integer(i64),
    /// With the bits of its mantissa.
    Float(f64, u32),
    Bytes(ByteArray),
}

pub(super) enum Meaning {
    Integer {
        is_signed: bool,
    },
    Decimal {
        scale: u32,
    },
    Date,
    /// Without a zone, it is what some clock showed.
    Time {
        ticks_per_second: i64,
        zone: Option<TimeZone>,
    },
    TimeOfDay {
        ticks_per_second: i64,
    },
    Period(Period),
    Uuid,
    /// Text, a truth value or a float.
    AsStored,
}

/// What pandas counts from 1970.
#[derive(Clone, Copy)]
pub(super) enum Period {
    Year,
    Quarter,
    Month,
    /// From Monday to Sunday.
    Week,
    Seconds(i64),
}

impl Meaning {
    /// It fails, with what is wrong with the column, on lists, maps and the like.
    pub(super) fn of(
        column: &ColumnDescriptor,
        annotation: Option<&Annotation>,
    ) -> Result<Self, String> {
        let unfit = || "does not hold one number, text or date in each row".to_owned();
        match (Self::of_type(column).ok_or_else(unfit)?, annotation) {
            (Self::Time { ticks_per_second, .. }, Some(Annotation::Zone(name))) => {
                let unknown = |_| format!("is in the zone {}, which is not known", quoted(name));
                Ok(Self::Time {
                    ticks_per_second,
                    zone: Some(time::zone(name).map_err(unknown)?.1),
                })
            }
            (_, Some(Annotation::Period(frequency))) => {
                let unknown = || {
                    let frequency = quoted(frequency);
                    format!("holds periods of the kind {frequency}; save it after to_timestamp()")
                };
                Period::of(frequency).map(Self::Period).ok_or_else(unknown)
            }
            (meaning, _) => Ok(meaning),
        }
    }

    fn of_type(column: &ColumnDescriptor) -> Option<Self> {
        let time = |ticks_per_second, is_utc: bool| Self::Time {
            ticks_per_second,
            zone: is_utc.then_some(TimeZone::UTC),
        };
        let ticks_of = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => NANOS,
        };
        Some(match (column.logical_type_ref(), column.converted_type()) {
            _ if column.max_rep_level() > 0 => return None,
            (Some(LogicalType::Timestamp(kind)), _) => {
                time(ticks_of(&kind.unit), kind.is_adjusted_to_u_t_c)
            }
            (Some(LogicalType::Time(kind)), _) => {
                Self::TimeOfDay { ticks_per_second: ticks_of(&kind.unit) }
            }
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (Some(LogicalType::Float16), _) | (_, ConvertedType::INTERVAL) => return None,
            (_, ConvertedType::TIME_MILLIS) => Self::TimeOfDay { ticks_per_second: 1000 },
            (_, ConvertedType::TIME_MICROS) => Self::TimeOfDay { ticks_per_second: 1_000_000 },
            (_, ConvertedType::TIMESTAMP_MILLIS) => time(1000, true),
            (_, ConvertedType::TIMESTAMP_MICROS) => time(1_000_000, true),
            (_, ConvertedType::DATE) => Self::Date,
            (_, ConvertedType::DECIMAL) => {
                let scale = u32::try_from(column.type_scale()).ok();
                Self::Decimal { scale: scale.filter(|&scale| scale <= i128::MAX.ilog10())? }
            }
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => {
                Self::Integer { is_signed: false }
            }
            _ => match column.physical_type() {
                Type::INT32 | Type::INT64 => Self::Integer { is_signed: true },
                Type::INT96 => time(1_000_000, true),
                _ => Self::AsStored,
            },
        })
    }

    /// The time that would be read from what [`spell`](Self::spell) makes of `number`; `None` if it
    /// is none, or lies in a century where spelling matters.
    #[inline(always)]
    pub(super) fn stamp(&self, number: i64) -> Option<Stamp> {
        /// From 1970 to about 9900, in seconds.
        const PLAIN: std::ops::Range<i64> = 0..250_000_000_000;
        let (ticks_per_second, zone) = match self {
            Self::Date => {
                let seconds = number.checked_mul(DAY).filter(|seconds| PLAIN.contains(seconds));
                return seconds.map(Stamp::of_day);
            }
            Self::Time { ticks_per_second, zone } => (*ticks_per_second, zone),
            _ => return None,
        };
        // Dividing by a constant is several times faster.
        let seconds = match ticks_per_second {
            1000 => number / 1000,
            1_000_000 => number / 1_000_000,
            _ => number / NANOS,
        };
        let seconds = Some(seconds).filter(|seconds| number >= 0 && PLAIN.contains(seconds))?;
        let nanos = match number - seconds * ticks_per_second {
            0 => 0,
            ticks => ticks * (NANOS / ticks_per_second),
        };
        let offset = match zone {
            Some(zone) => Some(zone.to_offset(Timestamp::from_second(seconds).ok()?).seconds()),
            None => None,
        };
        let is_whole = offset.is_none_or(|offset| offset % 60 == 0);
        is_whole.then(|| Stamp::of_instant(seconds, nanos as u32, offset))
    }

    pub(super) fn spell(&self, value: &Value, text: &mut Vec<u8>) -> Result<(), Box<Fault>> {
        let mut digits = itoa::Buffer::new();
        match (value, self) {
            (Value::Null, _) => {}
            (&Value::Integer(number), Self::Integer { is_signed: false }) => {
                text.extend(digits.format(number as u64).as_bytes());
            }
            (&Value::Integer(number), &Self::Decimal { scale }) => {
                put_decimal(number.into(), scale, text);
            }
            (&Value::Integer(days), Self::Date) => {
                put(text, format_args!("{}", civil(days.saturating_mul(DAY))?.date()));
            }
            (&Value::Integer(ticks), Self::Time { ticks_per_second, zone }) => {
                put_time(instant(ticks, *ticks_per_second)?, zone.as_ref(), text);
            }
            (&Value::Integer(ticks), &Self::TimeOfDay { ticks_per_second }) => {
                let time = Offset::UTC.to_datetime(instant(ticks, ticks_per_second)?).time();
                put(text, format_args!("{time}"));
            }
            (&Value::Integer(ordinal), Self::Period(period)) => period.spell(ordinal, text)?,
            (&Value::Integer(number), _) => text.extend(digits.format(number).as_bytes()),
            // A data frame writes a missing number so.
            (Value::Float(number, _), _) if number.is_nan() => {}
            (&Value::Float(number, bits), _) if number.abs() >= (1u64 << bits) as f64 => {
                return Err(Fault::RoundedFloat(format!("{number:e}")).into());
            }
            (Value::Float(number, _), _) => put(text, format_args!("{number}")),
            (Value::Bytes(bytes), &Self::Decimal { scale }) => {
                let too_large = || Fault::TooLarge("the decimal".into());
                put_decimal(big_endian(bytes.data()).ok_or_else(too_large)?, scale, text);
            }
            (Value::Bytes(bytes), Self::Uuid) => {
                for (index, byte) in bytes.data().iter().enumerate() {
                    text.extend(matches!(index, 4 | 6 | 8 | 10).then_some(b'-'));
                    put(text, format_args!("{byte:02x}"));
                }
            }
            (Value::Bytes(bytes), _) => text.extend(bytes.data()),
        }
        Ok(())
    }
}

impl Period {
    fn of(frequency: &str) -> Option<Self> {
        Some(match frequency {
            "Y-DEC" | "A-DEC" => Self::Year,
            "Q-DEC" => Self::Quarter,
            "M" => Self::Month,
            "W-SUN" => Self::Week,
            "D" => Self::Seconds(DAY),
            "h" | "H" => Self::Seconds(HOUR),
            "min" | "T" => Self::Seconds(60),
            "s" | "S" => Self::Seconds(1),
            _ => return None,
        })
    }

    fn spell(self, ordinal: i64, text: &mut Vec<u8>) -> Result<(), Fault> {
        let year_and_part = |parts: i64| {
            (ordinal.div_euclid(parts).saturating_add(1970), ordinal.rem_euclid(parts) + 1)
        };
        match self {
            Self::Year => put(text, format_args!("{}", year_and_part(1).0)),
            Self::Quarter => {
                let (year, quarter) = year_and_part(4);
                put(text, format_args!("{year}-Q{quarter}"));
            }
            Self::Month => {
                // `2026-03` might be a counter.
                let (year, month) = year_and_part(12);
                put(text, format_args!("{year}-{month:02}-01"));
            }
            Self::Week => {
                // Week 1 holds the Thursday with which 1970 began.
                let thursday = civil(ordinal.saturating_sub(1).saturating_mul(7 * DAY))?;
                put(text, format_args!("{}", thursday.strftime("%G-W%V")));
            }
            Self::Seconds(length) => {
                put(text, format_args!("{}", civil(ordinal.saturating_mul(length))?));
            }
        }
        Ok(())
    }
}

/// As the clocks of `zone` showed it, so that it falls on the day on which it did there.
fn put_time(instant: Timestamp, zone: Option<&TimeZone>, text: &mut Vec<u8>) {
    match zone.map(|zone| zone.to_offset(instant)) {
        None => put(text, format_args!("{}", Offset::UTC.to_datetime(instant))),
        // An offset of the nineteenth century has seconds, which ISO 8601 cannot write.
        Some(offset) if offset.is_zero() || offset.seconds() % 60 != 0 => {
            put(text, format_args!("{instant}"));
        }
        Some(offset) => put(text, format_args!("{}", instant.display_with_offset(offset))),
    }
}

fn put(text: &mut Vec<u8>, part: std::fmt::Arguments<'_>) {
    // A vector takes whatever is written.
    let _ = text.write_fmt(part);
}

fn put_decimal(unscaled: i128, scale: u32, text: &mut Vec<u8>) {
    let size = unscaled.unsigned_abs();
    let one = 10u128.pow(scale);
    let places = scale as usize;
    text.extend((unscaled < 0).then_some(b'-'));
    match (size / one, size % one) {
        (whole, 0) => text.extend(itoa::Buffer::new().format(whole).as_bytes()),
        (whole, fraction) => put(text, format_args!("{whole}.{fraction:0places$}")),
    }
}

/// A two's complement number of any length.
fn big_endian(bytes: &[u8]) -> Option<i128> {
    let (&first, rest) = bytes.split_first()?;
    let append = |number: i128, &byte: &u8| number.checked_mul(256)?.checked_add(byte.into());
    rest.iter().try_fold((first as i8).into(), append)
}

fn instant(ticks: i64, ticks_per_second: i64) -> Result<Timestamp, Fault> {
    let nanos = ticks.rem_euclid(ticks_per_second) * (NANOS / ticks_per_second);
    Timestamp::new(ticks.div_euclid(ticks_per_second), nanos as i32).or(Err(Fault::BeyondCalendar))
}

fn civil(seconds: i64) -> Result<DateTime, Fault> {
    Ok(Offset::UTC.to_datetime(instant(seconds, 1)?))
}
