//! Usual patterns, such as `INFO.*seq=([0-9]+)`, matched by a small backtracking machine.
//!
//! A general engine finds groups by stepping an automaton through every byte of a match. This one
//! takes a whole run of a class in one step, and backtracks straight to the places where the next
//! literal can begin. docs/benchmarks.md has the gain.
//!
//! It tries the ways to match in the general engine's order of preference (leftmost first, as in
//! Perl), so their answers are the same. When a line takes more than linear work, or is not UTF-8,
//! that engine has to be asked.

mod line;
mod program;
mod repeat;

use std::ops::Range;

pub(crate) use line::Line;
use memchr::memmem::Finder;
use program::{ByteSet, Instruction};
use repeat::{Repeat, first_character, is_within_character};

use super::affix::Affix;
use super::keyed::Keyed;
use super::masks::{positions, window};

/// Backtracking can take exponential time, so a search gets this much work for each byte that it
/// has to search. Each byte of a run and each failure costs 1, and between two failures the program
/// only moves forwards; so a search is linear in the line. Tuned: more would keep more lines from
/// the general engine, and waste more on those that go there anyway.
const WORK_PER_BYTE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Found,
    Absent,
    /// The general engine must decide.
    Unsure,
}

#[derive(Clone)]
pub(crate) struct SimplePattern {
    program: Vec<Instruction>,
    /// A prefilter: text that every match holds. It is the first literal before any `Split`.
    required: Option<Finder<'static>>,
    start: Start,
    /// The backtracking stack: the ways not yet tried, the most preferred last.
    choices: Vec<Choice>,
}

/// Where a match may begin.
#[derive(Clone)]
enum Start {
    OfLine,
    /// The required literal is the first thing that it takes.
    AtLiteral,
    /// At one of these bytes.
    AtOneOf(ByteSet),
    /// At one of the `first` bytes, from which only bytes of `before` lead up to an anchor: the
    /// required literal, or else the end of the line. So `(\d+) ms` is not tried at every number.
    NearAnchor {
        first: ByteSet,
        before: ByteSet,
    },
    Anywhere,
}

/// A choice point: an instruction, and the places in the line at which it may yet be tried. One
/// stands for all the other lengths of a run, so the stack is never deeper than the program is
/// long.
#[derive(Clone)]
struct Choice {
    instruction: usize,
    places: Range<usize>,
    /// Whether the places are tried from the last down, as after a greedy run.
    prefers_last: bool,
}

impl SimplePattern {
    /// `None` if the pattern needs the general engine.
    pub(crate) fn new(pattern: &str) -> Option<Self> {
        let mut program = Vec::new();
        program::compile(&regex_syntax::parse(pattern).ok()?, &mut program)?;
        let first_split = program.iter().position(|it| matches!(it, Instruction::Split(_)));
        // Every match passes these.
        let certain = &program[..first_split.unwrap_or(program.len())];
        let required = certain.iter().find_map(|instruction| match instruction {
            Instruction::Literal(text) => Some(Finder::new(text.bytes()).into_owned()),
            _ => None,
        });
        let opening = certain
            .iter()
            .find(|it| !matches!(it, Instruction::Save(_) | Instruction::WordBoundary { .. }));
        let start = match opening {
            Some(Instruction::LineStart) => Start::OfLine,
            Some(Instruction::Literal(_)) => Start::AtLiteral,
            _ => match (program::first_bytes(&program), program::bytes_before_anchor(certain)) {
                (Some(first), Some(before)) => Start::NearAnchor { first, before },
                (Some(first), None) => Start::AtOneOf(first),
                (None, _) => Start::Anywhere,
            },
        };
        Some(Self { program, required, start, choices: Vec::new() })
    }

    /// The same pattern, if it is a key and then one group of digits.
    pub(crate) fn as_keyed(&self) -> Option<Keyed> {
        let [
            Instruction::Literal(key),
            Instruction::Save(2),
            Instruction::Repeat(Repeat { bytes, min: 1, max: usize::MAX, is_greedy: true, .. }),
            Instruction::Save(3),
            rest @ ..,
        ] = &self.program[..]
        else {
            return None;
        };
        let is_digits = (0..=u8::MAX).all(|byte| bytes[usize::from(byte)] == byte.is_ascii_digit());
        match rest {
            [] if is_digits => Keyed::new(key.bytes(), b""),
            [Instruction::Literal(closing)] if is_digits => {
                Keyed::new(key.bytes(), closing.bytes())
            }
            _ => None,
        }
    }

    /// Looks for the first match in `line` from `from` on, and sets the slots of all groups if it
    /// is found. On one block, neither the lines nor `from` may go back.
    #[inline(always)]
    pub(crate) fn find(
        &mut self,
        line: &mut Line<'_>,
        mut from: usize,
        slots: &mut [usize],
    ) -> Attempt {
        debug_assert!(from <= line.text().len());
        if !line.is_utf8 {
            return Attempt::Unsure;
        }
        let mut work_left = WORK_PER_BYTE * (line.text().len() + 1 - from);
        let mut last_anchor = None;
        while let Some(start) = self.next_start(line, from, &mut last_anchor) {
            if is_within_character(line.text(), start) {
                from = start + 1;
                continue;
            }
            match self.match_at(line, start, slots, &mut work_left) {
                Some(true) => return Attempt::Found,
                Some(false) => from = start + 1,
                None => return Attempt::Unsure,
            }
        }
        Attempt::Absent
    }

    /// The first place from `from` on at which a match is not ruled out. `last_anchor` is the one
    /// from which this search last walked back, so that no byte is walked over twice.
    #[inline(always)]
    fn next_start(
        &self,
        line: &mut Line<'_>,
        from: usize,
        last_anchor: &mut Option<usize>,
    ) -> Option<usize> {
        let rest = line.text().get(from..)?;
        let required = self.required.as_ref().map(|required| line.find_literal(required, from));
        match &self.start {
            // `None` is less than any `Some`, so this holds only for a literal beyond the line.
            _ if required >= Some(from + rest.len()) => None,
            Start::OfLine => (from == 0).then_some(0),
            Start::AtLiteral => required,
            Start::AtOneOf(first) => first_of(first, line.text(), from),
            Start::NearAnchor { first, before } => {
                // A match uses this anchor or a later one. Either way, all that it takes up to here
                // is in `before`, so it starts after the last byte that is not.
                let text = line.text();
                let anchor = required.unwrap_or(text.len());
                let mut earliest = from;
                if last_anchor.replace(anchor) != Some(anchor) {
                    let is_barrier = |&byte: &u8| !before[usize::from(byte)];
                    earliest +=
                        text[from..anchor].iter().rposition(is_barrier).map_or(0, |at| at + 1);
                }
                first_of(first, text, earliest)
            }
            Start::Anywhere => Some(from),
        }
    }

    /// Whether a match begins at `start`; `None` if that is not sure.
    #[inline(always)]
    fn match_at(
        &mut self,
        line: &Line<'_>,
        start: usize,
        slots: &mut [usize],
        work_left: &mut usize,
    ) -> Option<bool> {
        let text = line.text();
        let mut at = start;
        let mut next = 0;
        self.choices.clear();
        while let Some(instruction) = self.program.get(next) {
            // A literal that fails may leave `at` past the end, but backtracking then replaces it.
            debug_assert!(at <= text.len() && self.choices.len() <= next);
            next += 1;
            let fits = match instruction {
                Instruction::Literal(literal) => {
                    let start = at;
                    at += literal.len();
                    at <= text.len() && literal.is_at(line.onwards(), start)
                }
                Instruction::Repeat(repeat) => {
                    let (shortest, longest) = repeat.lengths(line, at);
                    *work_left = work_left.checked_sub(longest)?;
                    // The run may end anywhere in `first..=last`. The preferred end is tried now,
                    // and the others are left as a choice.
                    let first = at + shortest;
                    let mut last = at + longest;
                    let prefers_last = repeat.is_greedy;
                    // `.*` runs past the literal that follows it, so it gives that back at once.
                    if prefers_last
                        && repeat.takes_anything
                        && let Some(Instruction::Literal(literal)) = self.program.get(next)
                    {
                        let mut ends = first..last + 1;
                        last = take_last_place(literal, line.onwards(), &mut ends).unwrap_or(last);
                    }
                    let places = if prefers_last { first..last } else { first + 1..last + 1 };
                    if first < last {
                        self.choices.push(Choice { instruction: next, places, prefers_last });
                    }
                    at = if prefers_last { last } else { first };
                    first <= last && !is_within_character(text, at)
                }
                &Instruction::Split(instruction) => {
                    let places = at..at + 1;
                    self.choices.push(Choice { instruction, places, prefers_last: true });
                    true
                }
                &Instruction::Jump(instruction) => {
                    next = instruction;
                    true
                }
                Instruction::LineStart => at == 0,
                Instruction::LineEnd => at == text.len(),
                &Instruction::WordBoundary { is_unicode } => is_word_boundary(text, at, is_unicode),
                &Instruction::Save(slot) => {
                    slots[slot] = at;
                    true
                }
            };
            if !fits {
                *work_left = work_left.checked_sub(1)?;
                let Some(choice) = self.next_choice(line) else { return Some(false) };
                (next, at) = choice;
            }
        }
        slots[0] = start;
        slots[1] = at;
        Some(true)
    }

    /// The next instruction and place to try. It passes over places at which a literal cannot
    /// begin.
    fn next_choice(&mut self, line: &Line<'_>) -> Option<(usize, usize)> {
        loop {
            let Choice { instruction, places, prefers_last } = self.choices.last_mut()?;
            let mut following = self.program[*instruction..].iter();
            let literal = match following.find(|it| !matches!(it, Instruction::Save(_))) {
                Some(Instruction::Literal(literal)) => Some(literal),
                _ => None,
            };
            let text = line.text();
            let may_fit = |&at: &usize| match literal {
                Some(literal) => text.get(at) == literal.bytes().first(),
                None => !is_within_character(text, at),
            };
            // Each search removes from `places` all that it passes, and the place that it finds.
            let place = match (literal, *prefers_last) {
                (Some(literal), true) => take_last_place(literal, line.onwards(), places),
                (None, true) => places.rfind(may_fit),
                (_, false) => places.find(may_fit),
            };
            match place {
                Some(at) => return Some((*instruction, at)),
                None => self.choices.pop(),
            };
        }
    }
}

/// The last of `places` at which `text` has the first and the last byte of `literal`, looked for 64
/// at a time. It removes that place and all after it.
#[inline(always)]
fn take_last_place(literal: &Affix, text: &[u8], places: &mut Range<usize>) -> Option<usize> {
    let bytes = literal.bytes();
    let last = bytes.len() - 1;
    while places.start < places.end {
        let base = places.start.max(places.end.saturating_sub(64));
        let fitting = positions(&window(text, base), bytes[0])
            & positions(&window(text, text.len().min(base + last)), bytes[last])
            & u64::MAX >> (64 - (places.end - base));
        places.end = base;
        if let Some(highest) = fitting.checked_ilog2() {
            places.end += highest as usize;
            return Some(places.end);
        }
    }
    None
}

/// The first place from `from` on that holds one of `bytes`.
#[inline(always)]
fn first_of(bytes: &ByteSet, text: &[u8], from: usize) -> Option<usize> {
    text[from..].iter().position(|&byte| bytes[usize::from(byte)]).map(|at| from + at)
}

#[inline(always)]
fn is_word_boundary(text: &[u8], at: usize, is_unicode: bool) -> bool {
    let is_word_at = |start: usize| match text.get(start) {
        Some(128..) => {
            is_unicode
                && first_character(&text[start..]).is_some_and(regex_syntax::is_word_character)
        }
        byte => byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_'),
    };
    let before = (0..at).rfind(|&start| !is_within_character(text, start));
    before.is_some_and(is_word_at) != is_word_at(at)
}
