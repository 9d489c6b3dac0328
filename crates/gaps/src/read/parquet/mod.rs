//! The rows of an Apache Parquet file. Only the columns that are needed are read, a page at a time.

mod column;
mod file;
mod meaning;

use hardnut_input::Source;

use column::Column;
use file::File;

use super::columns::{Columns, MOST_COLUMNS_COMPARED};
use super::extractor::offer;
use super::ledger::Ledger;
use super::pattern::Pattern;
use super::workbook::ROWS_IN_A_BATCH;
use super::{Account, Passed, Scan, integers};
use crate::Error;
use crate::ids::{Fault, Intake, Sink, Syntax};

const ROWS_COMPARED: usize = 1000;

pub(super) struct Parquet {
    file: File,
    /// The columns of the ids and of the groups; none if the file has no columns.
    chosen: Option<(usize, Option<usize>)>,
    pattern: Option<Pattern>,
}

impl Parquet {
    pub(super) fn open(source: Source, scan: &mut Scan<'_>) -> Result<Self, Error> {
        let file = File::open(source, scan.scratch)?;
        let (names, all_rows) = (file.column_names(), Some(file.rows()));
        let mut columns = Columns { names, all_rows, has_header: true, ..Columns::default() };
        if scan.reading.column.is_none() {
            let compared = 0..columns.names.len().min(MOST_COLUMNS_COMPARED);
            columns.cells =
                compared.map(|index| first_cells(&file, index)).collect::<Result<_, _>>()?;
        }
        let selection = columns.select(file.name(), scan)?;
        let chosen = (!columns.names.is_empty()).then_some((selection.id, selection.group));
        Ok(Self { file, chosen, pattern: scan.pattern_for_cells()? })
    }

    pub(super) fn sample(&mut self, sink: &mut impl Sink) {
        // Whatever is wrong is reported when it is read.
        if let Ok(Some(mut rows)) = Rows::new(&self.file, self.chosen)
            && let Ok(count) = rows.advance()
        {
            rows.offer(count, &mut self.pattern, sink);
        }
    }

    pub(super) fn read(
        mut self,
        syntax: &Syntax,
        ledger: &mut Ledger,
        account: &mut Account,
    ) -> Result<(), Error> {
        let Some(mut rows) = Rows::new(&self.file, self.chosen)? else { return Ok(()) };
        let (mut intake, mut done) = (Intake::new(syntax), 0);
        let is_plain = rows.groups.is_none() && self.pattern.is_none();
        while let count @ 1.. = rows.advance()? {
            intake.clear();
            let passed = match rows.ids.integers().filter(|_| is_plain) {
                Some((words, are_signed)) => integers::take(&words, are_signed, &mut intake),
                None => rows.offer(count, &mut self.pattern, &mut intake),
            };
            let share = Some((done as f64 / self.file.rows().max(1) as f64).min(1.0));
            ledger.enter(self.file.name(), done + 1, &passed, &intake.batch, share, account)?;
            done += count as u64;
        }
        Ok(())
    }
}

/// A column of ids and one of groups, read in step.
struct Rows<'a> {
    ids: Column<'a>,
    groups: Option<Column<'a>>,
}

impl<'a> Rows<'a> {
    fn new(file: &'a File, chosen: Option<(usize, Option<usize>)>) -> Result<Option<Self>, Error> {
        let Some((id, group)) = chosen else { return Ok(None) };
        let groups = group.map(|group| Column::new(file, group)).transpose()?;
        Ok(Some(Self { ids: Column::new(file, id)?, groups }))
    }

    /// Reads the next rows, and says how many: none at the end.
    fn advance(&mut self) -> Result<usize, Error> {
        if let Some(groups) = &mut self.groups {
            groups.advance(ROWS_IN_A_BATCH as usize)?;
        }
        self.ids.advance(ROWS_IN_A_BATCH as usize)
    }

    fn offer(&self, count: usize, pattern: &mut Option<Pattern>, sink: &mut impl Sink) -> Passed {
        let (mut passed, mut id, mut group) = (Passed::default(), Vec::new(), Vec::new());
        let mut take = |row| -> Result<bool, Box<Fault>> {
            self.ids.spell(row, &mut id)?;
            self.groups.as_ref().map_or(Ok(()), |groups| groups.spell(row, &mut group))?;
            offer(pattern, [&id, &group], sink)
        };
        for row in 0..count {
            passed.row(take(row));
            passed.lines += 1;
        }
        passed
    }
}

/// A column that cannot hold ids has no cells.
fn first_cells(file: &File, index: usize) -> Result<Vec<String>, Error> {
    let (mut cells, mut cell) = (Vec::new(), Vec::new());
    let Ok(mut column) = Column::new(file, index) else { return Ok(cells) };
    while cells.len() < ROWS_COMPARED
        && let count @ 1.. = column.advance(ROWS_COMPARED - cells.len())?
    {
        for row in 0..count {
            let is_exact = column.spell(row, &mut cell).is_ok();
            let shown = if is_exact { &cell[..cell.len().min(256)] } else { &[] };
            cells.push(String::from_utf8_lossy(shown).into_owned());
        }
    }
    Ok(cells)
}
