use std::{fmt, io};

use hardnut_budget::Stop;

use crate::{Message, message, printable};

/// A file that could not be read or written: which, where and why.
#[derive(Debug)]
pub struct Error(Box<Details>);

/// Boxed, so that a `Result` in a hot loop stays in registers.
#[derive(Debug)]
struct Details {
    file: String,
    line: Option<u64>,
    column: Option<u64>,
    cause: Cause,
    /// What `cause` says, before its settings were spelt as flags.
    message: Message,
}

/// What went wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// Its content is wrong. The text says how, and what would work.
    #[error("{0}")]
    Invalid(String),
    /// The system refused.
    #[error("{0}")]
    Io(io::Error),
    /// A limit ran out while it was being read.
    #[error("{0}")]
    Stopped(Stop),
}

impl Error {
    fn new(file: &str, cause: Cause) -> Self {
        let message = Message::from(&cause);
        Self(Box::new(Details { file: file.to_owned(), line: None, column: None, cause, message }))
    }

    /// The content of `file` is wrong.
    pub fn invalid(file: &str, cause: impl Into<Message>) -> Self {
        let message = cause.into();
        let mut error = Self::new(file, Cause::Invalid(message.with_flags()));
        error.0.message = message;
        error
    }

    /// A limit ran out while `file` was being read.
    pub fn stopped(file: &str, stop: Stop) -> Self {
        Self::new(file, Cause::Stopped(stop))
    }

    /// Reading or writing `file` failed. An [`Error`] that a reader wrapped comes back as itself.
    pub fn io(file: &str, error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(file, Cause::Io(error)))
    }

    /// Places the error on a line, counted from 1, unless it has a place already.
    #[must_use]
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Places the error in a column, counted from 1.
    #[must_use]
    pub fn at_column(mut self, column: u64) -> Self {
        self.0.column = Some(column);
        self
    }

    /// Says that the fault is in the value of this field of the request, and not in the file.
    #[doc(hidden)]
    #[must_use]
    pub fn blaming(mut self, field: &'static str) -> Self {
        self.0.message = self.0.message.blaming(field);
        self
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line, or a workbook's row, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The column, from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.column
    }

    /// What went wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The file, the place and the cause, for a front end to word.
    pub fn message(&self) -> Message {
        let mut place = printable(self.file()).into_owned();
        if let Some(line) = self.line() {
            place += &format!(", line {line}");
        }
        if let Some(column) = self.column() {
            place += &format!(", column {column}");
        }
        message!("{place}: ", self.0.message.clone())
    }

    /// The limit that ran out, if that is what happened.
    pub fn stop(&self) -> Option<Stop> {
        match self.0.cause {
            Cause::Stopped(stop) => Some(stop),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().with_flags())
    }
}

impl std::error::Error for Error {}

/// Lets the error pass through [`io::Read`] and [`io::Write`]; [`Error::io`] takes it out again.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
