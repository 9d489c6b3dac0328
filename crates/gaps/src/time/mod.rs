//! Dates and times as ids: each counts for the hour, day or month in which it falls.

mod beside;
mod by_position;
mod clock;
mod clock_changes;
mod days;
mod every;
mod hours;
mod infer;
mod named;
mod rhythm;
mod scanner;
mod stamp;
mod timing;
mod tolerance;

pub(crate) use beside::{DatePart, DateReader, Part};
pub(crate) use clock::{Clock, zone};
pub(crate) use clock_changes::ClockChanges;
pub(crate) use days::KnownDays;
pub use every::Every;
pub(crate) use hours::Hours;
pub(crate) use infer::{
    are_dates, could_be_dates, guess, is_time_of_day, is_whole_day, short_date,
};
pub(crate) use rhythm::{Coarser, avoid_weekends, coarser_rhythms, straddle_midnight};
pub(crate) use stamp::{BEFORE_TIME_OF_DAY, Stamp};
pub(crate) use timing::Timing;
pub use tolerance::Tolerance;

pub(crate) const DAY: i64 = 24 * HOUR;
pub(crate) const HOUR: i64 = 3600;
/// The nanoseconds in a second.
pub(crate) const NANOS: i64 = 1_000_000_000;
