//! A table as an SVG picture, whose size does not grow with the table's.

mod canvas;
mod grid;
mod sequence;

use std::io::{self, Write};

use super::table::ValueTable;

pub(super) fn write(table: &ValueTable, out: &mut dyn Write) -> io::Result<()> {
    let canvas = match table.columns() {
        Some(columns) => grid::draw(table, columns),
        None => sequence::draw(table),
    };
    out.write_all(canvas.finish().as_bytes())
}
