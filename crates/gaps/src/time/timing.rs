//! What a set of times shows of its rhythm and its zone, in constant space and in any order.

use jiff::civil::DateTime;

use super::clock::{Clock, civil, spell_offset};
use super::every::{Every, Unit};
use super::rhythm::USUAL_SECONDS;
use super::stamp::{Precision, Stamp};
use super::{DAY, HOUR, NANOS};
use crate::grid::gcd;

/// Fewer dates than this may share a weekday, or a day of the month, by chance.
const DATES_FOR_A_PATTERN: usize = 4;
/// Jitter is written in milliseconds or finer, so times that keep to hundredths mean them.
const MOST_SLOTS_WITHOUT_JITTER: i64 = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Timing {
    /// Of the times that carry one, in seconds.
    offsets: Spacing,
    lowest_offset: Option<i32>,
    has_local_time: bool,
    /// The finest with which any time is written.
    precision: Option<Precision>,
    /// Of the fractions of a second.
    nanos: Spacing,
    /// A bit for each quarter of a second in which a time falls.
    quarters: u8,
    /// Of real time, so that a change of the clocks does not disturb them.
    seconds_of_hour: Spacing,
    /// On the wall clock, for the same reason.
    seconds_of_day: Spacing,
    /// Complete only if `seconds_of_day` is constant.
    dates: Dates,
}

/// One of some numbers, and the greatest common divisor of their distances from it.
///
/// That is also the divisor of all their distances from each other, so it depends neither on which
/// is the anchor nor on their order.
#[derive(Clone, Copy, Debug, Default)]
struct Spacing {
    anchor: Option<i64>,
    /// 0 while all the numbers are equal.
    step: i64,
}

/// What some dates have in common. Each mask has a bit for each value that occurs.
#[derive(Clone, Debug, Default)]
struct Dates {
    days_of_month: u32,
    months: u16,
    weekdays: u8,
    /// Whether any is not the last day of its month.
    has_day_before_last: bool,
    /// Distinct ones, up to [`DATES_FOR_A_PATTERN`].
    some: Vec<i64>,
}

impl Timing {
    /// Takes in the zone of `stamp`, which is all that matters where the rhythm is known.
    #[inline]
    pub(crate) fn add_zone(&mut self, stamp: Stamp) {
        let Some(offset) = stamp.offset else {
            self.has_local_time = true;
            return;
        };
        if self.lowest_offset != Some(offset) {
            self.offsets.add(offset.into());
            self.lowest_offset = Some(self.lowest_offset.map_or(offset, |it| it.min(offset)));
        }
    }

    /// Takes in where `stamp` falls in its second, its hour, its day and the calendar.
    pub(crate) fn add_rhythm(&mut self, stamp: Stamp, clock: &Clock) {
        let instant = stamp.local - i64::from(stamp.offset.unwrap_or(0));
        self.precision = self.precision.max(Some(stamp.precision));
        self.nanos.add(stamp.nanos.into());
        self.quarters |= 1 << (i64::from(stamp.nanos) / (NANOS / 4));
        self.seconds_of_hour.add(instant.rem_euclid(HOUR));
        if self.seconds_of_day.step == 0
            && let Some(wall_time) = clock.wall_time(stamp)
        {
            self.seconds_of_day.add(wall_time.rem_euclid(DAY));
            civil(wall_time).inspect(|&date| self.dates.add(date, wall_time.div_euclid(DAY)));
        }
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        self.offsets.absorb(other.offsets);
        self.lowest_offset = self.lowest_offset.into_iter().chain(other.lowest_offset).min();
        self.has_local_time |= other.has_local_time;
        self.precision = self.precision.max(other.precision);
        self.nanos.absorb(other.nanos);
        self.quarters |= other.quarters;
        self.seconds_of_hour.absorb(other.seconds_of_hour);
        self.seconds_of_day.absorb(other.seconds_of_day);
        self.dates.absorb(&other.dates);
    }

    /// The longest usual interval to which all the times keep exactly.
    pub(crate) fn grain(&self) -> Every {
        match self.nanos.step {
            0 => self.grain_of_whole_seconds(),
            step => Every::new(Unit::Nanosecond, gcd(step, NANOS) as u32),
        }
    }

    /// The same, if fractions of a second are taken for jitter.
    fn grain_of_whole_seconds(&self) -> Every {
        let unit = match self.precision {
            None => Unit::Day,
            Some(Precision::Quarter) => Unit::Quarter,
            Some(Precision::Week) => Unit::Week,
            Some(Precision::Month) if self.dates.some.len() == 1 => Unit::Month,
            _ if self.seconds_of_day.step == 0 => self.dates.unit(),
            _ => {
                let fits = |seconds: &u32| self.seconds_of_hour.step % i64::from(*seconds) == 0;
                return Every::new(
                    Unit::Second,
                    USUAL_SECONDS.into_iter().rfind(fits).unwrap_or(1),
                );
            }
        };
        Every::new(unit, 1)
    }

    /// That of the whole seconds, if the [grain](Self::grain) is so fine that it may be jitter.
    pub(crate) fn grain_without_jitter(&self) -> Option<Every> {
        let is_fine = self.grain().slots_per_second() > MOST_SLOTS_WITHOUT_JITTER;
        is_fine.then(|| self.grain_of_whole_seconds())
    }

    /// Whether the times fall just before a whole second and just after one, and never between.
    pub(crate) fn straddles_seconds(&self) -> bool {
        self.quarters == 0b1001
    }

    /// An offset for the times, if all carry one, and their slots do not start with those of UTC.
    pub(crate) fn zone_of_slots(&self, every: Every) -> Option<String> {
        let length = every.slot_seconds()?;
        let lowest = i64::from(self.lowest_offset?);
        let is_shifted = lowest % length != 0 && self.offsets.step % length == 0;
        (is_shifted && !self.has_local_time).then(|| spell_offset(lowest))
    }
}

impl Spacing {
    #[inline]
    fn add(&mut self, number: i64) {
        debug_assert!(self.step >= 0 && (self.anchor.is_some() || self.step == 0));
        let distance = number - *self.anchor.get_or_insert(number);
        if distance != 0 && self.step != 1 {
            self.step = gcd(distance.abs(), self.step);
        }
    }

    fn absorb(&mut self, other: Self) {
        other.anchor.inspect(|&anchor| self.add(anchor));
        self.step = gcd(self.step, other.step);
    }
}

impl Dates {
    fn add(&mut self, date: DateTime, number: i64) {
        self.days_of_month |= 1 << date.day();
        self.months |= 1 << date.month();
        self.weekdays |= 1 << date.weekday().to_monday_zero_offset();
        self.has_day_before_last |= date.day() < date.days_in_month();
        self.remember(number);
    }

    fn absorb(&mut self, other: &Self) {
        self.days_of_month |= other.days_of_month;
        self.months |= other.months;
        self.weekdays |= other.weekdays;
        self.has_day_before_last |= other.has_day_before_last;
        other.some.iter().for_each(|&number| self.remember(number));
    }

    fn remember(&mut self, number: i64) {
        if self.some.len() < DATES_FOR_A_PATTERN && !self.some.contains(&number) {
            self.some.push(number);
        }
    }

    fn unit(&self) -> Unit {
        const FIRST_DAY: u32 = 1 << 1;
        // Bits 0, 3, 6 and 9. Shifted by 1, they are January, April, July and October.
        const EVERY_THIRD_MONTH: u16 = 0b0010_0100_1001;
        let are_many = self.some.len() == DATES_FOR_A_PATTERN;
        // The first or the last of the month is a sign by itself; another day needs many dates.
        let is_monthly = self.days_of_month == FIRST_DAY
            || !self.has_day_before_last
            || (are_many && self.days_of_month.is_power_of_two());
        let is_quarterly = (1..=3).any(|first| self.months & !(EVERY_THIRD_MONTH << first) == 0);
        match (is_monthly && self.some.len() > 1, are_many) {
            (true, true) if self.months.is_power_of_two() => Unit::Year,
            (true, true) if is_quarterly => Unit::Quarter,
            (true, _) => Unit::Month,
            (false, true) if self.weekdays.is_power_of_two() => Unit::Week,
            (false, _) => Unit::Day,
        }
    }
}
