//! Runs of the characters of one class, which the machine takes in one step.

use super::super::digits::leading_digits;
use super::Line;
use super::program::ByteSet;

/// From `min` to `max` characters of one class.
#[derive(Clone)]
pub(super) struct Repeat {
    /// Those of the class that are ASCII.
    pub bytes: ByteSet,
    /// All of it, as ascending, inclusive ranges of code points.
    ranges: Vec<(u32, u32)>,
    /// Whether the class has all of 0 to 9, so that digits may be counted sixteen at a time.
    takes_digits: bool,
    /// Whether it has every character, except perhaps the line feed, as `.` does.
    pub takes_anything: bool,
    pub min: usize,
    /// `usize::MAX` if there is no limit.
    pub max: usize,
    pub is_greedy: bool,
}

impl Repeat {
    pub(super) fn new(ranges: Vec<(u32, u32)>, min: usize, max: usize, is_greedy: bool) -> Self {
        const LAST: u32 = char::MAX as u32;
        let has = |byte: u8| contains(&ranges, byte.into());
        Self {
            bytes: Box::new(std::array::from_fn(|byte| byte < 128 && has(byte as u8))),
            takes_digits: (b'0'..=b'9').all(has),
            takes_anything: matches!(ranges[..], [(0, LAST)] | [(0, 9), (11, LAST)]),
            ranges,
            min,
            max,
            is_greedy,
        }
    }

    /// The bytes of the shortest run at `at`, and of the longest. If there is none, the first
    /// number is the greater.
    #[inline(always)]
    pub(super) fn lengths(&self, line: &Line<'_>, at: usize) -> (usize, usize) {
        let whole = &line.text()[at..];
        // One character may take more than one byte, but the caller passes over such places.
        if self.takes_anything && line.has_no_line_feed && self.min <= 1 && self.max == usize::MAX {
            return (self.min, whole.len());
        }
        let rest = &whole[..whole.len().min(self.max)];
        // These digits may reach beyond the line or beyond `max`, hence the `min` below.
        let known = if self.takes_digits { leading_digits(&line.onwards()[at..]) } else { 0 };
        let others = rest.iter().skip(known).take_while(|&&byte| self.bytes[usize::from(byte)]);
        let count = known.min(rest.len()) + others.count();
        match rest.get(count) {
            Some(128..) => self.lengths_beyond_ascii(whole, count),
            _ => (self.min, count),
        }
    }

    /// The same for a run at the start of `text`, of which `ascii` bytes are known to fit.
    fn lengths_beyond_ascii(&self, text: &[u8], ascii: usize) -> (usize, usize) {
        let mut shortest = (self.min <= ascii).then_some(self.min);
        let mut longest = ascii;
        let mut count = ascii;
        while count < self.max
            && let Some(character) = first_character(&text[longest..])
            && contains(&self.ranges, character.into())
        {
            longest += character.len_utf8();
            count += 1;
            if count == self.min {
                shortest = Some(longest);
            }
        }
        (shortest.unwrap_or(longest + 1), longest)
    }
}

fn contains(ranges: &[(u32, u32)], code: u32) -> bool {
    let next = ranges.partition_point(|&(_, last)| last < code);
    ranges.get(next).is_some_and(|&(first, _)| first <= code)
}

pub(super) fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// Whether the byte at `at` goes on a character of UTF-8.
#[inline(always)]
pub(super) fn is_within_character(text: &[u8], at: usize) -> bool {
    matches!(text.get(at), Some(0x80..0xc0))
}
