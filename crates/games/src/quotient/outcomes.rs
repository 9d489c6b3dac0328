//! The misère outcomes of single heaps, where they repeat.

use crate::search::Outcome;
use crate::support::Periodicity;

/// The misère outcome of a heap of each size, played alone.
#[derive(Clone, Debug)]
pub struct Outcomes {
    /// To the end of the first period.
    is_lost: Vec<bool>,
    periodicity: Periodicity,
}

impl Outcomes {
    /// They repeat at least as `proved`, and `is_lost` goes on to the end of that period.
    pub(super) fn new(is_lost: impl Iterator<Item = bool>, proved: Periodicity) -> Self {
        let mut is_lost: Vec<_> = is_lost.take(proved.length()).collect();
        let periodicity = Periodicity::least(&is_lost, proved.preperiod as usize);
        is_lost.truncate(periodicity.length());
        Self { is_lost, periodicity }
    }

    /// That of one heap. O(1).
    #[inline]
    pub fn of(&self, heap: u64) -> Outcome {
        Outcome::of_finite(self.is_lost[self.periodicity.fold(heap) as usize])
    }

    /// Their least period, which may be shorter than that of the heaps' classes.
    pub fn periodicity(&self) -> Periodicity {
        self.periodicity
    }
}
