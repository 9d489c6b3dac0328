//! The formats of a problem, and how one is told from its first bytes.

use std::io::Read;
use std::str::FromStr;

use hardnut_input::table::is_workbook;
use hardnut_input::{Error, Source, message};
use serde::Deserialize;
use serde::de::value::{Error as UnknownWord, StrDeserializer};

use super::suites::{is_mutation_report, recipe};

/// Only the first lines tell a format, but comments may stand above them.
const SAMPLE_BYTES: usize = 4096;
/// A mutation report may begin with all the settings of the tool that made it.
const JSON_SAMPLE_BYTES: usize = 256 << 10;

/// How a file holds a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum InputFormat {
    /// A table with a row for each candidate, and their skills in one cell.
    List,
    /// A table of candidates against skills, with marks or levels.
    Matrix,
    /// A table with a row for each skill of each candidate.
    Pairs,
    /// A [`Document`](super::Document), or an object that maps each name to its skills.
    Json,
    /// OR-Library: the costs, then the columns of each row.
    Orlib,
    /// OR-Library's rail files: the cost and the rows of each column.
    Rail,
    /// A hitting set instance of the PACE challenge.
    Hgr,
    /// LCOV, with a `TN:` or a file for each test.
    Lcov,
    /// coverage.py's JSON report or its data file, with contexts.
    Coverage,
    /// One case of UVa 10817, Headmaster's Headache.
    Headmaster,
    /// A file for each candidate, with an item on each line; a folder stands for its files.
    Sets,
    /// A report in the schema of mutation-testing-elements.
    Mutation,
    /// A dominating set instance of the PACE challenge.
    Gr,
}

impl FromStr for InputFormat {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        Self::deserialize(StrDeserializer::new(word))
    }
}

/// A format as far as its first bytes tell it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Guess {
    Exactly(InputFormat),
    AnyTable,
    EitherOrLibrary,
}

/// The first few thousand characters of `source`, which is left unread. A workbook has none.
pub(super) fn sample(source: &mut Source, encoding: Option<&str>) -> Result<String, Error> {
    if is_workbook(source)? {
        return Ok(String::new());
    }
    start_of_text(source, encoding, SAMPLE_BYTES)
}

fn start_of_text(
    source: &mut Source,
    encoding: Option<&str>,
    bytes: usize,
) -> Result<String, Error> {
    let start = source.peek(bytes)?.to_vec();
    let mut text = Vec::new();
    // The sample may end inside a character. A true fault is met again by the reader.
    let _ = Source::from_bytes(source.name(), start).text(encoding)?.read_to_end(&mut text);
    Ok(String::from_utf8_lossy(&text).trim_start().to_owned())
}

pub(super) fn is_sqlite(source: &mut Source) -> Result<bool, Error> {
    Ok(source.peek(15)? == b"SQLite format 3")
}

pub(super) fn guess(source: &mut Source, encoding: Option<&str>) -> Result<Guess, Error> {
    if is_sqlite(source)? {
        return Ok(Guess::Exactly(InputFormat::Coverage));
    }
    let sample = sample(source, encoding)?;
    if sample.starts_with("<?xml") {
        let cause = "this is XML, which does not say who covers what. For a test suite:";
        return Err(source.invalid(message!("{cause}\n", recipe())));
    }
    if sample.starts_with('{')
        && is_mutation_report(&start_of_text(source, encoding, JSON_SAMPLE_BYTES)?)
    {
        return Ok(Guess::Exactly(InputFormat::Mutation));
    }
    Ok(match guess_from(&sample) {
        // So that the error is about the JSON.
        Guess::AnyTable if source.name().ends_with(".json") => Guess::Exactly(InputFormat::Json),
        guess => guess,
    })
}

fn guess_from(sample: &str) -> Guess {
    let lines = || sample.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let first_line = lines().find(|line| !line.starts_with('#')).unwrap_or_default();
    let words: Vec<&str> = first_line.split_ascii_whitespace().collect();
    let numbers = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    // JSON may be indented in any way. Sixteen characters hold the longest opening below.
    let dense: String = sample.chars().filter(|c| !c.is_whitespace()).take(16).collect();
    let opens_with = |starts: &[&str]| starts.iter().any(|start| dense.starts_with(start));
    let after_comments = lines().find(|line| *line != "c" && !line.starts_with("c "));
    Guess::Exactly(match words.len() {
        _ if opens_with(&["{\"meta\":{", "{\"files\":{", "{\"totals\":{"]) => InputFormat::Coverage,
        _ if opens_with(&["{", "[{"]) => InputFormat::Json,
        _ if ["TN:", "SF:", "KF:"].iter().any(|tag| first_line.starts_with(tag)) => {
            InputFormat::Lcov
        }
        _ if after_comments.is_some_and(is_dominating_set_line) => InputFormat::Gr,
        _ if after_comments.map_or(!sample.is_empty(), is_problem_line) => InputFormat::Hgr,
        // A headmaster case opens with `S M N`, and OR-Library with `rows columns`.
        3 if numbers => InputFormat::Headmaster,
        2.. if numbers => return Guess::EitherOrLibrary,
        _ => return Guess::AnyTable,
    })
}

fn is_problem_line(line: &str) -> bool {
    line.starts_with("p ") && line.split_ascii_whitespace().count() == 4
}

fn is_dominating_set_line(line: &str) -> bool {
    is_problem_line(line) && line.split_ascii_whitespace().nth(1) == Some("ds")
}
