use super::{Names, Style};
use crate::time::Timing;

/// The ids of one block of input, in order. Its series have numbers of its own.
#[derive(Default)]
pub(crate) struct Batch {
    names: Names,
    styles: Vec<Style>,
    /// The low 64 bits of each value.
    lows: Vec<u64>,
    stretches: Vec<Stretch>,
    /// What its ids show, if they are times.
    pub timing: Timing,
}

/// Consecutive ids that differ only in their low 64 bits.
#[derive(Clone, Copy)]
struct Stretch {
    start: u32,
    series: u32,
    high: i32,
}

impl Batch {
    pub(crate) fn series_called(&mut self, name: &[u8]) -> u32 {
        let series = self.names.index_of(name);
        self.styles.resize(self.names.len(), Style::default());
        series
    }

    #[inline]
    pub(crate) fn style(&mut self, series: u32) -> &mut Style {
        &mut self.styles[series as usize]
    }

    #[inline]
    pub(crate) fn push(&mut self, series: u32, value: i128) {
        self.lows_of(series, (value >> 64) as i32).push(value as u64);
    }

    /// Where to append the values of `series` whose bits from 64 up are `high`.
    #[inline]
    pub(crate) fn lows_of(&mut self, series: u32, high: i32) -> &mut Vec<u64> {
        if self.stretches.last().is_none_or(|last| (last.series, last.high) != (series, high)) {
            self.stretches.push(Stretch { start: self.lows.len() as u32, series, high });
        }
        &mut self.lows
    }

    pub(crate) fn len(&self) -> usize {
        self.lows.len()
    }

    /// The encoded name and the style of each series, by number.
    pub(crate) fn series(&self) -> impl Iterator<Item = (&[u8], Style)> {
        (0..).zip(&self.styles).map(|(series, &style)| (self.names.get(series), style))
    }

    /// Each stretch's series, and a base to which its numbers are added.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = (u32, i128, &[u64])> {
        let ends = self.stretches.iter().skip(1).map(|next| next.start as usize);
        self.stretches.iter().zip(ends.chain([self.len()])).map(|(stretch, end)| {
            (
                stretch.series,
                i128::from(stretch.high) << 64,
                &self.lows[stretch.start as usize..end],
            )
        })
    }

    pub(crate) fn clear(&mut self) {
        self.names.clear();
        self.styles.clear();
        self.lows.clear();
        self.stretches.clear();
        self.timing = Timing::default();
    }
}
