//! The words that spell one position.

use hardnut_budget::Budget;
use hardnut_input::{Files, quoted};

use super::Shelf;
use crate::Error;

/// The largest heap, and the largest number in any position.
pub(crate) const LARGEST_NUMBER: u64 = (1 << 63) - 1;

/// A game's name and what follows it, up to the next `+`.
pub(crate) struct Words<'a> {
    /// As it was typed, in any case.
    pub(crate) name: &'a str,
    pub(crate) arguments: &'a [String],
    pub(crate) files: &'a dyn Files,
    pub(crate) budget: &'a Budget,
    pub(crate) shelf: &'a Shelf,
}

impl<'a> Words<'a> {
    /// A whole number up to 2^63 − 1; `what` is its role, such as `a heap`.
    pub(crate) fn number(text: &str, what: &str) -> Result<u64, Error> {
        Self::number_up_to(LARGEST_NUMBER, text, what)
    }

    fn number_up_to(largest: u64, text: &str, what: &str) -> Result<u64, Error> {
        let shown = quoted(text);
        if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
            let cause = format!("{what} must be a whole number in plain digits, not {shown}");
            return Err(Error::invalid(cause));
        }
        text.parse()
            .ok()
            .filter(|&number| number <= largest)
            .ok_or_else(|| Error::invalid(format!("{what} can be at most {largest}, not {shown}")))
    }

    /// The rows and columns of a size such as `8x10`.
    pub(crate) fn size(text: &str) -> Result<(u64, u64), Error> {
        let Some((rows, columns)) = text.split_once(['x', 'X', '×']) else {
            let text = quoted(text);
            return Err(Error::invalid(format!("{text} is not a size; write rows x columns: 3x4")));
        };
        let rows = Self::number(rows, "the number of rows")?;
        Ok((rows, Self::number(columns, "the number of columns")?))
    }

    /// The arguments as the sizes of one or more heaps.
    pub(crate) fn heaps(&self) -> Result<Vec<u64>, Error> {
        self.heaps_up_to(LARGEST_NUMBER)
    }

    pub(crate) fn heaps_up_to(&self, largest: u64) -> Result<Vec<u64>, Error> {
        if self.arguments.is_empty() {
            let name = self.name;
            return Err(Error::invalid(format!("{name} needs heaps, as in: {name} 3 4 5")));
        }
        self.arguments.iter().map(|text| Self::number_up_to(largest, text, "a heap")).collect()
    }

    /// The argument of a game that takes exactly one, such as `example`.
    pub(crate) fn only_argument(&self, example: &str) -> Result<&'a str, Error> {
        let name = self.name;
        match self.arguments {
            [only] => Ok(only),
            [] => Err(Error::invalid(format!("{name} needs a position, as in: {name} {example}"))),
            _ => Err(Error::invalid(format!(
                "{name} takes one position; join several with +, as in: \
                 {name} {example} + {name} {example}"
            ))),
        }
    }

    /// Splits `edges.txt@suffix` at the last `@` that follows the name of a file.
    pub(crate) fn file_and_suffix(&self, text: &'a str) -> (&'a str, Option<&'a str>) {
        let mut splits = text.rmatch_indices('@').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let split = splits.find(|(file, _)| self.files.exists(file));
        match split.or_else(|| text.split_once('@').filter(|_| !self.files.exists(text))) {
            Some((file, suffix)) => (file, Some(suffix)),
            None => (text, None),
        }
    }
}
