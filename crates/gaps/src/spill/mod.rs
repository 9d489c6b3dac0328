//! Temporary files, the splitter that deals keys out to them, and a sorter of whole records.

mod scratch;
mod sorter;
mod splitter;

pub use scratch::Stats;
pub(crate) use scratch::{Scratch, Spool, Spooled};
pub(crate) use sorter::{Records, Sorter};
pub(crate) use splitter::{Cuts, Part, Splitter};
