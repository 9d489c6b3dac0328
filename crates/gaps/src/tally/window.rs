//! The short cut for one dense range of keys: their bits are found by a subtraction, with no
//! look-up in the directory of pages.

use super::key::Key;
use crate::kernel::prefetch;

/// Shuffled ids miss the cache, so each one's word is asked for this many ids before its turn.
/// Tuned on a bitmap of 25 MB, where most words come from main memory: 32 takes twice as long.
/// Partitioning the ids first, and huge pages, both gained less there.
const LOOKAHEAD: usize = 128;

/// Consecutive keys whose bits are consecutive in a larger bitmap: key `first + i` is bit `i % 64`
/// of word `words.start + i / 64`. All its keys have the same bits from 64 up.
#[derive(Default)]
pub(super) struct Window {
    /// A multiple of 64, so a key's bit within its word is `key % 64`.
    pub first: Key,
    /// Empty until there is a window.
    pub words: std::ops::Range<usize>,
}

impl Window {
    /// Takes keys for as long as each is in the window and only sets a bit, and says how many.
    /// It always leaves the last [`LOOKAHEAD`], which spares the loop a test for the end.
    #[inline]
    pub(super) fn set_new_bits(&self, bitmap: &mut [u64], high: u32, lows: &[u64]) -> usize {
        debug_assert!(self.first % 64 == 0);
        debug_assert!(u128::from(self.first as u64) + 64 * self.words.len() as u128 <= 1 << 64);
        if self.first >> 64 != i128::from(high) {
            return 0;
        }
        let words = &mut bitmap[self.words.clone()];
        // A key below the window wraps to an offset of at least 2^64 − `first as u64`, which is
        // past the window's end. So the one bounds check of `get` tests both sides.
        let index = |low: u64| usize::try_from(low.wrapping_sub(self.first as u64) / 64);
        let upcoming = lows.get(LOOKAHEAD..).unwrap_or_default();
        for (done, (&low, &later)) in lows.iter().zip(upcoming).enumerate() {
            if let Some(word) = index(later).ok().and_then(|index| words.get(index)) {
                prefetch(word);
            }
            let bit = 1 << (low % 64);
            match index(low).ok().and_then(|index| words.get_mut(index)) {
                Some(word) if *word & bit == 0 => *word |= bit,
                _ => return done,
            }
        }
        upcoming.len()
    }
}
