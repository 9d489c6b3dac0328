//! Which values are ids at all: every one, every n-th, or every working day.

/// Day 0 was a Thursday.
const MONDAY: i128 = -3;

/// The values at which ids are due, numbered in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grid {
    All,
    Stepped { anchor: i128, step: i128 },
    Weekdays,
}

impl Grid {
    /// The number of the first point that is not below `value`.
    #[inline]
    pub(super) fn rank(self, value: i128) -> i128 {
        match self {
            Self::All => value,
            Self::Stepped { anchor, step } => -(anchor - value).div_euclid(step),
            Self::Weekdays => {
                (value - MONDAY).div_euclid(7) * 5 + (value - MONDAY).rem_euclid(7).min(5)
            }
        }
    }

    #[inline]
    pub(super) fn point(self, rank: i128) -> i128 {
        match self {
            Self::All => rank,
            Self::Stepped { anchor, step } => anchor + rank * step,
            Self::Weekdays => MONDAY + rank.div_euclid(5) * 7 + rank.rem_euclid(5),
        }
    }

    /// The first point that is not below `value`.
    #[inline]
    pub(super) fn ceiling(self, value: i128) -> i128 {
        self.point(self.rank(value))
    }

    /// How many points lie in `first..=last`.
    #[inline]
    pub(super) fn count(self, first: i128, last: i128) -> u128 {
        (self.rank(last + 1) - self.rank(first)).max(0) as u128
    }
}
