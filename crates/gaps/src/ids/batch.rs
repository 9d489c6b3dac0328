use super::{Names, Style};
use crate::time::Timing;

/// So many series may take turns in the input, and each still be counted in one stretch.
const MOST_LANES: usize = 256;
/// A lane keeps room for this many ids, however few it held.
const KEPT_IDS: usize = 1024;

/// The ids of one block of input, those of each series in order. Its series have numbers of its own.
#[derive(Default)]
pub(crate) struct Batch {
    names: Names,
    styles: Vec<Style>,
    /// Series `s` is in lane `s % MOST_LANES`.
    lanes: Vec<Lane>,
    /// What its ids show, if they are times.
    pub timing: Timing,
}

#[derive(Default)]
struct Lane {
    /// The low 64 bits of each value.
    lows: Vec<u64>,
    stretches: Vec<Stretch>,
}

/// Consecutive ids of a lane that differ only in their low 64 bits.
#[derive(Clone, Copy)]
struct Stretch {
    start: u32,
    series: u32,
    high: i32,
}

impl Batch {
    pub(crate) fn series_called(&mut self, name: &[u8]) -> u32 {
        let series = self.names.index_of(name);
        if series as usize == self.styles.len() {
            self.styles.push(Style::default());
            if self.lanes.len() < self.styles.len().min(MOST_LANES) {
                self.lanes.push(Lane::default());
            }
        }
        series
    }

    #[inline]
    pub(crate) fn find_series(&self, name: &[u8]) -> Option<u32> {
        self.names.find(name)
    }

    /// The encoded name of a series.
    pub(crate) fn name(&self, series: u32) -> &[u8] {
        self.names.get(series)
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
    #[inline(always)]
    pub(crate) fn lows_of(&mut self, series: u32, high: i32) -> &mut Vec<u64> {
        let Lane { lows, stretches } = &mut self.lanes[series as usize % MOST_LANES];
        if stretches.last().is_none_or(|last| (last.series, last.high) != (series, high)) {
            stretches.push(Stretch { start: lows.len() as u32, series, high });
        }
        lows
    }

    pub(crate) fn len(&self) -> usize {
        self.lanes.iter().map(|lane| lane.lows.len()).sum()
    }

    /// The encoded name and the style of each series, by number.
    pub(crate) fn series(&self) -> impl Iterator<Item = (&[u8], Style)> {
        (0..).zip(&self.styles).map(|(series, &style)| (self.names.get(series), style))
    }

    /// Each stretch's series, and a base to which its numbers are added.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = (u32, i128, &[u64])> {
        self.lanes.iter().flat_map(|Lane { lows, stretches }| {
            let ends = stretches.iter().skip(1).map(|next| next.start as usize);
            stretches.iter().zip(ends.chain([lows.len()])).map(|(stretch, end)| {
                let base = i128::from(stretch.high) << 64;
                (stretch.series, base, &lows[stretch.start as usize..end])
            })
        })
    }

    pub(crate) fn clear(&mut self) {
        self.names.clear();
        self.styles.clear();
        for Lane { lows, stretches } in &mut self.lanes {
            // Else each lane would come to keep room for a whole block.
            let room = KEPT_IDS.max(4 * lows.len());
            lows.clear();
            lows.shrink_to(room);
            stretches.clear();
            stretches.shrink_to(room);
        }
        self.timing = Timing::default();
    }
}
