//! The first ids of the input, from which a reading is guessed.

use super::sink::Sink;
use crate::Error;
use crate::ids::{Fault, Record, SeriesName};
use crate::tape::Tape;

/// For each input. A larger sample rules out more readings without a trial, but every preview
/// parses all of it.
pub(super) const MOST_SAMPLED_IDS: usize = 20_000;

#[derive(Clone, Default)]
pub(crate) struct Sample {
    /// As they are written, but trimmed.
    pub ids: Vec<String>,
    /// For each id, what else sets its series apart.
    pub groups: Vec<String>,
}

impl Sample {
    /// Some of the ids on a `tape` of decimal counters, other than plain numbers, spelled again.
    pub(crate) fn of_labelled(tape: &Tape) -> Result<Self, Error> {
        let mut sample = Self::default();
        let mut cursor = tape.cursor();
        while sample.ids.len() < MOST_SAMPLED_IDS
            && let Some(heading) = cursor.next_series()?
        {
            let name @ SeriesName { prefix, suffix, .. } = SeriesName::decode(&heading.name)?;
            let width = usize::from(heading.style.width);
            while !name.is_bare()
                && sample.ids.len() < MOST_SAMPLED_IDS
                && let Some(run) = cursor.next_run()?
            {
                for value in (run.first..=run.last).take(MOST_SAMPLED_IDS - sample.ids.len()) {
                    sample.ids.push(format!("{prefix}{value:0width$}{suffix}"));
                    sample.groups.push([name.group, name.label].concat());
                }
            }
        }
        Ok(sample)
    }

    pub(crate) fn texts(&self) -> Vec<&str> {
        self.ids.iter().map(String::as_str).collect()
    }

    pub(super) fn extend(&mut self, other: Self) {
        debug_assert_eq!(other.ids.len(), other.groups.len());
        self.ids.extend(other.ids);
        self.groups.extend(other.groups);
    }
}

impl Sink for Sample {
    fn take(&mut self, record: Record<'_>) -> Result<(), Box<Fault>> {
        if self.ids.len() < MOST_SAMPLED_IDS && !record.id.is_empty() {
            self.ids.push(String::from_utf8_lossy(record.id).trim().to_owned());
            self.groups
                .push(String::from_utf8_lossy(&[record.group, record.label].concat()).into_owned());
        }
        Ok(())
    }
}
