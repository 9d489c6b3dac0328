//! Counting keys that arrive in any order, in memory that follows the data and not its span.
//!
//! A [`Tally`] counts in memory: in the bitmaps of [`pages`] where keys are dense, and in a list
//! that is sorted at the end where they are not. The [`Collector`] feeds it, holds it to the memory
//! cap by moving keys to disk, and writes the result as a tape.

mod collector;
mod counts;
pub(crate) mod key;
mod pages;
#[cfg(test)]
mod tests;
mod window;

use hardnut_budget::{Budget, Stop, steps};

pub(crate) use collector::Collector;
use key::{Key, high_bits, ranked};
use pages::Pages;

use crate::Error;
use crate::run::{Run, Sum};

pub(crate) const KEY_BYTES: u64 = size_of::<Key>() as u64;

/// A list that grew by doubling would leave its earlier copies to the allocator, which may keep
/// them. So a list of some length moves at once to a block that is mapped on its own, and returned
/// whole. Only the part of it that is filled takes memory.
const MOST_KEYS_ON_THE_HEAP: usize = 1 << 16;
/// Above 32 MiB, glibc always maps a block on its own.
const KEYS_IN_A_MAPPED_BLOCK: usize = (33 << 20) / size_of::<Key>();

/// The budget is checked between pieces, so this bounds how late a stop is noticed. Each halving
/// of it costs one more pass of selection over the keys.
const MOST_KEYS_SORTED_AT_ONCE: usize = 1 << 23;

/// A multiset of keys: bitmaps where they are dense, a plain list where they are not.
///
/// The count of a key is its count in `pages` plus its occurrences in `loose`. It may be in both.
pub(crate) struct Tally {
    pages: Pages,
    /// The keys that the pages declined, in the order of their arrival.
    loose: Vec<Key>,
}

impl Tally {
    /// A tally whose bitmaps take at most `page_bytes`. The caller watches the rest.
    pub(crate) fn new(page_bytes: u64) -> Self {
        Self { pages: Pages::within(page_bytes), loose: Vec::new() }
    }

    /// Adds any keys. It is fastest where neighbours share their bits from 64 up.
    pub(crate) fn add(&mut self, keys: &[Key]) {
        let lows: Vec<u64> = keys.iter().map(|&key| key as u64).collect();
        let mut start = 0;
        for alike in keys.chunk_by(|a, b| a >> 64 == b >> 64) {
            self.add_all(alike[0], &lows[start..start + alike.len()]);
            start += alike.len();
        }
    }

    /// Adds the keys that have these low 64 bits, and the high bits of `like`.
    #[inline]
    pub(crate) fn add_all(&mut self, like: Key, lows: &[u64]) {
        if self.loose.len() > MOST_KEYS_ON_THE_HEAP {
            self.loose.reserve_exact(KEYS_IN_A_MAPPED_BLOCK.saturating_sub(self.loose.len()));
        }
        self.pages.add_all(high_bits(like), lows, &mut self.loose);
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.pages.bytes() + self.loose_bytes()
    }

    fn loose_bytes(&self) -> u64 {
        self.loose.len() as u64 * KEY_BYTES
    }

    /// Moves into the pages those keys that came before their page was made. O(loose keys).
    fn absorb_loose(&mut self) {
        if self.pages.bytes() > 0 {
            self.loose.retain(|&key| !self.pages.add(key));
            self.loose.shrink_to_fit();
        }
    }

    /// Renumbers the series. Nothing may be added afterwards.
    pub(crate) fn rank(&mut self, ranks: &[u32]) {
        self.absorb_loose();
        self.pages.rank(ranks);
        self.loose.iter_mut().for_each(|key| *key = ranked(*key, ranks));
    }

    /// Emits the keys of all the `tallies` together, ascending. O(m log m) for m loose keys, and
    /// linear in the planes and their runs.
    pub(crate) fn drain(
        tallies: Vec<Self>,
        budget: &Budget,
        mut emit: impl FnMut(Run) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (pages, mut lists): (Vec<Pages>, Vec<Vec<Key>>) =
            tallies.into_iter().map(|tally| (tally.pages, tally.loose)).unzip();
        lists.iter_mut().try_for_each(|keys| sort(keys, budget))?;
        let mut streams: Vec<Box<dyn Iterator<Item = Run>>> =
            vec![Box::new(Pages::runs_of(&pages))];
        for keys in &lists {
            let runs = keys.chunk_by(Key::eq).map(|same| Run::single(same[0], same.len() as u64));
            streams.push(Box::new(runs));
        }
        let mut meter = budget.meter();
        Sum::of(streams.into_iter().map(|runs| runs.map(Ok)))?.for_each(|run| {
            meter.spend(steps::LOOKUP)?;
            emit(run)
        })
    }
}

/// Sorts in pieces small enough that a stop is noticed in time: a quicksort on the exact median,
/// down to pieces for the library's sort.
fn sort(keys: &mut [Key], budget: &Budget) -> Result<(), Stop> {
    budget.check()?;
    if keys.len() <= MOST_KEYS_SORTED_AT_ONCE {
        keys.sort_unstable();
        return Ok(());
    }
    let (below, _, above) = keys.select_nth_unstable(keys.len() / 2);
    sort(below, budget)?;
    sort(above, budget)
}
