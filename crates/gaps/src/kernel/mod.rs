//! The tuned inner loops. Each handles the usual case and declines the rest, which a plain
//! reader then takes; the tests hold each equal to that reader.

mod affix;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod cells;
mod digits;
mod json;
mod json_layouts;
mod keyed;
mod lines;
mod masks;
mod pattern;
mod prefetch;
mod spans;
#[cfg(test)]
mod tests;

pub(crate) use affix::Affix;
pub(crate) use cells::{RowShape, list_cells, simple_row, spaced_row};
pub(crate) use digits::Frame;
pub(crate) use json::plain_value_at;
pub(crate) use json_layouts::JsonLayouts;
pub(crate) use keyed::Keyed;
pub(crate) use lines::{Taken, framed_lines};
pub(crate) use pattern::{Attempt, Line, SimplePattern};
pub(crate) use prefetch::prefetch;
pub(crate) use spans::{Span, Spans, framed_spans};
