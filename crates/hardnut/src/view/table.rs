use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::{Style, printable};

/// One long cell must not push every other row off the screen.
const WIDEST_PADDING: usize = 80;

/// Nothing is written while rows are being measured, so no limit could end that.
const MOST_ROWS_MEASURED: usize = 50_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Writes indented columns under their headings, if any has one. Cells are made printable.
///
/// The rows are gone through twice and never held. In a very long table, a column widens further
/// down when it must.
pub(crate) fn write_table(
    columns: &[(&str, Align)],
    rows: impl IntoIterator<Item: AsRef<[String]>> + Clone,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let headings: Vec<String> = columns.iter().map(|&(heading, _)| heading.to_owned()).collect();
    let mut widths = vec![0; columns.len()];
    widen(&mut widths, &headings);
    for row in rows.clone().into_iter().take(MOST_ROWS_MEASURED) {
        widen(&mut widths, row.as_ref());
    }
    let mut line = |row: &[String]| {
        widen(&mut widths, row);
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
    rows.into_iter().try_for_each(|row| writeln!(out, "{}", line(row.as_ref())))
}

fn widen(widths: &mut [usize], row: &[String]) {
    for (width, cell) in widths.iter_mut().zip(row) {
        *width = printable(cell).width().min(WIDEST_PADDING).max(*width);
    }
}
