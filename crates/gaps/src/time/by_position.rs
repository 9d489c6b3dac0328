//! The commonest forms of a time, whose fields lie at fixed places. The general reader is their
//! plain twin.

use super::scanner::nanos_of;
use super::stamp::{Precision, Stamp};
use super::{DAY, HOUR};

/// From 1 March of the year −400 to 1 January 1970.
const DAYS_TO_1970: i64 = 719_468 + 146_097;

impl Stamp {
    /// ISO 8601, such as `2026-01-31`, `2026-01-31 23:59` and `2026-01-31T23:59:59.250Z`.
    #[inline(always)]
    pub(super) fn iso(text: &[u8]) -> Option<Self> {
        let (date, time) = text.split_first_chunk()?;
        let midnight = days_from_1970(date)? * DAY;
        let (seconds, precision, rest) = match *time {
            [] => return Some(Self::of_day(midnight)),
            [b'T' | b' ', h1, h2, b':', m1, m2] => {
                (seconds_of([h1, h2, b':', m1, m2, b':', b'0', b'0'])?, Precision::Minute, &[][..])
            }
            [b'T' | b' ', ref rest @ ..] => {
                let (&clock, rest) = rest.split_first_chunk()?;
                (seconds_of(clock)?, Precision::Second, rest)
            }
            _ => return None,
        };
        let (nanos, rest) = fraction(rest)?;
        let (sign, ahead) = match *rest {
            [] => (b'+', None),
            [b'Z'] => (b'+', Some(0)),
            [sign @ (b'+' | b'-'), h1, h2] => {
                (sign, Some(seconds_of([h1, h2, b':', b'0', b'0', b':', b'0', b'0'])?))
            }
            [sign @ (b'+' | b'-'), h1, h2, b':', m1, m2]
            | [sign @ (b'+' | b'-'), h1, h2, m1, m2] => {
                (sign, Some(seconds_of([h1, h2, b':', m1, m2, b':', b'0', b'0'])?))
            }
            _ => return None,
        };
        let offset = ahead.map(|ahead| if sign == b'-' { -ahead } else { ahead } as i32);
        Some(Self { local: midnight + seconds, nanos, offset, is_repeated: false, precision })
    }

    /// Unix time in digits alone, in seconds or any finer unit.
    #[inline(always)]
    pub(super) fn of_unix_digits(text: &[u8]) -> Option<Self> {
        let (&[d1, d2, ref eight @ ..], rest) = text.split_first_chunk::<10>()?;
        let is_unix = matches!(rest.len(), 0 | 3 | 6 | 9) && rest.iter().all(u8::is_ascii_digit);
        let [a, _, b, _, c, _, d, _] = pairs(*eight, *b"00000000").filter(|_| is_unix)?;
        let append = |number: i64, pair: u8| 100 * number + i64::from(pair);
        let seconds = [a, b, c, d].into_iter().fold(pair(d1, d2)?, append);
        Some(Self::unix(seconds, if rest.is_empty() { 0 } else { nanos_of(rest) }))
    }
}

/// For each of eight bytes, the number that it makes with the next, if `text` has a digit wherever
/// `form` has a 0, and else the same byte.
#[inline(always)]
fn pairs(text: [u8; 8], form: [u8; 8]) -> Option<[u8; 8]> {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    // XOR leaves a digit as its value and a mark as 0. Adding these then sets the top bit of any byte
    // that is higher.
    let headroom = u64::from_le_bytes(form.map(|byte| if byte == b'0' { 0x76 } else { 0x7f }));
    let values = u64::from_le_bytes(text) ^ u64::from_le_bytes(form);
    let is_valid = (values.wrapping_add(headroom) | values) & each(0x80) == 0;
    // No byte exceeds 99, so none carries.
    is_valid.then(|| (10 * values + (values >> 8)).to_le_bytes())
}

#[inline(always)]
pub(super) fn pair(tens: u8, ones: u8) -> Option<i64> {
    let tens = tens.wrapping_sub(b'0');
    let ones = ones.wrapping_sub(b'0');
    (tens < 10 && ones < 10).then(|| i64::from(10 * tens + ones))
}

/// Since midnight, at a time such as `23:59:59`.
#[inline(always)]
fn seconds_of(clock: [u8; 8]) -> Option<i64> {
    let [hour, _, _, minute, _, _, second, _] = pairs(clock, *b"00:00:00")?;
    let is_valid = (hour < 24) & (minute < 60) & (second < 60);
    is_valid.then(|| i64::from(hour) * HOUR + i64::from(minute) * 60 + i64::from(second))
}

/// Of a date such as `2026-01-31`, by Hinnant's `days_from_civil`: years start in March, so that a
/// leap day comes last. Adding 400 years keeps every quotient positive.
#[inline(always)]
fn days_from_1970(&[ref start @ .., d1, d2]: &[u8; 10]) -> Option<i64> {
    const LONGEST_MONTHS: [u8; 13] = [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let [century, _, year, _, _, month, _, _] = pairs(*start, *b"0000-00-")?;
    let day = pair(d1, d2)?;
    let is_leap = || if year == 0 { century % 4 == 0 } else { year % 4 == 0 };
    let longest = i64::from(*LONGEST_MONTHS.get(usize::from(month))?);
    if day < 1 || day > longest || ((month == 2) & (day == 29) && !is_leap()) {
        return None;
    }
    let years = 100 * u32::from(century) + u32::from(year) + 400 - u32::from(month <= 2);
    let months = (u32::from(month) + 9) % 12;
    let days = 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5;
    Some(i64::from(days) + day - 1 - DAYS_TO_1970)
}

/// The nanoseconds after a point at the start of `text`, if there is one, and the rest.
#[inline(always)]
pub(super) fn fraction(text: &[u8]) -> Option<(u32, &[u8])> {
    let Some(rest) = text.strip_prefix(b".") else { return Some((0, text)) };
    let (digits, rest) = rest.split_at(rest.iter().take_while(|it| it.is_ascii_digit()).count());
    matches!(digits.len(), 1..=9).then(|| (nanos_of(digits), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_by_position_agrees_with_the_plain_reading() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut read = 0;
        let forms = [
            "",
            " 23:59:59",
            "T00:30:00Z",
            "T14:05:09.250-05:30",
            "T20:00:00.123456789",
            " 09:30",
            " 10:00:00+00",
        ];
        for _ in 0..50_000 {
            let date =
                random.choice(["2024-02-29", "2100-02-28", "0000-01-31", "1969-12-30"]).unwrap();
            let mut text = format!("{date}{}", random.choice(forms).unwrap()).into_bytes();
            if random.u8(..8) == 0 {
                text = b"1776094200123456789"[..random.usize(9..20)].to_vec();
            }
            for _ in 0..random.usize(..3) {
                let at = random.usize(..text.len());
                text.splice(at..at + random.usize(..2), random.choice(*b"0123469-+:. TZ"));
            }
            if let Some(stamp) = Stamp::iso(&text).or(Stamp::of_unix_digits(&text)) {
                let text = String::from_utf8(text).unwrap();
                let day_first = random.choice([None, Some(true), Some(false)]).unwrap();
                assert_eq!(Stamp::read(&text, None, day_first), Ok(stamp), "{text}");
                read += 1;
            }
        }
        assert!((10_000..40_000).contains(&read), "{read}");
    }
}
