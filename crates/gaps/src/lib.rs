//! Missing and repeated identifiers in huge unsorted files, exactly and within a memory cap.
//!
//! [`Summary::read`] counts the ids of any number of inputs, and a [`Report`] holds them against
//! what should be there.
//!
//! ```
//! use hardnut_budget::Budget;
//! use hardnut_gaps::{Kind, Reading, Report, Scope, Summary};
//! use hardnut_input::InMemory;
//!
//! let files = InMemory::new().with("ids", "INV-007\nINV-001\nINV-002\n");
//! let summary = Summary::read(&["ids".into()], &files, &Reading::default(), &Budget::new())?;
//! let report = Report::new(summary, Scope::default())?;
//! let mut walk = report.walk()?;
//! let series = walk.next_series()?.unwrap();
//! let gap = walk.findings(&series, Kind::Missing).next().unwrap()?;
//! assert_eq!([series.spell(gap.first), series.spell(gap.last)], ["INV-003", "INV-006"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Inside, the data flows through `inputs` (files, folders and pipes), `read` (rows of any format, with the tuned loops of `kernel`),
//! `ids` and `time` (a series and a value), `tally` and `spill` (counts, in memory or split to
//! disk), `tape` (sorted runs), `summary` and `report`. Where the options leave something open,
//! `judge` reads the input in each way that could be meant, and compares the `fit` of each.
//! `audit` reads it once more, for what needs the rows themselves.

mod audit;
mod error;
mod fit;
mod grid;
mod ids;
mod inputs;
mod judge;
mod kernel;
mod missing;
mod options;
mod read;
mod report;
mod run;
mod spill;
mod spring_cleaning;
mod summary;
mod tally;
mod tape;
mod time;

pub use audit::{Cell, CellType, Omission, Row, Rows, check_order, fetch_rows};
pub use error::Error;
pub use hardnut_input::table::Delimiter;
pub use inputs::{Fingerprint, files_of};
pub use missing::{Id, Missing};
pub use options::{InputFormat, List, Reading, Scope};
pub use read::Account;
pub use report::{
    Counts, FINDING_COLUMNS, Finding, Kind, MAX_BUCKETS, Report, SKIPPED, Series, Walk,
};
pub use spill::Stats;
pub use spring_cleaning::{Cleaned, MAX_FAN_OUT, spring_cleaning};
pub use summary::{Summary, Unread};
pub use time::{Every, Tolerance};
