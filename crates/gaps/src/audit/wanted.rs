//! The ids whose rows are to be kept.

use crate::ids::Names;
use crate::{Error, Report};

/// In a list that may be half empty.
const BYTES_PER_RANGE: u64 = 2 * size_of::<(i128, i128)>() as u64;

/// It may hold more than is needed, since rows are looked up by their ids afterwards.
#[derive(Default)]
pub(super) struct Wanted {
    /// The series that have any.
    names: Names,
    /// Where in `ranges` those of each series end.
    ends: Vec<usize>,
    /// Inclusive, and within a series ascending and disjoint.
    ranges: Vec<(i128, i128)>,
    /// Whether they did not fit in memory, so that every row is kept.
    is_everything: bool,
}

impl Wanted {
    /// Those behind the findings of `report`, or all if that would take more than `memory`.
    pub(super) fn by(report: &Report, with_duplicates: bool, memory: u64) -> Result<Self, Error> {
        let mut wanted = Self::default();
        let mut walk = report.walk()?;
        while let Some(series) = walk.next_series()? {
            let start = wanted.ranges.len();
            let most = (memory.saturating_sub(wanted.names.bytes()) / BYTES_PER_RANGE) as usize;
            walk.each_range_with_rows(&series, with_duplicates, |range| {
                wanted.ranges.extend((wanted.ranges.len() <= most).then_some(range));
            })?;
            if wanted.ranges.len() > most {
                return Ok(Self { is_everything: true, ..Self::default() });
            } else if wanted.ranges.len() > start {
                wanted.end_series(&series.key, start);
            }
        }
        Ok(wanted)
    }

    /// Makes the ranges from `start` on those of the series `name`.
    fn end_series(&mut self, name: &[u8], start: usize) {
        self.ranges[start..].sort_unstable();
        let mut kept = start;
        for index in start + 1..self.ranges.len() {
            let (first, last) = self.ranges[index];
            if first > self.ranges[kept].1 {
                kept += 1;
                self.ranges[kept] = (first, last);
            }
            self.ranges[kept].1 = self.ranges[kept].1.max(last);
        }
        self.ranges.truncate(kept + 1);
        self.names.index_of(name);
        self.ends.push(self.ranges.len());
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.is_everything && self.ranges.is_empty()
    }

    #[inline]
    pub(super) fn holds(&self, name: &[u8], value: i128) -> bool {
        let Some(series) = self.names.find(name) else { return self.is_everything };
        let start = series.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        let ranges = &self.ranges[start..self.ends[series as usize]];
        let next = ranges.partition_point(|&(_, last)| last < value);
        ranges.get(next).is_some_and(|&(first, _)| first <= value)
    }
}
