//! What one thread keeps of the rows that it reads in an examination.

use std::ops::Range;
use std::sync::Arc;

use super::order::{Ordinal, OrdinalReader};
use super::rows::Omission;
use super::transcript::{Transcript, put_text};
use super::wanted::Wanted;
use crate::ids::{Fault, Intake, Record};
use crate::read::Outcome;
use crate::time::Clock;

#[derive(Clone)]
pub(super) enum Task {
    /// For every row, the cell that should rise.
    Order(OrdinalReader),
    /// All the cells of some rows.
    Rows {
        wanted: Arc<Wanted>,
        /// See [`Transcript::shown`].
        shown: Arc<[String]>,
        /// That of the ids, if a local time may be one of two.
        clock: Option<Clock>,
        /// Whether counters wrap or restart, so that only the examination can tell what is wanted.
        keeps_all: bool,
    },
}

pub(crate) struct Witness {
    task: Task,
    sightings: Sightings,
    /// How many of the sightings belong to rows that have ended.
    ended: usize,
}

/// What a witness has kept of one block, in order.
#[derive(Default)]
pub(crate) struct Sightings {
    pub(super) ids: Vec<Sighting>,
    /// One for each of the `ids`, where the order is checked.
    pub(super) ordinals: Vec<Option<Ordinal>>,
    pub(super) omissions: Vec<(Omission, Detail)>,
    pub(super) bytes: Vec<u8>,
}

pub(super) struct Sighting {
    /// Its number in the batch of the same block.
    pub series: u32,
    pub value: i128,
    pub detail: Detail,
}

/// The ranges lie in [`Sightings::bytes`].
#[derive(Clone, Default)]
pub(super) struct Detail {
    /// Within the block.
    pub line: u64,
    /// After its length: the id as it was written, the cell that should rise, or why a row is bad.
    pub text: Range<usize>,
    pub cells: Range<usize>,
}

impl Witness {
    pub(super) fn new(task: Task) -> Self {
        Self { task, sightings: Sightings::default(), ended: 0 }
    }

    pub(crate) fn take_sightings(&mut self) -> Sightings {
        self.ended = 0;
        std::mem::take(&mut self.sightings)
    }

    #[inline(never)]
    pub(crate) fn take(
        &mut self,
        record: Record<'_>,
        intake: &mut Intake<'_>,
    ) -> Result<(), Box<Fault>> {
        let (series, value) = intake.take_any(record)?;
        match &mut self.task {
            Task::Order(reader) => {
                let cell = record.order.trim_ascii();
                self.sightings.ordinals.push(reader.read(cell));
                self.sightings.add(series, value, cell);
            }
            Task::Rows { wanted, clock, keeps_all, .. } => {
                // The rows of an hour that came twice are shared between its two slots.
                let repetition = clock.as_ref().and_then(|clock| clock.repetition_of(value));
                for value in [value].into_iter().chain(repetition) {
                    if *keeps_all || wanted.holds(intake.batch.name(series), value) {
                        self.sightings.add(series, value, record.id.trim_ascii());
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn end_row(
        &mut self,
        line: u64,
        outcome: &Result<Outcome, Box<Fault>>,
        copy: impl FnOnce(&mut Transcript<'_>),
    ) {
        let omission = match outcome {
            Err(_) => Some(Omission::Skipped),
            Ok(Outcome::Blank) => Some(Omission::Blank),
            Ok(Outcome::Ignored) => Some(Omission::Ignored),
            Ok(_) => None,
        };
        let Sightings { ids, omissions, bytes, .. } = &mut self.sightings;
        let start = bytes.len();
        if let Task::Rows { shown, .. } = &self.task
            && (omission.is_some() || self.ended < ids.len())
        {
            copy(&mut Transcript { bytes, shown });
            let end = bytes.len();
            if let Some(omission) = omission {
                let reason =
                    outcome.as_ref().err().map(|fault| fault.problem()).unwrap_or_default();
                put_text(reason.as_bytes(), bytes);
                omissions
                    .push((omission, Detail { line, text: end..bytes.len(), cells: start..end }));
            }
            ids[self.ended..].iter_mut().for_each(|id| id.detail.cells = start..end);
        }
        ids[self.ended..].iter_mut().for_each(|id| id.detail.line = line);
        self.ended = ids.len();
    }
}

impl Sightings {
    fn add(&mut self, series: u32, value: i128, text: &[u8]) {
        let start = self.bytes.len();
        put_text(text, &mut self.bytes);
        let detail = Detail { text: start..self.bytes.len(), ..Detail::default() };
        self.ids.push(Sighting { series, value, detail });
    }
}
