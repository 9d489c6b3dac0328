//! Counting keys that arrive in any order, in memory that follows the data and not its span.

mod collector;
pub(crate) mod key;
mod pages;
#[cfg(test)]
mod tests;
mod window;

use hardnut_budget::{Budget, Stop, steps};

pub(crate) use collector::Collector;
use key::{Key, ranked};
use pages::Pages;

use crate::Error;
use crate::run::{Run, Sum};

pub(crate) const KEY_BYTES: u64 = size_of::<Key>() as u64;

/// A list that grew by doubling would leave its earlier copies to the allocator, which may keep them.
/// So a list of some length moves at once to a block that is mapped on its own, and returned whole.
/// Only the part of it that is filled takes memory.
const MOST_KEYS_ON_THE_HEAP: usize = 1 << 16;
/// Above 32 MiB, glibc always maps a block on its own.
const KEYS_IN_A_MAPPED_BLOCK: usize = (33 << 20) / size_of::<Key>();

/// A multiset of keys: bitmaps where they are dense, a plain list where they are not.
pub(crate) struct Tally {
    pages: Pages,
    loose: Vec<Key>,
}

impl Tally {
    /// A tally whose bitmaps take at most `page_bytes`. The caller watches the rest.
    pub(crate) fn new(page_bytes: u64) -> Self {
        Self { pages: Pages::within(page_bytes), loose: Vec::new() }
    }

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
        self.pages.add_all((like >> 64) as u32, lows, &mut self.loose);
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.pages.bytes() + self.loose_bytes()
    }

    fn loose_bytes(&self) -> u64 {
        self.loose.len() as u64 * KEY_BYTES
    }

    /// Moves into the pages those keys that came before their page was made.
    fn settle(&mut self) {
        if self.pages.bytes() > 0 {
            self.loose.retain(|&key| !self.pages.add(key));
            self.loose.shrink_to_fit();
        }
    }

    /// Emits the keys ascending, with their series renumbered by `ranks` if there are any.
    pub(crate) fn drain(
        mut self,
        ranks: Option<&[u32]>,
        budget: &Budget,
        mut emit: impl FnMut(Run) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.settle();
        if let Some(ranks) = ranks {
            self.pages.rank(ranks);
            self.loose.iter_mut().for_each(|key| *key = ranked(*key, ranks));
        }
        sort(&mut self.loose, budget)?;
        let loose =
            self.loose.chunk_by(Key::eq).map(|same| Run::single(same[0], same.len() as u64));
        let streams: [&mut dyn Iterator<Item = _>; 2] =
            [&mut self.pages.runs().map(Ok), &mut loose.map(Ok)];
        let mut meter = budget.meter();
        Sum::of(streams)?.for_each(|run| {
            meter.spend(steps::LOOKUP)?;
            emit(run)
        })
    }
}

/// Sorts in pieces small enough that a stop is noticed in time.
fn sort(keys: &mut [Key], budget: &Budget) -> Result<(), Stop> {
    budget.check()?;
    if keys.len() <= 1 << 23 {
        keys.sort_unstable();
        return Ok(());
    }
    let (below, _, above) = keys.select_nth_unstable(keys.len() / 2);
    sort(below, budget)?;
    sort(above, budget)
}
