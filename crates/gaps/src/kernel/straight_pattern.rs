//! Patterns without alternatives, such as `seq=([0-9]+)`, matched several times faster than a
//! general engine finds their groups.
//!
//! Each repetition takes all that it can. That is also the first thing that the general engine
//! tries, so a success here is its answer; after a failure, or beyond ASCII, it has to be asked.

use memchr::memmem::Finder;
use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::digits::leading_digits;
use super::keyed::Keyed;

#[derive(Clone)]
enum Step {
    Literal(Box<[u8]>),
    Repeat {
        bytes: Box<[bool; 256]>,
        takes_digits: bool,
        least: usize,
        most: usize,
    },
    LineStart,
    LineEnd,
    WordBoundary,
    /// Group `n` starts at mark `2n` and ends at mark `2n + 1`.
    Mark(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Found,
    Absent,
    Unsure,
}

#[derive(Clone)]
pub(crate) struct StraightPattern {
    steps: Vec<Step>,
    /// The text with which every match begins.
    opening: Option<Finder<'static>>,
}

impl StraightPattern {
    /// `None` if the pattern needs the general engine.
    pub(crate) fn new(pattern: &str) -> Option<Self> {
        let mut steps = Vec::new();
        compile(&regex_syntax::parse(pattern).ok()?, &mut steps)?;
        let opening = match steps
            .iter()
            .find(|step| matches!(step, Step::Literal(_) | Step::Repeat { .. }))
        {
            Some(Step::Literal(text)) => Some(Finder::new(text).into_owned()),
            _ => None,
        };
        Some(Self { steps, opening })
    }

    /// The same pattern, if it is a key and then one group of digits.
    pub(crate) fn as_keyed(&self) -> Option<Keyed> {
        let [
            Step::Literal(key),
            Step::Mark(2),
            Step::Repeat { bytes, least: 1, most: usize::MAX, .. },
            Step::Mark(3),
            rest @ ..,
        ] = &self.steps[..]
        else {
            return None;
        };
        let is_digits = (0..=u8::MAX).all(|byte| bytes[usize::from(byte)] == byte.is_ascii_digit());
        match rest {
            [] if is_digits => Keyed::new(key, b""),
            [Step::Literal(closing)] if is_digits => Keyed::new(key, closing),
            _ => None,
        }
    }

    /// Looks for the first match in `line` from `from` on, and sets the marks of all groups if it
    /// is found. On one block, neither the lines nor `from` may go back.
    #[inline(always)]
    pub(crate) fn find(&self, line: &mut Line<'_>, from: usize, marks: &mut [usize]) -> Attempt {
        let start = match &self.opening {
            Some(opening) => line.next(opening, from),
            None if from > 0 && matches!(self.steps[..], [Step::LineStart, ..]) => line.length,
            None => from,
        };
        if start >= line.length && (start > from || self.opening.is_some()) {
            return Attempt::Absent;
        }
        let (text, mut at) = (&line.block[line.start..], start);
        for step in &self.steps {
            let Some(next) = step.take(text, line.length, at, marks) else {
                return Attempt::Unsure;
            };
            at = next;
        }
        (marks[0], marks[1]) = (start, at);
        Attempt::Found
    }
}

/// One line of a block. The opening of a pattern is looked for across lines, since a search costs
/// more to start than to continue.
pub(crate) struct Line<'a> {
    block: &'a [u8],
    start: usize,
    length: usize,
    /// The next opening in the block, or its end.
    opening: Option<usize>,
}

impl<'a> Line<'a> {
    /// All of `block`, until it is moved.
    pub(crate) fn new(block: &'a [u8]) -> Self {
        Self { block, start: 0, length: block.len(), opening: None }
    }

    #[inline]
    pub(crate) fn move_to(&mut self, start: usize, length: usize) {
        (self.start, self.length) = (start, length);
    }

    #[inline]
    pub(crate) fn text(&self) -> &'a [u8] {
        &self.block[self.start..self.start + self.length]
    }

    /// The distance from the start of the line to the first opening from `from` on.
    #[inline(always)]
    fn next(&mut self, opening: &Finder<'_>, from: usize) -> usize {
        let from = self.start + from;
        let found = match self.opening {
            Some(known) if known >= from => known,
            _ => opening.find(&self.block[from..]).map_or(self.block.len(), |at| from + at),
        };
        self.opening = Some(found);
        found - self.start
    }
}

impl Step {
    /// The position after this step, if it surely matches at `at` in the line `text[..length]`.
    #[inline(always)]
    fn take(&self, text: &[u8], length: usize, at: usize, marks: &mut [usize]) -> Option<usize> {
        let (line, rest) = (&text[..length], &text[at..length]);
        match self {
            Self::Literal(text) => {
                let matches =
                    text.len() <= rest.len() && text.iter().zip(rest).all(|(a, b)| a == b);
                matches.then_some(at + text.len())
            }
            Self::Repeat { bytes, takes_digits, least, most } => {
                let rest = &rest[..rest.len().min(*most)];
                let known = if *takes_digits { leading_digits(&text[at..]) } else { 0 };
                let others = rest.iter().skip(known).take_while(|&&byte| bytes[usize::from(byte)]);
                let count = known.min(rest.len()) + others.count();
                (count >= *least && rest.get(count).is_none_or(u8::is_ascii)).then_some(at + count)
            }
            Self::LineStart => (at == 0).then_some(at),
            Self::LineEnd => rest.is_empty().then_some(at),
            Self::WordBoundary => {
                let is_word = |byte: Option<&u8>| match byte {
                    Some(128..) => None,
                    _ => {
                        Some(byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_'))
                    }
                };
                (is_word(line[..at].last())? != is_word(rest.first())?).then_some(at)
            }
            Self::Mark(mark) => {
                marks[*mark] = at;
                Some(at)
            }
        }
    }
}

fn compile(pattern: &Hir, steps: &mut Vec<Step>) -> Option<()> {
    let step = match pattern.kind() {
        HirKind::Concat(parts) => return parts.iter().try_for_each(|part| compile(part, steps)),
        HirKind::Capture(group) => {
            steps.push(Step::Mark(2 * group.index as usize));
            compile(&group.sub, steps)?;
            Step::Mark(2 * group.index as usize + 1)
        }
        HirKind::Literal(text) => Step::Literal(text.0.clone()),
        HirKind::Class(_) => repetition(pattern, 1, 1)?,
        HirKind::Repetition(repeat) if repeat.greedy => {
            let most = repeat.max.map_or(usize::MAX, |most| most as usize);
            repetition(&repeat.sub, repeat.min as usize, most)?
        }
        HirKind::Look(Look::Start) => Step::LineStart,
        HirKind::Look(Look::End) => Step::LineEnd,
        HirKind::Look(Look::WordUnicode | Look::WordAscii) => Step::WordBoundary,
        _ => return None,
    };
    steps.push(step);
    Some(())
}

fn repetition(single: &Hir, least: usize, most: usize) -> Option<Step> {
    let bytes = ascii_bytes(single)?;
    let takes_digits = (b'0'..=b'9').all(|digit| bytes[usize::from(digit)]);
    Some(Step::Repeat { bytes, takes_digits, least, most })
}

/// The ASCII characters that a class or a single character matches.
fn ascii_bytes(pattern: &Hir) -> Option<Box<[bool; 256]>> {
    let ranges: Vec<(u32, u32)> = match pattern.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().map(|range| (range.start().into(), range.end().into())).collect()
        }
        HirKind::Literal(text) if text.0.len() == 1 => vec![(text.0[0].into(), text.0[0].into())],
        _ => return None,
    };
    let matches = |byte| ranges.iter().any(|&(first, last)| (first..=last).contains(&byte));
    Some(Box::new(std::array::from_fn(|byte| byte < 128 && matches(byte as u32))))
}
