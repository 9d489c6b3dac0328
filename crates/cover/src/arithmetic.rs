//! What both solvers compute with whole numbers.

use std::ops::Rem;

/// Euclid's algorithm. It returns at once from 1, where a fold over many numbers soon arrives.
pub(crate) fn common_divisor<T: Copy + PartialEq + From<u8> + Rem<Output = T>>(a: T, b: T) -> T {
    if a == T::from(1) || b == T::from(0) { a } else { common_divisor(b, a % b) }
}
