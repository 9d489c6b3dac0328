//! What tells one series from another, and how its values were written.

use std::cmp::Ordering;

use crate::Error;

/// The longest encoded name.
pub(crate) const MAX_NAME_BYTES: usize = 8192;
/// What parts the values of several keys within a group: ASCII's unit separator.
pub(crate) const BETWEEN_KEYS: char = '\x1f';

/// Encoded, it is its fields with a zero byte between them; the first run is left unsaid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SeriesName<'a> {
    /// The values of the keys, with [`BETWEEN_KEYS`] between them.
    pub group: &'a str,
    /// What the `series` group of a pattern matched.
    pub label: &'a str,
    pub prefix: &'a str,
    pub suffix: &'a str,
    pub restarts: u32,
}

impl<'a> SeriesName<'a> {
    pub(crate) fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        for field in [self.group, self.label, self.prefix, self.suffix] {
            bytes.extend_from_slice(field.as_bytes());
            bytes.push(0);
        }
        if self.restarts > 0 {
            bytes.extend_from_slice(itoa::Buffer::new().format(self.restarts).as_bytes());
        }
    }

    pub(crate) fn encoded(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode(&mut bytes);
        bytes
    }

    pub(crate) fn decode(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut fields = str::from_utf8(bytes).map_err(|_| Error::Malformed)?.splitn(5, '\0');
        let mut next = || fields.next().ok_or(Error::Malformed);
        let group = next()?;
        let label = next()?;
        let prefix = next()?;
        let suffix = next()?;
        let restarts = match next()? {
            "" => 0,
            digits => digits.parse().map_err(|_| Error::Malformed)?,
        };
        Ok(Self { group, label, prefix, suffix, restarts })
    }

    /// Such as `INV-#`.
    pub(crate) fn title(&self) -> String {
        match self.label {
            "" => [self.prefix, "#", self.suffix].concat(),
            label if self.is_bare() => label.to_owned(),
            label => [label, " ", self.prefix, "#", self.suffix].concat(),
        }
    }

    pub(crate) fn shown_group(&self) -> String {
        show_group(&Vec::from_iter(self.group.split(BETWEEN_KEYS)))
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.prefix.is_empty() && self.suffix.is_empty()
    }
}

/// The values of some keys as one text, such as `orders, 0`. Among several, one with a comma or a
/// quote is quoted as in CSV, so that no two groups look alike.
pub(crate) fn show_group(values: &[&str]) -> String {
    let shown = |value: &&str| match values.len() > 1 && value.contains([',', '"']) {
        true => format!("\"{}\"", value.replace('"', "\"\"")),
        false => (*value).to_owned(),
    };
    values.iter().map(shown).collect::<Vec<_>>().join(", ")
}

/// Byte order, but with a shorter run of digits before a longer: 2 comes before 10.
pub(crate) fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let digits = |text: &[u8]| text[same..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let in_a = digits(a);
    let in_b = digits(b);
    let is_in_number = (in_a > 0 && in_b > 0) || a[..same].last().is_some_and(u8::is_ascii_digit);
    let by_length = if is_in_number { in_a.cmp(&in_b) } else { Ordering::Equal };
    by_length.then(a.get(same).cmp(&b.get(same)))
}

/// What the rows of a series showed of their spelling. Styles merge in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    /// The most digits of a number with a leading zero.
    pub width: u16,
    pub has_seconds: bool,
    pub has_offset: bool,
    pub has_local_time: bool,
    /// Whether the digits above 9 are capitals.
    pub has_capitals: bool,
}

impl Style {
    /// Stored, three flags lie below the width, and this one above it.
    const CAPITALS_BIT: u16 = 15;

    #[inline]
    pub(crate) fn absorb(&mut self, other: Self) {
        self.width = self.width.max(other.width);
        self.has_seconds |= other.has_seconds;
        self.has_offset |= other.has_offset;
        self.has_local_time |= other.has_local_time;
        self.has_capitals |= other.has_capitals;
    }

    #[inline(always)]
    pub(crate) fn absorb_width(&mut self, width: usize) {
        self.width = self.width.max(width as u16);
    }

    pub(crate) fn to_bits(self) -> u16 {
        let flags = [self.has_local_time, self.has_offset, self.has_seconds];
        let bits = flags.into_iter().fold(self.width, |bits, flag| bits << 1 | u16::from(flag));
        bits | u16::from(self.has_capitals) << Self::CAPITALS_BIT
    }

    pub(crate) fn from_bits(bits: u16) -> Self {
        let flag = |place: u16| bits >> place & 1 == 1;
        Self {
            width: (bits & !(1 << Self::CAPITALS_BIT)) >> 3,
            has_seconds: flag(0),
            has_offset: flag(1),
            has_local_time: flag(2),
            has_capitals: flag(Self::CAPITALS_BIT),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn natural_order_is_that_of_tokens() {
        let tokens = |text: &[u8]| -> Vec<(u8, usize, Vec<u8>)> {
            let runs = text.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
            let class = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte };
            runs.map(|run| (class(run[0]), run.len(), run.to_vec())).collect()
        };
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let [a, b] = [(); 2].map(|()| -> Vec<u8> {
                (0..random.usize(..5)).map(|_| b"\0-019a"[random.usize(..6)]).collect()
            });
            assert_eq!(natural_order(&a, &b), tokens(&a).cmp(&tokens(&b)), "{a:?} {b:?}");
        }
    }
}
