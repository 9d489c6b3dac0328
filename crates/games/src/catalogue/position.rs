//! A whole position: parts that are joined by `+`, and perhaps the word for misère play.

use std::fmt;

use hardnut_budget::Budget;
use hardnut_input::Files;

use crate::Error;
use crate::part::{Shelf, Words};
use crate::search::Convention;
use crate::sum::{MISERE, Sum};

impl Sum {
    /// Reads a position such as `nim 3 5 + kayles 12`, as separate words or as one text.
    ///
    /// The word `--misere` overrides `convention`, so that a move's `to` reads back as it is.
    pub fn read(
        arguments: &[String],
        convention: Convention,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Self, Error> {
        Reader { files, budget, shelf: Shelf::default() }.sum(separated(arguments), convention)
    }
}

/// Reads positions that share their files and their tables of Grundy values.
pub struct Reader<'a> {
    files: &'a dyn Files,
    budget: &'a Budget,
    shelf: Shelf,
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl<'a> Reader<'a> {
    /// What it has read and computed stays in memory for as long as it lives.
    pub fn new(files: &'a dyn Files, budget: &'a Budget) -> Self {
        Self { files, budget, shelf: Shelf::keeping() }
    }

    /// Like [`Sum::read`], for the words of `opening` and then those of `line`.
    pub fn read(
        &self,
        opening: &[String],
        line: &str,
        convention: Convention,
    ) -> Result<Sum, Error> {
        let mut arguments = separated(opening);
        arguments.extend(words_of(line));
        self.sum(arguments, convention)
    }

    fn sum(&self, mut arguments: Vec<String>, convention: Convention) -> Result<Sum, Error> {
        let says_misere = arguments.extract_if(.., |word| word == MISERE).count() > 0;
        if arguments.is_empty() {
            return Err(Error::invalid("name a game and its position, as in: nim 2 8 13"));
        }
        let convention = if says_misere { Convention::Misere } else { convention };
        let Self { files, budget, ref shelf } = *self;
        let read = |words: &[String]| match words {
            [name, arguments @ ..] => super::read(&Words { name, arguments, files, budget, shelf }),
            [] => Err(Error::invalid("+ needs a game on each side, as in: nim 3 5 + kayles 12")),
        };
        let parts = arguments.split(|word| word == "+").map(read).collect::<Result<_, _>>()?;
        Ok(Sum::new(parts, convention, budget))
    }
}

fn separated(arguments: &[String]) -> Vec<String> {
    match arguments {
        [text] => words_of(text).collect(),
        words => words.to_vec(),
    }
}

/// Cuts a text at its spaces, but for those within a term's string, as in `strip("a + b")`.
///
/// A word may also stand in single quotes, as it does where a position is printed for a shell.
fn words_of(mut text: &str) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        text = Some(text.trim_start()).filter(|text| !text.is_empty())?;
        let quoted = text.strip_prefix('\'').and_then(|inside| {
            let mut closings = inside.match_indices('\'').map(|(at, _)| at);
            let end = closings
                .find(|&at| inside[at + 1..].chars().next().is_none_or(char::is_whitespace))?;
            Some((inside[..end].replace(r"'\''", "'"), end + 2))
        });
        let (word, length) = quoted.unwrap_or_else(|| {
            let length = word_length(text);
            (text[..length].to_owned(), length)
        });
        text = &text[length..];
        Some(word)
    })
}

fn word_length(text: &str) -> usize {
    let mut brackets = 0;
    let mut quote = None;
    let mut is_escaped = false;
    let mut first_space = None;
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (Some(_), _) if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) if character == open => quote = None,
            (None, '"' | '\'') if brackets > 0 => quote = Some(character),
            (None, '(') => brackets += 1,
            (None, ')') => brackets -= 1,
            (None, _) if character.is_whitespace() && brackets <= 0 => return at,
            _ => {}
        }
        first_space = first_space.or(character.is_whitespace().then_some(at));
    }
    // A bracket that never closes is just part of a name.
    first_space.filter(|_| brackets > 0).unwrap_or(text.len())
}
