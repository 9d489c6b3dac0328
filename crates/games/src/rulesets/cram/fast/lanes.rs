//! Several words that are worked on alike, which the compiler turns into vector instructions.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

/// One register of AVX-512, or two of AVX2. Most searches end after the first few moves.
pub(super) const LANES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [u64; LANES]);

impl Lanes {
    /// Each lane holds its own number.
    pub(super) const NUMBERS: Self = Self([0, 1, 2, 3, 4, 5, 6, 7]);

    #[inline(always)]
    pub(super) fn all(word: u64) -> Self {
        Self([word; LANES])
    }

    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |word, _| change(word))
    }

    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }

    /// The same, by way of memory.
    ///
    /// The compiler picks vectors by working back from stores of adjacent words. Where a long
    /// calculation starts or ends with single words, it would use short vectors or none.
    #[inline(always)]
    pub(super) fn stored(mut self) -> Self {
        std::hint::black_box(&mut self);
        self
    }

    /// The bits that any lane has.
    #[inline(always)]
    pub(super) fn union(self) -> u64 {
        self.0.iter().fold(0, |any, word| any | word)
    }

    /// A bit for each lane that is not 0.
    #[inline(always)]
    pub(super) fn nonzero(self) -> u32 {
        (0..LANES).fold(0, |lanes, lane| lanes | u32::from(self.0[lane] != 0) << lane)
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        self.zip(other, u64::min)
    }

    #[inline(always)]
    pub(super) fn count_ones(self) -> Self {
        self.map(|word| word.count_ones().into())
    }

    /// 1 in each lane where they agree, and else 0.
    #[inline(always)]
    pub(super) fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| u64::from(a == b))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $join:expr;)*) => {$(
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
    )*};
}

operators! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    BitXor bitxor |a, b| a ^ b;
    Add add u64::wrapping_add;
    Sub sub u64::wrapping_sub;
}

impl Mul<u64> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: u64) -> Self {
        self.map(|word| word.wrapping_mul(factor))
    }
}

impl Shl<u32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn shl(self, places: u32) -> Self {
        self.map(|word| word << places)
    }
}

impl Shr<u32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn shr(self, places: u32) -> Self {
        self.map(|word| word >> places)
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(|word| !word)
    }
}
