//! Tables of Grundy values or of misère outcomes, and their periods.
//!
//! ```
//! use hardnut::game::Period;
//! use hardnut::{Budget, InMemory, Request};
//!
//! let mut request = Period::default();
//! request.game = "0.137".into();
//! let found = request.answer(&InMemory::new(), &Budget::new())?;
//! assert_eq!((found.period, found.preperiod), (Some(34), Some(52)));
//! # Ok::<(), hardnut::Error>(())
//! ```

mod checkpoint;
mod data;
mod listing;
mod lost;
mod misere;
mod period;
mod plot;
mod request;
mod survey;
mod table;
mod text;

pub use hardnut_games::heaps::Periodicity;
pub use hardnut_games::rules::Entry;
pub use period::{FoundPeriod, Period, PeriodStatus};
pub use request::Values;
pub use survey::{Survey, SurveyRow, Surveyed};
pub use table::{ValueSummary, ValueTable};
