use std::fmt::Display;

use hardnut_input::{Error, Line, Message, quoted};

use super::builtin;
use crate::model::Relation;

const LONGEST_NAME: usize = 100;
/// Word processors turn an apostrophe into one of the others.
const PRIMES: [char; 3] = ['\'', '’', '′'];

/// Whether `text` reads back as a name, and as itself.
pub fn is_name(text: &str) -> bool {
    let stem = text.trim_end_matches('\'');
    !stem.is_empty() && stem.chars().all(is_in_a_word) && text.chars().count() <= LONGEST_NAME
}

fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Walks along one line, without its comment. It always rests on something other than a space.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    line: Line<'a>,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(line: Line<'a>) -> Self {
        let content = line.text.split('#').next().unwrap_or_default();
        Self { line, rest: content.trim_start() }
    }

    pub fn rest(&self) -> &'a str {
        self.rest.trim_end()
    }

    pub fn line_number(&self) -> u64 {
        self.line.number
    }

    /// Whether one of `symbols` comes next, as for [`eat`](Self::eat).
    pub fn sees(mut self, symbols: &[&str]) -> bool {
        self.eat(symbols)
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Passes the first of `symbols` that comes next. One made of letters must be a whole word.
    pub fn eat(&mut self, symbols: &[&str]) -> bool {
        let comes_next = |symbol: &&&str| match symbol.starts_with(char::is_alphabetic) {
            true => self.peek_word() == Some(symbol),
            false => self.rest.starts_with(**symbol),
        };
        symbols.iter().find(comes_next).map(|symbol| self.advance(symbol.len())).is_some()
    }

    pub fn expect(&mut self, symbol: &str) -> Result<(), Error> {
        if self.eat(&[symbol]) { Ok(()) } else { Err(self.expected(quoted(symbol))) }
    }

    /// Letters, digits and underscores, with any primes after them.
    pub fn peek_word(&self) -> Option<&'a str> {
        let after_stem = self.rest.trim_start_matches(is_in_a_word);
        let length = self.rest.len() - after_stem.trim_start_matches(PRIMES).len();
        (after_stem.len() < self.rest.len()).then(|| &self.rest[..length])
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.peek_word().inspect(|word| self.advance(word.len()))
    }

    /// Passes one word, or else one character.
    pub fn skip(&mut self) {
        if self.word().is_none() {
            self.advance(self.rest.chars().next().map_or(0, char::len_utf8));
        }
    }

    /// A word, with its primes as apostrophes. Messages call it `what`.
    pub fn name(&mut self, what: &str) -> Result<String, Error> {
        if self.peek_word().is_some_and(|word| word.chars().nth(LONGEST_NAME).is_some()) {
            return Err(self.invalid(format!("a name has at most {LONGEST_NAME} characters")));
        }
        let word = self.word().ok_or_else(|| self.expected(what))?;
        Ok(word.replace(PRIMES, "'"))
    }

    /// A name that does not begin with a digit, so that it cannot be taken for a constant.
    pub fn variable(&mut self) -> Result<String, Error> {
        if self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(self.expected("a variable, which begins with a letter"));
        }
        self.name("a variable")
    }

    /// Distinct variables, separated by commas or spaces, as many as a relation can have.
    pub fn columns(&mut self) -> Result<Vec<String>, Error> {
        let mut columns = Vec::new();
        while self.peek_word().is_some() {
            let start = *self;
            let name = self.variable()?;
            if columns.contains(&name) {
                return Err(start.invalid(format!("{} is listed twice", quoted(&name))));
            }
            columns.push(name);
            start.check_arity(columns.len())?;
            self.eat(&[",", ";"]);
        }
        Ok(columns)
    }

    /// The relation with this built-in name, if it is one.
    pub fn builtin(&self, name: &str) -> Result<Option<Relation>, Error> {
        builtin(name).transpose().map_err(|arity| self.too_wide(arity))
    }

    pub fn check_arity(&self, arity: usize) -> Result<(), Error> {
        if (1..=Relation::MAX_ARITY).contains(&arity) { Ok(()) } else { Err(self.too_wide(arity)) }
    }

    pub fn expected(&self, what: impl Display) -> Error {
        match self.rest() {
            "" => self.invalid(format!("expected {what}, but the line ends")),
            rest => self.invalid(format!("expected {what}, but found {}", quoted(rest))),
        }
    }

    /// An error at the place where it rests.
    pub fn invalid(&self, cause: impl Into<Message>) -> Error {
        let content = self.line.text.split('#').next().unwrap_or_default();
        let passed = &content[..content.len() - self.rest.len()];
        self.line.invalid(cause).at_column(passed.chars().count() as u64 + 1)
    }

    fn too_wide(&self, arity: usize) -> Error {
        let most = Relation::MAX_ARITY;
        self.invalid(format!("a relation has from 1 to {most} columns, and this has {arity}"))
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }
}
