//! A table as an SVG picture, whose size does not grow with the table's.

mod grid;
mod sequence;

use std::io::{self, Write};

use super::table::ValueTable;
use super::text::title;
use crate::view::{Axis, Canvas};

const LOST: &str = "#e5484d";
const DRAWN: &str = "#f0a500";

/// From light to dark.
const SHADES: [&str; 5] = ["#c9dcf0", "#93b8e0", "#5b8fca", "#2c62a8", "#123a73"];

pub(super) fn write(table: &ValueTable, out: &mut dyn Write) -> io::Result<()> {
    let canvas = match table.columns() {
        Some(columns) => grid::draw(table, columns),
        None => sequence::draw(table),
    };
    out.write_all(canvas.finish().as_bytes())
}

/// With the title of `table`, and its last variable across.
fn canvas_for(table: &ValueTable, across: &Axis, down: &Axis, caption: &str) -> Canvas {
    let name = table.variables.last().map_or("", String::as_str);
    let cut = if table.complete { "" } else { "Cut short by a limit. " };
    Canvas::new(title(table), across, name, down.pixels, &format!("{cut}{caption}"))
}
