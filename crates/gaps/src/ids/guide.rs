//! Which of several ways of writing ids the next one follows, guessed without a branch.
//!
//! Where series take turns, trying their prefixes one by one costs a mispredicted branch for each.
//! But an id is at least as long as the shortest prefix, and so many of its bytes mostly tell its own.

use crate::kernel::Affix;

/// Enough slots that a few prefixes seldom share one, in 4 KB that stay in the nearest cache.
const SLOT_BITS: u32 = 12;

pub(super) struct Guide {
    /// The length of the shortest prefix. The last eight bytes within that reach are hashed.
    reach: usize,
    /// By that hash, the number of a prefix. It may be stale, so the caller must check it.
    slots: Box<[u8; 1 << SLOT_BITS]>,
}

impl Guide {
    pub(super) fn new() -> Self {
        Self { reach: 0, slots: Box::new([0; 1 << SLOT_BITS]) }
    }

    /// Takes in the prefix with this `number`, which is below 256 and above all that are in use.
    pub(super) fn learn<'a>(&mut self, number: usize, prefix_of: impl Fn(usize) -> &'a Affix) {
        let is_nearer = number == 0 || prefix_of(number).bytes().len() < self.reach;
        if is_nearer {
            self.reach = prefix_of(number).bytes().len();
        }
        for number in if is_nearer { 0 } else { number }..=number {
            self.slots[self.slot(prefix_of(number).bytes())] = number as u8;
        }
    }

    /// The number of the likely prefix of the id with which `text` starts.
    #[inline(always)]
    pub(super) fn guess(&self, text: &[u8]) -> usize {
        self.slots[self.slot(text)].into()
    }

    #[inline(always)]
    fn slot(&self, text: &[u8]) -> usize {
        let length = self.reach.min(8);
        let rest = text.get(self.reach - length..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes) & !u64::MAX.unbounded_shl(8 * length as u32),
            None => rest.iter().take(length).rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        // Fibonacci hashing, as for the pages of a tally.
        (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
    }
}
