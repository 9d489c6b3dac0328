//! The numbers and words of a date, taken from the left.

use hardnut_input::calendar::MONTHS;

#[derive(Clone, Copy)]
pub(super) enum Field {
    Year(i16),
    /// A day, or the number of a month.
    Small(i8),
    /// The name of a month.
    Month(i8),
}

/// The text that is still to be read.
pub(super) struct Rest<'a>(pub &'a str);

impl<'a> Rest<'a> {
    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.bytes().take_while(wanted).count());
        taken
    }

    pub(super) fn skip(&mut self, word: &str) -> bool {
        let split = self.0.split_at_checked(word.len());
        let found = split.filter(|(start, _)| start.eq_ignore_ascii_case(word));
        found.inspect(|(_, rest)| self.0 = rest).is_some()
    }

    pub(super) fn number(&mut self, lengths: std::ops::RangeInclusive<usize>) -> Option<i64> {
        let digits = self.take_while(u8::is_ascii_digit);
        lengths.contains(&digits.len()).then(|| digits.parse().ok())?
    }

    /// The digits after a decimal mark, as nanoseconds.
    pub(super) fn fraction(&mut self) -> Option<u32> {
        let digits = self.take_while(u8::is_ascii_digit);
        (!digits.is_empty()).then(|| nanos_of(digits.as_bytes()))
    }

    pub(super) fn separator(&mut self) -> Option<&mut Self> {
        matches!(self.take_while(|byte| b"-/., ".contains(byte)).len(), 1 | 2).then_some(self)
    }

    pub(super) fn field(&mut self) -> Option<Field> {
        let digits = self.take_while(u8::is_ascii_digit);
        match digits.len() {
            0 => {
                let word = self.take_while(u8::is_ascii_alphabetic).to_ascii_lowercase();
                let month =
                    MONTHS.iter().position(|name| word.len() > 2 && name.starts_with(&word));
                month.map(|index| Field::Month(index as i8 + 1))
            }
            1 | 2 => digits.parse().ok().map(Field::Small),
            4 => digits.parse().ok().map(Field::Year),
            _ => None,
        }
    }
}

/// The nanoseconds in the fraction of a second that has these `digits`.
#[inline]
pub(super) fn nanos_of(digits: &[u8]) -> u32 {
    let digit = |place: usize| digits.get(place).map_or(0, |digit| u32::from(digit - b'0'));
    (0..9).fold(0, |nanos, place| 10 * nanos + digit(place))
}
