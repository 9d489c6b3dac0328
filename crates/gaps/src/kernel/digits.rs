//! Decimal numbers, eight digits at a time (Lemire, "Number parsing at a gigabyte per second").
//!
//! The technique is SWAR: an integer serves as a vector of bytes. Loads are little-endian, so an
//! earlier byte of the text is a lower byte of the word.

use super::affix::Affix;

const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);
const EIGHT_DIGITS: u64 = 100_000_000;

/// XOR with `'0'` takes the digits, and only them, to 0..=9. Adding this then sets the top bit of a
/// byte from 10 to 127, and a byte above those has it set already.
const TEN_TO_TOP_BIT: u8 = 0x80 - 10;

/// The text around the counter of a series.
#[derive(Default)]
pub(crate) struct Frame {
    pub prefix: Affix,
    pub suffix: Affix,
    /// A higher counter is declined.
    pub largest: u64,
}

impl Frame {
    /// The counter of `id` and its padded width (or 0), if `id` is this frame around digits.
    #[inline(always)]
    pub(crate) fn read(&self, id: &[u8]) -> Option<(u64, usize)> {
        self.read_within(id, 0, id.len())
    }

    /// The same for the id `text[start..end]`. With text after it, no comparison needs a loop.
    #[inline(always)]
    pub(crate) fn read_within(
        &self,
        text: &[u8],
        start: usize,
        end: usize,
    ) -> Option<(u64, usize)> {
        let (first, after) = self.inside(text, start, end)?;
        padded_number(text, first, after).filter(|&(value, _)| value <= self.largest)
    }

    /// The bounds of what `text[start..end]` has between the prefix and the suffix.
    #[inline(always)]
    pub(super) fn inside(&self, text: &[u8], start: usize, end: usize) -> Option<(usize, usize)> {
        let first = start + self.prefix.len();
        let after = end.checked_sub(self.suffix.len())?;
        let is_framed =
            first < after && self.prefix.is_at(text, start) && self.suffix.is_at(text, after);
        is_framed.then_some((first, after))
    }
}

/// The number `text[start..end]`, of up to 24 digits, and its length if it has a leading zero.
///
/// It is read in groups of eight digits from the end. Two groups are below 10^16 and cannot
/// overflow; only the third needs checked arithmetic.
#[inline(always)]
pub(super) fn padded_number(text: &[u8], start: usize, end: usize) -> Option<(u64, usize)> {
    let length = end.wrapping_sub(start);
    let value = match length {
        1..=8 => group(text, end, length)?,
        9..=16 => group(text, end - 8, length - 8)? * EIGHT_DIGITS + group(text, end, 8)?,
        17..=24 => {
            let upper =
                group(text, end - 16, length - 16)? * EIGHT_DIGITS + group(text, end - 8, 8)?;
            upper.checked_mul(EIGHT_DIGITS)?.checked_add(group(text, end, 8)?)?
        }
        _ => return None,
    };
    Some((value, if text[start] == b'0' && length > 1 { length } else { 0 }))
}

/// How many of the first 16 bytes of `text` are digits, with no branch; 0 if it is shorter.
#[inline(always)]
pub(super) fn leading_digits(text: &[u8]) -> usize {
    let each = |byte: u8| u128::from_ne_bytes([byte; 16]);
    let values = text.first_chunk().map_or(0, |&bytes| u128::from_le_bytes(bytes)) ^ each(b'0');
    // A carry spoils only the bytes after the first that is no digit.
    let non_digits = (values.wrapping_add(each(TEN_TO_TOP_BIT)) | values) & each(0x80);
    non_digits.trailing_zeros() as usize / 8
}

/// The value of the one to eight bytes before `end`, if all are digits.
#[inline(always)]
fn group(text: &[u8], end: usize, length: usize) -> Option<u64> {
    debug_assert!((1..=8).contains(&length) && length <= end);
    let before = &text[..end];
    let half = |bytes: &[u8; 4]| u64::from(u32::from_le_bytes(*bytes));
    // The eight bytes before `end`, the last on top, with zeros for those before the text.
    let word = match (before.first_chunk(), before.last_chunk(), before.last_chunk()) {
        (_, _, Some(&bytes)) if end > 8 => u64::from_le_bytes(bytes),
        // Two halves that may overlap, so that ids of seven and of eight digits go the same way.
        (Some(first), Some(last), _) => (half(first) << (64 - 8 * end)) | (half(last) << 32),
        _ => before.iter().fold(0, |word, &byte| (word >> 8) | (u64::from(byte) << 56)),
    };
    // The bytes before the number are cleared, and so become leading zeros.
    let digits = (word ^ ZEROS) & (u64::MAX << (64 - 8 * length));
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    // Only a byte that is no digit can carry into the next, and then the test has failed anyway.
    let non_digits = (digits.wrapping_add(each(TEN_TO_TOP_BIT)) | digits) & each(0x80);
    if non_digits != 0 {
        return None;
    }
    // Three rounds join neighbouring lanes of w = 8, 16 and 32 bits, in base b = 10, 100 and
    // 10,000. Multiplying by b·2^w + 1 adds b times each lane to the lane above, which holds the
    // digits that follow it. The shift brings those sums down, and the mask keeps every other one.
    // A sum is below b², which fits its lane, so nothing carries; what wraps off the top is not
    // wanted.
    let pairs = (digits.wrapping_mul((10 << 8) | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let value = fours.wrapping_mul((10_000 << 32) | 1) >> 32;
    debug_assert!(value < EIGHT_DIGITS);
    Some(value)
}
