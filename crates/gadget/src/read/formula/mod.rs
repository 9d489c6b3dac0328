//! Boolean formulas. From tightest to loosest: `!`, `&`, `^`, `|`, `->`, `<->`.
//!
//! Languages disagree on where comparisons and `? :` belong in that list, so they need brackets
//! wherever it would matter.

mod comparison;

use hardnut_input::{Error, quoted};

use super::scanner::{Scanner, is_name};
use crate::model::{Relation, bits};

const DEEPEST_NESTING: usize = 100;
const LONGEST_FORMULA: usize = 1 << 20;

const NOT: &[&str] = &["!", "~", "¬", "not"];
const AND: &[&str] = &["&&", "&", "∧", "and"];
const XOR: &[&str] = &["^", "⊕", "xor"];
const OR: &[&str] = &["||", "|", "∨", "or"];
const IMPLIES: &[&str] = &["->", "=>", "→"];
const IFF: &[&str] = &["<->", "<=>", "↔"];
const KEYWORDS: [&str; 6] = ["not", "and", "xor", "or", "true", "false"];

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

type Parsed = Result<Relation, Error>;

impl Parser<'_> {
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

fn combine(first: &Relation, second: &Relation, apply: impl Fn(u64, u64) -> u64) -> Relation {
    Relation::from_words(first.arity(), |word| apply(first.table()[word], second.table()[word]))
}
