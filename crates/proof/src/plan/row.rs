//! Rows and their sums, in integers whose every operation is checked.

use super::Flaw;
use crate::{Rejection, Watch, require};

/// The whole numbers that a variable may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub(super) lower: i128,
    pub(super) upper: i128,
}

/// Says that the sum of each coefficient times its variable is at least `least`.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// Pairs of a variable and its coefficient.
    terms: Vec<(usize, i128)>,
    least: i128,
    /// It says so only of the points whose variables are within these ranges.
    pub(super) within: Vec<(usize, Range)>,
}

/// Like a [`Row`], with a coefficient for every variable.
pub(super) struct Sum {
    pub(super) coefficients: Vec<i128>,
    pub(super) least: i128,
}

/// `sum + a·b`.
pub(super) fn add_product(sum: i128, a: i128, b: i128) -> Result<i128, Flaw> {
    let result = a.checked_mul(b).and_then(|product| sum.checked_add(product));
    // Without the least number, every result can be negated.
    result.filter(|&result| result != i128::MIN).ok_or(Flaw::TooLarge)
}

/// `divisor` is positive.
pub(super) fn divide_rounding_up(number: i128, divisor: i128) -> i128 {
    number.div_euclid(divisor) + i128::from(number.rem_euclid(divisor) != 0)
}

impl Row {
    /// The row in lowest terms, which the same whole numbers within `ranges` satisfy.
    ///
    /// A variable with one value moves to the right side. The left side is then a multiple of the
    /// greatest common divisor of its coefficients, so the right side is rounded up to one too.
    pub(super) fn new(
        all_terms: impl IntoIterator<Item = (usize, i128)>,
        mut least: i128,
        ranges: &[Range],
    ) -> Result<Self, Flaw> {
        let mut terms = Vec::new();
        let mut divisor = 0;
        for (variable, coefficient) in all_terms {
            let Range { lower, upper } = ranges[variable];
            if lower == upper {
                least = add_product(least, -coefficient, lower)?;
            } else if coefficient != 0 {
                terms.push((variable, coefficient));
                divisor = common_divisor(divisor, coefficient.abs());
            }
        }
        let divisor = divisor.max(1);
        terms.iter_mut().for_each(|(_, coefficient)| *coefficient /= divisor);
        Ok(Self { terms, least: divide_rounding_up(least, divisor), within: Vec::new() })
    }

    #[cfg(test)]
    pub(super) fn holds_at(&self, point: &[i128]) -> bool {
        let left: i128 = self.terms.iter().map(|&(variable, it)| it * point[variable]).sum();
        let is_within = |&(variable, range): &(usize, Range)| {
            (range.lower..=range.upper).contains(&point[variable])
        };
        left >= self.least || !self.within.iter().all(is_within)
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.terms[..]) + size_of_val(&self.within[..])) as u64
    }
}

impl Sum {
    /// Each of some `rows` times its multiplier. As none is negative, it holds wherever they do,
    /// and they must all hold within `ranges`.
    pub(super) fn of(
        rows: &[Row],
        multipliers: impl IntoIterator<Item = (u32, i128)>,
        ranges: &[Range],
        watch: &mut Watch<'_>,
    ) -> Result<Self, Rejection> {
        watch.spend(ranges.len() as u64)?;
        let mut sum = Self { coefficients: vec![0; ranges.len()], least: 0 };
        for (number, multiplier) in multipliers {
            debug_assert!(multiplier >= 0);
            let row = rows.get(number as usize).ok_or(Flaw::Unknown(number))?;
            watch.spend((1 + row.terms.len() + row.within.len()) as u64)?;
            for &(variable, allowed) in &row.within {
                let Range { lower, upper } = ranges[variable];
                require(allowed.lower <= lower && upper <= allowed.upper, || {
                    Flaw::OutOfScope(number)
                })?;
            }
            sum.least = add_product(sum.least, multiplier, row.least)?;
            for &(variable, coefficient) in &row.terms {
                let total = &mut sum.coefficients[variable];
                *total = add_product(*total, multiplier, coefficient)?;
            }
        }
        Ok(sum)
    }

    /// By how much the left side exceeds the right at best, with each variable within its range.
    pub(super) fn slack(&self, ranges: &[Range]) -> Result<i128, Flaw> {
        let mut slack = -self.least;
        for (&coefficient, range) in self.coefficients.iter().zip(ranges) {
            let best = if coefficient > 0 { range.upper } else { range.lower };
            if best != 0 {
                slack = add_product(slack, coefficient, best)?;
            }
        }
        Ok(slack)
    }
}

fn common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 || a == 1 { a } else { common_divisor(b, a % b) }
}
