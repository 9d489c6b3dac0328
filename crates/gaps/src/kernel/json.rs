//! Checking JSON, and finding its values, without building anything.

use super::digits::leading_digits;
use super::spans::Span;

const DEEPEST: usize = 32;

/// The place of the string or the number at `path`, or `Some(None)` if there is none.
///
/// It declines a line that is not a valid object, an escape in a key or in that value, and a path
/// that leads to a container or through an array.
#[inline]
pub(crate) fn plain_value_at(line: &[u8], path: &str) -> Option<Option<Span>> {
    let scanner = Scanner::new(line);
    let mut found = None;
    let start = line.starts_with(b"{").then_some(1)?;
    let end = scanner.search(start, path.as_bytes(), DEEPEST, &mut found)?;
    (scanner.after_spaces(end) == line.len()).then_some(found)
}

/// A member of the object that a line holds, or of an object within that.
pub(super) struct Value<'a> {
    /// Those that lead to it, the outermost first.
    pub keys: Vec<&'a [u8]>,
    pub span: Span,
    pub is_object: bool,
}

/// Each method takes an offset in the text, and returns the one after what it has read. None reads
/// past a line feed. The text is taken to be UTF-8.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a [u8],
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text }
    }

    /// The members of a line with its ending, at any depth of objects but not within arrays. Those
    /// that are no objects come in order.
    pub(super) fn outline(self) -> Option<Vec<Value<'a>>> {
        let mut values = Vec::new();
        let end = self.list(self.text.starts_with(b"{").then_some(1)?, &[], &mut values)?;
        matches!(self.text[self.after_spaces(end)..], [b'\n'] | [b'\r', b'\n']).then_some(values)
    }

    fn list(self, at: usize, outer: &[&'a [u8]], values: &mut Vec<Value<'a>>) -> Option<usize> {
        self.members(at, |key, start| {
            let keys = [outer, &[key]].concat();
            let is_object = self.byte(start) == b'{';
            let end = match is_object {
                true if keys.len() < DEEPEST => self.list(start + 1, &keys, values)?,
                _ => self.end_of_leaf(start)?,
            };
            values.push(Value { keys, span: (start, end), is_object });
            Some(end)
        })
    }

    /// Reads an object from after its brace. `path` is what is left of the one that is wanted.
    fn search(
        self,
        at: usize,
        path: &[u8],
        depth: usize,
        found: &mut Option<Span>,
    ) -> Option<usize> {
        self.members(at, |key, start| match (path.strip_prefix(key), self.byte(start)) {
            (Some([]), _) if found.is_none() => {
                let (span, end) = self.plain_value(start)?;
                *found = span;
                Some(end)
            }
            (Some([b'.', rest @ ..]), b'{') => {
                self.search(start + 1, rest, depth.checked_sub(1)?, found)
            }
            (Some([b'.', ..]), b'[') => None,
            _ => self.end_of_value(start, depth),
        })
    }

    /// Reads an object from after its brace. `value` gets each key and the start of its value.
    #[inline(always)]
    fn members(
        self,
        mut at: usize,
        mut value: impl FnMut(&'a [u8], usize) -> Option<usize>,
    ) -> Option<usize> {
        if let Some(end) = self.after(b'}', at) {
            return Some(end);
        }
        loop {
            let key = self.after(b'"', at)?;
            let end = self.end_of_plain_string(key)?;
            at = value(&self.text[key..end], self.after_spaces(self.after(b':', end + 1)?))?;
            let Some(next) = self.after(b',', at) else { return self.after(b'}', at) };
            at = next;
        }
    }

    /// A value that is no container and has no escape. Its text is `None` if it is null.
    #[inline(always)]
    pub(super) fn plain_value(self, at: usize) -> Option<(Option<Span>, usize)> {
        match self.byte(at) {
            b'"' => self.end_of_plain_string(at + 1).map(|end| (Some((at + 1, end)), end + 1)),
            b'n' => self.word(at, b"null").map(|end| (None, end)),
            _ => self.end_of_scalar(at).map(|end| (Some((at, end)), end)),
        }
    }

    /// Any value but an object.
    #[inline(always)]
    pub(super) fn end_of_leaf(self, at: usize) -> Option<usize> {
        match self.byte(at) {
            b'[' => self.array(at + 1, DEEPEST),
            _ => self.end_of_scalar(at),
        }
    }

    #[inline(always)]
    fn end_of_value(self, at: usize, depth: usize) -> Option<usize> {
        match self.byte(at) {
            b'{' => self.object(at + 1, depth.checked_sub(1)?),
            b'[' => self.array(at + 1, depth.checked_sub(1)?),
            _ => self.end_of_scalar(at),
        }
    }

    fn object(self, at: usize, depth: usize) -> Option<usize> {
        self.members(at, |_, start| self.end_of_value(start, depth))
    }

    fn array(self, mut at: usize, depth: usize) -> Option<usize> {
        if let Some(end) = self.after(b']', at) {
            return Some(end);
        }
        loop {
            at = self.end_of_value(self.after_spaces(at), depth)?;
            let Some(next) = self.after(b',', at) else { return self.after(b']', at) };
            at = next;
        }
    }

    #[inline(always)]
    fn end_of_scalar(self, at: usize) -> Option<usize> {
        match self.byte(at) {
            b'"' => self.string(at + 1),
            b'n' => self.word(at, b"null"),
            b't' => self.word(at, b"true"),
            b'f' => self.word(at, b"false"),
            _ => self.number(at),
        }
    }

    #[inline(always)]
    fn word(self, at: usize, word: &[u8]) -> Option<usize> {
        self.text[at..].starts_with(word).then_some(at + word.len())
    }

    /// From after the opening quote.
    #[inline(always)]
    fn string(self, mut at: usize) -> Option<usize> {
        loop {
            at = self.end_of_plain_text(at)?;
            at += match &self.text[at..] {
                [b'"', ..] => return Some(at + 1),
                [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
                [b'\\', b'u', code @ ..] if code.get(..4)?.iter().all(u8::is_ascii_hexdigit) => 6,
                _ => return None,
            };
        }
    }

    /// The closing quote of a string without escapes, from after the opening one.
    #[inline(always)]
    fn end_of_plain_string(self, at: usize) -> Option<usize> {
        self.end_of_plain_text(at).filter(|&end| self.byte(end) == b'"')
    }

    /// The next quote, backslash or control character, looked for eight bytes at a time.
    #[inline(always)]
    fn end_of_plain_text(self, mut at: usize) -> Option<usize> {
        let each = |byte| u64::from_ne_bytes([byte; 8]);
        while let Some(&word) = self.text[at..].first_chunk() {
            let word = u64::from_le_bytes(word);
            // A borrow spoils only the bytes after the first that is below the limit.
            let below = |word: u64, limit| word.wrapping_sub(each(limit)) & !word & each(0x80);
            let ends =
                below(word, b' ') | below(word ^ each(b'"'), 1) | below(word ^ each(b'\\'), 1);
            if ends != 0 {
                return Some(at + ends.trailing_zeros() as usize / 8);
            }
            at += 8;
        }
        (at..self.text.len()).find(|&at| matches!(self.text[at], ..b' ' | b'"' | b'\\'))
    }

    #[inline(always)]
    fn number(self, at: usize) -> Option<usize> {
        let first = at + usize::from(self.byte(at) == b'-');
        let mut at =
            self.digits(first).filter(|&end| end == first + 1 || self.byte(first) != b'0')?;
        if self.byte(at) == b'.' {
            at = self.digits(at + 1)?;
        }
        if matches!(self.byte(at), b'e' | b'E') {
            at = self.digits(at + 1 + usize::from(matches!(self.byte(at + 1), b'+' | b'-')))?;
        }
        Some(at)
    }

    #[inline(always)]
    fn digits(self, first: usize) -> Option<usize> {
        // The lengths of numbers vary, so the first sixteen digits are counted without a branch.
        let known = first + leading_digits(self.text.get(first..)?);
        (known..).find(|&at| !self.byte(at).is_ascii_digit()).filter(|&end| end > first)
    }

    #[inline(always)]
    fn after(self, mark: u8, at: usize) -> Option<usize> {
        let at = self.after_spaces(at);
        (self.byte(at) == mark).then_some(at + 1)
    }

    #[inline(always)]
    fn after_spaces(self, mut at: usize) -> usize {
        while self.byte(at) == b' ' {
            at += 1;
        }
        at
    }

    /// Zero past the end.
    #[inline(always)]
    fn byte(self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }
}
