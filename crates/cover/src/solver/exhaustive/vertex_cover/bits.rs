//! Sets of vertices in a fixed number of words, so that their loops unroll.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn insert(&mut self, vertex: usize) {
        self.0[vertex / 64] |= 1 << (vertex % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, vertex: usize) {
        self.0[vertex / 64] &= !(1 << (vertex % 64));
    }

    #[inline(always)]
    pub(super) fn contains(&self, vertex: usize) -> bool {
        self.0[vertex / 64] >> (vertex % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Its vertices, ascending.
    #[inline(always)]
    pub(super) fn iter(self) -> Vertices<WORDS> {
        // A branch on each word could not be predicted, so the words with a vertex are listed.
        let filled =
            (0..WORDS).fold(0, |filled, word| filled | u32::from(self.0[word] != 0) << word);
        Vertices { words: self.0, filled }
    }

    #[inline(always)]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

pub(super) struct Vertices<const WORDS: usize> {
    words: [u64; WORDS],
    /// A bit for each word that is not zero.
    filled: u32,
}

impl<const WORDS: usize> Iterator for Vertices<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = self.filled.trailing_zeros() as usize;
        let word = self.words.get_mut(place)?;
        let vertex = 64 * place + word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.filled &= self.filled - u32::from(*word == 0);
        Some(vertex)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(vertices: I) -> Self {
        let mut set = Self::EMPTY;
        vertices.into_iter().for_each(|vertex| set.insert(vertex));
        set
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |one, other| one & other)
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |one, other| one | other)
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |one, other| one & !other)
    }
}
