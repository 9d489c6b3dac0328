//! Merging any number of tapes, with few of them open at once.
//!
//! It is a tiered multiway merge. A new tape has level 0, and [`FAN_IN`] tapes of one level are
//! merged into one of the next, as the digits of a counter carry. So of t tapes, each run is
//! rewritten O(log t) times, and O(log t) tapes wait at any time.

use super::{Cursor, Heading, Tape, TapeWriter};
use crate::Error;
use crate::ids::{SeriesName, natural_order};
use crate::run::Sum;
use crate::spill::{Scratch, Spool};

/// A wider merge rewrites each run less often, but holds more files and buffers at once.
const FAN_IN: usize = 16;
/// The tapes of a shelf hold this much memory between them; the rest are in temporary files.
const MEMORY: u64 = 2 << 20;

/// Tapes that wait to be merged.
pub(crate) struct Shelf {
    scratch: Scratch,
    /// Each with its level. Levels never rise along the list, and each has under [`FAN_IN`] tapes.
    tapes: Vec<(u32, Tape)>,
    /// Whether a series may be on several tapes.
    series_may_meet: bool,
}

impl Shelf {
    pub(crate) fn new(scratch: &Scratch) -> Self {
        Self { scratch: scratch.clone(), tapes: Vec::new(), series_may_meet: true }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tapes.is_empty()
    }

    /// From now on, a series that is on two tapes is an error.
    pub(crate) fn keep_series_apart(&mut self) {
        self.series_may_meet = false;
    }

    /// A writer for a tape that is to be pushed here.
    pub(crate) fn writer(&self) -> TapeWriter {
        TapeWriter::new(&self.scratch, self.free_memory())
    }

    /// The same, for a tape that is copied byte by byte.
    pub(crate) fn spool(&self) -> Spool {
        Spool::new(&self.scratch, self.free_memory())
    }

    fn free_memory(&self) -> usize {
        let in_memory = self.tapes.iter().filter(|(_, tape)| !tape.bytes.is_on_disk());
        MEMORY.saturating_sub(in_memory.map(|(_, tape)| tape.bytes.size()).sum()) as usize
    }

    pub(crate) fn push(&mut self, tape: Tape) -> Result<(), Error> {
        if !tape.is_empty() {
            self.tapes.push((0, tape));
        }
        // The levels are sorted, so if the ends of the last `FAN_IN` agree, all of those do.
        while let Some(start) = self.tapes.len().checked_sub(FAN_IN)
            && let [(level, _), .., (newest_level, _)] = self.tapes[start..]
            && level == newest_level
        {
            let merged = self.merge_from(start)?;
            self.tapes.push((level + 1, merged));
        }
        debug_assert!(self.tapes.is_sorted_by(|older, newer| older.0 >= newer.0));
        Ok(())
    }

    /// The sum of all its tapes.
    pub(crate) fn merged(mut self) -> Result<Tape, Error> {
        match self.tapes.as_slice() {
            [(_, only)] => Ok(only.clone()),
            _ => self.merge_from(0),
        }
    }

    /// Removes the tapes from `start` on, and gives their sum, series by series in order of name.
    fn merge_from(&mut self, start: usize) -> Result<Tape, Error> {
        // Each cursor stands before the runs of its heading; without one, its tape has ended.
        let mut inputs: Vec<(Cursor, Option<Heading>)> = Vec::new();
        for (_, tape) in self.tapes.drain(start..) {
            let mut cursor = tape.cursor();
            let heading = cursor.next_series()?;
            inputs.push((cursor, heading));
        }
        let mut out = self.writer();
        while let Some(mut least) = least_heading(&inputs).cloned() {
            let mut holders: Vec<_> = inputs
                .iter_mut()
                .filter(|(_, heading)| heading.as_ref().is_some_and(|it| it.name == least.name))
                .collect();
            if holders.len() > 1 && !self.series_may_meet {
                return Err(Error::SeriesInTwoSummaries(SeriesName::decode(&least.name)?.title()));
            }
            let styles = holders.iter().filter_map(|(_, heading)| heading.as_ref());
            styles.for_each(|heading| least.style.absorb(heading.style));
            out.begin_series(&least.name, least.style)?;
            Sum::of(holders.iter_mut().map(|(cursor, _)| cursor))?.for_each(|run| out.push(run))?;
            for (cursor, heading) in holders {
                *heading = cursor.next_series()?;
            }
        }
        out.finish()
    }
}

fn least_heading(inputs: &[(Cursor, Option<Heading>)]) -> Option<&Heading> {
    let headings = inputs.iter().filter_map(|(_, heading)| heading.as_ref());
    headings.min_by(|a, b| natural_order(&a.name, &b.name))
}
