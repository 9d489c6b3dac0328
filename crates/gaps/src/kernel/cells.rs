//! Some cells of a delimited row, found from bit masks without looking at the others.
//!
//! Quoted text is masked by a prefix XOR, as in Langdale and Lemire, "Parsing gigabytes of JSON
//! per second".

use super::masks::{positions, through_first, window};
use super::spans::{Span, Spans};

/// What is wanted from each row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowShape<const N: usize> {
    pub delimiter: u8,
    /// From 0, in any order.
    pub columns: [usize; N],
    pub most_cells: usize,
}

/// The wanted cells of the row at `start`, and the start of the next row.
///
/// It declines a row that spans lines, has too few or too many cells, or has quotes anywhere but
/// around a cell; and a wanted cell with a quote inside. Cells are not trimmed.
#[inline(always)]
pub(crate) fn simple_row<'a, const N: usize>(
    text: &'a [u8],
    start: usize,
    shape: &RowShape<N>,
) -> Option<([&'a [u8]; N], usize)> {
    let (spans, next) = row_by(&positions, text, start, shape)?;
    // `map` would not be inlined.
    let mut cells = [&text[..0]; N];
    for (cell, (first, after)) in cells.iter_mut().zip(spans) {
        *cell = &text[first..after];
    }
    Some((cells, next))
}

/// Lists the wanted cell of some rows from `start` on, as long as [`simple_row`] would take them.
pub(crate) fn list_cells(text: &[u8], start: usize, shape: &RowShape<1>, spans: &mut Spans) {
    #[cfg(target_arch = "x86_64")]
    if super::avx2::is_available() {
        // SAFETY: the processor has just been found to have the features that it needs.
        return unsafe { super::avx2::list_cells(text, start, shape, spans) };
    }
    list_cells_by(positions, text, start, shape, spans);
}

#[inline(always)]
pub(super) fn list_cells_by(
    positions: impl Fn(&[u8; 64], u8) -> u64,
    text: &[u8],
    start: usize,
    &shape: &RowShape<1>,
    spans: &mut Spans,
) {
    spans.list(
        start,
        #[inline(always)]
        |start, spans| {
            let ([id], next) = row_by(&positions, text, start, &shape)?;
            spans.ids.push(id);
            Some(next)
        },
    );
}

/// Walks the row in windows of 64 bytes. In each, `ends` marks the delimiters and the line feed
/// that are outside quotes: one bit for each cell that ends there.
#[inline(always)]
fn row_by<const N: usize>(
    positions: &impl Fn(&[u8; 64], u8) -> u64,
    text: &[u8],
    start: usize,
    shape: &RowShape<N>,
) -> Option<([Span; N], usize)> {
    let mut wanted = [Cell { before: 0, first: start, end: None }; N];
    for (cell, &column) in wanted.iter_mut().zip(&shape.columns) {
        cell.before = column;
    }
    let mut base = start;
    let mut cells = 0;
    let mut has_quotes = false;
    let mut quoting = Quoting { was_inside: false, may_open: true, must_end: false };
    while base < text.len() {
        let window = window(text, base);
        let newlines = positions(&window, b'\n');
        let in_row = through_first(newlines);
        let mut ends = (positions(&window, shape.delimiter) | newlines) & in_row;
        let quotes = positions(&window, b'"') & in_row;
        if quotes != 0 || has_quotes {
            has_quotes = true;
            // A window without quotes skips `inside`, so a delimiter at its end is seen here.
            quoting.may_open |= base > start && text[base - 1] == shape.delimiter;
            ends &= !quoting.inside(quotes, ends, positions(&window, b'\r'))?;
        } else {
            quoting.may_open = false;
        }
        for cell in &mut wanted {
            cell.look_among(ends, base);
        }
        cells += ends.count_ones() as usize;
        if newlines != 0 {
            // A line feed that ends no cell is inside quotes.
            if ends & newlines == 0 || cells > shape.most_cells {
                return None;
            }
            let mut found = [(0, 0); N];
            for (found, cell) in found.iter_mut().zip(wanted) {
                *found = unquoted(text, (cell.first, cell.end?), has_quotes)?;
            }
            return Some((found, base + newlines.trailing_zeros() as usize + 1));
        }
        base += 64;
    }
    None
}

/// The search for one cell.
#[derive(Clone, Copy)]
struct Cell {
    /// How many cells are still to end before it starts.
    before: usize,
    /// The start of the latest cell, which is this one once `before` is 0.
    first: usize,
    end: Option<usize>,
}

impl Cell {
    /// Each bit of `ends` ends a cell, at that distance from `base`.
    #[inline(always)]
    fn look_among(&mut self, mut ends: u64, base: usize) {
        while self.before > 0 && ends != 0 {
            self.before -= 1;
            self.first = base + ends.trailing_zeros() as usize + 1;
            ends &= ends - 1;
        }
        if self.end.is_none() && ends != 0 {
            debug_assert!(self.before == 0);
            self.end = Some(base + ends.trailing_zeros() as usize);
        }
    }
}

/// What the last byte of one window means for the next.
struct Quoting {
    /// It was within quotes.
    was_inside: bool,
    /// A quote may open after it: it ended a cell, or was a closing quote.
    may_open: bool,
    /// It was a closing quote, so the cell must end, or a second quote follow.
    must_end: bool,
}

impl Quoting {
    /// The bytes within quotes, if each quote opens a cell, closes one, or is doubled.
    ///
    /// An opening quote counts as within, and a closing one does not. A doubled quote needs no case
    /// of its own: it closes and at once opens again.
    ///
    /// ```text
    /// text      a,"b""c",d
    /// quotes    0010110100
    /// inside    0011011000
    /// opening   0010010000
    /// closing   0000100100
    /// ```
    #[inline]
    fn inside(&mut self, quotes: u64, ends: u64, returns: u64) -> Option<u64> {
        // Bit i becomes the XOR of bits 0 to i: each step doubles the number of bits that it
        // covers.
        let parity = [1, 2, 4, 8, 16, 32].into_iter().fold(quotes, |bits, by| bits ^ (bits << by));
        let inside = if self.was_inside { !parity } else { parity };
        let opening = quotes & inside;
        let closing = quotes & !inside;
        // A shift by one marks the byte after, and the last window supplies bit 0.
        let may_open = ((ends | closing) << 1) | u64::from(self.may_open);
        let must_end = (closing << 1) | u64::from(self.must_end);
        let last = |bits: u64| bits >> 63 == 1;
        *self = Self { was_inside: last(inside), may_open: last(closing), must_end: last(closing) };
        let opens_within_a_cell = opening & !may_open;
        let follows_a_closed_cell = must_end & !(ends | opening | returns);
        (opens_within_a_cell == 0 && follows_a_closed_cell == 0).then_some(inside)
    }
}

/// Like [`simple_row`], where any run of spaces and tabs separates cells. It declines all quotes.
#[inline(always)]
pub(crate) fn spaced_row<const N: usize>(
    text: &[u8],
    start: usize,
    columns: [usize; N],
) -> Option<([&[u8]; N], usize)> {
    let end = start + memchr::memchr2(b'\n', b'"', &text[start..])?;
    let line = text[start..end].strip_suffix(b"\r").unwrap_or(&text[start..end]);
    let words = line.split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty());
    let mut found = [&text[..0]; N];
    for (found, column) in found.iter_mut().zip(columns) {
        *found = words.clone().nth(column)?;
    }
    (text[end] == b'\n').then_some((found, end + 1))
}

/// The cell without a final carriage return and its outer quotes; `None` if it has inner ones.
#[inline(always)]
fn unquoted(text: &[u8], (first, end): Span, has_quotes: bool) -> Option<Span> {
    let end = end - usize::from(text.get(first..end)?.last() == Some(&b'\r'));
    if has_quotes && let [b'"', inner @ .., b'"'] = &text[first..end] {
        return (!inner.contains(&b'"')).then_some((first + 1, end - 1));
    }
    Some((first, end))
}
