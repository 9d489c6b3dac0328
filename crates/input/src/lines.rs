use hardnut_budget::format_size;

use crate::{Error, Message, Source, refuse_footer};

/// The longest line that [`Lines`] reads.
pub const MAX_LINE_BYTES: usize = 16 << 20;
/// The buffer starts at this size, and doubles whenever one line fills it.
const FIRST_BUFFER_BYTES: usize = 32 << 10;

/// The lines of a text, ended by LF, CRLF or CR, in memory that follows the longest.
#[derive(Debug)]
pub struct Lines {
    /// Yields UTF-8, though a read may end inside a character.
    source: Source,
    /// `buffer[start..end]` has been read and not yet handed out. The length is never more than
    /// [`MAX_LINE_BYTES`] + 1: the longest line, and the byte that ends it.
    buffer: Vec<u8>,
    /// Where the next line begins, or the LF of a CRLF before it. `start <= end`.
    start: usize,
    /// Where the next read lands. `end <= buffer.len()`, and the bytes from here on are stale.
    end: usize,
    /// How many lines have been handed out, which is the number of the last.
    number: u64,
    /// Whether the last line ended with a CR, so that an LF at `start` is a part of that ending.
    /// It is looked for only at the next call, since it may lie beyond what has been read.
    after_carriage_return: bool,
}

/// One line, without its ending.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its text.
    pub text: &'a str,
    /// Its number, from 1.
    pub number: u64,
    file: &'a str,
}

impl Line<'_> {
    /// An error on this line.
    pub fn invalid(&self, cause: impl Into<Message>) -> Error {
        Error::invalid(self.file, cause).at_line(self.number)
    }
}

impl Lines {
    /// The lines of `source`, unpacked and decoded as by [`Source::text`].
    pub fn new(source: Source, encoding: Option<&str>) -> Result<Self, Error> {
        source.text(encoding).map(Self::of_text)
    }

    /// The lines of a source that is UTF-8 already.
    pub(crate) fn of_text(source: Source) -> Self {
        let buffer = vec![0; FIRST_BUFFER_BYTES];
        Self { source, buffer, start: 0, end: 0, number: 0, after_carriage_return: false }
    }

    /// The next line, blank ones included. One longer than [`MAX_LINE_BYTES`] is an error, and so
    /// is a [footer](refuse_footer).
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, Error> {
        let Some(line) = self.next_line_of_any_kind()? else { return Ok(None) };
        refuse_footer(line.text.as_bytes()).map_err(|fault| line.invalid(fault))?;
        Ok(Some(line))
    }

    pub(crate) fn next_line_of_any_kind(&mut self) -> Result<Option<Line<'_>>, Error> {
        if std::mem::take(&mut self.after_carriage_return)
            && (self.start < self.end || self.refill()?)
            && self.buffer[self.start] == b'\n'
        {
            self.start += 1;
        }
        // The `length` bytes from `start` hold no line ending, so a long line is searched only
        // once. A refill moves `start`, and leaves this true.
        let mut length = 0;
        let ending_bytes = loop {
            let unsearched = &self.buffer[self.start + length..self.end];
            if let Some(at) = memchr::memchr2(b'\n', b'\r', unsearched) {
                self.after_carriage_return = unsearched[at] == b'\r';
                length += at;
                break 1;
            }
            length += unsearched.len();
            if length > MAX_LINE_BYTES {
                let limit = format_size(MAX_LINE_BYTES as u64);
                let cause = format!("the line is longer than the limit of {limit}");
                return Err(self.source.invalid(cause).at_line(self.number + 1));
            }
            match (self.refill()?, length) {
                (true, _) => {}
                (false, 0) => return Ok(None),
                (false, _) => break 0,
            }
        };
        let bytes = &self.buffer[self.start..self.start + length];
        self.start += length + ending_bytes;
        debug_assert!(self.start <= self.end);
        self.number += 1;
        let text = str::from_utf8(bytes).map_err(|error| self.invalid(error))?;
        Ok(Some(Line { text, number: self.number, file: self.source.name() }))
    }

    /// What a person should know about how the text so far was decoded.
    #[doc(hidden)]
    pub fn notes(&self) -> Vec<Message> {
        self.source.notes()
    }

    /// What messages call the text.
    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// An error on the last line read, for a text that ends too soon.
    pub fn invalid(&self, cause: impl Into<Message>) -> Error {
        self.source.invalid(cause).at_line(self.number.max(1))
    }

    /// Reads more after the unconsumed bytes, and says whether there was any.
    fn refill(&mut self) -> Result<bool, Error> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if self.end == self.buffer.len() {
            self.buffer.resize((2 * self.end).min(MAX_LINE_BYTES + 1), 0);
        }
        debug_assert!(self.end < self.buffer.len(), "a read into no room would pass for the end");
        let count = self.source.read_some(&mut self.buffer[self.end..])?;
        self.end += count;
        Ok(count > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_splitting_the_whole_text() {
        let mut random = fastrand::Rng::with_seed(1);
        let long = "y".repeat(40_000);
        for _ in 0..50 {
            let pieces = ["\n", "\r", "\r\n", "x", &long[..random.usize(32_760..32_770)], &long];
            let text: String = (0..12).map(|_| random.choice(pieces).unwrap()).collect();
            let mut lines = Lines::new(Source::from_bytes("a", text.clone()), None).unwrap();
            for (number, expected) in
                (1..).zip(text.replace("\r\n", "\n").replace('\r', "\n").lines())
            {
                let line = lines.next_line().unwrap().unwrap();
                assert!(line.number == number && line.text == expected);
            }
            assert!(lines.next_line().unwrap().is_none());
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines = Lines::new(Source::from_reader("a", std::io::repeat(b'1')), None).unwrap();
        let error = lines.next_line().unwrap_err().to_string();
        assert_eq!(error, "a, line 1: the line is longer than the limit of 16M");
    }
}
