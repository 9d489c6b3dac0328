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

/// Reads positions that share their files and their tables.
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

    /// Like [`Sum::read`], for words that are not cut any further.
    pub fn sum(&self, mut arguments: Vec<String>, convention: Convention) -> Result<Sum, Error> {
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
        Ok(Sum::new(parts, convention, shelf.table()?, budget))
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
    // A bracket or a quote that never closes is just part of a name. No later one is looked into,
    // so that the text is gone through only once.
    let mut is_balanced = true;
    std::iter::from_fn(move || {
        text = Some(text.trim_start()).filter(|text| !text.is_empty())?;
        let whole = match text.strip_prefix('\'') {
            _ if !is_balanced => None,
            Some(inside) => {
                quoted_length(inside).map(|end| (inside[..end].replace(r"'\''", "'"), end + 2))
            }
            None => word_length(text).map(|end| (text[..end].to_owned(), end)),
        };
        is_balanced = whole.is_some();
        let (word, length) = whole.unwrap_or_else(|| {
            let end = text.find(char::is_whitespace).unwrap_or(text.len());
            (text[..end].to_owned(), end)
        });
        text = &text[length..];
        Some(word)
    })
}

/// Up to the single quote that ends a word.
fn quoted_length(text: &str) -> Option<usize> {
    let mut quotes = text.match_indices('\'').map(|(at, _)| at);
    quotes.find(|&at| text[at + 1..].chars().next().is_none_or(char::is_whitespace))
}

/// Up to the first space outside brackets.
fn word_length(text: &str) -> Option<usize> {
    let mut brackets = 0;
    let mut quote = None;
    let mut is_escaped = false;
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (Some(_), _) if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) if character == open => quote = None,
            (None, '"' | '\'') if brackets > 0 => quote = Some(character),
            (None, '(') => brackets += 1,
            (None, ')') => brackets -= 1,
            (None, _) if character.is_whitespace() && brackets <= 0 => return Some(at),
            _ => {}
        }
    }
    (brackets <= 0).then_some(text.len())
}

#[cfg(test)]
mod tests {
    use super::words_of;

    #[test]
    fn only_brackets_and_quotes_that_close_hold_a_word_together() {
        for (text, words) in [
            (r#" a  f("x ) \" y", 1) + b "#, &["a", r#"f("x ) \" y", 1)"#, "+", "b"][..]),
            (r"'f(1, 2)' 'it'\''s' ''", &["f(1, 2)", "it's", ""]),
            ("graph it's(1.txt + nim 1", &["graph", "it's(1.txt", "+", "nim", "1"]),
            ("' a", &["'", "a"]),
        ] {
            assert_eq!(Vec::from_iter(words_of(text)), words);
        }
    }
}
