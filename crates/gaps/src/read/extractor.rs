//! From a block of whole lines to records, in each kind of text.

use super::delimited::Delimited;
use super::json::JsonLines;
use super::log::Log;
use super::selection::Selection;
use super::sink::{Outcome, Passed, Sink};
use crate::kernel::Spans;

/// Each thread has its own.
#[derive(Clone)]
pub(super) enum Extractor {
    Delimited(Delimited),
    Json(JsonLines),
    Log(Box<Log>),
}

impl Extractor {
    /// `text` is UTF-8, ends with a line feed, and has no carriage return but before one.
    pub(super) fn extract(&mut self, text: &[u8], sink: &mut impl Sink) -> Passed {
        match self {
            Self::Delimited(table) => table.extract(text, sink),
            Self::Json(lines) => lines.extract(text, sink),
            Self::Log(log) => log.extract(text, sink),
        }
    }

    pub(super) fn selection(&mut self) -> &mut Selection {
        match self {
            Self::Delimited(table) => &mut table.selection,
            Self::Json(lines) => &mut lines.selection,
            Self::Log(log) => &mut log.selection,
        }
    }
}

/// The way through the ordinary lines of one block, many at a time.
#[derive(Default)]
pub(super) struct Shortcut {
    spans: Spans,
    /// Lines before this offset are not listed.
    resumes_at: usize,
    /// How many lists in a row have been refused, up to [`MOST_DOUBLINGS`].
    refusals: u32,
}

/// Where many ids are unusual, every list is refused. Each refusal doubles the pause, up to this often.
const MOST_DOUBLINGS: u32 = 4;

impl Shortcut {
    /// Takes lines from `start` on while `list` finds their ids and `sink` takes them all, and
    /// returns the next start. Lines that were refused once are not offered again.
    #[inline]
    pub(super) fn take(
        &mut self,
        text: &[u8],
        mut start: usize,
        mut list: impl FnMut(usize, &mut Spans),
        sink: &mut impl Sink,
        passed: &mut Passed,
    ) -> usize {
        let spans = &mut self.spans;
        while start >= self.resumes_at {
            list(start, spans);
            if spans.lines == 0 || !sink.take_spans(text, &mut spans.ids) {
                self.resumes_at = start + ((spans.end - start) << self.refusals);
                self.refusals = MOST_DOUBLINGS.min(self.refusals + 1);
                break;
            }
            self.refusals = 0;
            passed.lines += spans.lines;
            passed.add(Outcome::WithoutId, spans.passed_over);
            start = spans.end;
        }
        start
    }

    /// Whether [`take`](Self::take) would try the lines from `start` on.
    #[inline]
    pub(super) fn is_open(&self, start: usize) -> bool {
        start >= self.resumes_at
    }
}

/// The line at `start` without its ending, and the start of the next.
#[inline(always)]
pub(super) fn line_at(text: &[u8], start: usize) -> (&[u8], usize) {
    let end = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |length| start + length);
    let line = &text[start..end];
    (line.strip_suffix(b"\r").unwrap_or(line), end + 1)
}
