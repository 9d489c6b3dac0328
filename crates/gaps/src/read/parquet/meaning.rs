//! What the stored values of a column stand for, and the text that a CSV file would have.

use std::io::Write;

use jiff::{Timestamp, tz::Offset};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::data_type::ByteArray;
use parquet::schema::types::ColumnDescriptor;

use crate::ids::Fault;
use crate::time::DAY;

/// A cell as it is stored.
pub(super) enum Value {
    Null,
    Integer(i64),
    /// With the bits of its mantissa.
    Float(f64, u32),
    Bytes(ByteArray),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Integer {
        is_signed: bool,
    },
    Decimal {
        scale: u32,
    },
    Date,
    Time {
        ticks_per_second: i64,
        is_utc: bool,
    },
    Uuid,
    /// Text, a truth value or a float.
    AsStored,
}

impl Meaning {
    /// `None` for lists, maps, times of day and the like.
    pub(super) fn of(column: &ColumnDescriptor) -> Option<Self> {
        let time = |ticks_per_second, is_utc| Self::Time { ticks_per_second, is_utc };
        Some(match (column.logical_type_ref(), column.converted_type()) {
            _ if column.max_rep_level() > 0 => return None,
            (Some(LogicalType::Timestamp(kind)), _) => match kind.unit {
                TimeUnit::MILLIS => time(1000, kind.is_adjusted_to_u_t_c),
                TimeUnit::MICROS => time(1_000_000, kind.is_adjusted_to_u_t_c),
                TimeUnit::NANOS => time(1_000_000_000, kind.is_adjusted_to_u_t_c),
            },
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (Some(LogicalType::Time(_) | LogicalType::Float16), _)
            | (_, ConvertedType::TIME_MILLIS | ConvertedType::TIME_MICROS)
            | (_, ConvertedType::INTERVAL) => return None,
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
                Type::INT96 => time(1, true),
                _ => Self::AsStored,
            },
        })
    }

    pub(super) fn spell(self, value: &Value, text: &mut Vec<u8>) -> Result<(), Box<Fault>> {
        let mut digits = itoa::Buffer::new();
        match (value, self) {
            (Value::Null, _) => {}
            (&Value::Integer(number), Self::Integer { is_signed: false }) => {
                text.extend(digits.format(number as u64).as_bytes());
            }
            (&Value::Integer(number), Self::Decimal { scale }) => {
                put_decimal(number.into(), scale, text);
            }
            (&Value::Integer(days), Self::Date) => {
                put(text, format_args!("{}", civil(days.saturating_mul(DAY))?.date()));
            }
            (&Value::Integer(ticks), Self::Time { ticks_per_second, is_utc }) => {
                put(text, format_args!("{}", civil(ticks.div_euclid(ticks_per_second))?));
                text.extend(is_utc.then_some(b'Z'));
            }
            (&Value::Integer(number), _) => text.extend(digits.format(number).as_bytes()),
            // A data frame writes a missing number so.
            (Value::Float(number, _), _) if number.is_nan() => {}
            (&Value::Float(number, bits), _) if number.abs() >= (1u64 << bits) as f64 => {
                return Err(Fault::RoundedFloat(format!("{number:e}")).into());
            }
            (Value::Float(number, _), _) => put(text, format_args!("{number}")),
            (Value::Bytes(bytes), Self::Decimal { scale }) => {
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

fn put(text: &mut Vec<u8>, part: std::fmt::Arguments<'_>) {
    // A vector takes whatever is written.
    let _ = text.write_fmt(part);
}

fn put_decimal(unscaled: i128, scale: u32, text: &mut Vec<u8>) {
    let (size, one, places) = (unscaled.unsigned_abs(), 10u128.pow(scale), scale as usize);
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

fn civil(seconds: i64) -> Result<jiff::civil::DateTime, Fault> {
    let instant = Timestamp::from_second(seconds);
    Ok(Offset::UTC.to_datetime(instant.map_err(|_| Fault::BeyondCalendar)?))
}
