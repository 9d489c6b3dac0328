//! Numbers that depend on a heap which is as large as need be.

use std::cmp::Ordering;

/// `slope`·m + `constant`, for a heap of 2m or 2m + 1 tokens. With half the heap as the unit, a
/// rule may divide the heap by 2. The derived order is the one that holds for all large m.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Affine {
    pub slope: i64,
    pub constant: i64,
}

impl Affine {
    pub const HALF: Self = Self { slope: 1, constant: 0 };

    pub fn of(constant: i64) -> Self {
        Self { slope: 0, constant }
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.slope == 0).then_some(self.constant)
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let slope = self.slope.checked_add(other.slope)?;
        Some(Self { slope, constant: self.constant.checked_add(other.constant)? })
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        self.plus(other.times(-1)?)
    }

    pub fn times(self, factor: i64) -> Option<Self> {
        let slope = self.slope.checked_mul(factor)?;
        Some(Self { slope, constant: self.constant.checked_mul(factor)? })
    }

    /// Its value for this m, if that fits.
    pub fn at(self, half: u64) -> Option<i64> {
        (i128::from(self.slope) * i128::from(half) + i128::from(self.constant)).try_into().ok()
    }
}

/// An m from which all the comparisons that were made through it come out as they did.
#[derive(Default)]
pub(super) struct Threshold(pub u64);

impl Threshold {
    pub fn compare(&mut self, left: Affine, right: Affine) -> Ordering {
        let constants = left.constant.abs_diff(right.constant);
        // Past the point where they cross, the slopes decide.
        if let Some(crossing) = constants.checked_div(left.slope.abs_diff(right.slope)) {
            self.0 = self.0.max(crossing.saturating_add(1));
        }
        left.cmp(&right)
    }
}
