//! A row that has been split whole, for a selection to read and a transcript to copy.

use hardnut_input::table::{CellKind, Row};

use super::selection::Cells;
use crate::audit::{CellType, Transcript};
use crate::ids::Fault;

pub(super) struct TableRow<'a> {
    pub row: &'a Row,
    /// The column of each slot.
    pub columns: &'a [usize],
}

impl Cells for TableRow<'_> {
    fn cell(&self, slot: usize) -> Result<&[u8], Box<Fault>> {
        let cell = self.row.checked(self.columns[slot]);
        cell.map(str::as_bytes).map_err(|fault| Fault::Cell(fault).into())
    }

    fn first_filled(&self) -> Option<&[u8]> {
        Some(self.row.cells().find(|cell| !cell.is_empty()).unwrap_or_default().as_bytes())
    }
}

/// The names under which the cells of a table are copied. No two are the same.
#[derive(Clone, Default)]
pub(super) struct Headings(Vec<String>);

impl Headings {
    /// A column without a heading is called by its number, and one that repeats a heading by both.
    pub(super) fn of(header: Option<&Row>) -> Self {
        let mut seen = std::collections::BTreeSet::new();
        let cells = header.into_iter().flat_map(Row::cells);
        let name = |(number, heading): (usize, &str)| match heading {
            "" => number.to_string(),
            _ if !seen.insert(heading.to_owned()) => format!("{heading} ({number})"),
            _ => heading.to_owned(),
        };
        Self((1..).zip(cells).map(name).collect())
    }

    /// Copies a row of delimited text.
    pub(super) fn copy_text(&self, row: &Row, cells: &mut Transcript<'_>) {
        self.copy(row, |_| CellType::Unknown, cells);
    }

    /// Copies a row of a workbook or the like.
    pub(super) fn copy_typed(&self, row: &Row, cells: &mut Transcript<'_>) {
        let type_of = |column| match row.kind(column) {
            CellKind::Number => CellType::Number,
            CellKind::Date => CellType::Date,
            CellKind::Truth => CellType::Truth,
            _ => CellType::Text,
        };
        self.copy(row, type_of, cells);
    }

    fn copy(&self, row: &Row, type_of: impl Fn(usize) -> CellType, cells: &mut Transcript<'_>) {
        for column in 0..row.len().max(self.0.len()) {
            let text = row.cell(column).as_bytes();
            match self.0.get(column) {
                Some(heading) => cells.put(column, heading, type_of(column), text),
                None if text.is_empty() => {}
                None => cells.put(column, &(column + 1).to_string(), type_of(column), text),
            }
        }
    }
}
