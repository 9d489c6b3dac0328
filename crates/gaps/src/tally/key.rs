//! A series and a value in one ordered integer.

/// Values lie strictly between `-VALUE_LIMIT` and `VALUE_LIMIT`: all 64-bit integers, signed or
/// not, with room for a counter that has wrapped.
pub(crate) const VALUE_LIMIT: i128 = 1 << 70;

/// How many series the keys of one tally can tell apart.
pub(crate) const MOST_SERIES: usize = 1 << 24;

const VALUE_BITS: u32 = 72;
const ZERO: i128 = 1 << (VALUE_BITS - 1);

/// Ordered by series, then by value. It has 96 bits, and keys of two series are never adjacent.
pub(crate) type Key = i128;

pub(crate) fn key(series: u32, value: i128) -> Key {
    (i128::from(series) << VALUE_BITS) + ZERO + value
}

pub(crate) fn series_of(key: Key) -> u32 {
    (key >> VALUE_BITS) as u32
}

pub(crate) fn value_of(key: Key) -> i128 {
    (key & ((1 << VALUE_BITS) - 1)) - ZERO
}

/// The same value in the series that `ranks` gives for its own.
pub(crate) fn ranked(old: Key, ranks: &[u32]) -> Key {
    key(ranks[series_of(old) as usize], value_of(old))
}
