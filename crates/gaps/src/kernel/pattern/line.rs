//! One line of a block, for a pattern to search.

use memchr::memmem::Finder;

/// A pattern's required literal is looked for across lines, since a search costs more to start than
/// to continue. So a `Line` serves one pattern, and may only move forwards.
pub(crate) struct Line<'a> {
    block: &'a [u8],
    start: usize,
    length: usize,
    /// Where the last search found the literal, or the end of the block if it did not. No other
    /// occurrence starts between the start of that search and here.
    next_literal: Option<usize>,
    /// Then `.` takes all of it.
    pub(super) has_no_line_feed: bool,
    pub(super) is_utf8: bool,
}

impl<'a> Line<'a> {
    /// All of a cell, which may hold any bytes.
    pub(crate) fn of_cell(cell: &'a [u8]) -> Self {
        Self {
            length: cell.len(),
            has_no_line_feed: !cell.contains(&b'\n'),
            is_utf8: str::from_utf8(cell).is_ok(),
            ..Self::before(cell)
        }
    }

    /// An empty one at the start of a `block` of decoded text.
    pub(crate) fn before(block: &'a [u8]) -> Self {
        Self {
            block,
            start: 0,
            length: 0,
            next_literal: None,
            has_no_line_feed: true,
            is_utf8: true,
        }
    }

    /// Becomes one line of its block, without its ending.
    #[inline]
    pub(crate) fn move_to(&mut self, start: usize, length: usize) {
        debug_assert!(self.start <= start && start + length <= self.block.len());
        self.start = start;
        self.length = length;
        debug_assert!(str::from_utf8(self.text()).is_ok_and(|text| !text.contains('\n')));
    }

    pub(crate) fn block(&self) -> &'a [u8] {
        self.block
    }

    #[inline]
    pub(crate) fn text(&self) -> &'a [u8] {
        &self.block[self.start..self.start + self.length]
    }

    /// The line and all that follows it, so that vectors may read past its end.
    #[inline]
    pub(super) fn onwards(&self) -> &'a [u8] {
        &self.block[self.start..]
    }

    /// The distance from the start of the line to the first `literal` from `from` on. It is
    /// at least the line's length if the line has none.
    #[inline(always)]
    pub(super) fn find_literal(&mut self, literal: &Finder<'_>, from: usize) -> usize {
        let from = self.start + from;
        let found = match self.next_literal {
            Some(known) if known >= from => known,
            _ => literal.find(&self.block[from..]).map_or(self.block.len(), |at| from + at),
        };
        self.next_literal = Some(found);
        found - self.start
    }
}
