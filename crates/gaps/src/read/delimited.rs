//! The rows of delimited text, a list of one id a line among them.

use hardnut_input::table::{Delimiter, MAX_COLUMNS, Row};
use memchr::memchr;

use super::columns::Selection;
use super::extractor::{Passed, Shortcut, Unfinished, offer};
use super::pattern::Pattern;
use crate::ids::{Fault, Sink, text_of};
use crate::kernel::{RowShape, Spans, list_cells, simple_row, spaced_row};

pub(super) const STRAY_QUOTE: &str = "a quote opens a cell and is never closed; remove it";

/// A row is split afresh for each of its cells that spans lines.
const MOST_CELLS_WITH_LINE_BREAKS: usize = 256;

#[derive(Clone)]
pub(super) struct Delimited {
    delimiter: Delimiter,
    selection: Selection,
    most_cells: usize,
    heading_has_digits: bool,
    row: Row,
}

impl Delimited {
    pub(super) fn new(delimiter: Delimiter, selection: Selection, header: Option<&Row>) -> Self {
        let heading = selection.heading.as_deref().unwrap_or_default();
        let heading_has_digits = heading.bytes().any(|byte| byte.is_ascii_digit());
        // Where spaces separate cells, the last may well be a sentence.
        let header = header.filter(|_| delimiter != Delimiter::Spaces);
        let most_cells = header.map_or(usize::MAX, Row::len);
        Self { delimiter, selection, most_cells, heading_has_digits, row: Row::default() }
    }

    pub(super) fn extract(
        &mut self,
        text: &[u8],
        pattern: &mut Option<Pattern>,
        sink: &mut impl Sink,
    ) -> Passed {
        let (mut passed, mut start) = (Passed::default(), 0);
        let is_plain = pattern.is_none() && self.selection.group.is_none();
        let mut shortcut = Shortcut::default();
        while start < text.len() {
            if let Some((cells, next)) = self.simple_row(text, start) {
                passed.row(offer(pattern, cells, sink));
                (passed.lines, start) = (passed.lines + 1, next);
            } else {
                let next = match self.split_row(text, start) {
                    Ok(next) => next,
                    Err(unfinished) => return Passed { unfinished: Some(unfinished), ..passed },
                };
                if !self.row.is_blank() {
                    passed.row(self.offer_row(pattern, sink));
                }
                passed.lines +=
                    text[start..next].iter().filter(|&&byte| byte == b'\n').count() as u64;
                start = next;
            }
            match self.delimiter {
                Delimiter::None if is_plain => {
                    let taken = sink.take_lines(text, start);
                    (passed.lines, start) = (passed.lines + taken.lines, taken.end);
                }
                Delimiter::Byte(delimiter) if is_plain => {
                    let list = |start, spans: &mut Spans| self.list(delimiter, text, start, spans);
                    start = shortcut.take(text, start, list, sink, &mut passed);
                }
                _ => {}
            }
        }
        passed
    }

    /// The ids of some ordinary rows; none if one of them is the header again.
    fn list(&self, delimiter: u8, text: &[u8], start: usize, spans: &mut Spans) {
        let shape =
            RowShape { delimiter, columns: [self.selection.id], most_cells: self.most_cells };
        list_cells(text, start, &shape, spans);
        let mut ids = spans.ids.iter().map(|&(first, after)| &text[first..after]);
        if self.heading_has_digits && ids.any(|id| self.selection.is_heading(id)) {
            spans.lines = 0;
        }
    }

    /// The id and the group of an ordinary row, and where the next row starts.
    #[inline(always)]
    fn simple_row<'a>(&self, text: &'a [u8], start: usize) -> Option<([&'a [u8]; 2], usize)> {
        let Selection { id, group, .. } = self.selection;
        let ([id, group], next) = match group {
            Some(group) => self.cells(text, start, [id, group])?,
            None => self.cells(text, start, [id]).map(|([id], next)| ([id, &id[..0]], next))?,
        };
        let may_be_no_id = !id.iter().rev().any(u8::is_ascii_digit)
            || (self.heading_has_digits && self.selection.is_heading(id));
        (!may_be_no_id).then_some(([id, group], next))
    }

    #[inline(always)]
    fn cells<'a, const N: usize>(
        &self,
        text: &'a [u8],
        start: usize,
        columns: [usize; N],
    ) -> Option<([&'a [u8]; N], usize)> {
        let delimiter = match self.delimiter {
            Delimiter::Byte(delimiter) => delimiter,
            Delimiter::None => b'\n',
            Delimiter::Spaces => return spaced_row(text, start, columns),
        };
        simple_row(text, start, &RowShape { delimiter, columns, most_cells: self.most_cells })
    }

    /// Splits the row at `start`, however many lines it has, and returns the start of the next.
    fn split_row(&mut self, text: &[u8], start: usize) -> Result<usize, Unfinished> {
        let end_of_line = |from| memchr(b'\n', &text[from..]).map_or(text.len(), |at| from + at);
        let mut end = end_of_line(start);
        for _ in 0..MOST_CELLS_WITH_LINE_BREAKS {
            let row =
                text[start..end].strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text[start..end]);
            if self.row.split(&text_of(row), self.delimiter) {
                return Ok(end + 1);
            } else if self.row.len() >= MAX_COLUMNS {
                return Err(Unfinished::Broken("the row has more than a million cells"));
            }
            let after_quote = closing_quote(text, end).ok_or(Unfinished::Row(start))? + 1;
            end = end_of_line(after_quote);
            if !self.ends_cell(&text[after_quote..end]) {
                return Err(Unfinished::Broken(STRAY_QUOTE));
            }
        }
        Err(Unfinished::Broken("the row has too many cells with line breaks"))
    }

    fn ends_cell(&self, rest: &[u8]) -> bool {
        let is_delimiter = |byte: u8| match self.delimiter {
            Delimiter::Byte(delimiter) => byte == delimiter,
            Delimiter::Spaces => byte.is_ascii_whitespace(),
            Delimiter::None => false,
        };
        rest.iter().take_while(|&&byte| !is_delimiter(byte)).all(u8::is_ascii_whitespace)
    }

    fn offer_row(
        &self,
        pattern: &mut Option<Pattern>,
        sink: &mut impl Sink,
    ) -> Result<bool, Box<Fault>> {
        if self.row.cells().skip(self.most_cells).any(|cell| !cell.is_empty()) {
            return Err(Fault::TooManyCells(self.most_cells).into());
        }
        self.selection.offer(&self.row, pattern, sink)
    }
}

/// The first quote from `from` on that is not doubled.
fn closing_quote(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let quote = from + memchr(b'"', &text[from..])?;
        if text.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
