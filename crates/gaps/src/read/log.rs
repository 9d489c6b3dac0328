//! Any text, with a pattern that finds the ids in its lines. Its groups serve as columns.

use hardnut_input::refuse_footer;

use super::Scan;
use super::extractor::{Shortcut, line_at};
use super::hive::Keys;
use super::pattern::{Match, Pattern};
use super::selection::{Cells, Selection};
use super::sink::{Outcome, Passed, Sink};
use crate::Error;
use crate::audit::CellType;
use crate::ids::Fault;
use crate::kernel::{Keyed, Line, Spans};

#[derive(Clone)]
pub(super) struct Log {
    pub selection: Selection,
    pattern: Pattern,
    /// A copy of the selection's.
    columns: Vec<usize>,
    /// A faster way to find the same ids.
    keyed: Option<Keyed>,
}

/// A match as a row.
struct Groups<'a> {
    found: Match<'a>,
    columns: &'a [usize],
}

impl Cells for Groups<'_> {
    #[inline(always)]
    fn cell(&self, slot: usize) -> Result<&[u8], Box<Fault>> {
        Ok(self.found.group(self.columns[slot]))
    }
}

/// A line as a row of one cell, which is all that ignoring it looks at.
struct Whole<'a>(&'a [u8]);

impl Cells for Whole<'_> {
    fn cell(&self, _: usize) -> Result<&[u8], Box<Fault>> {
        Ok(self.0)
    }

    fn first_filled(&self) -> Option<&[u8]> {
        Some(self.0)
    }
}

impl Log {
    pub(super) fn new(pattern: &str, constants: &Keys, scan: &Scan<'_>) -> Result<Self, Error> {
        let mut pattern = Pattern::new(pattern)?;
        let mut selection = Selection::beside_id(&pattern, constants, scan)?;
        pattern.keep_id_apart_from(&selection.columns);
        selection.set_id(pattern.id);
        pattern.label.inspect(|&label| selection.set_label(label));
        let keyed = pattern.as_keyed();
        Ok(Self { columns: selection.columns.clone(), selection, pattern, keyed })
    }

    pub(super) fn extract(&mut self, text: &[u8], sink: &mut impl Sink) -> Passed {
        let mut passed = Passed::default();
        let mut shortcut = Shortcut::default();
        let mut start = 0;
        let mut line = Line::before(text);
        // Listing runs ahead, and a line may only move forwards.
        let mut listed = Line::before(text);
        let is_plain = self.selection.is_plain();
        while start < text.len() {
            let (whole, next) = line_at(text, start);
            if !whole.iter().all(u8::is_ascii_whitespace) {
                line.move_to(start, whole.len());
                let outcome = self.offer(&mut line, sink);
                passed.row(outcome, sink, |cells| cells.put(0, "text", CellType::Text, whole));
            }
            passed.lines += 1;
            start = next;
            if is_plain {
                let list = |start, spans: &mut Spans| match &self.keyed {
                    Some(keyed) => keyed.list(text, start, spans),
                    None => self.pattern.list(&mut listed, start, spans),
                };
                start = shortcut.take(text, start, list, sink, &mut passed);
            }
        }
        passed
    }

    #[inline(always)]
    fn offer(&mut self, line: &mut Line<'_>, sink: &mut impl Sink) -> Result<Outcome, Box<Fault>> {
        let Self { selection, pattern, columns, .. } = self;
        if selection.ignores(&Whole(line.text())) {
            return Ok(Outcome::Ignored);
        }
        // A line such as `(29 rows)` is refused only if it would give an id.
        if let Err(fault) = refuse_footer(line.text())
            && pattern.is_in(line.text())
        {
            return Err(Fault::Cell(fault).into());
        }
        pattern.each_match(line, |found| selection.offer(&Groups { found, columns }, sink))
    }
}
