//! The tables and lists in which the reasons are written.

use std::io::{self, Write};

use crate::Style;
use crate::view::{Align, grouped, listed, write_table};

const MOST_ROWS_ON_A_SCREEN: usize = 40;
/// About how many characters a list of names may take in a cell, and in a sentence.
pub(super) const CELL_WIDTH: usize = 48;
pub(super) const SENTENCE_WIDTH: usize = 160;

/// A column of a table whose rows are each a `T`.
pub(super) struct Column<'a, T> {
    heading: String,
    align: Align,
    cell: Box<dyn Fn(&T) -> String + 'a>,
}

pub(super) fn left<'a, T>(
    heading: &str,
    cell: impl Fn(&T) -> String + 'a,
) -> Option<Column<'a, T>> {
    let mut letters = heading.chars();
    let heading = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Some(Column { heading, align: Align::Left, cell: Box::new(cell) })
}

pub(super) fn right<'a, T>(
    heading: &str,
    cell: impl Fn(&T) -> String + 'a,
) -> Option<Column<'a, T>> {
    left(heading, cell).map(|column| Column { align: Align::Right, ..column })
}

/// A table under its title, unless it has no rows. A column that is `None` is left out.
pub(super) fn write_section<'a, T>(
    title: &str,
    columns: impl IntoIterator<Item = Option<Column<'a, T>>>,
    rows: &[T],
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let most = style.screen_width.map_or(usize::MAX, |_| MOST_ROWS_ON_A_SCREEN);
    if rows.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    if !title.is_empty() {
        writeln!(out, "{}", style.strong(title))?;
    }
    let columns: Vec<Column<T>> = columns.into_iter().flatten().collect();
    let headings: Vec<_> = columns.iter().map(|it| (it.heading.as_str(), it.align)).collect();
    let cells = |row| columns.iter().map(|column| (column.cell)(row)).collect::<Vec<_>>();
    write_table(&headings, rows.iter().take(most).map(cells), style, out)?;
    match rows.len().saturating_sub(most) {
        0 => Ok(()),
        more => writeln!(out, "  and {} more; -o FILE or --json lists them all", grouped(more)),
    }
}

/// As many of `names` as fit in about `width` characters, and how many more there are.
pub(super) fn fitted(names: &[impl AsRef<str>], width: usize) -> String {
    let mut length = 0;
    let fitting = names.iter().take_while(|name| {
        length += name.as_ref().len() + 2;
        length <= width
    });
    match names {
        [] => "-".to_owned(),
        _ => listed(names.iter().map(AsRef::as_ref), fitting.count().max(1)),
    }
}
