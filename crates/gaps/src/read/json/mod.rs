//! The rows of JSON Lines, whose columns are dotted paths.

mod paths;

use std::borrow::Cow;

use super::columns::Columns;
use super::extractor::{Shortcut, line_at};
use super::hive::Keys;
use super::selection::{Cells, Locate, Selection};
use super::sink::{Outcome, Passed, Sink};
use super::{Role, Scan};
use crate::Error;
use crate::ids::Fault;
use crate::kernel::{JsonLayouts, Span, Spans};

/// So many lines suggest the paths that may hold the ids, as the first rows of a table do its columns.
const MOST_SAMPLED_LINES: usize = 1000;
const MOST_SAMPLED_PATHS: usize = 200;

#[derive(Clone)]
pub(super) struct JsonLines {
    pub selection: Selection,
    /// That of each slot.
    paths: Vec<String>,
    layouts: JsonLayouts,
}

/// The values that a known layout has found in a block.
struct Placed<'a> {
    text: &'a [u8],
    spans: &'a [Option<Span>],
}

impl Cells for Placed<'_> {
    #[inline(always)]
    fn cell(&self, slot: usize) -> Result<&[u8], Box<Fault>> {
        Ok(self.spans[slot].map_or(b"", |(first, after)| &self.text[first..after]))
    }

    #[inline(always)]
    fn lacks(&self, slot: usize) -> bool {
        self.spans[slot].is_none()
    }
}

/// Those that the general reader has found.
struct Parsed<'a>(Vec<Option<Cow<'a, str>>>);

impl Cells for Parsed<'_> {
    fn cell(&self, slot: usize) -> Result<&[u8], Box<Fault>> {
        Ok(self.0[slot].as_deref().unwrap_or_default().as_bytes())
    }

    fn lacks(&self, slot: usize) -> bool {
        self.0[slot].is_none()
    }
}

impl JsonLines {
    /// For the `file` that starts with `block`, and has about `all_rows`.
    pub(super) fn new(
        file: &str,
        block: &[u8],
        all_rows: Option<u64>,
        scan: &mut Scan<'_>,
    ) -> Result<Self, Error> {
        let mut columns = Columns { all_rows, ..sample_columns(file, block) };
        // A path need not occur in the first lines, so any that was asked for is taken at its word.
        let constants = Keys::in_path(file);
        for name in scan.columns_named().into_iter().filter(|_| scan.role == Role::Data) {
            if columns.position(&name).is_none() && constants.value_of(&name).is_none() {
                columns.names.push(name);
                columns.assumed += 1;
            }
        }
        let mut selection = columns.select(scan)?;
        selection.add_first_column();
        let path = |&column: &usize| columns.names.get(column).cloned().unwrap_or_default();
        let paths: Vec<String> = selection.columns.iter().map(path).collect();
        Ok(Self { layouts: JsonLayouts::new(&paths), selection, paths })
    }

    pub(super) fn extract(&mut self, text: &[u8], sink: &mut impl Sink) -> Passed {
        let mut passed = Passed::default();
        let mut spans = vec![None; self.paths.len()];
        let mut shortcut = Shortcut::default();
        let is_plain = self.selection.is_plain_if_lacking();
        let mut start = 0;
        while start < text.len() {
            let (outcome, next) = match self.layouts.read(text, start, &mut spans) {
                Some(next) => {
                    (Some(self.selection.offer(&Placed { text, spans: &spans }, sink)), next)
                }
                None => self.offer_any_line(text, start, sink),
            };
            if let Some(outcome) = outcome {
                passed.row(outcome, sink, |cells| paths::copy(line_at(text, start).0, cells));
            }
            passed.lines += 1;
            start = next;
            if is_plain {
                let list = |start, spans: &mut Spans| self.layouts.list(text, start, spans);
                start = shortcut.take(text, start, list, sink, &mut passed);
            }
        }
        passed
    }

    /// What came of the line at `start`, unless it is blank, and the start of the next.
    #[inline(never)]
    fn offer_any_line(
        &mut self,
        text: &[u8],
        start: usize,
        sink: &mut impl Sink,
    ) -> (Option<Result<Outcome, Box<Fault>>>, usize) {
        let (line, next) = line_at(text, start);
        if line.iter().all(u8::is_ascii_whitespace) {
            return (None, next);
        }
        self.layouts.learn(&text[start..next]);
        let values = paths::values_at(line, &self.paths);
        (Some(values.and_then(|values| self.selection.offer(&Parsed(values), sink))), next)
    }
}

/// The first lines as a table, with a column for each path that leads to a plain value.
fn sample_columns(file: &str, text: &[u8]) -> Columns {
    let file = file.to_owned();
    let mut columns = Columns { file, has_header: true, are_paths: true, ..Columns::default() };
    for line in String::from_utf8_lossy(text).lines().take(MOST_SAMPLED_LINES) {
        columns.cells.iter_mut().for_each(|cells| cells.push(String::new()));
        columns.rows += 1;
        // A line that is not JSON is reported when it is read.
        paths::each_leaf(line, &mut |path, value| {
            let known = columns.names.iter().position(|name| name == path);
            let is_one_too_many = known.is_none() && columns.names.len() == MOST_SAMPLED_PATHS;
            if value.starts_with(['{', '[']) || is_one_too_many {
                return;
            }
            let index = known.unwrap_or_else(|| {
                columns.names.push(path.to_owned());
                columns.cells.push(vec![String::new(); columns.rows]);
                columns.names.len() - 1
            });
            let cell = paths::scalar(value).unwrap_or_default();
            columns.cells[index][columns.rows - 1] = cell.into_owned();
        });
    }
    columns
}
