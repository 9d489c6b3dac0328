//! Whole numbers of any size, for the few comparisons that neither floats nor 128 bits can decide.

use std::cmp::Ordering;

/// Digits in base 2^32, the lowest first. The last is not zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Natural(Vec<u32>);

impl Natural {
    /// `digits` · 10^`zeros`
    pub(super) fn new(digits: u128, zeros: u32) -> Self {
        let number = Self::trimmed((0..4).map(|place| (digits >> (32 * place)) as u32).collect());
        let ten = Self(vec![10]);
        (0..zeros).fold(number, |number, _| number.times(&ten))
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        let places = 0..=self.0.len().max(other.0.len());
        Self::carried(places.map(|place| self.digit(place) + other.digit(place)))
    }

    pub(super) fn abs_diff(&self, other: &Self) -> Self {
        if self < other {
            return other.abs_diff(self);
        }
        Self::carried((0..self.0.len()).map(|place| self.digit(place) - other.digit(place)))
    }

    /// It takes quadratic time.
    pub(super) fn times(&self, other: &Self) -> Self {
        let mut sums = vec![0; self.0.len() + other.0.len()];
        for i in 0..self.0.len() {
            for j in 0..other.0.len() {
                sums[i + j] += self.digit(i) * other.digit(j);
            }
        }
        Self::carried(sums.into_iter())
    }

    fn digit(&self, place: usize) -> i128 {
        self.0.get(place).copied().unwrap_or(0).into()
    }

    /// From a sum for each place. The shift rounds down, so a negative sum borrows.
    fn carried(sums: impl Iterator<Item = i128>) -> Self {
        let mut carry = 0;
        let mut digits = Vec::new();
        for sum in sums {
            digits.push((sum + carry) as u32);
            carry = (sum + carry) >> 32;
        }
        debug_assert_eq!(carry, 0);
        Self::trimmed(digits)
    }

    fn trimmed(mut digits: Vec<u32>) -> Self {
        while digits.last() == Some(&0) {
            digits.pop();
        }
        Self(digits)
    }
}

impl Ord for Natural {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_digits = || self.0.iter().rev().cmp(other.0.iter().rev());
        self.0.len().cmp(&other.0.len()).then_with(by_digits)
    }
}

impl PartialOrd for Natural {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_machine_where_that_can_follow() {
        let mut random = fastrand::Rng::with_seed(1);
        let natural = |number| Natural::new(number, 0);
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| u128::from(random.u64(..) >> random.u32(..64)));
            assert_eq!(natural(a).plus(&natural(b)), natural(a + b));
            assert_eq!(natural(a).times(&natural(b)), natural(a * b));
            assert_eq!(natural(a * a).abs_diff(&natural(b)), natural((a * a).abs_diff(b)));
            assert_eq!(natural(a * a).cmp(&natural(b * b)), a.cmp(&b));
            assert_eq!(Natural::new(a, 19), natural(a * 10u128.pow(19)));
        }
    }
}
