//! The values of the small parts that moves have lately split off.
//!
//! A third of all moves leave such a part, and the same few come up again and again. Here they are
//! found as they lie, without the images that make a key, and with no branch.

use std::hint::select_unpredictable;

use super::nimbers::MULTIPLIER;

/// 32 kB in all. Four times as many slots are no faster, and a quarter as many are 2% slower.
const SLOT_BITS: u32 = 12;

/// The slot tells the top bits of a hash, so an entry has room for a value in their place.
const VALUE_BITS: u32 = u8::BITS;

/// Each slot keeps the last part that came to it.
///
/// A slot starts as 0, which is right for the part with no squares. It is the entry of no other
/// part, whose hash is odd.
pub(super) struct Scraps([u64; 1 << SLOT_BITS]);

impl Scraps {
    pub(super) fn new() -> Self {
        Self([0; 1 << SLOT_BITS])
    }

    /// Takes a part to be valued, and returns the squares that are still open and the value of the
    /// rest: all of them and 0, or none and its value.
    #[inline(always)]
    pub(super) fn settle(&self, squares: u64) -> (u64, u64) {
        let (slot, entry) = locate(squares);
        let difference = self.0[slot] ^ entry;
        select_unpredictable(difference >> VALUE_BITS == 0, (0, difference), (squares, 0))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, squares: u64, value: u32) {
        debug_assert!(value >> VALUE_BITS == 0);
        let (slot, entry) = locate(squares);
        self.0[slot] = entry | u64::from(value);
    }
}

/// The slot of a part, and its entry there with the value 0. Two parts agree in both only if one is
/// a shift of the other.
#[inline(always)]
fn locate(squares: u64) -> (usize, u64) {
    let shifted = squares >> (squares.trailing_zeros() % u64::BITS);
    let hash = shifted.wrapping_mul(MULTIPLIER);
    ((hash >> (u64::BITS - SLOT_BITS)) as usize, hash << VALUE_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_gets_its_own_value_or_none_however_many_share_its_slot() {
        let value_of = |squares: u64| squares.count_ones();
        let mut scraps = Scraps::new();
        assert_eq!(scraps.settle(0), (0, 0));
        for squares in (1..1 << 16).step_by(2) {
            assert_eq!(scraps.settle(squares), (squares, 0));
            scraps.set(squares, value_of(squares));
            assert_eq!(scraps.settle(squares << 7), (0, value_of(squares).into()));
        }
        for squares in 0..1 << 17 {
            let found = scraps.settle(squares);
            assert!(found == (squares, 0) || found == (0, value_of(squares).into()), "{squares:b}");
        }
    }
}
