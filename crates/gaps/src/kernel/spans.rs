//! Many rows in two short loops, which overlap far better than one long one: the first lists where
//! the ids lie, and the second reads them.

use super::digits::{Frame, padded_number};

/// Tuned: more lines spread the cost of starting the two loops, but if one id is refused, all the
/// lines that were listed with it are read again the slow way.
const MOST_LINES: u64 = 128;

/// The start and the end of some text within a block.
pub(crate) type Span = (usize, usize);

/// The ids of some consecutive lines.
#[derive(Clone, Default)]
pub(crate) struct Spans {
    /// In the order of the text. A line may have any number of them.
    pub ids: Vec<Span>,
    /// The start of the next line.
    pub end: usize,
    pub lines: u64,
    /// The lines that have text, but no id.
    pub passed_over: u64,
}

impl Spans {
    /// Lists lines from `start` on for as long as `line` adds their ids and gives the next start.
    #[inline(always)]
    pub(crate) fn list(
        &mut self,
        mut start: usize,
        mut line: impl FnMut(usize, &mut Self) -> Option<usize>,
    ) {
        self.ids.clear();
        self.passed_over = 0;
        let mut lines = 0;
        while lines < MOST_LINES {
            let known = self.ids.len();
            let Some(next) = line(start, self) else {
                // The line may have listed some ids before it was declined.
                self.ids.truncate(known);
                break;
            };
            debug_assert!(next > start);
            start = next;
            lines += 1;
        }
        self.end = start;
        self.lines = lines;
    }
}

/// Appends the counters of `ids` and gives their padded width, if each is `frame` around digits.
/// Otherwise it appends nothing. Either way `ids` may be changed.
pub(crate) fn framed_spans(
    text: &[u8],
    ids: &mut [Span],
    frame: &Frame,
    out: &mut Vec<u64>,
) -> Option<usize> {
    if !(frame.prefix.is_empty() && frame.suffix.is_empty()) {
        for id in &mut *ids {
            *id = frame.inside(text, id.0, id.1)?;
        }
    }
    let known = out.len();
    let mut width = 0;
    #[cfg(target_arch = "x86_64")]
    if super::avx2::is_available() {
        // SAFETY: the processor has just been found to have the features that it needs.
        width = unsafe { super::avx2::numbers(text, ids, out) };
    }
    // What the vectors left: the last few, and all from a group of four that they declined.
    for &(first, after) in &ids[out.len() - known..] {
        let Some((value, padded)) = padded_number(text, first, after) else { break };
        out.push(value);
        width = width.max(padded);
    }
    let is_any_too_large = || out[known..].iter().any(|&value| value > frame.largest);
    if out.len() - known < ids.len() || (frame.largest < u64::MAX && is_any_too_large()) {
        out.truncate(known);
        return None;
    }
    Some(width)
}
