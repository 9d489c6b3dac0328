//! Boolean formulas. From tightest to loosest: `!`, `&`, `^`, `|`, `->`, `<->`.
//!
//! Languages disagree on where comparisons and `? :` belong in that list, so they need brackets
//! wherever it would matter. The sides of a comparison may be sums, as in `a + b + 2*c <= 2`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use hardnut_input::{Error, quoted};

use super::scanner::{Scanner, is_name};
use super::sum::Sum;
use crate::model::{Relation, bits};

const DEEPEST_NESTING: usize = 100;
const LONGEST_FORMULA: usize = 1 << 20;
/// Each summand is added on every tuple, so this many take about a second in the widest formula.
const MOST_SUMMANDS: usize = 4096;

const NOT: &[&str] = &["!", "~", "¬", "not"];
const AND: &[&str] = &["&&", "&", "∧", "and"];
const XOR: &[&str] = &["^", "⊕", "xor"];
const OR: &[&str] = &["||", "|", "∨", "or"];
const IMPLIES: &[&str] = &["->", "=>", "→"];
const IFF: &[&str] = &["<->", "<=>", "↔"];
/// Each with the ways in which its left side may compare with its right. Longer ones come first.
const COMPARISONS: [(&[&str], &[Ordering]); 6] = [
    (&["=="], &[Equal]),
    (&["!=", "≠"], &[Less, Greater]),
    (&["<=", "≤"], &[Less, Equal]),
    (&[">=", "≥"], &[Greater, Equal]),
    (&["<"], &[Less]),
    (&[">"], &[Greater]),
];
const KEYWORDS: [&str; 6] = ["not", "and", "xor", "or", "true", "false"];

const PLUS_IS_NOT_OR: &str = "+ adds numbers, as in a + b + c <= 2; for \"or\", write a | b";
const NEEDS_BRACKETS: &str = "mixing == or != with &, |, ->, ? or another comparison needs \
                              brackets, as in z == (x & y)";
const SUM_NEEDS_BRACKETS: &str = "mixing a sum or its comparison with &, ^, |, -> or ? needs \
                                  brackets, as in (a + b <= 1) & c";

/// Whether a formula reads `text` as a variable of that name.
pub fn is_variable(text: &str) -> bool {
    is_name(text) && !KEYWORDS.contains(&text) && !text.starts_with(char::is_numeric)
}

/// The variables of the formula that fills the rest of the line, as they first appear.
pub(super) fn variables(mut scanner: Scanner<'_>) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    while !scanner.is_at_end() {
        match scanner.peek_word() {
            Some(word) if !KEYWORDS.contains(&word) && !word.starts_with(char::is_numeric) => {
                let start = scanner;
                let name = scanner.variable()?;
                if !names.contains(&name) {
                    names.push(name);
                    start.check_arity(names.len())?;
                }
            }
            _ => scanner.skip(),
        }
    }
    Ok(names)
}

/// A remark if any of `columns` has a prime, which in many textbooks means "not".
pub(super) fn note_on_primes(columns: &[String]) -> Option<String> {
    let primed = || columns.iter().filter_map(|name| Some((name, name.strip_suffix('\'')?)));
    let is_column = |stem: &str| columns.iter().any(|name| name == stem);
    let (reading, stem) = match primed().find(|(_, stem)| is_column(stem)) {
        Some((name, stem)) => (format!("{stem} and {name} as two variables"), stem),
        None => primed().next().map(|(name, stem)| (format!("{name} as a name"), stem))?,
    };
    Some(format!("Read {reading}. For \"not {stem}\", write !{stem}."))
}

/// The values of `columns` that satisfy the formula that fills the rest of the line.
pub(super) fn formula(scanner: Scanner<'_>, columns: &[String]) -> Result<Relation, Error> {
    if scanner.rest().len() > LONGEST_FORMULA {
        return Err(scanner.invalid(format!("a formula has at most {LONGEST_FORMULA} bytes")));
    }
    let mut parser = Parser { scanner, columns, depth: 0, summands: 0, seen: Seen::default() };
    let relation = parser.whole()?;
    if !parser.scanner.is_at_end() {
        return Err(parser.scanner.expected("one of & | ^ -> <-> == != ? + <= >="));
    }
    scanner.check_arity(columns.len())?;
    Ok(relation)
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    columns: &'a [String],
    depth: usize,
    summands: usize,
    seen: Seen,
}

/// The kinds of operator that have occurred inside the present brackets.
#[derive(Clone, Copy, Default, PartialEq)]
struct Seen {
    /// `&` or `|`.
    connective: bool,
    parity: bool,
    /// `->` or `<->`.
    arrow: bool,
    conditional: bool,
}

/// A side of a comparison.
enum Side {
    Truth(Relation),
    /// Each relation counts with its factor where it holds.
    Summands(Vec<(i64, Relation)>),
}

type Parsed = Result<Relation, Error>;

impl Parser<'_> {
    fn whole(&mut self) -> Parsed {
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

    fn equivalence(&mut self) -> Parsed {
        self.pair(IFF, Self::implication, |a, b| !a ^ b)
    }

    fn implication(&mut self) -> Parsed {
        self.pair(IMPLIES, Self::conditional, |a, b| !a | b)
    }

    fn conditional(&mut self) -> Parsed {
        let condition = self.disjunction()?;
        if !self.scanner.eat(&["?"]) {
            return Ok(condition);
        }
        self.seen.conditional = true;
        let then = self.nested(Self::conditional)?;
        self.scanner.expect(":")?;
        let otherwise = self.nested(Self::conditional)?;
        let then = combine(&condition, &then, |condition, then| condition & then);
        let otherwise = combine(&condition, &otherwise, |condition, other| !condition & other);
        Ok(combine(&then, &otherwise, |a, b| a | b))
    }

    fn nested(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == DEEPEST_NESTING {
            let cause = format!("brackets and ? nest at most {DEEPEST_NESTING} deep");
            return Err(self.scanner.invalid(cause));
        }
        self.depth += 1;
        let inner = part(self);
        self.depth -= 1;
        inner
    }

    fn disjunction(&mut self) -> Parsed {
        self.chain(OR, Self::parity, |a, b| a | b)
    }

    fn parity(&mut self) -> Parsed {
        self.chain(XOR, Self::conjunction, |a, b| a ^ b)
    }

    fn conjunction(&mut self) -> Parsed {
        self.chain(AND, Self::literal, |a, b| a & b)
    }

    /// An operator that cannot be chained, because people would read the chain in several ways.
    fn pair(
        &mut self,
        symbols: &[&str],
        part: fn(&mut Self) -> Parsed,
        apply: fn(u64, u64) -> u64,
    ) -> Parsed {
        let first = part(self)?;
        if !self.scanner.eat(symbols) {
            return Ok(first);
        }
        self.seen.arrow = true;
        let second = part(self)?;
        let after = self.scanner;
        if self.scanner.eat(symbols) {
            return Err(after.invalid(format!("a chain of {} needs brackets", symbols[0])));
        }
        Ok(combine(&first, &second, apply))
    }

    fn chain(
        &mut self,
        symbols: &[&str],
        part: fn(&mut Self) -> Parsed,
        apply: fn(u64, u64) -> u64,
    ) -> Parsed {
        let mut value = part(self)?;
        while self.scanner.eat(symbols) {
            self.seen.connective |= symbols != XOR;
            self.seen.parity |= symbols == XOR;
            value = combine(&value, &part(self)?, apply);
        }
        Ok(value)
    }

    fn literal(&mut self) -> Parsed {
        let mut flip = 0u64;
        while self.scanner.eat(NOT) {
            flip = !flip;
        }
        let atom = self.atom()?;
        Ok(Relation::from_words(atom.arity(), |word| atom.table()[word] ^ flip))
    }

    fn atom(&mut self) -> Parsed {
        let arity = self.columns.len();
        let start = self.scanner;
        if self.scanner.eat(&["("]) {
            let inner = self.nested(Self::whole)?;
            return self.scanner.expect(")").map(|()| inner);
        }
        let name = self.scanner.name("a variable, 0, 1 or a bracket")?;
        match (name.as_str(), self.columns.iter().position(|column| *column == name)) {
            (_, Some(column)) => Ok(Relation::from_words(arity, |word| bits::ones(column, word))),
            ("0" | "false", _) => Ok(Relation::from_words(arity, |_| 0)),
            ("1" | "true", _) => Ok(Relation::from_words(arity, |_| !0)),
            _ => {
                let name = quoted(&name);
                let columns = self.columns.join(", ");
                Err(start
                    .invalid(format!("{name} is not 0, 1 or one of the variables ({columns})")))
            }
        }
    }
}

impl Side {
    fn into_summands(self) -> Vec<(i64, Relation)> {
        match self {
            Self::Truth(tuples) => vec![(1, tuples)],
            Self::Summands(summands) => summands,
        }
    }
}

fn combine(first: &Relation, second: &Relation, apply: impl Fn(u64, u64) -> u64) -> Relation {
    Relation::from_words(first.arity(), |word| apply(first.table()[word], second.table()[word]))
}
