//! One line of a block, for a pattern to search.

use memchr::memmem::Finder;

/// The landmark of a pattern is looked for across lines, since a search costs more to start than
/// to continue.
pub(crate) struct Line<'a> {
    block: &'a [u8],
    start: usize,
    length: usize,
    /// The next landmark in the block, or its end.
    landmark: Option<usize>,
}

impl<'a> Line<'a> {
    /// All of `block`, until it is moved.
    pub(crate) fn new(block: &'a [u8]) -> Self {
        Self { block, start: 0, length: block.len(), landmark: None }
    }

    #[inline]
    pub(crate) fn move_to(&mut self, start: usize, length: usize) {
        (self.start, self.length) = (start, length);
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

    /// The distance from the start of the line to the first landmark from `from` on.
    #[inline(always)]
    pub(super) fn next(&mut self, landmark: &Finder<'_>, from: usize) -> usize {
        let from = self.start + from;
        let found = match self.landmark {
            Some(known) if known >= from => known,
            _ => landmark.find(&self.block[from..]).map_or(self.block.len(), |at| from + at),
        };
        self.landmark = Some(found);
        found - self.start
    }
}
