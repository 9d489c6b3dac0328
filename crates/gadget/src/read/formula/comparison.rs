//! Comparisons in a formula, whose sides may be sums, as in `a + b + 2*c <= 2`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use hardnut_input::Error;

use super::{AND, IFF, IMPLIES, OR, Parsed, Parser, Seen, XOR, combine};
use crate::model::Relation;
use crate::read::scanner::Scanner;

/// Each summand is added on every tuple, so this many take about a second in the widest formula.
const MOST_SUMMANDS: usize = 4096;
/// Each with the ways in which its left side may compare with its right. Longer ones come first.
const COMPARISONS: [(&[&str], &[Ordering]); 6] = [
    (&["=="], &[Equal]),
    (&["!=", "≠"], &[Less, Greater]),
    (&["<=", "≤"], &[Less, Equal]),
    (&[">=", "≥"], &[Greater, Equal]),
    (&["<"], &[Less]),
    (&[">"], &[Greater]),
];

const PLUS_IS_NOT_OR: &str = "+ adds numbers, as in a + b + c <= 2; for \"or\", write a | b";
const NEEDS_BRACKETS: &str = "mixing == or != with &, |, ->, ? or another comparison needs \
                              brackets, as in z == (x & y)";
const SUM_NEEDS_BRACKETS: &str = "mixing a sum or its comparison with &, ^, |, -> or ? needs \
                                  brackets, as in (a + b <= 1) & c";

/// A side of a comparison.
enum Side {
    Truth(Relation),
    /// Each relation counts with its factor where it holds.
    Summands(Vec<(i64, Relation)>),
}

impl Side {
    fn into_summands(self) -> Vec<(i64, Relation)> {
        match self {
            Self::Truth(tuples) => vec![(1, tuples)],
            Self::Summands(summands) => summands,
        }
    }
}

impl Parser<'_> {
    /// A formula up to the end of its brackets: one side, or two and their comparison.
    pub(super) fn whole(&mut self) -> Parsed {
        let outside = std::mem::take(&mut self.seen);
        let start = self.scanner;
        let left = self.side()?;
        let place = self.scanner;
        let value = match (self.comparison(), left) {
            (Some(ways), left) => {
                let right = self.side()?;
                self.compare([left, right], ways, place)?
            }
            (None, Side::Truth(value)) => value,
            (None, Side::Summands(_)) => return Err(start.invalid(PLUS_IS_NOT_OR)),
        };
        if self.seen.arrow && self.seen.conditional {
            let cause = "mixing ? with an arrow needs brackets, as in y <-> (s ? a : b)";
            return Err(start.invalid(cause));
        }
        self.seen = outside;
        Ok(value)
    }

    fn comparison(&mut self) -> Option<&'static [Ordering]> {
        if self.scanner.sees(IFF) {
            return None;
        }
        COMPARISONS.into_iter().find(|(symbols, _)| self.scanner.eat(symbols)).map(|(_, ways)| ways)
    }

    fn compare(&mut self, sides: [Side; 2], ways: &[Ordering], place: Scanner<'_>) -> Parsed {
        let is_chained = self.comparison().is_some();
        // Only == and != read alike in both directions.
        let is_equality = ways.contains(&Less) == ways.contains(&Greater);
        match &sides {
            [Side::Truth(left), Side::Truth(right)] if is_equality => {
                if is_chained || (Seen { parity: false, ..self.seen }) != Seen::default() {
                    return Err(place.invalid(NEEDS_BRACKETS));
                }
                let flip = if ways == [Equal] { !0 } else { 0 };
                return Ok(combine(left, right, |a, b| a ^ b ^ flip));
            }
            // Someone who writes y == a + b most likely means "or".
            [Side::Truth(lone), Side::Summands(sum)] | [Side::Summands(sum), Side::Truth(lone)]
                if is_equality
                    && !(lone.is_empty() || lone.is_full())
                    && sum.iter().all(|&(factor, _)| factor == 1) =>
            {
                return Err(place.invalid(
                    "for \"or\", write y == (a | b); for the number of ones, a + b - y == 0",
                ));
            }
            _ => {}
        }
        if is_chained || self.seen != Seen::default() {
            return Err(place.invalid(SUM_NEEDS_BRACKETS));
        }
        let mut difference = Sum::zero(self.columns.len());
        for (sign, side) in [1, -1].into_iter().zip(sides) {
            for (factor, tuples) in side.into_summands() {
                self.summands += 1;
                self.check_summands(0)?;
                difference.add(sign * factor, &tuples);
            }
        }
        Ok(difference.tuples_where(ways))
    }

    fn check_summands(&self, more: usize) -> Result<(), Error> {
        match self.summands + more <= MOST_SUMMANDS {
            true => Ok(()),
            false => {
                Err(self.scanner.invalid(format!("a formula has at most {MOST_SUMMANDS} summands")))
            }
        }
    }

    fn side(&mut self) -> Result<Side, Error> {
        let mut after_word = self.scanner;
        let is_number = after_word.word().is_some_and(|word| word.parse::<u32>().is_ok());
        let is_truth_value =
            matches!(self.scanner.peek_word(), Some("0" | "1")) && !after_word.sees(&["*"]);
        let first = match is_number && !is_truth_value {
            true => Side::Summands(vec![self.summand(1)?]),
            false => Side::Truth(self.equivalence()?),
        };
        let Some(mut sign) = self.sign() else { return self.end_of_side(first) };
        let mut summands = first.into_summands();
        loop {
            summands.push(self.summand(sign)?);
            self.check_summands(summands.len())?;
            match self.sign() {
                Some(next) => sign = next,
                None => return self.end_of_side(Side::Summands(summands)),
            }
        }
    }

    /// Refuses what cannot follow a side, where the reason can be guessed.
    fn end_of_side(&self, side: Side) -> Result<Side, Error> {
        let operators = [AND, XOR, OR, IMPLIES, IFF, &["?"]].concat();
        if self.scanner.sees(&["*", "·"]) {
            Err(self.scanner.invalid("* follows a number, as in 2*a; for \"and\", write a & b"))
        } else if self.scanner.peek_word().is_some() && !self.scanner.sees(&operators) {
            Err(self.scanner.expected("an operator, as in !a & b | c"))
        } else if matches!(side, Side::Summands(_)) && self.scanner.sees(&operators) {
            Err(self.scanner.invalid(SUM_NEEDS_BRACKETS))
        } else {
            Ok(side)
        }
    }

    fn sign(&mut self) -> Option<i64> {
        let is_minus = !self.scanner.sees(IMPLIES) && self.scanner.eat(&["-"]);
        if is_minus { Some(-1) } else { self.scanner.eat(&["+"]).then_some(1) }
    }

    /// A number, a literal, or both with `*` between them.
    fn summand(&mut self, sign: i64) -> Result<(i64, Relation), Error> {
        let Some(number) = self.scanner.peek_word().and_then(|word| word.parse::<u32>().ok())
        else {
            return Ok((sign, self.literal()?));
        };
        self.scanner.skip();
        let tuples = match self.scanner.eat(&["*"]) {
            true => self.literal()?,
            false => Relation::from_words(self.columns.len(), |_| !0),
        };
        Ok((sign * i64::from(number), tuples))
    }
}

/// The value of a sum on every tuple.
struct Sum(Vec<i64>);

impl Sum {
    fn zero(arity: usize) -> Self {
        Self(vec![0; 1 << arity])
    }

    /// Adds `amount` on the tuples of a relation of the same arity.
    fn add(&mut self, amount: i64, tuples: &Relation) {
        for (tuple, value) in (0..).zip(&mut self.0) {
            *value += amount * i64::from(tuples.contains(tuple));
        }
    }

    /// The tuples on which it compares with zero in one of these `ways`.
    fn tuples_where(&self, ways: &[Ordering]) -> Relation {
        let arity = self.0.len().ilog2() as usize;
        Relation::from_fn(arity, |tuple| ways.contains(&self.0[tuple as usize].cmp(&0)))
    }
}
