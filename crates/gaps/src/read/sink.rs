//! Where readers put their records, and the account of the rows that gave none.

use crate::audit::{Sightings, Transcript, Witness};
use crate::ids::{Batch, Fault, Intake, Record};
use crate::kernel::{Span, Taken};
#[cfg(feature = "parquet")]
use crate::time::Stamp;

/// What came of a row that could be read. Of two matches in a line, the earlier variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Taken,
    /// It fails a condition.
    Filtered,
    /// Its id is empty, and may be.
    Blank,
    /// It begins with a text that is to be ignored.
    Ignored,
    /// It holds no id and needs none, as a line that a pattern does not match.
    WithoutId,
}

pub(crate) trait Sink {
    fn take(&mut self, record: Record<'_>) -> Result<(), Box<Fault>>;

    /// Takes as many whole lines from `start` on as it can take faster than one by one.
    fn take_lines(&mut self, _text: &[u8], start: usize) -> Taken {
        Taken::nothing(start)
    }

    /// Takes all these ids of the last record's group, if that is faster than one by one, or none.
    fn take_spans(&mut self, _text: &[u8], _ids: &mut [Span]) -> bool {
        false
    }

    /// Takes the first of these `numbers`, each a row of the last record's group, and says how many.
    fn take_numbers(&mut self, _numbers: &[i64], _are_signed: bool) -> usize {
        0
    }

    /// The same for so many times, which `time` gives by their places.
    #[cfg(feature = "parquet")]
    fn take_times(&mut self, _count: usize, _time: impl FnMut(usize) -> Option<Stamp>) -> usize {
        0
    }

    /// Follows the records of the row on `line`. `copy` writes out its cells, if they are wanted.
    fn end_row(
        &mut self,
        _line: u64,
        _outcome: &Result<Outcome, Box<Fault>>,
        _copy: impl FnOnce(&mut Transcript<'_>),
    ) {
    }
}

/// What happened to the rows of a block, other than being taken.
#[derive(Debug, Default)]
pub(crate) struct Passed {
    /// The lines that have been dealt with.
    pub lines: u64,
    /// The rows with each [`Outcome`].
    outcomes: [u64; 5],
    /// The bad rows.
    pub faults: u64,
    /// With its line in the block, from 0. There is one just if `faults` is above 0.
    pub first_fault: Option<(u64, Box<Fault>)>,
    /// How the block ended, if not with a whole row.
    pub unfinished: Option<Unfinished>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    /// The row at this offset goes on in the next block.
    Row(usize),
    /// The rows cannot be told apart any more, for this reason.
    Broken(&'static str),
}

impl Passed {
    /// Records what came of the row on the current line, and tells `sink`.
    #[inline(always)]
    pub(super) fn row(
        &mut self,
        outcome: Result<Outcome, Box<Fault>>,
        sink: &mut impl Sink,
        copy: impl FnOnce(&mut Transcript<'_>),
    ) {
        sink.end_row(self.lines, &outcome, copy);
        match outcome {
            Ok(Outcome::Taken) => {}
            Ok(outcome) => self.add(outcome, 1),
            Err(fault) => {
                self.faults += 1;
                self.first_fault.get_or_insert((self.lines, fault));
            }
        }
    }

    #[inline]
    pub(super) fn add(&mut self, outcome: Outcome, rows: u64) {
        self.outcomes[outcome as usize] += rows;
    }

    /// Rows that were taken are not counted here.
    pub(super) fn count(&self, outcome: Outcome) -> u64 {
        debug_assert_ne!(outcome, Outcome::Taken);
        self.outcomes[outcome as usize]
    }
}

/// The sink of one thread: it parses ids, and in an examination also keeps their rows.
pub(super) struct Receiver<'a> {
    pub intake: Intake<'a>,
    pub witness: Option<Witness>,
}

/// What a [`Receiver`] has made of one block.
#[derive(Default)]
pub(super) struct Harvest {
    pub batch: Batch,
    pub sightings: Sightings,
}

impl Receiver<'_> {
    /// Hands over all that it has taken, and starts afresh in the memory of the old `harvest`.
    pub(super) fn reap(&mut self, harvest: &mut Harvest) {
        std::mem::swap(&mut self.intake.batch, &mut harvest.batch);
        self.intake.clear();
        if let Some(witness) = &mut self.witness {
            harvest.sightings = witness.take_sightings();
        }
    }
}

/// A witness must see each row, so with one there are no short ways.
impl Sink for Receiver<'_> {
    #[inline(always)]
    fn take(&mut self, record: Record<'_>) -> Result<(), Box<Fault>> {
        match &mut self.witness {
            None => self.intake.take(record),
            Some(witness) => witness.take(record, &mut self.intake),
        }
    }

    fn take_lines(&mut self, text: &[u8], start: usize) -> Taken {
        match self.witness {
            None => self.intake.take_lines(text, start),
            Some(_) => Taken::nothing(start),
        }
    }

    fn take_spans(&mut self, text: &[u8], ids: &mut [Span]) -> bool {
        self.witness.is_none() && self.intake.take_spans(text, ids)
    }

    fn take_numbers(&mut self, numbers: &[i64], are_signed: bool) -> usize {
        if self.witness.is_none() { self.intake.take_numbers(numbers, are_signed) } else { 0 }
    }

    #[cfg(feature = "parquet")]
    fn take_times(&mut self, count: usize, time: impl FnMut(usize) -> Option<Stamp>) -> usize {
        if self.witness.is_none() { self.intake.take_times(count, time) } else { 0 }
    }

    #[inline(always)]
    fn end_row(
        &mut self,
        line: u64,
        outcome: &Result<Outcome, Box<Fault>>,
        copy: impl FnOnce(&mut Transcript<'_>),
    ) {
        if let Some(witness) = &mut self.witness {
            witness.end_row(line, outcome, copy);
        }
    }
}
