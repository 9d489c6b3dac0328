//! Gomory's mixed-integer cut, for variables that are all whole.
//!
//! Measure each variable from one of its bounds, so that it becomes a whole number t ≥ 0, and let
//! s ≥ 0 be the whole number by which a row exceeds its right side. The sum of the rows with
//! multipliers m is then an equation, `Σ a·t + Σ (−m)·s = b`.
//!
//! Let d be the modulus, and let r and r₀ be the remainders of a and b. The function
//!
//! ```text
//! f(a) = min(r·(d − r₀), (d − r)·r₀)
//! ```
//!
//! rises in a straight line from f(0) = 0 to its peak at r₀, and falls in one to f(d) = 0. It is
//! subadditive: f(x + y) ≤ f(x) + f(y). So `Σ f(a)·t + Σ f(−m)·s ≥ f(b)`, and writing each s out as
//! its row gives a row in t alone. Since t ≥ 0 is whole, that may be divided and rounded up.

use super::model::Model;
use super::row::{Range, Row, Sum, add_product, divide_rounding_up};
use super::{Cut, Flaw};
use crate::{Rejection, Watch, require};

/// Up to here, a product of two remainders fits in an `i128`.
const MAX_MODULUS: u64 = 1 << 62;

impl Model {
    pub(super) fn add_cut(&mut self, cut: &Cut, watch: &mut Watch<'_>) -> Result<(), Rejection> {
        require(cut.modulus > 0 && cut.divisor > 0, || Flaw::ZeroDivisor)?;
        require(cut.modulus <= MAX_MODULUS, || Flaw::TooLarge)?;
        let modulus = i128::from(cut.modulus);
        let divisor = i128::try_from(cut.divisor).map_err(|_| Flaw::TooLarge)?;
        let mut ranges = self.ranges.clone();
        let mut within = Vec::new();
        for &(variable, lower, upper) in &cut.within {
            let range = ranges.get_mut(variable as usize).ok_or(Flaw::Unknown(variable))?;
            *range = Range { lower: lower.into(), upper: upper.into() };
            within.push((variable as usize, *range));
        }
        let shift = Shift::new(&ranges, &cut.from_upper)?;

        let multipliers = cut.multipliers.iter().map(|&(row, m)| (row, i128::from(m)));
        let equation = shift.apply(Sum::of(&self.rows, multipliers.clone(), &ranges, watch)?)?;
        let peak = equation.least.rem_euclid(modulus);
        let f = |a: i128| {
            let remainder = a.rem_euclid(modulus);
            (remainder * (modulus - peak)).min((modulus - remainder) * peak)
        };
        let on_slacks = multipliers.map(|(row, m)| (row, f(-m)));
        let mut sum = shift.apply(Sum::of(&self.rows, on_slacks, &ranges, watch)?)?;
        for (total, a) in sum.coefficients.iter_mut().zip(equation.coefficients) {
            *total = divide_rounding_up(add_product(*total, f(a), 1)?, divisor);
        }
        sum.least = divide_rounding_up(add_product(sum.least, f(equation.least), 1)?, divisor);

        let Sum { coefficients, least } = shift.undo(sum)?;
        let mut row = Row::new(coefficients.into_iter().enumerate(), least, &self.ranges)?;
        row.within = within;
        self.rows.push(row);
        Ok(())
    }
}

/// For each variable x, the `(origin, sign)` with which x = origin + sign·t.
struct Shift(Vec<(i128, i128)>);

impl Shift {
    fn new(ranges: &[Range], from_upper: &[u32]) -> Result<Self, Flaw> {
        let mut shifts: Vec<_> = ranges.iter().map(|range| (range.lower, 1)).collect();
        for &variable in from_upper {
            let range = ranges.get(variable as usize).ok_or(Flaw::Unknown(variable))?;
            shifts[variable as usize] = (range.upper, -1);
        }
        Ok(Self(shifts))
    }

    /// From a sum in x to the same in t.
    fn apply(&self, mut sum: Sum) -> Result<Sum, Flaw> {
        for (coefficient, &(origin, sign)) in sum.coefficients.iter_mut().zip(&self.0) {
            sum.least = add_product(sum.least, -*coefficient, origin)?;
            *coefficient *= sign;
        }
        Ok(sum)
    }

    /// From a sum in t to the same in x.
    fn undo(&self, mut sum: Sum) -> Result<Sum, Flaw> {
        for (coefficient, &(origin, sign)) in sum.coefficients.iter_mut().zip(&self.0) {
            *coefficient *= sign;
            sum.least = add_product(sum.least, *coefficient, origin)?;
        }
        Ok(sum)
    }
}
