//! The ids that a regular expression finds.

use regex::bytes::{CaptureLocations, Regex};

use super::extractor::line_at;
use super::selection::Locate;
use super::sink::Outcome;
use crate::Error;
use crate::ids::Fault;
use crate::kernel::{Attempt, Keyed, Line, SimplePattern, Spans};

/// The kernel answers where it can, and `regex` where it cannot.
#[derive(Clone)]
pub(super) struct Pattern {
    /// The numbers of the groups that hold the id, and the label of its series.
    pub id: usize,
    pub label: Option<usize>,
    regex: Regex,
    /// Kept, so that a search allocates nothing.
    locations: CaptureLocations,
    simple: Option<SimplePattern>,
    /// The start and the end of each group of the last match; both 0 if it took no part.
    slots: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Match<'a> {
    pattern: &'a Pattern,
    text: &'a [u8],
}

impl<'a> Match<'a> {
    #[inline(always)]
    pub(super) fn group(self, number: usize) -> &'a [u8] {
        &self.text[self.pattern.slots[2 * number]..self.pattern.slots[2 * number + 1]]
    }

    #[inline(always)]
    pub(super) fn id(self) -> &'a [u8] {
        self.group(self.pattern.id)
    }

    pub(super) fn label(self) -> &'a [u8] {
        self.pattern.label.map_or(b"", |label| self.group(label))
    }
}

/// A group is known by its name or its number.
impl Locate for Pattern {
    fn position(&self, name: &str) -> Option<usize> {
        let is_group = |number: &usize| (1..self.regex.captures_len()).contains(number);
        let named = self.regex.capture_names().position(|group| group == Some(name));
        named.or(name.parse().ok().filter(is_group))
    }

    fn absence(&self, option: &'static str, name: &str) -> Error {
        Error::option(option, name, "the pattern has no such group")
    }
}

impl Pattern {
    pub(super) fn new(pattern: &str) -> Result<Self, Error> {
        let regex = Regex::new(pattern).map_err(|error| {
            // The lines before the last draw the pattern, with a caret under the fault.
            let lines = error.to_string();
            let cause = lines.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::option("pattern", pattern, cause)
        })?;
        let mut new = Self {
            id: 0,
            label: None,
            locations: regex.capture_locations(),
            simple: SimplePattern::new(pattern),
            slots: vec![0; 2 * regex.captures_len()],
            regex,
        };
        new.label = new.position("series");
        new.keep_id_apart_from(&[]);
        Ok(new)
    }

    /// The id is the group `n`, or else the first that is neither the label nor among the `taken`,
    /// or else the whole match.
    pub(super) fn keep_id_apart_from(&mut self, taken: &[usize]) {
        let is_free = |group: &usize| !taken.contains(group) && Some(*group) != self.label;
        self.id = self.position("n").or((1..self.regex.captures_len()).find(is_free)).unwrap_or(0);
    }

    /// The same pattern, if it is a key and then digits that are the id.
    pub(super) fn as_keyed(&self) -> Option<Keyed> {
        self.simple.as_ref().filter(|_| self.id == 1)?.as_keyed()
    }

    pub(super) fn is_in(&self, text: &[u8]) -> bool {
        self.regex.is_match(text)
    }

    /// Hands every match in `line` that has an id to `take`, and says what came of them.
    #[inline(always)]
    pub(super) fn each_match(
        &mut self,
        line: &mut Line<'_>,
        mut take: impl FnMut(Match<'_>) -> Result<Outcome, Box<Fault>>,
    ) -> Result<Outcome, Box<Fault>> {
        let text = line.text();
        let mut from = 0;
        let mut outcome = Ok(Outcome::WithoutId);
        while from < text.len() && self.find(line, from) {
            let found = Match { pattern: self, text };
            if !found.id().is_empty() {
                // The first fault is the outcome, but the line's other ids are still taken.
                let next = take(found);
                outcome = outcome.and_then(|earlier| Ok(earlier.min(next?)));
            }
            from = self.after_match();
        }
        outcome
    }

    /// Lists the id of every match in some lines of `line`'s block from `start` on. It declines a
    /// line that could be a footer.
    pub(super) fn list(&mut self, line: &mut Line<'_>, start: usize, spans: &mut Spans) {
        let text = line.block();
        spans.list(start, |start, spans| {
            text.get(start).filter(|&&first| first != b'(')?;
            let (whole, next) = line_at(text, start);
            line.move_to(start, whole.len());
            let known = spans.ids.len();
            let mut from = 0;
            while from < whole.len() && self.find(line, from) {
                let id = (start + self.slots[2 * self.id], start + self.slots[2 * self.id + 1]);
                spans.ids.extend((id.0 < id.1).then_some(id));
                from = self.after_match();
            }
            let is_passed_over = spans.ids.len() == known && !whole.trim_ascii().is_empty();
            spans.passed_over += u64::from(is_passed_over);
            Some(next)
        });
    }

    /// Where the next match may start. An empty one must not stall the search.
    #[inline(always)]
    fn after_match(&self) -> usize {
        self.slots[1].max(self.slots[0] + 1)
    }

    #[inline(always)]
    fn find(&mut self, line: &mut Line<'_>, from: usize) -> bool {
        let attempt = match &mut self.simple {
            Some(simple) => simple.find(line, from, &mut self.slots),
            None => Attempt::Unsure,
        };
        match attempt {
            Attempt::Found => true,
            Attempt::Absent => false,
            Attempt::Unsure => self.find_in_general(line.text(), from),
        }
    }

    #[inline(never)]
    fn find_in_general(&mut self, text: &[u8], from: usize) -> bool {
        let is_found = self.regex.captures_read_at(&mut self.locations, text, from).is_some();
        for (index, slots) in self.slots.as_chunks_mut().0.iter_mut().enumerate() {
            *slots = self.locations.get(index).unwrap_or_default().into();
        }
        is_found
    }
}
