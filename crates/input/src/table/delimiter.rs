//! What separates the cells of a text, and how that is found.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{DecimalMark, Ending, Number, Row, row_names};
use crate::quoted;

/// On a tie the earlier wins, since cells often hold commas and seldom tabs.
const USUAL: [u8; 4] = *b"\t;|,";
const LINES_COMPARED: usize = 200;

/// What separates cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// This ASCII character.
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
    /// Nothing: each line is one cell.
    None,
}

/// A text that names no [`Delimiter`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{} is not a delimiter; give one ASCII character, tab, space or none", quoted(.0))]
pub struct UnknownDelimiter(String);

impl Delimiter {
    /// The first cell of `text`, and what follows its delimiter if it has one.
    pub(super) fn cut(self, text: &str) -> (&str, Option<&str>) {
        let end = match self {
            Self::Byte(delimiter) => text.bytes().position(|byte| byte == delimiter),
            Self::Spaces => text.find([' ', '\t']),
            Self::None => None,
        };
        match end.and_then(|end| Some((text.get(..end)?, text.get(end + 1..)?))) {
            Some((cell, after)) => (cell, Some(after)),
            None => (text, None),
        }
    }

    pub(super) fn without_padding(self, text: &str) -> &str {
        let is_padding = |byte| matches!(byte, b' ' | b'\t') && self != Self::Byte(byte);
        &text[text.bytes().take_while(|&byte| is_padding(byte)).count()..]
    }

    /// The delimiter that a first line such as `sep=;` gives to spreadsheets.
    pub(super) fn announced_by(line: &str) -> Option<Self> {
        match line.trim_start_matches('"').as_bytes() {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte, rest @ ..]
                if !rest.iter().any(u8::is_ascii_alphanumeric) =>
            {
                char::from(*byte).to_string().parse().ok()
            }
            _ => None,
        }
    }

    /// The delimiter that splits the most lines of `sample`, and then the most evenly.
    pub(super) fn detect(sample: &str, spaces: bool) -> Self {
        let all_lines = || sample.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        if let Some(delimiter) = all_lines().next().and_then(Self::announced_by) {
            return delimiter;
        }
        let lines: Vec<&str> =
            all_lines().filter(|line| !line.starts_with("# ")).take(LINES_COMPARED).collect();
        if row_names::start_with_spaced_headings(&lines) {
            return Self::Spaces;
        }
        let is_most = |count: usize| count > 0 && 2 * count >= lines.len();
        let fits = USUAL.map(|byte| (Self::Byte(byte), Fit::of(Self::Byte(byte), &lines)));
        match fits.into_iter().rev().max_by_key(|&(_, fit)| fit) {
            Some((Self::Byte(b','), _)) if commas_mark_thousands(&lines) => Self::None,
            Some((delimiter, fit)) if is_most(fit.split) || heads(delimiter, &lines) => delimiter,
            _ if spaces && is_most(Fit::of(Self::Spaces, &lines).alike) => Self::Spaces,
            _ if is_most(lines.iter().filter(|line| is_several_numbers(line)).count()) => {
                Self::Spaces
            }
            _ => Self::None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// How many lines belong to rows of several cells.
    split: usize,
    /// How many of those have the most usual number.
    alike: usize,
}

impl Fit {
    fn of(delimiter: Delimiter, lines: &[&str]) -> Self {
        let mut row = Row::default();
        let mut lines_by_width = BTreeMap::new();
        let mut rest = lines;
        while let [first, later @ ..] = rest {
            let mut ending = row.split_first_line(first, delimiter);
            let first_width = row.len() + usize::from(ending != Ending::Complete);
            let mut length = 1;
            while let (Ending::InQuotes, Some(line)) = (ending, later.get(length - 1)) {
                ending = row.add_next_line(line, delimiter);
                length += 1;
            }
            // A quote that is never closed says nothing of the lines after it.
            let (width, length) =
                if ending == Ending::Complete { (row.len(), length) } else { (first_width, 1) };
            *lines_by_width.entry(width).or_insert(0) += length;
            rest = &rest[length..];
        }
        let counts = lines_by_width.range(2..).map(|(_, &count)| count);
        Self { split: counts.clone().sum(), alike: counts.max().unwrap_or(0) }
    }
}

/// Whether the first two lines split alike, as they do when later cells span many lines.
fn heads(delimiter: Delimiter, lines: &[&str]) -> bool {
    lines.get(..2).is_some_and(|first| Fit::of(delimiter, first).alike == 2)
}

/// Whether `999`, `1,000` and `1,001` are one column: every comma fits, and some line has none.
fn commas_mark_thousands(lines: &[&str]) -> bool {
    let is_grouped = |line: &&str| Number::parse(line, Some(DecimalMark::Point)).is_ok();
    lines.iter().any(|line| !line.contains(','))
        && lines.iter().any(|line| line.contains(','))
        && lines.iter().filter(|line| line.contains(',')).all(is_grouped)
}

/// `1 234` is not: it may be one number with its thousands marked.
fn is_several_numbers(line: &str) -> bool {
    let is_number = |word| Number::parse(word, Some(DecimalMark::Point)).is_ok();
    line.split_ascii_whitespace().all(is_number) && !is_number(line)
}

impl FromStr for Delimiter {
    type Err = UnknownDelimiter;

    fn from_str(text: &str) -> Result<Self, UnknownDelimiter> {
        Ok(match text.to_ascii_lowercase().as_bytes() {
            b"tab" | b"tabs" | b"\\t" | b"\t" => Self::Byte(b'\t'),
            b"comma" => Self::Byte(b','),
            b"semicolon" => Self::Byte(b';'),
            b"pipe" => Self::Byte(b'|'),
            b"space" | b"spaces" | b" " => Self::Spaces,
            b"none" => Self::None,
            &[byte] if byte.is_ascii_punctuation() && byte != b'"' => Self::Byte(byte),
            _ => return Err(UnknownDelimiter(text.to_owned())),
        })
    }
}

/// What follows "separated by".
impl fmt::Display for Delimiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Byte(b',') => f.write_str("commas"),
            Self::Byte(b';') => f.write_str("semicolons"),
            Self::Byte(b'\t') => f.write_str("tabs"),
            Self::Byte(byte) => write!(f, "{:?}", char::from(byte)),
            Self::Spaces => f.write_str("spaces"),
            Self::None => f.write_str("nothing"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_delimiter_among_lookalikes() {
        for (sample, expected) in [
            ("name,skills\nAna,Math;Art\nBo,Art;Law", ","),
            ("name;skills\nAna;Math,Art\nBo;Art,Law", ";"),
            ("Report, 2026\nid;amount\n1;1,5\n2;2,5", ";"),
            ("7;1,5\n8;2,5", ";"),
            ("a\tb, c\n1\t2, 3", "tab"),
            ("id,note\n1,\"a\nb\nc\nd\ne\"", ","),
            ("note,id\n\"High St\nLeeds\n\",1\n\"Low St\nYork\n\",2", ","),
            ("sep=|\na,b|c,d", "|"),
            ("0 10\n1 11", "space"),
            ("id\n999\n1,000\n1,001", "none"),
            ("1 001\n1 002", "none"),
            ("FT A/1\nFT A/2", "none"),
            ("2026-01-01 10:00\n2026-01-01 11:00", "none"),
            ("", "none"),
        ] {
            assert_eq!(Delimiter::detect(sample, false), expected.parse().unwrap(), "{sample}");
        }
        assert_eq!(Delimiter::detect("host  seq\na     1", true), Delimiter::Spaces);
    }
}
