//! The rows of delimited text, a list of one id a line among them.

use hardnut_input::refuse_footer;
use hardnut_input::table::{Delimiter, Ending, Row};

use super::extractor::{Shortcut, line_at};
use super::rows::{Headings, TableRow};
use super::selection::{Cells, Selection};
use super::sink::{Outcome, Passed, Sink, Unfinished};
use crate::audit::Transcript;
use crate::ids::Fault;
use crate::kernel::{RowShape, Spans, list_cells, simple_row, spaced_row};

pub(super) const STRAY_QUOTE: &str = Ending::StrayQuote.fault().unwrap();

/// A row of which more cells are wanted is split whole.
const MOST_SIMPLE_CELLS: usize = 8;

#[derive(Clone)]
pub(super) struct Delimited {
    pub selection: Selection,
    delimiter: Delimiter,
    /// A copy of the selection's.
    columns: Vec<usize>,
    headings: Headings,
    most_cells: usize,
    heading_has_digits: bool,
    row: Row,
}

/// An ordinary row, of which only the wanted cells have been found.
struct SimpleRow<'a> {
    cells: [&'a [u8]; MOST_SIMPLE_CELLS],
    line: &'a [u8],
    delimiter: Delimiter,
}

impl Cells for SimpleRow<'_> {
    #[inline(always)]
    fn cell(&self, slot: usize) -> Result<&[u8], Box<Fault>> {
        Ok(self.cells[slot])
    }

    fn first_filled(&self) -> Option<&[u8]> {
        let ends_cell = |byte: &u8| match self.delimiter {
            Delimiter::Byte(delimiter) => *byte == delimiter,
            Delimiter::Spaces => byte.is_ascii_whitespace(),
            Delimiter::None => false,
        };
        let mut rest = self.line;
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (b'"', [b'"', after @ ..]) => after,
                (b'"', _) => return after.split(|&byte| byte == b'"').next(),
                _ if ends_cell(first) || first.is_ascii_whitespace() => after,
                _ => return rest.split(ends_cell).next(),
            };
        }
        Some(b"")
    }
}

impl Delimited {
    pub(super) fn new(delimiter: Delimiter, selection: Selection, header: Option<&Row>) -> Self {
        let heading = selection.heading.as_deref().unwrap_or_default();
        // Where spaces separate cells, the last may well be a sentence.
        let bounding = header.filter(|_| delimiter != Delimiter::Spaces);
        Self {
            heading_has_digits: heading.bytes().any(|byte| byte.is_ascii_digit()),
            most_cells: bounding.map_or(usize::MAX, Row::len),
            columns: selection.columns.clone(),
            headings: Headings::of(header),
            row: Row::default(),
            delimiter,
            selection,
        }
    }

    pub(super) fn extract(&mut self, text: &[u8], sink: &mut impl Sink) -> Passed {
        let mut passed = Passed::default();
        let mut start = 0;
        let mut shortcut = Shortcut::default();
        let is_plain = self.selection.is_plain() && self.delimiter != Delimiter::Spaces;
        let mut simple =
            SimpleRow { cells: Default::default(), line: b"", delimiter: self.delimiter };
        while start < text.len() {
            if let Some(next) = self.simple_row(text, start, &mut simple) {
                let outcome = self.selection.offer(&simple, sink);
                passed.row(outcome, sink, |cells| self.copy_row(text, start, cells));
                passed.lines += 1;
                start = next;
            } else {
                match self.offer_any_row(text, start, sink, &mut passed) {
                    Ok(next) => start = next,
                    Err(unfinished) => {
                        passed.unfinished = Some(unfinished);
                        return passed;
                    }
                }
            }
            if is_plain && shortcut.is_open(start) {
                if self.delimiter == Delimiter::None {
                    let taken = sink.take_lines(text, start);
                    passed.lines += taken.lines;
                    start = taken.end;
                }
                let list = |start, spans: &mut Spans| self.list(text, start, spans);
                start = shortcut.take(text, start, list, sink, &mut passed);
            }
        }
        passed
    }

    /// The ids of some ordinary rows; none if one of them is the header again.
    fn list(&self, text: &[u8], start: usize, spans: &mut Spans) {
        list_cells(text, start, &self.shape(), spans);
        let mut ids = spans.ids.iter().map(|&(first, after)| &text[first..after]);
        if self.heading_has_digits && ids.any(|id| self.selection.is_heading(id)) {
            spans.lines = 0;
        }
    }

    /// The first column fills any slots that are left.
    #[inline(always)]
    fn shape<const N: usize>(&self) -> RowShape<N> {
        let mut columns = [self.columns[0]; N];
        columns.iter_mut().zip(&self.columns).for_each(|(slot, &column)| *slot = column);
        RowShape {
            delimiter: if let Delimiter::Byte(byte) = self.delimiter { byte } else { b'\n' },
            columns,
            most_cells: self.most_cells,
        }
    }

    /// Makes `row` the one at `start` if that is ordinary, and returns where the next starts.
    #[inline(always)]
    fn simple_row<'a>(
        &self,
        text: &'a [u8],
        start: usize,
        row: &mut SimpleRow<'a>,
    ) -> Option<usize> {
        let id = self.selection.id_slot()?;
        let next = match self.columns.len() {
            1 => self.find_cells::<1>(text, start, &mut row.cells),
            2 => self.find_cells::<2>(text, start, &mut row.cells),
            3 => self.find_cells::<3>(text, start, &mut row.cells),
            4 => self.find_cells::<4>(text, start, &mut row.cells),
            5..=MOST_SIMPLE_CELLS => {
                self.find_cells::<MOST_SIMPLE_CELLS>(text, start, &mut row.cells)
            }
            _ => None,
        }?;
        row.line = &text[start..next];
        // The general way tells a footer, an empty row and a byte-order mark from an id.
        let may_be_no_id = matches!(text[start], b'(' | 0xef)
            || !row.cells[id].iter().rev().any(u8::is_ascii_digit);
        (!may_be_no_id).then_some(next)
    }

    #[inline(always)]
    fn find_cells<'a, const N: usize>(
        &self,
        text: &'a [u8],
        start: usize,
        cells: &mut [&'a [u8]],
    ) -> Option<usize> {
        let shape = self.shape::<N>();
        let (found, next) = match self.delimiter {
            Delimiter::Spaces => spaced_row(text, start, shape.columns),
            _ => simple_row(text, start, &shape),
        }?;
        cells[..N].copy_from_slice(&found);
        Some(next)
    }

    /// Reads the row at `start`, however many lines it has, and returns the start of the next.
    #[inline(never)]
    fn offer_any_row(
        &mut self,
        text: &[u8],
        start: usize,
        sink: &mut impl Sink,
        passed: &mut Passed,
    ) -> Result<usize, Unfinished> {
        let next = self.split_row(text, start)?;
        let written = &text[start..next];
        if !self.row.is_blank() {
            let outcome = self.offer_split_row(written, sink);
            passed.row(outcome, sink, |cells| self.headings.copy_text(&self.row, cells));
        }
        passed.lines += written.iter().filter(|&&byte| byte == b'\n').count() as u64;
        Ok(next)
    }

    fn offer_split_row(
        &mut self,
        written: &[u8],
        sink: &mut impl Sink,
    ) -> Result<Outcome, Box<Fault>> {
        let row = TableRow { row: &self.row, columns: &self.columns };
        if self.selection.ignores(&row) {
            return Ok(Outcome::Ignored);
        }
        // A line such as `(29 rows)` is refused, unless a pattern would pass over it anyway.
        if let Err(fault) = refuse_footer(written)
            && self.selection.pattern.as_ref().is_none_or(|pattern| pattern.is_in(written))
        {
            return Err(Fault::Cell(fault).into());
        }
        if self.row.cells().skip(self.most_cells).any(|cell| !cell.is_empty()) {
            return Err(Fault::TooManyCells(self.most_cells).into());
        }
        self.selection.offer(&row, sink)
    }

    #[inline(never)]
    fn copy_row(&mut self, text: &[u8], start: usize, cells: &mut Transcript<'_>) {
        let is_whole = self.split_row(text, start).is_ok();
        debug_assert!(is_whole, "the general reader takes every ordinary row");
        self.headings.copy_text(&self.row, cells);
    }

    /// Splits the row at `start`, and returns the start of the next.
    fn split_row(&mut self, text: &[u8], start: usize) -> Result<usize, Unfinished> {
        let (line, mut next) = line_at(text, start);
        let line = String::from_utf8_lossy(line);
        // Files that were joined keep their byte-order marks.
        let line = line.trim_start_matches('\u{feff}');
        let mut ending = self.row.split_first_line(line, self.delimiter);
        while ending == Ending::InQuotes {
            if next >= text.len() {
                return Err(Unfinished::Row(start));
            }
            let (line, after) = line_at(text, next);
            ending = self.row.add_next_line(&String::from_utf8_lossy(line), self.delimiter);
            next = after;
        }
        ending.fault().map_or(Ok(next), |fault| Err(Unfinished::Broken(fault)))
    }
}
