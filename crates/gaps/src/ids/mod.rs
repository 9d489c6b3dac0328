//! What an id is: a series and a value, read from text and spelled back.

mod arrivals;
mod batch;
mod counters;
mod fault;
mod intake;
mod names;
mod recipe;
mod series_name;
mod syntax;

pub(crate) use arrivals::{Arrivals, nearest};
pub(crate) use batch::Batch;
pub(crate) use counters::{Counters, digit_runs, is_date_run, shape_of};
pub(crate) use fault::Fault;
pub(crate) use hardnut_input::text_of;
pub(crate) use intake::{Intake, Record, Sink};
pub(crate) use names::Names;
pub(crate) use recipe::Recipe;
pub(crate) use series_name::{MAX_NAME_BYTES, SeriesName, Style, natural_order};
pub(crate) use syntax::{Id, Syntax};
