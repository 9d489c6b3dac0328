//! Times in any form, read quickly because their days repeat.
//!
//! Whatever the form, a time is some text that names the day, the digits of the clock, and a tail
//! such as `PM` or `+02:00`. The general reader is asked once for each day and tail; after that
//! only the digits are read.

use rustc_hash::FxHashMap;

use super::by_position::{fraction, pair};
use super::stamp::{BEFORE_TIME_OF_DAY, Stamp};
use super::{DAY, HOUR};

/// Nearly forty years, or half as many with AM and PM, in under 2 MB. Then it starts afresh.
const MOST_DAYS: usize = 14_000;

/// The days that one thread has met, in one way of reading times.
#[derive(Clone, Default)]
pub(crate) struct KnownDays {
    /// The time at which the clock of each would show zero.
    starts: FxHashMap<Day, Stamp>,
}

/// All of a time but the values of the clock's digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Day {
    date: [u64; 3],
    tail: [u64; 3],
    /// Of the date, the clock and the tail. That of the clock is counted from its minutes, and so
    /// tells whether it has seconds, and how many decimals.
    lengths: [u8; 3],
    has_colons: bool,
}

/// A text cut around its time of day.
#[derive(Default)]
struct Cut<'a> {
    date: &'a [u8],
    hour: i64,
    /// The minutes and the seconds together.
    seconds: i64,
    nanos: u32,
    clock_length: usize,
    has_colons: bool,
    tail: &'a [u8],
}

impl KnownDays {
    /// What [`Stamp::read`] gives for `text`; `None` if that must be asked.
    #[inline]
    pub(super) fn read(
        &mut self,
        text: &[u8],
        format: Option<&str>,
        day_first: Option<bool>,
    ) -> Option<Stamp> {
        let cut = Cut::of(text, format.is_some())?;
        let seconds = cut.seconds_shown()?;
        let day = cut.day()?;
        let start = match self.starts.get(&day) {
            Some(&start) => start,
            None => {
                let start = start_of_day(text, &cut, format, day_first)?;
                if self.starts.len() == MOST_DAYS {
                    self.starts.clear();
                }
                *self.starts.entry(day).or_insert(start)
            }
        };
        Some(Stamp { local: start.local + seconds, nanos: start.nanos + cut.nanos, ..start })
    }
}

/// `text` without the time that its clock shows, if any other time may stand in for that.
#[cold]
fn start_of_day(
    text: &[u8],
    cut: &Cut<'_>,
    format: Option<&str>,
    day_first: Option<bool>,
) -> Option<Stamp> {
    let text = str::from_utf8(text).ok().filter(|text| text.trim().len() == text.len())?;
    let has_controls = text.bytes().any(|byte| byte.is_ascii_control() && byte != b'\t');
    // The name of a zone stands for different offsets within a day.
    let may_name_zone = cut.tail.contains(&b'/') || format.is_some_and(|it| it.contains('Q'));
    let is_clock_as_cut = cut.clock_length == 0
        || format.is_none_or(|format| has_usual_clock(format, cut.is_twelve_hour()));
    if has_controls || may_name_zone || !is_clock_as_cut {
        return None;
    }
    let stamp = Stamp::read(text, format, day_first).ok()?;
    let local = stamp.local - cut.seconds_shown()?;
    let nanos = stamp.nanos.checked_sub(cut.nanos)?;
    let is_whole = local.rem_euclid(DAY / 2) == 0 && nanos == 0;
    (is_whole || cut.clock_length == 0).then_some(Stamp { local, nanos, ..stamp })
}

/// Whether the first colon of `format` parts hours from minutes, on a clock of this kind.
fn has_usual_clock(format: &str, is_twelve_hour: bool) -> bool {
    let spelled = format.replace("%T", "%H:%M:%S").replace("%R", "%H:%M").replace("%-", "%");
    let hour = if is_twelve_hour { "%I" } else { "%H" };
    let Some((date, rest)) = spelled.split_once(&format!("{hour}:%M")) else { return false };
    let has_seconds_next = rest.starts_with(":%S") || !rest.starts_with(':');
    let has_meridiem = spelled.contains("%p") || spelled.contains("%P");
    !date.trim_end_matches(':').contains(':') && has_seconds_next && has_meridiem == is_twelve_hour
}

impl<'a> Cut<'a> {
    /// `None` if its clock shows a leap second, or the like.
    #[inline]
    fn of(text: &'a [u8], has_format: bool) -> Option<Self> {
        let own_cell = text.iter().rposition(|&byte| byte == BEFORE_TIME_OF_DAY as u8);
        let from = own_cell.unwrap_or(0);
        let mut colons = (from..text.len()).filter(|&at| text[at] == b':');
        // In `13/Apr/2026:15:30`, the first colon follows a year.
        let follows_year = |at: usize| matches!(text[..at], [.., b'0'..=b'9', b'0'..=b'9', _]);
        let colon = colons.find(|&at| !follows_year(at));
        match colon {
            Some(colon) => Self::at_colon(text, colon),
            None if has_format => Some(Self { date: text, ..Self::default() }),
            None => Self::packed(text).or(Some(Self { date: text, ..Self::default() })),
        }
    }

    /// Such as `3:30`, `15:30:00` or `15:30:00.250`.
    #[inline]
    fn at_colon(text: &'a [u8], colon: usize) -> Option<Self> {
        let (date, hour) = match text[..colon] {
            [ref date @ .., tens @ b'0'..=b'9', ones] => (date, pair(tens, ones)?),
            [ref date @ .., ones] => (date, pair(b'0', ones)?),
            [] => return None,
        };
        let (seconds, nanos, tail) = match text[colon + 1..] {
            [m1, m2, b':', s1, s2, ref rest @ ..] => {
                let (nanos, tail) = fraction(rest)?;
                (60 * below_sixty(m1, m2)? + below_sixty(s1, s2)?, nanos, tail)
            }
            [m1, m2, ref tail @ ..] => (60 * below_sixty(m1, m2)?, 0, tail),
            _ => return None,
        };
        let clock_length = text.len() - tail.len() - colon;
        let is_apart = !date.last().is_some_and(u8::is_ascii_digit)
            && !matches!(tail, [b'0'..=b'9' | b'.' | b',' | b':', ..]);
        let has_colons = true;
        is_apart.then_some(Self { date, hour, seconds, nanos, clock_length, has_colons, tail })
    }

    /// Such as `20260413153000` or `20260413T153000Z`.
    fn packed(text: &'a [u8]) -> Option<Self> {
        let date_length = match (text.len(), text.get(8)) {
            (15 | 16, Some(b'T')) => 9,
            (14, Some(b'0'..=b'9')) if text[..8].iter().all(u8::is_ascii_digit) => 8,
            _ => return None,
        };
        let (date, [h1, h2, m1, m2, s1, s2, tail @ ..]) = text.split_at(date_length) else {
            return None;
        };
        let hour = pair(*h1, *h2)?;
        let seconds = 60 * below_sixty(*m1, *m2)? + below_sixty(*s1, *s2)?;
        Some(Self { date, hour, seconds, clock_length: 4, tail, ..Self::default() })
    }

    #[inline]
    fn is_twelve_hour(&self) -> bool {
        matches!(self.tail.trim_ascii_start(), [b'a' | b'A' | b'p' | b'P', b'm' | b'M', ..])
    }

    /// Since midnight, or under `PM` since noon.
    #[inline]
    fn seconds_shown(&self) -> Option<i64> {
        let hour = match self.is_twelve_hour() {
            true => (1..=12).contains(&self.hour).then_some(self.hour % 12)?,
            false => (self.hour < 24).then_some(self.hour)?,
        };
        Some(hour * HOUR + self.seconds)
    }

    #[inline]
    fn day(&self) -> Option<Day> {
        Some(Day {
            date: words(self.date)?,
            tail: words(self.tail)?,
            lengths: [self.date.len(), self.clock_length, self.tail.len()].map(|it| it as u8),
            has_colons: self.has_colons,
        })
    }
}

#[inline]
fn below_sixty(tens: u8, ones: u8) -> Option<i64> {
    pair(tens, ones).filter(|&number| number < 60)
}

/// Up to 24 bytes as words, which may overlap. Texts of one length differ just if their words do.
#[inline]
fn words(text: &[u8]) -> Option<[u64; 3]> {
    let word = |at: usize| text[at..].first_chunk().copied().map_or(0, u64::from_le_bytes);
    match text.len() {
        0..8 => Some([text.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0, 0]),
        length @ 8..=24 => Some([word(0), word((length - 8) / 2), word(length - 8)]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// A text in `form`, with few days, and with digits that need not make a time.
    fn filled_in(form: &str, random: &mut Rng) -> String {
        let mut fill = |character| match character {
            'd' => random.choice(["1", "2", "13"]).unwrap().to_owned(),
            'h' => format!("{:01$}", random.u8(..26), random.usize(1..3)),
            'H' => format!("{:02}", random.u8(..26)),
            'n' => format!("{:02}", random.u8(..62)),
            'f' => (0..random.usize(1..11)).map(|_| random.digit(10)).collect(),
            '~' => random.choice(["AM", "PM", "pm", ""]).unwrap().to_owned(),
            other => other.to_string(),
        };
        form.chars().map(&mut fill).collect()
    }

    #[test]
    fn a_known_day_gives_what_the_general_reader_does() {
        let mut random = Rng::with_seed(1);
        for (form, format, is_quick) in [
            ("d.d.2026", None, true),
            ("d.d.2026 h:n:n", None, true),
            ("d/d/2026 h:n ~", None, true),
            ("d/d/2026 h:n:n.f~ +05:30", None, true),
            ("d/Apr/2026:H:n:n +0000", None, true),
            ("2026-03-29T00:00:00\th:n", None, true),
            ("2026-03-29\tHn", None, true),
            ("2026041dHnn", None, true),
            ("2026041dTHnnZ", None, true),
            ("2026-03-29 H:n:n Europe/Paris", None, false),
            ("2026-03-29 H:n.f", None, false),
            ("d/d/26 h:n:n.f", Some("%m/%d/%y %T%.f"), true),
            ("d/d/26 h:n ~", Some("%m/%d/%y %-I:%M %p"), true),
            ("~ h:n d/d/26", Some("%p %I:%M %m/%d/%y"), false),
            ("26:04:13 H:n:n", Some("%y:%m:%d %H:%M:%S"), false),
            ("2026-04-13 n:H", Some("%Y-%m-%d %M:%H"), false),
            ("2026-04-13 H:n:n", Some("%m/%d/%y %I:%M %p"), false),
        ] {
            let mut days = KnownDays::default();
            let mut read = 0;
            for _ in 0..3000 {
                let text = filled_in(form, &mut random);
                if let Some(stamp) = days.read(text.as_bytes(), format, Some(true)) {
                    assert_eq!(Ok(stamp), Stamp::read(&text, format, Some(true)), "{text}");
                    read += 1;
                }
            }
            assert_eq!(read > 300, is_quick, "{form} was read {read} times");
        }
    }
}
