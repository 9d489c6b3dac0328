//! Lines of JSON that are laid out like earlier ones, checked by comparing text.
//!
//! A program writes the same keys in the same way, line after line. So a valid line is cut into its
//! values and the *joints* between them: the text with the keys and the punctuation. Another line
//! with the same joints and any valid values is valid too, and has the same paths.
//!
//! Keys may come and go, so the joints form an automaton. Its states are the paths of the values,
//! and a joint leads from one to the next. A path tells which objects are open, and so what may
//! follow, however it was reached.

use std::collections::BTreeMap;

use super::affix::Affix;
use super::json::{Scanner, Value};
use super::spans::{Span, Spans};

/// Where the keys are data, no layout repeats. These bound what is spent on finding that out.
const MOST_LINES_LEARNT: usize = 1000;
const MOST_STATES: usize = 4096;
const MOST_JOINTS_OF_A_STATE: usize = 32;
const LONGEST_JOINT: usize = 256;

/// The layouts that one thread has met.
#[derive(Clone)]
pub(crate) struct JsonLayouts {
    /// The dotted paths that are wanted.
    paths: Vec<String>,
    /// The joints that may follow in each state. State 0 is the start of a line.
    states: Vec<Vec<Joint>>,
    /// The state after the value that these keys lead to.
    numbers: BTreeMap<Vec<Vec<u8>>, usize>,
    lines_learnt: usize,
}

#[derive(Clone)]
struct Joint {
    text: Affix,
    then: Sequel,
}

/// What follows a joint.
#[derive(Clone, Copy)]
enum Sequel {
    /// A value that is of no interest, and then this state.
    Skip(usize),
    /// The value at one of the paths.
    Take { path: usize, state: usize },
    /// The next line.
    End,
}

impl JsonLayouts {
    /// The `paths` must differ.
    pub(crate) fn new(paths: &[String]) -> Self {
        let paths = paths.to_vec();
        Self { paths, states: vec![Vec::new()], numbers: BTreeMap::new(), lines_learnt: 0 }
    }

    /// Finds the string or the number at each path in the line at `start`, and returns the start of
    /// the next line. It declines a layout that it has not learnt, and an escape in such a value.
    #[inline(always)]
    pub(crate) fn read(
        &self,
        text: &[u8],
        start: usize,
        found: &mut [Option<Span>],
    ) -> Option<usize> {
        let scanner = Scanner::new(text);
        let mut at = start;
        let mut joints = &self.states[0][..];
        found.fill(None);
        loop {
            let (Joint { text: joint, then }, others) = joints.split_first()?;
            joints = others;
            let value = at + joint.len();
            if value > text.len() || !joint.is_at(text, at) {
                continue;
            }
            // A joint may be the start of another, which its value then shows.
            let (end, state) = match *then {
                Sequel::End => return Some(value),
                Sequel::Skip(state) => (scanner.end_of_leaf(value), state),
                Sequel::Take { path, state } => {
                    let Some((span, end)) = scanner.plain_value(value) else { continue };
                    found[path] = found[path].or(span);
                    (Some(end), state)
                }
            };
            if let Some(end) = end {
                at = end;
                joints = &self.states[state];
            }
        }
    }

    /// Lists the value at the only path in some lines from `start` on, as long as
    /// [`read`](Self::read) would take them.
    pub(crate) fn list(&self, text: &[u8], start: usize, spans: &mut Spans) {
        debug_assert_eq!(self.paths.len(), 1);
        spans.list(start, |start, spans| {
            let mut found = [None];
            let next = self.read(text, start, &mut found)?;
            match found {
                [Some(id)] => spans.ids.push(id),
                [None] => spans.passed_over += 1,
            }
            Some(next)
        });
    }

    /// Adds the layout of `line`, which includes its ending, if that is a valid object.
    pub(crate) fn learn(&mut self, line: &[u8]) {
        if self.lines_learnt < MOST_LINES_LEARNT {
            self.lines_learnt += 1;
            // What was added before a line is given up is still true.
            let _ = self.add_joints(line);
        }
    }

    fn add_joints(&mut self, line: &[u8]) -> Option<()> {
        let outline = Scanner::new(line).outline()?;
        let dotted = |value: &Value<'_>| value.keys.join(&b'.');
        // Only the general reader knows what to make of an object that is itself wanted.
        let is_wanted =
            |value: &Value<'_>| self.paths.iter().any(|it| it.as_bytes() == dotted(value));
        if outline.iter().any(|value| value.is_object && is_wanted(value)) {
            return None;
        }
        let mut state = 0;
        let mut at = 0;
        for value in outline.iter().filter(|value| !value.is_object) {
            let own = dotted(value);
            let next = self.state_after(&value.keys)?;
            let rests = self.paths.iter().map(|path| path.as_bytes().strip_prefix(&own[..]));
            // A path that leads on from here may be one into an array.
            if rests.clone().any(|rest| matches!(rest, Some([b'.', ..]))) {
                return None;
            }
            let then = match rests.into_iter().position(|rest| rest.is_some_and(<[u8]>::is_empty)) {
                Some(path) => Sequel::Take { path, state: next },
                None => Sequel::Skip(next),
            };
            self.add_joint(state, &line[at..value.span.0], then)?;
            state = next;
            at = value.span.1;
        }
        self.add_joint(state, &line[at..], Sequel::End)
    }

    fn state_after(&mut self, keys: &[&[u8]]) -> Option<usize> {
        let keys: Vec<Vec<u8>> = keys.iter().map(|key| key.to_vec()).collect();
        if let Some(&state) = self.numbers.get(&keys) {
            return Some(state);
        }
        (self.states.len() < MOST_STATES).then(|| {
            self.numbers.insert(keys, self.states.len());
            self.states.push(Vec::new());
            self.states.len() - 1
        })
    }

    fn add_joint(&mut self, state: usize, text: &[u8], then: Sequel) -> Option<()> {
        let joints = &mut self.states[state];
        if joints.iter().any(|joint| joint.text.bytes() == text) {
            return Some(());
        }
        let has_room = joints.len() < MOST_JOINTS_OF_A_STATE && text.len() <= LONGEST_JOINT;
        has_room.then(|| joints.push(Joint { text: Affix::of(text), then }))
    }
}
