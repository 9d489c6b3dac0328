//! The end of a second pass: it takes what the witnesses have kept, in the order of the input.

use std::borrow::Cow;

use hardnut_input::{Message, Setting, message};

use super::order::Order;
use super::rows::Fetched;
use super::transcript::{cells_in, take_text};
use super::witness::{Detail, Sightings, Task, Witness};
use crate::Error;
use crate::ids::{Arrivals, Batch, Names};
use crate::spill::{Scratch, Sorter};
use crate::tape::Tape;

/// A spreadsheet has room for a few more, beside them.
const MOST_COLUMNS: usize = 16_000;

pub(crate) struct Examination {
    task: Task,
    /// There is one just for [`Task::Order`].
    order: Option<Order>,
    /// By the series and the value of each id.
    ids: Sorter,
    /// The rows without one, with the kind of omission for a value.
    omissions: Sorter,
    files: Names,
    /// The headings of all the cells that were kept, and the rank of each.
    columns: Names,
    ranks: Vec<u16>,
    scratch: Scratch,
}

impl Examination {
    pub(super) fn new(task: Task, order: Option<Order>, scratch: &Scratch) -> Self {
        let memory = scratch.budget().memory_left();
        Self {
            task,
            order,
            ids: Sorter::new(scratch, memory / 4),
            omissions: Sorter::new(scratch, memory / 16),
            files: Names::default(),
            columns: Names::default(),
            ranks: Vec::new(),
            scratch: scratch.clone(),
        }
    }

    pub(crate) fn witness(&self) -> Witness {
        Witness::new(self.task.clone())
    }

    /// Adds the sightings in a block that starts on `first_line` of `file`.
    pub(crate) fn add(
        &mut self,
        file: &str,
        first_line: u64,
        batch: &Batch,
        sightings: &Sightings,
        mut arrivals: Option<&mut Arrivals>,
    ) -> Result<(), Error> {
        let Sightings { ids, ordinals, omissions, bytes } = sightings;
        let file_number = self.files.index_of(file.as_bytes()).to_le_bytes();
        let line_of = |detail: &Detail| first_line + detail.line;
        for (index, id) in ids.iter().enumerate() {
            let written = batch.name(id.series);
            let (name, value) = match &mut arrivals {
                Some(arrivals) => {
                    let (name, value) = arrivals.straighten_one(written, id.value)?;
                    (Cow::Owned(name), value)
                }
                None => (Cow::Borrowed(written), id.value),
            };
            let line = line_of(&id.detail);
            let text = &bytes[id.detail.text.clone()];
            if let Some(order) = &mut self.order {
                let cell = take_text(&mut &*text)?;
                if let Some(payload) = order.admit(cell, ordinals[index], file, line)? {
                    self.ids.add(&name, value, &[&payload])?;
                }
            } else if matches!(&self.task, Task::Rows { wanted, .. } if wanted.holds(&name, value))
            {
                let cells = &bytes[id.detail.cells.clone()];
                self.note_columns(cells, file, line)?;
                self.ids.add(&name, value, &[&file_number, &line.to_le_bytes(), text, cells])?;
            }
        }
        for (omission, detail) in omissions {
            let line = line_of(detail);
            let [text, cells] = [&detail.text, &detail.cells].map(|range| &bytes[range.clone()]);
            self.note_columns(cells, file, line)?;
            let parts = [&file_number[..], &line.to_le_bytes(), text, cells];
            self.omissions.add(b"", *omission as i128, &parts)?;
        }
        Ok(())
    }

    fn note_columns(&mut self, cells: &[u8], file: &str, line: u64) -> Result<(), Error> {
        for cell in cells_in(cells)? {
            if self.columns.index_of(cell.heading) as usize == self.ranks.len() {
                self.ranks.push(cell.rank);
            }
        }
        if self.ranks.len() > MOST_COLUMNS {
            let show = Setting::named("show");
            let cause = message!("the rows have over {MOST_COLUMNS} columns; choose with ", show);
            return Err(Error::on_line(file, line, cause));
        }
        Ok(())
    }

    /// See [`Order::falls`].
    pub(super) fn into_falls(self) -> Result<(Tape, Option<Message>), Error> {
        let order = self.order.expect("only an examination of the order has falls");
        order.falls(self.ids.finish()?, &self.scratch)
    }

    pub(super) fn into_rows(self) -> Result<Fetched, Error> {
        let text = |names: &Names, index| String::from_utf8_lossy(names.get(index)).into_owned();
        let mut columns: Vec<u32> = (0..self.columns.len() as u32).collect();
        columns.sort_by_key(|&column| self.ranks[column as usize]);
        Ok(Fetched {
            files: (0..self.files.len() as u32).map(|file| text(&self.files, file)).collect(),
            columns: columns.into_iter().map(|column| text(&self.columns, column)).collect(),
            ids: self.ids.finish()?,
            omissions: self.omissions.finish()?,
        })
    }
}
