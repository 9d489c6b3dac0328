//! What an id is: a series and a value, read from text and spelled back.

mod arrivals;
mod batch;
mod condition;
mod counters;
mod fault;
mod guide;
mod intake;
mod names;
mod notation;
mod radix;
mod recipe;
mod series_name;
mod signs;
mod syntax;

pub(crate) use arrivals::{Arrivals, nearest};
pub(crate) use batch::Batch;
pub(crate) use condition::{Condition, folded, is_like};
pub(crate) use counters::{Counters, Vote, digit_runs, is_date_run, shape_of};
pub(crate) use fault::Fault;
pub(crate) use intake::{Intake, Record};
pub(crate) use names::Names;
pub(crate) use radix::{could_be_hexadecimal, spell_in_radix};
pub(crate) use recipe::{Recipe, are_mostly_numbers};
pub(crate) use series_name::{
    BETWEEN_KEYS, MAX_NAME_BYTES, SeriesName, Style, natural_order, show_group,
};
pub(crate) use signs::Signs;
pub(crate) use syntax::{ParsedId, Syntax};
