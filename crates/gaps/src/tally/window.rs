//! The short cut for one dense range of keys: their bits are found by a subtraction.

use super::key::Key;
use crate::kernel::prefetch;

/// Shuffled ids miss the cache, so each one's word is asked for this many ids before its turn.
const LOOKAHEAD: usize = 32;

/// Consecutive keys whose bits are consecutive in a larger bitmap.
#[derive(Default)]
pub(super) struct Window {
    /// A multiple of 64.
    pub first: Key,
    pub words: std::ops::Range<usize>,
}

impl Window {
    /// Takes keys for as long as each is in the window and only sets a bit, and says how many.
    #[inline]
    pub(super) fn set_new_bits(&self, bitmap: &mut [u64], high: u32, lows: &[u64]) -> usize {
        if self.first >> 64 != i128::from(high) {
            return 0;
        }
        let words = &mut bitmap[self.words.clone()];
        let index = |low: u64| usize::try_from(low.wrapping_sub(self.first as u64) / 64);
        let later = lows.get(LOOKAHEAD..).unwrap_or_default();
        for (done, (&low, &later)) in lows.iter().zip(later).enumerate() {
            index(later).ok().and_then(|index| words.get(index)).inspect(|word| prefetch(*word));
            let bit = 1 << (low % 64);
            match index(low).ok().and_then(|index| words.get_mut(index)) {
                Some(word) if *word & bit == 0 => *word |= bit,
                _ => return done,
            }
        }
        later.len()
    }
}
