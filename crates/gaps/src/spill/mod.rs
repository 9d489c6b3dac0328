//! Temporary files, and the splitter that deals keys out to them.

mod scratch;
mod splitter;

pub use scratch::Stats;
pub(crate) use scratch::{Scratch, Spool, Spooled};
pub(crate) use splitter::{Cuts, Part, Splitter};
