//! The rows of one row group, some at a time.

use super::super::selection::{Cells, Selection};
use super::super::sink::{Passed, Sink};
use super::super::workbook::ROWS_IN_A_BATCH;
use super::column::Column;
use super::file::File;
use crate::Error;
use crate::audit::{CellType, Transcript};
use crate::ids::Fault;

/// In place of a cell that is no plain value, such as a list, so that its row does not look whole.
const NOT_SHOWN: &[u8] = b"(not shown)";

/// The columns of a selection, read in step.
pub(super) struct Rows<'a> {
    file: &'a File,
    group: usize,
    /// One for each slot.
    columns: Vec<Column<'a>>,
    /// The rows of the group before those that were last read, and how many that was.
    pub start: usize,
    count: usize,
    spelled: Spelled,
    /// The index and the name of each wanted column, once a row has been copied, and its reader if
    /// it holds plain values.
    whole: Vec<(usize, String, Option<Column<'a>>)>,
}

/// The text of each slot in one row.
struct Spelled(Vec<(Vec<u8>, Option<Box<Fault>>)>);

impl Cells for Spelled {
    fn cell(&self, slot: usize) -> Result<&[u8], Box<Fault>> {
        let (text, fault) = &self.0[slot];
        fault.clone().map_or(Ok(text), Err)
    }
}

impl<'a> Rows<'a> {
    /// Those of `group` from row `start` on.
    pub(super) fn new(
        file: &'a File,
        selection: &Selection,
        group: usize,
        start: usize,
    ) -> Result<Self, Error> {
        let column = |&index: &usize| {
            let mut column = Column::new(file, index, group)?;
            column.go_to(start).map(|()| column)
        };
        let columns: Vec<_> = selection.columns.iter().map(column).collect::<Result<_, _>>()?;
        let spelled = Spelled(vec![Default::default(); columns.len()]);
        Ok(Self { file, group, columns, start, count: 0, spelled, whole: Vec::new() })
    }

    /// Reads the next rows, and says whether there were any.
    pub(super) fn advance(&mut self) -> Result<bool, Error> {
        self.start += std::mem::take(&mut self.count);
        let count = ROWS_IN_A_BATCH.min(self.file.rows_in(self.group).saturating_sub(self.start));
        self.columns.iter_mut().try_for_each(|column| column.read(count))?;
        self.count = count;
        Ok(count > 0)
    }

    /// Hands the rows that were last read to `sink`.
    pub(super) fn offer(
        &mut self,
        selection: &mut Selection,
        sink: &mut impl Sink,
    ) -> Result<Passed, Error> {
        let is_plain = selection.is_plain();
        let mut passed = Passed::default();
        let mut row = 0;
        while row < self.count {
            for (column, (text, fault)) in self.columns.iter().zip(&mut self.spelled.0) {
                *fault = column.spell(row, text).err();
            }
            let outcome = selection.offer(&self.spelled, sink);
            let mut copied = Ok(());
            passed.row(outcome, sink, |cells| copied = self.copy(self.start + row, cells));
            copied?;
            row += 1;
            // That row has shown the sink its series, and the others need not be spelled.
            if is_plain {
                row += self.columns[0].offer_from(row, sink);
            }
            passed.lines = row as u64;
        }
        Ok(passed)
    }

    /// Rows are copied in order, and the other columns are decoded only where one is.
    fn copy(&mut self, row: usize, cells: &mut Transcript<'_>) -> Result<(), Error> {
        if self.whole.is_empty() {
            for (index, name) in self.file.column_names().into_iter().enumerate() {
                if cells.wants(index, &name) {
                    let is_readable = Column::is_readable(self.file, index);
                    let column = is_readable.then(|| Column::new(self.file, index, self.group));
                    self.whole.push((index, name, column.transpose()?));
                }
            }
        }
        let mut text = Vec::new();
        for (index, name, column) in &mut self.whole {
            let Some(column) = column else {
                cells.put(*index, name, CellType::Text, NOT_SHOWN);
                continue;
            };
            column.go_to(row)?;
            column.read(1)?;
            let kind = column.show(0, &mut text);
            cells.put(*index, name, kind, &text);
        }
        Ok(())
    }
}
