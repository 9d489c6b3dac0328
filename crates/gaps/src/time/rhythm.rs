//! How often some dates or times seem to be due.

use std::collections::BTreeSet;

use jiff::civil::{DateTime, Weekday};

use super::clock::civil;
use super::every::{Every, Unit};
use super::stamp::{Precision, Stamp};
use super::{DAY, HOUR};

/// Fewer dates than this may share a weekday, or a day of the month, by chance.
const DATES_FOR_A_PATTERN: usize = 4;
/// Two weeks of them.
const DATES_FOR_WORKING_DAYS: usize = 10;

/// The longest usual interval to which all the stamps keep.
pub(super) fn rhythm(stamps: &[Stamp]) -> Option<Every> {
    let all_are = |precision| stamps.iter().all(|stamp| stamp.precision == precision);
    let times = distinct_times(stamps);
    if stamps.is_empty() {
        Some(Every::new(Unit::Day, 1))
    } else if all_are(Precision::Week) {
        Some(Every::new(Unit::Week, 1))
    } else if all_are(Precision::Quarter) {
        Some(Every::new(Unit::Quarter, 1))
    } else if times.iter().all(|time| (time - times[0]) % DAY == 0) {
        Some(Every::new(calendar_unit(&times), 1))
    } else {
        clock_rhythm(&times)
    }
}

/// Whether these distinct slots are days, and so many avoid the weekend that it is no accident.
pub(crate) fn avoid_weekends(every: Every, days: &BTreeSet<i128>) -> bool {
    let weekday = |&day: &i128| Some(civil(i64::try_from(day).ok()? * DAY)?.weekday());
    every == Every::new(Unit::Day, 1)
        && days.len() >= DATES_FOR_WORKING_DAYS
        && !days
            .iter()
            .filter_map(weekday)
            .any(|it| matches!(it, Weekday::Saturday | Weekday::Sunday))
}

fn distinct_times(stamps: &[Stamp]) -> Vec<i64> {
    let mut times: Vec<i64> = stamps.iter().map(|stamp| stamp.local).collect();
    times.sort_unstable();
    times.dedup();
    times
}

/// For distinct times that are whole days apart.
fn calendar_unit(times: &[i64]) -> Unit {
    let dates: Vec<DateTime> = times.iter().filter_map(|&time| civil(time)).collect();
    let are_many = dates.len() >= DATES_FOR_A_PATTERN;
    let agree = |field: fn(&DateTime) -> i8| dates.iter().all(|it| field(it) == field(&dates[0]));
    let is_monthly = dates.iter().all(|date| date.day() == 1)
        || dates.iter().all(|date| date.day() == date.days_in_month())
        || (are_many && agree(|date| date.day()));
    match (is_monthly && dates.len() > 1, are_many) {
        (true, true) if agree(|date| date.month()) => Unit::Year,
        (true, true) if agree(|date| date.month() % 3) => Unit::Quarter,
        (true, _) => Unit::Month,
        (false, true) if agree(|date| date.weekday().to_monday_zero_offset()) => Unit::Week,
        (false, _) => Unit::Day,
    }
}

/// For two or more distinct times, ascending.
fn clock_rhythm(times: &[i64]) -> Option<Every> {
    let intervals = || times.array_windows().map(|[earlier, later]| later - earlier);
    let fits = |&seconds: &i64| intervals().all(|interval| interval % seconds == 0);
    let seconds =
        [HOUR, 1800, 900, 600, 300, 120, 60, 30, 15, 10, 5, 2, 1].into_iter().find(fits)?;
    // Times with jitter fit a short interval, but are seldom that close.
    let close = intervals().filter(|&interval| interval == seconds).count();
    (4 * close >= times.len() - 1).then(|| Every::new(Unit::Second, seconds as u32))
}
