//! The unit of work. A step is what takes about a nanosecond: a turn of a tight loop, or a byte
//! that is read or written.
//!
//! Work is shared out by steps and never by the clock, so that a run on one thread repeats exactly.
//! A count that is wrong by a factor of ten does no harm. These are the usual larger pieces.

/// Reaching something that is not in the cache, as in a large hash table.
pub const LOOKUP: u64 = 30;

/// Parsing, building or formatting one small record, such as a line or a cell.
pub const RECORD: u64 = 100;
