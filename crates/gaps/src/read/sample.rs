//! The first ids of the input, from which a reading is guessed.

use crate::ids::{Fault, Record, Sink};

pub(super) const MOST_SAMPLED_IDS: usize = 20_000;

#[derive(Clone, Default)]
pub(crate) struct Sample {
    pub ids: Vec<String>,
    /// For each id, what else sets its series apart.
    pub groups: Vec<String>,
}

impl Sample {
    pub(crate) fn texts(&self) -> Vec<&str> {
        self.ids.iter().map(String::as_str).collect()
    }

    pub(super) fn extend(&mut self, other: Self) {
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
