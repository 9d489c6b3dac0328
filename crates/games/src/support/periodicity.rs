//! Sequences that repeat from some point on, and when to look for that in a growing table.

/// G(n + `period`) = G(n) for every n from `preperiod` on, and both are the least such numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Periodicity {
    /// The distance after which the values repeat.
    pub period: u64,
    /// The first heap that is part of the repetition.
    pub preperiod: u64,
}

impl Periodicity {
    /// The heap below `preperiod + period` that has the same value as `heap`.
    #[inline]
    pub fn fold(self, heap: u64) -> u64 {
        heap.checked_sub(self.preperiod).map_or(heap, |past| self.preperiod + past % self.period)
    }

    /// Of the sequence that runs through `values`, and then for ever through those from `again`.
    ///
    /// The least period divides every other, and all periods have the same least preperiod.
    #[inline]
    pub(crate) fn least<T: PartialEq>(values: &[T], again: usize) -> Self {
        let cycle = &values[again..];
        debug_assert!(!cycle.is_empty());
        let mut divisors = (1..cycle.len()).filter(|&shift| cycle.len().is_multiple_of(shift));
        let period = divisors.find(|&shift| cycle.starts_with(&cycle[shift..]));
        let period = period.unwrap_or(cycle.len());
        let last_change = (0..again).rfind(|&place| values[place] != values[place + period]);
        Self { period: period as u64, preperiod: last_change.map_or(0, |place| place as u64 + 1) }
    }

    /// How many values there are before the first that only repeats an earlier one.
    #[inline]
    pub(crate) fn length(self) -> usize {
        (self.preperiod + self.period) as usize
    }
}

/// A repetition that a table ends in.
#[derive(Clone, Copy)]
pub(crate) struct Repetition {
    pub(crate) periodicity: Periodicity,
    /// A table of this many values that still shows it proves that it lasts for ever.
    pub(crate) values_needed: u64,
}

/// Plans the looks for a period in a growing table.
#[derive(Clone, Debug)]
pub(crate) struct Lookout {
    /// How many values there will be at the next look.
    next_look: usize,
    proved: Option<Periodicity>,
}

impl Default for Lookout {
    fn default() -> Self {
        // Any small number would do.
        Self { next_look: 32, proved: None }
    }
}

impl Lookout {
    pub(crate) fn next_look(&self) -> usize {
        self.next_look
    }

    #[inline]
    pub(crate) fn proved(&self) -> Option<Periodicity> {
        self.proved
    }

    /// Takes what a look at `count` values found, and plans the next for where its proof would end,
    /// or else half as far again.
    ///
    /// A look takes linear time, so looks that grow by a factor take linear time together.
    pub(crate) fn note(&mut self, count: usize, found: Option<Repetition>) {
        let needed = found.map_or(u64::MAX, |found| found.values_needed);
        if needed <= count as u64 {
            self.proved = found.map(|found| found.periodicity);
        } else if count >= self.next_look {
            self.next_look = needed.min((count + count / 2) as u64) as usize;
        }
    }
}
