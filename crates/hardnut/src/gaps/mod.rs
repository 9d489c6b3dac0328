//! Which numbers are missing from this huge file?
//!
//! For integers that a program holds, call [`missing()`]. [`Gaps`] reads files, with codes and dates:
//!
//! ```
//! use hardnut::gaps::{Gaps, Kind};
//! use hardnut::{Budget, InMemory, Request};
//!
//! let files = InMemory::new().with("ids.txt", "INV-007\nINV-001\nINV-002\n");
//! let mut request = Gaps::default();
//! request.files = vec!["ids.txt".into()];
//! let found = request.answer(&files, &Budget::new())?;
//! assert_eq!(found.counts.missing_count, 4);
//!
//! let mut walk = found.report.as_ref().unwrap().walk()?;
//! let series = walk.next_series()?.unwrap();
//! let gap = walk.findings(&series, Kind::Missing).next().unwrap()?;
//! assert_eq!([series.spell(gap.first), series.spell(gap.last)], ["INV-003", "INV-006"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answering;
mod findings;
mod found;
mod json;
mod lists;
mod missing;
mod question;
mod request;
mod text;
mod workpaper;

pub use found::Found;
pub use hardnut_gaps::{
    Account, Cell, CellType, Counts, Error as GapsError, Finding, Fingerprint, Id, Kind, Omission,
    Report, Row, Rows, Series, Stats, Walk,
};
pub use missing::{Absent, missing};
pub use request::Gaps;

use crate::Error;

impl From<GapsError> for Error {
    fn from(error: GapsError) -> Self {
        match error {
            GapsError::File(error) => error.into(),
            GapsError::Stopped(stop) => stop.into(),
            GapsError::TemporaryFile { ref cause, .. } => {
                Self::Io(std::io::Error::new(cause.kind(), error))
            }
            error => Self::invalid(error),
        }
    }
}
