//! The moves of a heap game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Flaw;
use crate::{Rejection, Watch};

/// A game in which a move takes tokens from one heap, and may split the rest in two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// An octal code, such as `0.137`.
    Octal(String),
    /// Split a heap into two unequal heaps.
    Grundy,
    /// Take one of these numbers, which are positive and ascend.
    Subtract(Vec<u64>),
    /// Take a square number.
    SubtractSquares,
    /// Take a prime number.
    SubtractPrimes,
    /// Take 1 or a higher power of this base.
    SubtractPowers(u64),
}

/// A number of tokens that may be taken, and what that may leave.
#[derive(Clone, Copy)]
pub(crate) struct Take {
    pub tokens: u64,
    pub may_leave_nothing: bool,
    pub may_leave_one: bool,
    pub may_leave_two: bool,
}

impl Take {
    fn of_digit(tokens: u64, digit: u8) -> Self {
        let [may_leave_nothing, may_leave_one, may_leave_two] = [1, 2, 4].map(|b| digit & b != 0);
        Self { tokens, may_leave_nothing, may_leave_one, may_leave_two }
    }
}

impl Rule {
    pub(crate) fn validate(&self) -> Result<(), Flaw> {
        let is_valid = match self {
            Self::Octal(code) => match code.as_bytes() {
                [b'0' | b'4', b'.', digits @ ..] => {
                    !digits.is_empty() && digits.iter().all(|digit| (b'0'..=b'7').contains(digit))
                }
                _ => false,
            },
            Self::Subtract(set) => set.first() > Some(&0) && set.is_sorted_by(|a, b| a < b),
            Self::SubtractPowers(base) => *base >= 2,
            Self::Grundy | Self::SubtractSquares | Self::SubtractPrimes => true,
        };
        if is_valid { Ok(()) } else { Err(Flaw::NoGame) }
    }

    /// The move that takes exactly `tokens`, which may allow nothing. The rule must be valid.
    pub(crate) fn take(&self, tokens: u64, watch: &mut Watch<'_>) -> Result<Take, Rejection> {
        let is_in_set = match self {
            Self::Octal(code) => {
                let mut digits = code.bytes().take(1).chain(code.bytes().skip(2));
                let digit = usize::try_from(tokens).ok().and_then(|place| digits.nth(place));
                return Ok(Take::of_digit(tokens, digit.map_or(0, |digit| digit - b'0')));
            }
            Self::Grundy => return Ok(Take::of_digit(tokens, if tokens == 0 { 4 } else { 0 })),
            Self::Subtract(set) => set.binary_search(&tokens).is_ok(),
            Self::SubtractSquares => tokens > 0 && tokens.isqrt().pow(2) == tokens,
            Self::SubtractPrimes => is_prime(tokens, watch)?,
            // The power is at most `tokens`, so it cannot overflow.
            Self::SubtractPowers(base) => tokens > 0 && base.pow(tokens.ilog(*base)) == tokens,
        };
        Ok(Take::of_digit(tokens, if is_in_set { 3 } else { 0 }))
    }

    /// The moves that take fewer than `end` tokens and may leave something or nothing, ascending.
    pub(crate) fn takes(&self, end: u64, watch: &mut Watch<'_>) -> Result<Vec<Take>, Rejection> {
        let amounts: Box<dyn Iterator<Item = u64>> = match self {
            Self::Subtract(set) => Box::new(set.iter().copied()),
            rule => Box::new(0..=rule.widest_take().unwrap_or(end)),
        };
        let mut takes = Vec::new();
        for tokens in amounts.take_while(|&tokens| tokens < end) {
            watch.spend(1)?;
            let take = self.take(tokens, watch)?;
            if take.may_leave_nothing || take.may_leave_one || take.may_leave_two {
                takes.push(take);
                watch.expect_numbers(2 * takes.len())?;
            }
        }
        Ok(takes)
    }

    /// Shows `visit` the two heaps that each of the `takes` can leave of `heap`, with 0 for none.
    pub(crate) fn visit_options(
        &self,
        takes: &[Take],
        heap: u64,
        watch: &mut Watch<'_>,
        mut visit: impl FnMut(u64, u64),
    ) -> Result<(), Rejection> {
        for take in takes.iter().take_while(|take| take.tokens <= heap) {
            let rest = heap - take.tokens;
            if (rest == 0 && take.may_leave_nothing) || (rest > 0 && take.may_leave_one) {
                visit(0, rest);
            }
            let splits = if take.may_leave_two { self.widest_split(rest) } else { 0 };
            watch.spend(1 + splits)?;
            (1..=splits).for_each(|smaller| visit(smaller, rest - smaller));
        }
        Ok(())
    }

    /// Whether any number of tokens may be taken from a heap of up to `heap`, which is not 0.
    pub(crate) fn is_nim_up_to(&self, heap: u64) -> bool {
        // The numbers are positive and ascend, so none is missing before this one.
        let last = usize::try_from(heap - 1).unwrap_or(usize::MAX);
        matches!(self, Self::Subtract(set) if set.get(last) == Some(&heap))
    }

    /// The most tokens that a move may take, if there is a most.
    pub(crate) fn widest_take(&self) -> Option<u64> {
        match self {
            // The place of the last digit that is not 0. The first digit and the point remain.
            Self::Octal(code) => Some(code.trim_end_matches('0').len() as u64 - 2),
            Self::Grundy => Some(0),
            Self::Subtract(set) => set.last().copied(),
            Self::SubtractSquares | Self::SubtractPrimes | Self::SubtractPowers(_) => None,
        }
    }

    /// The largest that the smaller heap may be when `rest` tokens are split.
    pub(crate) fn widest_split(&self, rest: u64) -> u64 {
        if matches!(self, Self::Grundy) { rest.saturating_sub(1) / 2 } else { rest / 2 }
    }
}

/// By trial division.
pub(crate) fn is_prime(number: u64, watch: &mut Watch<'_>) -> Result<bool, Rejection> {
    for divisor in 2..=number.isqrt() {
        watch.spend(1)?;
        if number.is_multiple_of(divisor) {
            return Ok(false);
        }
    }
    Ok(number >= 2)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Octal(code) => write!(f, "the octal game {code}"),
            Self::Grundy => f.write_str("Grundy's game"),
            Self::Subtract(set) => write!(f, "the subtraction game {set:?}"),
            Self::SubtractSquares => f.write_str("the game of subtracting squares"),
            Self::SubtractPrimes => f.write_str("the game of subtracting primes"),
            Self::SubtractPowers(base) => write!(f, "the game of subtracting powers of {base}"),
        }
    }
}
