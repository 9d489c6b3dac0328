//! Dates and times as ids: each counts for the hour, day or month in which it falls.

mod clock;
mod every;
mod infer;
mod named;
mod rhythm;
mod stamp;

pub(crate) use clock::{Clock, zone};
pub use every::Every;
pub(crate) use infer::{are_dates, infer, possible_rhythm, short_date};
pub(crate) use rhythm::avoid_weekends;

pub(crate) const DAY: i64 = 24 * HOUR;
const HOUR: i64 = 3600;
