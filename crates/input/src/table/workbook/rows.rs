//! calamine's cells, gathered into rows.

use calamine::Data;
use hardnut_budget::{Meter, steps};

use super::guard::Guard;
use super::survey::MAX_SHEET_COLUMNS;
use super::value::spell;
use crate::table::{CellKind, Row};
use crate::{Error, MAX_LINE_BYTES};

pub(super) struct Cell {
    /// Its row and column, from 0.
    pub(super) place: (u32, u32),
    pub(super) value: Data,
    pub(super) formula: Option<String>,
}

/// Yields the cells of a sheet, row by row.
pub(super) type Cells<'a> = Box<dyn FnMut() -> Result<Option<Cell>, calamine::Error> + Send + 'a>;

/// The rows of a sheet as they are stored: a merged cell is in its first row and column only.
pub(super) struct StoredRows<'a> {
    /// `None` after the last cell, when calamine must not be asked again.
    cells: Option<Cells<'a>>,
    /// The cell that showed the last row to have ended.
    ahead: Option<Cell>,
    guard: Guard,
    meter: Meter,
    counts_from_1904: bool,
    awaits_calculation: bool,
}

impl<'a> StoredRows<'a> {
    pub(super) fn new(
        cells: Cells<'a>,
        guard: Guard,
        counts_from_1904: bool,
        awaits_calculation: bool,
    ) -> Self {
        let meter = guard.budget.meter();
        Self { cells: Some(cells), ahead: None, guard, meter, counts_from_1904, awaits_calculation }
    }

    /// Fills `row` with the next one that is not blank, and says whether there was any.
    pub(super) fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        row.restart(0);
        while let Some(cell) = self.next_cell()? {
            let line = u64::from(cell.place.0) + 1;
            if line != row.line && !row.is_empty() {
                self.ahead = Some(cell);
                break;
            }
            row.line = line;
            self.add(cell, row).map_err(|error| error.at_line(line))?;
        }
        Ok(!row.is_empty())
    }

    fn next_cell(&mut self) -> Result<Option<Cell>, Error> {
        let (None, Some(cells)) = (&self.ahead, &mut self.cells) else {
            return Ok(self.ahead.take());
        };
        let cell = self.guard.run(cells)?;
        if cell.is_none() {
            self.cells = None;
        }
        Ok(cell)
    }

    fn add(&mut self, cell: Cell, row: &mut Row) -> Result<(), Error> {
        let column = cell.place.1 as usize;
        let (text, kind) = match cell.formula {
            Some(formula) if self.is_placeholder(&cell.value) => {
                let formula = formula.trim_start_matches("of:").trim_start_matches('=');
                (format!("={formula}"), CellKind::Uncalculated)
            }
            _ => spell(cell.value, self.counts_from_1904),
        };
        self.meter
            .spend(steps::RECORD + text.len() as u64)
            .map_err(|stop| self.guard.stopped(stop))?;
        if text.trim().is_empty() {
            return Ok(());
        }
        if column >= MAX_SHEET_COLUMNS as usize || !row.cell(column).is_empty() {
            return Err(self.guard.damaged("a cell is misplaced"));
        }
        row.set(column, &text, kind);
        if row.text.len() > MAX_LINE_BYTES {
            return Err(self.guard.damaged("a row is too long"));
        }
        Ok(())
    }

    /// Whether `value` is what a program that cannot calculate stores with a formula.
    fn is_placeholder(&self, value: &Data) -> bool {
        match value {
            Data::Empty => true,
            Data::Float(number) => self.awaits_calculation && *number == 0.0,
            Data::DateTime(serial) => self.awaits_calculation && serial.as_f64() == 0.0,
            _ => false,
        }
    }
}
