//! The rows behind the findings, looked up as the findings are listed.

use std::fmt;

use super::transcript::{Cell, cells_in, take, take_text};
use crate::ids::natural_order;
use crate::spill::Records;
use crate::{Error, Finding, Kind, Series};

/// One row of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// What messages call its input.
    pub file: String,
    /// The line on which it starts, or its number in a sheet or a table, from 1.
    pub line: u64,
    /// Its id as it was written; `None` if the row was [omitted](Rows::omitted).
    pub id: Option<String>,
    /// Why it could not be read, if it was skipped.
    pub fault: Option<String>,
    /// From the left, or in the order in which they were asked for.
    pub cells: Vec<Cell>,
}

/// Why a row was passed over on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Omission {
    /// It could not be read.
    Skipped,
    /// Its id is empty.
    Blank,
    /// It begins with a text that was to be ignored.
    Ignored,
}

/// What an examination has kept. A payload is the number of a file in four bytes, the line in eight,
/// the id or the fault as a text, and the cells.
pub(crate) struct Fetched {
    pub(super) files: Vec<String>,
    pub(super) columns: Vec<String>,
    pub(super) ids: Records,
    pub(super) omissions: Records,
}

/// A place among the rows of a [`Report`](crate::Report). Memory is O(1).
pub struct Rows<'a> {
    fetched: &'a Fetched,
    ids: Records,
    /// The name of the series that was last asked about, and the offset of its first row.
    series: Vec<u8>,
    series_start: u64,
    /// The value that was last sought in it, and the offset of the first row that is not below that.
    sought: i128,
    offset: u64,
    /// The value before that row's in this series, with the offset of its first row.
    before: Option<(i128, u64)>,
}

/// Some consecutive rows: from this offset, up to this value, and no more than so many.
#[derive(Clone, Copy)]
struct Stretch {
    offset: u64,
    last: i128,
    most: u64,
}

impl Fetched {
    pub(super) fn columns(&self) -> &[String] {
        &self.columns
    }

    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows {
            fetched: self,
            ids: self.ids.clone(),
            series: Vec::new(),
            series_start: 0,
            sought: i128::MIN,
            offset: 0,
            before: None,
        }
    }

    /// The row in `payload`, with its text for an id.
    fn row(&self, mut payload: &[u8]) -> Result<Row, Error> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let file = self.files.get(u32::from_le_bytes(take(&mut payload)?) as usize);
        let line = u64::from_le_bytes(take(&mut payload)?);
        let id = Some(text(take_text(&mut payload)?));
        let mut cells = cells_in(payload)?;
        cells.sort_by_key(|cell| cell.rank);
        let cells = cells.iter().map(|it| Cell {
            column: text(it.heading),
            text: text(it.text),
            kind: it.kind,
        });
        let file = file.ok_or(Error::Malformed)?.clone();
        Ok(Row { file, line, id, fault: None, cells: cells.collect() })
    }
}

impl<'a> Rows<'a> {
    /// The columns that any of the rows has, in the order in which they were met or asked for.
    pub fn columns(&self) -> &'a [String] {
        &self.fetched.columns
    }

    /// The rows behind `finding`, by id and then as they came. It ends at its first error.
    ///
    /// For a gap they are the first row of the id on each side. For a fall they are all those of its
    /// two ids, and for any other finding all those of its ids. Asked in the order of a
    /// [`Walk`](crate::Walk), it passes over the rows of a series once for each kind.
    pub fn behind<'b>(
        &'b mut self,
        series: &Series,
        finding: &Finding,
    ) -> impl Iterator<Item = Result<Row, Error>> + use<'a, 'b> {
        let (mut stretches, mut failure) = match self.stretches(series, finding) {
            Ok(stretches) => (stretches, None),
            Err(error) => (Vec::new(), Some(error)),
        };
        std::iter::from_fn(move || {
            let next =
                failure.take().map(Err).or_else(|| self.next_row(&mut stretches).transpose());
            next.map(|row| row.inspect_err(|_| stretches.clear()))
        })
    }

    /// The rows that were passed over in one way, as they came. It ends at its first error.
    pub fn omitted(
        &self,
        omission: Omission,
    ) -> impl Iterator<Item = Result<Row, Error>> + use<'a> {
        let fetched = self.fetched;
        let mut records = fetched.omissions.clone();
        let mut offset = 0;
        let mut next = move || {
            // Until it is set again, the list has ended.
            while let Some(record) = records.at(std::mem::replace(&mut offset, u64::MAX))?
                && record.value <= omission as i128
            {
                let row = (record.value == omission as i128).then(|| fetched.row(record.payload));
                let row = row.transpose()?;
                offset = record.next;
                if let Some(row) = row {
                    return Ok(Some(Row {
                        id: None,
                        fault: row.id.filter(|it| !it.is_empty()),
                        ..row
                    }));
                }
            }
            Ok(None)
        };
        std::iter::from_fn(move || next().transpose())
    }

    /// Where the rows behind `finding` lie, the last stretch first.
    fn stretches(&mut self, series: &Series, finding: &Finding) -> Result<Vec<Stretch>, Error> {
        let &Finding { kind, first, last, .. } = finding;
        let all_up_to = |offset, last| Stretch { offset, last, most: u64::MAX };
        let one = |offset| Stretch { offset, last: i128::MAX, most: 1 };
        let start = self.seek(&series.key, first)?;
        Ok(match kind {
            Kind::Missing | Kind::Allowed => {
                let before = self.before.map(|(_, offset)| one(offset));
                [one(self.seek(&series.key, last + 1)?)].into_iter().chain(before).collect()
            }
            Kind::OutOfOrder => {
                vec![all_up_to(self.seek(&series.key, last)?, last), all_up_to(start, first)]
            }
            _ => vec![all_up_to(start, last)],
        })
    }

    /// The offset of the first row of `series` that is not below `value`, or else of what follows.
    fn seek(&mut self, series: &[u8], value: i128) -> Result<u64, Error> {
        if self.series != series {
            let is_ahead = natural_order(&self.series, series).is_lt();
            self.series_start = if is_ahead { self.offset } else { 0 };
            while let Some(record) = self.ids.at(self.series_start)?
                && natural_order(record.name, series).is_lt()
            {
                self.series_start = record.next;
            }
            series.clone_into(&mut self.series);
            self.sought = i128::MAX;
        }
        if value < std::mem::replace(&mut self.sought, value) {
            self.offset = self.series_start;
            self.before = None;
        }
        while let Some(record) = self.ids.at(self.offset)?
            && record.name == series
            && record.value < value
        {
            if self.before.is_none_or(|(before, _)| before < record.value) {
                self.before = Some((record.value, self.offset));
            }
            self.offset = record.next;
        }
        Ok(self.offset)
    }

    fn next_row(&mut self, stretches: &mut Vec<Stretch>) -> Result<Option<Row>, Error> {
        while let Some(Stretch { offset, last, most }) = stretches.pop() {
            if let Some(record) = self.ids.at(offset)?
                && most > 0
                && record.name == self.series
                && record.value <= last
            {
                stretches.push(Stretch { offset: record.next, last, most: most - 1 });
                return self.fetched.row(record.payload).map(Some);
            }
        }
        Ok(None)
    }
}

impl fmt::Debug for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").field("columns", &self.columns()).finish_non_exhaustive()
    }
}
