use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::{Style, printable};

/// One long cell must not push every other row off the screen.
const WIDEST_PADDING: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Writes indented columns under their headings, if any has one. Cells are made printable.
pub(crate) fn write_table(
    columns: &[(&str, Align)],
    rows: &[Vec<String>],
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let headings: Vec<String> = columns.iter().map(|&(heading, _)| heading.to_owned()).collect();
    let mut widths = vec![0; columns.len()];
    for row in rows.iter().chain([&headings]) {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = printable(cell).width().min(WIDEST_PADDING).max(*width);
        }
    }
    let line = |row: &[String]| {
        let mut line = String::new();
        for ((cell, width), (_, align)) in row.iter().zip(&widths).zip(columns) {
            let cell = printable(cell);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            line.extend(match align {
                Align::Left => ["  ", &cell, &padding],
                Align::Right => ["  ", &padding, &cell],
            });
        }
        line.trim_end().to_owned()
    };
    if headings.iter().any(|heading| !heading.is_empty()) {
        writeln!(out, "{}", style.faint(line(&headings)))?;
    }
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))
}
