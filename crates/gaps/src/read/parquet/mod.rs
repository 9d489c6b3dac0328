//! The rows of an Apache Parquet file. Only the columns that are needed are read, a page at a time.
//!
//! Most of the time goes into unpacking pages, so threads share the row groups. What must come in
//! the order of the rows, such as a bad one, they leave for one thread to read afterwards.

mod arrow;
mod column;
mod file;
mod meaning;
mod rows;

use std::sync::{Mutex, PoisonError};

use hardnut_input::Source;

use column::Column;
use file::File;
use rows::Rows;

use super::accumulator::{Accumulator, Helper, Place};
use super::columns::{Columns, MOST_COLUMNS_COMPARED};
use super::selection::{Locate, Selection};
use super::sink::{Harvest, Receiver, Sink};
use super::threads::{lock, on_threads};
use super::{Account, Scan};
use crate::ids::Syntax;
use crate::time::Part;
use crate::{Error, time};

const ROWS_COMPARED: usize = 1000;
/// Fewer rows than this are not worth a thread.
const ROWS_FOR_A_THREAD: u64 = 1 << 16;

pub(super) struct Parquet {
    pub selection: Selection,
    file: File,
}

/// What the threads that read one file share.
struct Progress<'a> {
    accumulator: &'a mut Accumulator,
    account: &'a mut Account,
    /// The first row group that no thread has taken.
    next_group: usize,
    /// The groups that a thread has given up, each with the rows of it that were counted.
    left_over: Vec<(usize, usize)>,
    rows_read: u64,
    failure: Option<Error>,
}

impl Parquet {
    pub(super) fn open(source: Source, scan: &mut Scan<'_>) -> Result<Self, Error> {
        let file = File::open(source, scan.scratch)?;
        let mut columns = Columns {
            file: file.name().to_owned(),
            names: file.column_names(),
            all_rows: Some(file.rows()),
            has_header: true,
            ..Columns::default()
        };
        let named = scan.reading.column.as_ref().map(|name| columns.position(name));
        let is_day = |cell: &String| time::is_whole_day(cell, scan.told.date_format.as_deref());
        let needs_other_columns = match named {
            _ if scan.recipe.keys().any(|key| Part::within(key).is_some()) => true,
            // One of them may hold the time of day.
            Some(Some(index)) => first_cells(&file, index)?.first().is_some_and(is_day),
            Some(None) => false,
            None => true,
        };
        if needs_other_columns {
            let compared = 0..columns.names.len().min(MOST_COLUMNS_COMPARED);
            columns.cells =
                compared.map(|index| first_cells(&file, index)).collect::<Result<_, _>>()?;
            columns.rows = columns.cells.iter().map(Vec::len).max().unwrap_or(0);
        }
        let mut selection = columns.select(scan)?;
        // A heading is no cell, so it cannot come again among them.
        selection.heading = None;
        selection.add_first_column();
        if !columns.names.is_empty() {
            selection
                .columns
                .iter()
                .try_for_each(|&index| Column::meaning(&file, index).map(drop))?;
        }
        Ok(Self { selection, file })
    }

    pub(super) fn sample(&mut self, sink: &mut impl Sink) {
        // Whatever is wrong is reported when it is read.
        if let Some(group) = (0..self.file.groups()).find(|&group| self.file.rows_in(group) > 0)
            && let Ok(mut rows) = Rows::new(&self.file, &self.selection, group, 0)
            && rows.advance().is_ok()
        {
            let _ = rows.offer(&mut self.selection, sink);
        }
    }

    pub(super) fn read(
        self,
        syntax: &Syntax,
        accumulator: &mut Accumulator,
        account: &mut Account,
    ) -> Result<(), Error> {
        let groups = self.file.groups();
        let mut helpers =
            accumulator.lend((groups as u64).min(self.file.rows() / ROWS_FOR_A_THREAD));
        let mut receiver = accumulator.receiver(syntax);
        let (next_group, left_over, rows_read, failure) = Default::default();
        let progress = Mutex::new(Progress {
            accumulator,
            account,
            next_group,
            left_over,
            rows_read,
            failure,
        });
        on_threads(&mut helpers, |helper| {
            if let Err(error) = self.help(syntax, helper, &progress) {
                lock(&progress).failure.get_or_insert(error);
            }
        });
        let mut progress = progress.into_inner().unwrap_or_else(PoisonError::into_inner);
        progress.accumulator.take_back(helpers);
        progress.failure.take().map_or(Ok(()), Err)?;
        let mut rest = std::mem::take(&mut progress.left_over);
        rest.sort_unstable();
        rest.extend((progress.next_group..groups).map(|group| (group, 0)));
        rest.into_iter().try_for_each(|(group, start)| {
            self.read_in_order(group, start, &mut receiver, &mut progress)
        })
    }

    /// Counts row groups with `helper`, until any thread has met something that it must leave.
    fn help(
        &self,
        syntax: &Syntax,
        helper: &mut Helper,
        progress: &Mutex<Progress<'_>>,
    ) -> Result<(), Error> {
        let mut selection = self.selection.clone();
        let mut receiver = lock(progress).accumulator.receiver(syntax);
        let mut harvest = Harvest::default();
        while helper.has_room() {
            let Some(group) = lock(progress).take_group(self.file.groups()) else { break };
            let mut rows = Rows::new(&self.file, &selection, group, 0).ok();
            let mut counted = 0;
            while let Some(rows) = rows.as_mut().filter(|_| helper.has_room())
                && let Ok(true) = rows.advance()
                && let Ok(passed) = rows.offer(&mut selection, &mut receiver)
                && passed.faults == 0
            {
                receiver.reap(&mut harvest);
                let mut progress = lock(progress);
                let place = progress.place(&self.file, 0, passed.lines);
                let Progress { accumulator, account, .. } = &mut *progress;
                accumulator.enter(place, &passed, &harvest.batch, account)?;
                drop(progress);
                helper.count(&harvest.batch)?;
                counted += passed.lines as usize;
            }
            if counted < self.file.rows_in(group) {
                lock(progress).left_over.push((group, counted));
                break;
            }
        }
        Ok(())
    }

    fn read_in_order(
        &self,
        group: usize,
        start: usize,
        receiver: &mut Receiver<'_>,
        progress: &mut Progress<'_>,
    ) -> Result<(), Error> {
        let mut selection = self.selection.clone();
        let mut rows = Rows::new(&self.file, &selection, group, start)?;
        let mut harvest = Harvest::default();
        let first_line = 1 + self.file.rows_before(group);
        while rows.advance()? {
            let passed = rows.offer(&mut selection, receiver)?;
            receiver.reap(&mut harvest);
            let place = progress.place(&self.file, first_line + rows.start as u64, passed.lines);
            progress.accumulator.add(place, &passed, &harvest, progress.account)?;
        }
        Ok(())
    }
}

impl Progress<'_> {
    fn take_group(&mut self, groups: usize) -> Option<usize> {
        let is_open =
            self.next_group < groups && self.left_over.is_empty() && self.failure.is_none();
        is_open.then(|| {
            self.next_group += 1;
            self.next_group - 1
        })
    }

    /// That of so many more `rows`, from `line` on.
    fn place<'a>(&mut self, file: &'a File, line: u64, rows: u64) -> Place<'a> {
        self.rows_read += rows;
        let share = (self.rows_read as f64 / file.rows().max(1) as f64).min(1.0);
        Place { file: file.name(), line, share: Some(share) }
    }
}

/// A column that cannot hold ids has no cells.
fn first_cells(file: &File, index: usize) -> Result<Vec<String>, Error> {
    let mut cells = Vec::new();
    let mut cell = Vec::new();
    for group in (0..file.groups()).filter(|_| Column::is_readable(file, index)) {
        let count = file.rows_in(group).min(ROWS_COMPARED - cells.len());
        let mut column = Column::new(file, index, group)?;
        column.read(count)?;
        for row in 0..count {
            let is_exact = column.spell(row, &mut cell).is_ok();
            let shown = if is_exact { &cell[..cell.len().min(256)] } else { &[] };
            cells.push(String::from_utf8_lossy(shown).into_owned());
        }
        if cells.len() == ROWS_COMPARED {
            break;
        }
    }
    Ok(cells)
}
