//! The hours of the week in which times are due, such as `Mon-Fri 09:30-16:00`.

use hardnut_input::calendar::WEEKDAYS;

use super::{Clock, DAY, HOUR};
use crate::Error;

const EVERY_DAY: u8 = 0x7f;
/// Day 0, 1 January 1970, was a Thursday.
const THURSDAY: i64 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Hours(Vec<Session>);

/// The same hours on some days of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Session {
    /// A bit for each day on which it starts, Monday's the lowest. There is at least one.
    days: u8,
    /// Seconds from midnight on the wall clock. It ends after it starts, and at most a day later.
    start: i64,
    end: i64,
}

impl Hours {
    /// `None` if there are no `texts`.
    pub(crate) fn of(texts: &[String]) -> Result<Option<Self>, Error> {
        let cause = "write days and hours like 'Mon-Fri 09:30-16:00', 'Sat,Sun' or '22:00-06:00'";
        let session = |text| Session::of(text).ok_or_else(|| Error::option("hours", text, cause));
        let sessions: Vec<Session> =
            texts.iter().map(|it| session(it)).collect::<Result<_, _>>()?;
        Ok((!sessions.is_empty()).then_some(Self(sessions)))
    }

    /// The first and the last slot of the earliest session that does not end before `slot`. A slot
    /// belongs to each session that it overlaps. `None` beyond the calendar.
    pub(crate) fn session_from(&self, slot: i128, clock: &Clock) -> Option<(i128, i128)> {
        let today = clock.day_of(slot)?;
        let mut earliest: Option<(i128, i128)> = None;
        for session in &self.0 {
            // Yesterday's may still be open, and each comes again within a week.
            let starts_on = |day: &i64| session.days >> (day + THURSDAY).rem_euclid(7) & 1 == 1;
            let slots =
                |day| clock.slots_between(day * DAY + session.start, day * DAY + session.end);
            let mut sessions = (today - 1..=today + 7).filter(starts_on).filter_map(slots);
            let next = sessions.find(|&(first, last)| last >= slot.max(first));
            earliest = earliest.into_iter().chain(next).min();
        }
        earliest
    }
}

impl Session {
    fn of(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace('–', "-");
        let (days, hours) =
            text.split_at(text.find(|it: char| it.is_ascii_digit()).unwrap_or(text.len()));
        let days = match days.trim() {
            "" if hours.is_empty() => return None,
            "" | "daily" => EVERY_DAY,
            days => days.split(',').try_fold(0, |all, range| Some(all | days_in(range)?))?,
        };
        let (start, end) = match hours.split_once('-') {
            Some((start, end)) => (seconds_at(start).filter(|&it| it < DAY)?, seconds_at(end)?),
            None if hours.is_empty() => (0, DAY),
            None => return None,
        };
        Some(Self { days, start, end: if end > start { end } else { end + DAY } })
    }
}

/// The bits of `wed`, or of a range such as `fri-mon`.
fn days_in(range: &str) -> Option<u8> {
    let day = |name: &str| {
        let name = name.trim();
        WEEKDAYS.iter().position(|day| name.len() >= 2 && day.starts_with(name))
    };
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let first = day(first)?;
    let count = (day(last)? + 7 - first) % 7 + 1;
    Some((first..first + count).fold(0, |days, day| days | 1 << (day % 7)))
}

/// Of `9:30`, `09:30:15` or `24:00`. A bare `5` might mean the afternoon.
fn seconds_at(time: &str) -> Option<i64> {
    let number = |digits: &str| {
        let is_plain =
            matches!(digits.len(), 1 | 2) && digits.bytes().all(|it| it.is_ascii_digit());
        digits.parse::<i64>().ok().filter(|&number| is_plain && number < 60)
    };
    let fields: Vec<i64> = time.trim().split(':').map(number).collect::<Option<_>>()?;
    let seconds = match fields[..] {
        [hours, minutes] => hours * HOUR + minutes * 60,
        [hours, minutes, seconds] => hours * HOUR + minutes * 60 + seconds,
        _ => return None,
    };
    (seconds <= DAY).then_some(seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sessions_are_read_as_people_write_them() {
        for (text, days, start, end) in [
            ("Mon-Fri 09:30-16:00", 0b001_1111, 9.5, 16.0),
            ("sat, Sunday", 0b110_0000, 0.0, 24.0),
            ("Fri–Mon,We 22:00 – 6:00", 0b111_0101, 22.0, 30.0),
            ("17:00-17:00", EVERY_DAY, 17.0, 41.0),
            ("Sun 18:00-24:00", 0b100_0000, 18.0, 24.0),
        ] {
            let [start, end] = [start, end].map(|hours: f64| (hours * 3600.0) as i64);
            assert_eq!(Session::of(text), Some(Session { days, start, end }), "{text}");
        }
        for text in ["", "M", "Mon 9-5", "9:00", "9:00-25:00", "24:00-1:00", "9:00-5:00pm", "Mon,"]
        {
            assert_eq!(Session::of(text), None, "{text}");
        }
    }
}
