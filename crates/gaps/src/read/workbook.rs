//! The rows of a workbook or a data frame.

use hardnut_input::Source;
use hardnut_input::table::{self, Table};

use super::accumulator::{Accumulator, Place};
use super::columns::Columns;
use super::rows::{Headings, TableRow};
use super::selection::Selection;
use super::sink::{Harvest, Passed, Sink};
use super::{Account, Scan};
use crate::Error;
use crate::ids::Syntax;

/// How many rows are entered at once by the readers that go row by row.
pub(super) const ROWS_IN_A_BATCH: usize = 8192;

pub(super) struct Workbook {
    pub selection: Selection,
    table: Table,
}

impl Workbook {
    pub(super) fn open(mut source: Source, scan: &mut Scan<'_>) -> Result<Self, Error> {
        let is_frame = table::is_frame(&mut source)?;
        let options = scan.table_options(source.name());
        let table = Table::open(source, &options, scan.scratch.budget())?;
        let mut selection =
            Columns::of_rows(table.name(), table.header(), table.sample()).select(scan)?;
        // A frame's label is no cell, so it cannot come again among them.
        selection.heading.take_if(|_| is_frame);
        Ok(Self { selection, table })
    }

    pub(super) fn sample(&mut self, sink: &mut impl Sink) {
        let columns = &self.selection.columns.clone();
        for row in self.table.sample() {
            // A bad row is reported when it is read.
            let _ = self.selection.offer(&TableRow { row, columns }, sink);
        }
    }

    pub(super) fn read(
        mut self,
        syntax: &Syntax,
        accumulator: &mut Accumulator,
        account: &mut Account,
    ) -> Result<(), Error> {
        let file = &self.table.name().to_owned();
        let columns = &self.selection.columns.clone();
        let headings = Headings::of(self.table.header());
        let mut receiver = accumulator.receiver(syntax);
        let mut harvest = Harvest::default();
        let mut has_more = true;
        let mut label = String::new();
        while has_more {
            let mut passed = Passed::default();
            for _ in 0..ROWS_IN_A_BATCH {
                let Some(row) = self.table.next_row()? else {
                    has_more = false;
                    break;
                };
                passed.lines = row.line();
                row.cells()
                    .find(|cell| !cell.is_empty())
                    .unwrap_or_default()
                    .clone_into(&mut label);
                let outcome = self.selection.offer(&TableRow { row, columns }, &mut receiver);
                passed.row(outcome, &mut receiver, |cells| headings.copy_typed(row, cells));
            }
            receiver.reap(&mut harvest);
            accumulator.add(Place { file, line: 0, share: None }, &passed, &harvest, account)?;
        }
        account.note_total(file, &label);
        account.note_on(file, self.table.notes());
        Ok(())
    }
}
