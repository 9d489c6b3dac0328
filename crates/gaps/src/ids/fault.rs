use hardnut_input::quoted;
use hardnut_input::table::CellFault;

use super::syntax::MAX_ID_BYTES;

/// Why one row cannot be read. Boxed where it is returned, so that good rows pay nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the id is empty")]
    Empty,
    #[error("{} has no digits, so it is not an id", quoted(.0))]
    NoDigits(String),
    #[error("{} does not fit in 64 bits", quoted(.0))]
    TooLarge(String),
    #[error("{} is longer than the limit of {MAX_ID_BYTES} bytes", quoted(.0))]
    TooLong(String),
    #[error("{} holds a control character", quoted(.0))]
    Control(String),
    #[error(
        "{} is not a whole number; if one run of its digits is a counter, name it with --counter",
        quoted(.0)
    )]
    NotWhole(String),
    #[error("the mark in {} may set off thousands or decimals; write ids without it", quoted(.0))]
    AmbiguousMark(String),
    #[error(
        "{} is not a plain number like the other ids; if it begins a series, add --counter 1",
        quoted(.0)
    )]
    NotPlain(String),
    #[error("{} is hexadecimal, and the other ids are read as decimal; add --radix 16", quoted(.0))]
    Hexadecimal(String),
    #[error("{} holds no number in base {}", quoted(.0), .1)]
    NotInRadix(String, u32),
    #[error("{} has fewer than {} runs of digits", quoted(.0), .1)]
    NoSuchRun(String, usize),
    #[error("{0} is not from 0 to {1}, as --wrap requires")]
    PastWrap(i128, u64),
    #[error("{} is not a date or a time in a known form; describe it with --date-format", quoted(.0))]
    NotADate(String),
    #[error("{} does not follow --date-format {}", quoted(.0), quoted(.1))]
    NotInFormat(String, String),
    #[error("{} may have the day or the month first; add --date-format", quoted(.0))]
    AmbiguousDate(String),
    #[error("{} was skipped by a change of the clocks; check --tz", quoted(.0))]
    SkippedTime(String),
    #[error("{} came twice in its zone; name that zone with --tz", quoted(.0))]
    RepeatedTime(String),
    #[error("{} in --time-column is not a time of day", quoted(.0))]
    NotATimeOfDay(String),
    #[error("{} is not the date of one day, to which --time-column could add", quoted(.0))]
    HasOwnTime(String),
    #[error(
        "the row has more cells than the header's {0}; quote any cell that holds the delimiter"
    )]
    TooManyCells(usize),
    #[error("the line is not a JSON object ({0}); for other text, use --pattern")]
    NotJson(String),
    #[cfg(feature = "parquet")]
    #[error("the float {0} may have been rounded; store the column as integers or as text")]
    RoundedFloat(String),
    #[cfg(feature = "parquet")]
    #[error("the date lies outside the years -9999 to 9999")]
    BeyondCalendar,
    #[error(transparent)]
    Cell(CellFault),
}
