//! Counters that wrap or restart, which only the order of their rows can straighten out.

use super::{Batch, Names, SeriesName};
use crate::Error;
use crate::tally::key::VALUE_LIMIT;

/// Where one series stands. Packed, since there may be millions.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Position {
    highest: i128,
    restarts: u32,
}

const UNSEEN: Position = Position { highest: i128::MIN, restarts: 0 };

pub(crate) struct Arrivals {
    wrap: Option<u64>,
    restart: Option<u64>,
    names: Names,
    positions: Vec<Position>,
    straightened: Batch,
}

impl Arrivals {
    /// `None` if the order of the rows does not matter.
    pub(crate) fn new(wrap: Option<u64>, restart: Option<u64>) -> Option<Self> {
        let (names, positions, straightened) = Default::default();
        wrap.or(restart).map(|_| Self { wrap, restart, names, positions, straightened })
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.names.bytes() + (self.positions.len() * size_of::<Position>()) as u64
    }

    /// The next rows, with their values unwrapped and each run a series of its own.
    pub(crate) fn straighten(&mut self, batch: &Batch) -> Result<&Batch, Error> {
        self.straightened.clear();
        let mut routes: Vec<_> = (batch.series())
            .map(|(name, style)| (name, style, self.names.index_of(name) as usize, None))
            .collect();
        self.positions.resize(self.names.len(), UNSEEN);
        for (series, base, lows) in batch.stretches() {
            let (name, style, index, target) = &mut routes[series as usize];
            for &low in lows {
                let value = self.advance(*index, base + i128::from(low))?;
                let restarts = self.positions[*index].restarts;
                let series = match *target {
                    Some((known, series)) if known == restarts => series,
                    _ => {
                        let name = SeriesName { restarts, ..SeriesName::decode(name)? };
                        let series = self.straightened.series_called(&name.encoded());
                        self.straightened.style(series).absorb(*style);
                        target.insert((restarts, series)).1
                    }
                };
                self.straightened.push(series, value);
            }
        }
        Ok(&self.straightened)
    }

    /// The same for the next single row: its series' name, and its value.
    pub(crate) fn straighten_one(
        &mut self,
        name: &[u8],
        written: i128,
    ) -> Result<(Vec<u8>, i128), Error> {
        let index = self.names.index_of(name) as usize;
        self.positions.resize(self.names.len(), UNSEEN);
        let value = self.advance(index, written)?;
        let restarts = self.positions[index].restarts;
        Ok((SeriesName { restarts, ..SeriesName::decode(name)? }.encoded(), value))
    }

    /// A wrapped value is the one nearest to the highest so far, as in RFC 1982, so a late row
    /// falls into its own place.
    fn advance(&mut self, index: usize, written: i128) -> Result<i128, Error> {
        let Position { highest, restarts } = self.positions[index];
        if highest == i128::MIN {
            self.positions[index].highest = written;
            return Ok(written);
        }
        let value = self.wrap.map_or(written, |wrap| nearest(written, highest, wrap));
        if self.restart.is_some_and(|fall| highest - value > i128::from(fall)) {
            let restarts = restarts.checked_add(1).ok_or(Error::TooManyRows)?;
            self.positions[index] = Position { highest: written, restarts };
            return Ok(written);
        }
        self.positions[index].highest = highest.max(value);
        if value < VALUE_LIMIT { Ok(value) } else { Err(Error::TooManyRows) }
    }
}

/// The number nearest to `reference` that equals `written` modulo `wrap`; on a tie, the higher.
pub(crate) fn nearest(written: i128, reference: i128, wrap: u64) -> i128 {
    let ahead = (written - reference).rem_euclid(wrap.into());
    reference + if 2 * ahead > wrap.into() { ahead - i128::from(wrap) } else { ahead }
}
