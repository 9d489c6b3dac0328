//! The counts of one page, added up from any planes and read back as runs.

use super::key::Key;
use super::pages::{PLANE_WORDS, Plane};
use crate::run::Run;

const KEYS: usize = 64 * PLANE_WORDS;

/// As an iterator, it yields the longest runs of equal count, ascending.
pub(super) struct PageCounts {
    /// The key of bit 0.
    first: Key,
    /// Bit `i` of plane `d` is binary digit `d` of the count of key `first + i`. A count is at most
    /// the number of rows, a `u64`, so there are at most 64 planes.
    digits: Vec<Plane>,
    /// All keys before this bit have been yielded.
    position: usize,
}

impl PageCounts {
    pub(super) fn zero(first: Key) -> Self {
        Self { first, digits: Vec::new(), position: 0 }
    }

    /// Adds 2^`power` to the count of each key in `plane`, by a ripple-carry adder on whole words.
    pub(super) fn add(&mut self, power: usize, plane: &Plane) {
        let mut carries = *plane;
        for power in power.. {
            if self.digits.len() <= power {
                self.digits.resize(power + 1, [0; PLANE_WORDS]);
            }
            let mut any_carry = 0;
            for (digit, carry) in self.digits[power].iter_mut().zip(&mut carries) {
                let both = *digit & *carry;
                *digit ^= *carry;
                *carry = both;
                any_carry |= both;
            }
            if any_carry == 0 {
                return;
            }
        }
    }

    fn count_at(&self, bit: usize) -> u64 {
        let digits = self.digits.iter().rev().map(|plane| plane[bit / 64] >> (bit % 64) & 1);
        digits.fold(0, |count, digit| count << 1 | digit)
    }

    /// The first bit from `start` on whose count is not `count`, or else [`KEYS`].
    fn end_of_count(&self, count: u64, start: usize) -> usize {
        let mut unpassed = u64::MAX << (start % 64);
        for word in start / 64..PLANE_WORDS {
            let mut differing = 0;
            for (power, plane) in self.digits.iter().enumerate() {
                // Negating a digit of 1 gives all ones.
                differing |= plane[word] ^ (count >> power & 1).wrapping_neg();
            }
            if differing & unpassed != 0 {
                return 64 * word + (differing & unpassed).trailing_zeros() as usize;
            }
            unpassed = u64::MAX;
        }
        KEYS
    }
}

impl Iterator for PageCounts {
    type Item = Run;

    fn next(&mut self) -> Option<Run> {
        let start = Some(self.end_of_count(0, self.position)).filter(|&start| start < KEYS)?;
        let times = self.count_at(start);
        self.position = self.end_of_count(times, start);
        debug_assert!(times > 0 && start < self.position);
        let key = |bit: usize| self.first + bit as i128;
        Some(Run { first: key(start), last: key(self.position - 1), times })
    }
}
