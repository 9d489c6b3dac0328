//! Units of time and of length, which convert exactly.

use super::names::folded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dimension {
    Time,
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unit {
    pub(super) symbol: &'static str,
    pub(super) dimension: Dimension,
    /// In milliseconds or millimetres, of which every unit is a whole number.
    pub(super) size: u32,
}

/// The first spelling of each is its symbol.
const UNITS: [(&[&str], Dimension, u32); 7] = [
    (&["ms", "milliseconds"], Dimension::Time, 1),
    (&["s", "sec", "secs", "second", "seconds"], Dimension::Time, 1000),
    (&["min", "mins", "minute", "minutes"], Dimension::Time, 60_000),
    (&["h", "hr", "hrs", "hour", "hours"], Dimension::Time, 3_600_000),
    (&["m", "meter", "meters", "metre", "metres"], Dimension::Length, 1000),
    (&["km", "kilometer", "kilometers", "kilometre", "kilometres"], Dimension::Length, 1_000_000),
    (&["mi", "mile", "miles"], Dimension::Length, 1_609_344),
];

impl Unit {
    pub(super) fn named(word: &str) -> Option<Self> {
        let is_spelled = |spelling: &&str| spelling.eq_ignore_ascii_case(word);
        let found = UNITS.into_iter().find(|(spellings, ..)| spellings.iter().any(is_spelled));
        found.map(|(spellings, dimension, size)| Self { symbol: spellings[0], dimension, size })
    }

    /// The one that ends `heading`, as in `km`, `drive_min` or `Time (s)`. A rate, such as
    /// `Pay per hour` or `EUR/km`, is in none.
    pub(super) fn of_heading(heading: &str) -> Option<Self> {
        let heading = folded(heading);
        let mut words = heading.rsplit([' ', '_', '-', '(', ')', '[', ']']);
        let last = words.find(|word| !word.is_empty())?;
        Self::named(last).filter(|_| !words.any(|word| matches!(word, "per" | "/")))
    }
}
