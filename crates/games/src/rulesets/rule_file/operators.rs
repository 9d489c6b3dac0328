//! The arithmetic of rule files, on signed 64-bit numbers. Truth is 1, and falsehood 0.

use hardnut_budget::Stop;

use super::lists::MOST_ITEMS;
use crate::support::{gcd, is_prime};

/// Why an expression has no value. It is as wide as a value, so that a result fits two registers.
#[repr(i64)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("overflow: a number is beyond 64 bits")]
    Overflow,
    #[error("division by zero")]
    DivisionByZero,
    #[error("isqrt of a negative number")]
    NegativeRoot,
    #[error("pow with a negative exponent")]
    NegativePower,
    #[error("a shift by a negative number")]
    NegativeShift,
    #[error("a negative number has no bits to count")]
    NegativeBits,
    #[error("a step of 0")]
    ZeroStep,
    #[error("a negative index; the last item of xs is xs[len(xs) - 1], and max(0, i) stops at 0")]
    NegativeIndex,
    #[error("an index past the end; the first item of xs is xs[0]")]
    PastTheEnd,
    #[error("min or max of an empty list")]
    EmptyList,
    #[error("a string where one character is needed")]
    NotOneCharacter,
    #[error("a list of more than {MOST_ITEMS} items")]
    LongList,
    #[error("too many long lists at once")]
    ManyLists,
    #[error("a move that leaves more than {MOST_ITEMS} terms")]
    ManyTerms,
    #[error("a move that does not fit in memory")]
    NoRoom,
    /// No fault of the rule's. The meter, which keeps failing, tells which limit it was.
    #[error("a limit ran out")]
    Stopped,
}

impl From<Stop> for Fault {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Not,
    Abs,
    Isqrt,
    IsPrime,
    Popcount,
    BitLength,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Gcd,
    Xor,
    Pow,
    BitAnd,
    BitOr,
    ShiftLeft,
    ShiftRight,
}

impl Unary {
    pub const FUNCTIONS: [Self; 5] =
        [Self::Abs, Self::Isqrt, Self::IsPrime, Self::Popcount, Self::BitLength];

    pub fn name(self) -> &'static str {
        match self {
            Self::Negate => "negate",
            Self::Not => "not",
            Self::Abs => "abs",
            Self::Isqrt => "isqrt",
            Self::IsPrime => "is_prime",
            Self::Popcount => "popcount",
            Self::BitLength => "bit_length",
        }
    }

    pub fn apply(self, a: i64) -> Result<i64, Fault> {
        match self {
            Self::Negate => a.checked_neg().ok_or(Fault::Overflow),
            Self::Not => Ok((a == 0).into()),
            Self::Abs => a.checked_abs().ok_or(Fault::Overflow),
            Self::Isqrt => a.checked_isqrt().ok_or(Fault::NegativeRoot),
            Self::IsPrime => Ok(u64::try_from(a).is_ok_and(is_prime).into()),
            Self::Popcount | Self::BitLength if a < 0 => Err(Fault::NegativeBits),
            Self::Popcount => Ok(a.count_ones().into()),
            Self::BitLength => Ok((i64::BITS - a.leading_zeros()).into()),
        }
    }
}

impl Binary {
    pub const FUNCTIONS: [Self; 5] = [Self::Min, Self::Max, Self::Gcd, Self::Xor, Self::Pow];

    pub fn name(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Min => "min",
            Self::Max => "max",
            Self::Gcd => "gcd",
            Self::Xor => "xor",
            Self::Pow => "pow",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
        }
    }

    pub fn is_comparison(self) -> bool {
        use Binary::*;
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }

    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Fault> {
        let result = match self {
            Self::Or => Some((a != 0 || b != 0).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::Remainder if b == 0 => return Err(Fault::DivisionByZero),
            Self::Divide => a.checked_div(b).map(|quotient| quotient - i64::from(rounds_up(a, b))),
            Self::Remainder => Some(a.wrapping_rem(b) + if rounds_up(a, b) { b } else { 0 }),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok(),
            Self::Xor => Some(a ^ b),
            Self::Pow if b < 0 => return Err(Fault::NegativePower),
            // An exponent beyond 32 bits overflows, or matters only by its parity.
            Self::Pow => a.checked_pow(b.try_into().unwrap_or(u32::MAX - 1 + (b % 2) as u32)),
            Self::BitAnd => Some(a & b),
            Self::BitOr => Some(a | b),
            Self::ShiftLeft | Self::ShiftRight if b < 0 => return Err(Fault::NegativeShift),
            // By 64 places, all but 0 overflows already, and still fits in 128 bits.
            Self::ShiftLeft => (i128::from(a) << b.min(64)).try_into().ok(),
            Self::ShiftRight => Some(a >> b.min(63)),
        };
        result.ok_or(Fault::Overflow)
    }
}

/// Whether division towards zero gives more than the floor.
#[inline]
fn rounds_up(a: i64, b: i64) -> bool {
    (a < 0) != (b < 0) && a.wrapping_rem(b) != 0
}
