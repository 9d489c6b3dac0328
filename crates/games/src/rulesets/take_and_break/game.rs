//! The rules of a heap game.

use std::collections::BTreeMap;
use std::{fmt, iter};

use hardnut_budget::{Meter, Stop};
use hardnut_proof::period::Rule;

use super::names::MAX_DIGITS;
use super::period;
use crate::quotient::HeapFamily;
pub(super) use crate::quotient::Takes;
use crate::support::{Repetition, is_prime};

/// The bits of an octal digit: what taking that many tokens may leave.
pub(crate) const LEAVES_NOTHING: u8 = 1;
pub(crate) const LEAVES_ONE_HEAP: u8 = 2;
pub(crate) const LEAVES_TWO_HEAPS: u8 = 4;

type Digits<'a> = Box<dyn Iterator<Item = (u64, u8)> + 'a>;

/// A game in which a move takes tokens from one heap, and may split what is left in two.
///
/// It is parsed from a name such as `0.137`, `kayles`, `grundy` or `subtract:1,3,4`, in any case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapGame(pub(super) Family);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Family {
    /// The digits from the one before the point to the last that is not zero.
    Octal(Vec<u8>),
    Grundy,
    /// Ascending, positive and not empty.
    Subtract(Vec<u64>),
    SubtractSquares,
    SubtractPrimes,
    /// The base is at least 2.
    SubtractPowers(u64),
}

impl HeapGame {
    /// The game with this digit for each number of tokens taken, unless its code is too long.
    pub(crate) fn of_digits(digits: &BTreeMap<u64, u8>) -> Option<Self> {
        debug_assert!(digits.get(&0).is_none_or(|&digit| digit == LEAVES_TWO_HEAPS));
        let &last = digits.keys().last()?;
        if digits.values().all(|&digit| digit == LEAVES_NOTHING | LEAVES_ONE_HEAP) {
            return Some(Self(Family::Subtract(digits.keys().copied().collect())));
        }
        let code = (0..=last).map(|take| digits.get(&take).copied().unwrap_or(0));
        (last <= MAX_DIGITS as u64).then(|| Self(Family::Octal(code.collect())))
    }

    /// Whether there is a theorem by which a finite table can prove this game's period.
    pub fn period_can_be_proved(&self) -> bool {
        matches!(self.0, Family::Octal(_) | Family::Subtract(_))
    }

    /// Whether any move leaves two heaps.
    pub fn splits(&self) -> bool {
        match &self.0 {
            Family::Octal(digits) => digits.iter().any(|digit| digit & LEAVES_TWO_HEAPS != 0),
            family => *family == Family::Grundy,
        }
    }

    /// Each number of tokens up to `most` that may be taken, ascending, with its octal digit.
    pub(super) fn digits(&self, most: u64) -> impl Iterator<Item = (u64, u8)> {
        fn subtraction<'a>(takes: impl Iterator<Item = u64> + 'a) -> Digits<'a> {
            Box::new(takes.map(|take| (take, LEAVES_NOTHING | LEAVES_ONE_HEAP)))
        }
        let digits: Digits<'_> = match &self.0 {
            Family::Octal(digits) => Box::new((0..).zip(digits.iter().copied())),
            Family::Grundy => Box::new(iter::once((0, LEAVES_TWO_HEAPS))),
            Family::Subtract(set) => subtraction(set.iter().copied()),
            Family::SubtractSquares => subtraction((1..).map(|root| root * root)),
            Family::SubtractPrimes => subtraction((2..).filter(|&number| is_prime(number))),
            Family::SubtractPowers(base) => {
                subtraction(iter::successors(Some(1), |power| base.checked_mul(*power)))
            }
        };
        digits.take_while(move |&(take, _)| take <= most)
    }

    /// The moves of heaps below `end`.
    pub(super) fn takes(&self, end: usize) -> Takes {
        let with = |bit| {
            let allowed = self.digits(end as u64).filter(|(_, digit)| digit & bit != 0);
            allowed.map(|(take, _)| take as usize).collect()
        };
        Takes {
            leaving_nothing: with(LEAVES_NOTHING),
            leaving_one: with(LEAVES_ONE_HEAP),
            leaving_two: with(LEAVES_TWO_HEAPS),
            unequal: self.0 == Family::Grundy,
        }
    }

    /// The same rules, as a certificate states them.
    pub(super) fn stated(&self) -> Rule {
        match &self.0 {
            Family::Octal(_) => Rule::Octal(self.to_string()),
            Family::Grundy => Rule::Grundy,
            Family::Subtract(set) => Rule::Subtract(set.clone()),
            Family::SubtractSquares => Rule::SubtractSquares,
            Family::SubtractPrimes => Rule::SubtractPrimes,
            Family::SubtractPowers(base) => Rule::SubtractPowers(*base),
        }
    }
}

impl HeapFamily for HeapGame {
    fn name(&self) -> String {
        self.to_string()
    }

    fn splits(&self) -> bool {
        Self::splits(self)
    }

    fn takes(&self, end: usize) -> Takes {
        Self::takes(self, end)
    }

    fn stated(&self, _end: usize) -> Rule {
        Self::stated(self)
    }

    fn repetition(&self, labels: &[u16], meter: &mut Meter) -> Result<Option<Repetition>, Stop> {
        period::candidate(self, labels, meter)
    }
}

/// One spelling for each game, which parses back to it.
impl fmt::Display for HeapGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Family::Octal(digits) => {
                let after_point: String = digits[1..].iter().map(u8::to_string).collect();
                write!(f, "{}.{after_point:0<1}", digits[0])
            }
            Family::Grundy => f.write_str("grundy"),
            Family::Subtract(set) => {
                let takes: Vec<String> = set.iter().map(u64::to_string).collect();
                write!(f, "subtract:{}", takes.join(","))
            }
            Family::SubtractSquares => f.write_str("subtract:squares"),
            Family::SubtractPrimes => f.write_str("subtract:primes"),
            Family::SubtractPowers(base) => write!(f, "subtract:powers-of-{base}"),
        }
    }
}
