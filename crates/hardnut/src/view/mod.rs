//! The pieces from which answers are written. Each keeps users' text as text.

mod canvas;
mod csv;
mod style;
mod table;
mod words;
mod xml;

use std::io::{self, BufWriter, Write};

use serde::Serialize;

pub(crate) use canvas::{Axis, Canvas};
pub(crate) use csv::write_csv_row;
pub use style::Style;
pub(crate) use table::{Align, write_table};
pub(crate) use words::{counted, grouped, listed};
pub(crate) use xml::xml_text;

use crate::Error;

/// Writes `answer` as one line of JSON.
pub(crate) fn write_json(answer: &impl Serialize, out: &mut dyn Write) -> Result<(), Error> {
    // Serde writes each bracket and quote on its own, which is too little for a dynamic call.
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, answer).map_err(io::Error::from)?;
    out.write_all(b"\n")?;
    out.into_inner().map_err(io::Error::from)?;
    Ok(())
}
