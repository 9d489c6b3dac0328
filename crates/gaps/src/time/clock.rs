//! Times as numbered slots, and slots as ISO 8601.
//!
//! Slots shorter than a day are stretches of real time, so a change of the clocks neither skips
//! nor repeats one. Days and all longer slots follow the local calendar.

use std::fmt::Write;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::every::{Every, Unit};
use super::named::{COMPACT, Named};
use super::stamp::{self, Precision, Stamp};
use super::{DAY, HOUR, KnownDays, NANOS, Timing};
use crate::Error;
use crate::ids::{Fault, ParsedId, Recipe, Style};

/// Day 0, 1 January 1970, was a Thursday.
const DAYS_FROM_MONDAY: i64 = 3;

/// The zone called `name`, and the usual spelling of that name.
pub(crate) fn zone(name: &str) -> Result<(String, TimeZone), Error> {
    let fixed = || Offset::from_seconds(stamp::offset(name)?).ok().map(TimeZone::fixed);
    match TimeZone::get(name).ok().or_else(fixed) {
        Some(zone) => Ok((zone.iana_name().unwrap_or(name).to_owned(), zone)),
        None => Err(Error::option("tz", name, "give a zone such as Europe/Paris, UTC or +02:00")),
    }
}

/// How the times of one reading become slots, and back.
#[derive(Clone)]
pub(crate) struct Clock {
    pub every: Every,
    /// The length of a slot that is shorter than a day, and 1 for one shorter than a second. It
    /// divides an hour.
    slot_seconds: Option<i64>,
    /// It divides 10^9, and is above 1 only if `slot_seconds` is 1.
    slots_per_second: i64,
    zone: Option<TimeZone>,
    format: Option<String>,
    day_first: Option<bool>,
    /// Each time is counted as if it came this many nanoseconds later.
    tolerance: i64,
    /// Whether `every` is a guess, which all the times are to confirm.
    pub is_rhythm_open: bool,
}

impl Clock {
    pub(crate) fn new(every: Every, recipe: &Recipe) -> Result<Self, Error> {
        debug_assert!(every.slot_seconds().is_none_or(|length| HOUR % length == 0));
        debug_assert_eq!(NANOS % every.slots_per_second(), 0);
        let zone = recipe.tz.as_deref().map(zone).transpose()?.map(|(_, zone)| zone);
        Ok(Self {
            every,
            slot_seconds: every.slot_seconds(),
            slots_per_second: every.slots_per_second(),
            zone,
            format: recipe.date_format.clone(),
            day_first: recipe.day_first,
            tolerance: recipe.tolerance.unwrap_or_default().nanos,
            is_rhythm_open: false,
        })
    }

    /// Adds to `timing` what is still worth knowing of `stamp`.
    #[inline]
    pub(crate) fn observe(&self, stamp: Stamp, timing: &mut Timing) {
        timing.add_zone(stamp);
        if self.is_rhythm_open {
            timing.add_rhythm(stamp, self);
        }
    }

    /// The slot in which `text` falls. It is a time, or a name with a date in it.
    pub(crate) fn read<'a>(&self, text: &'a str) -> Result<ParsedId<'a>, Fault> {
        self.read_time(text).or_else(|fault| {
            let may_be_named = self.format.is_none() && self.slot_seconds.is_none();
            let named = Named::cut(text).filter(|_| may_be_named);
            let Named { prefix, date, suffix } = named.ok_or(fault)?;
            let width = if date.len() == COMPACT { COMPACT as u16 } else { 0 };
            let style = Style { width, ..Style::default() };
            Ok(ParsedId { prefix, suffix, style, ..self.read_time(date)? })
        })
    }

    /// The time that [`Self::read`] finds in `text`, if that takes no general reader.
    #[inline(always)]
    pub(crate) fn read_quickly(&self, text: &[u8], days: &mut KnownDays) -> Option<Stamp> {
        let format = self.format.as_deref();
        if format.is_none() {
            if let stamp @ Some(_) = Stamp::iso(text) {
                return stamp;
            } else if let stamp @ Some(_) = Stamp::of_unix_digits(text) {
                return stamp;
            }
        }
        days.read(text, format, self.day_first)
    }

    /// The value and the style that [`Self::read`] gives to `stamp`, if that is a plain date or
    /// time. It is then [observed](Self::observe).
    #[inline(always)]
    pub(crate) fn place(&self, stamp: Stamp, timing: &mut Timing) -> Option<(i128, Style)> {
        if stamp.precision < Precision::Day || stamp.is_repeated {
            return None;
        }
        let is_simple = self.zone.is_none() && self.slots_per_second == 1 && self.tolerance == 0;
        let slot = match self.slot_seconds {
            // Most times come this way, where a slot is found by one division at most.
            Some(length) if is_simple => {
                let instant = stamp.local - i64::from(stamp.offset.unwrap_or(0));
                Timestamp::from_second(instant).ok()?;
                (if length == 1 { instant } else { instant.div_euclid(length) }).into()
            }
            _ => self.slot(stamp, self.tolerance, "").ok()?,
        };
        self.observe(stamp, timing);
        Some((slot, self.style_of(stamp)))
    }

    fn read_time(&self, text: &str) -> Result<ParsedId<'static>, Fault> {
        self.id_of(Stamp::read(text, self.format.as_deref(), self.day_first)?, text)
    }

    fn id_of(&self, mut stamp: Stamp, text: &str) -> Result<ParsedId<'static>, Fault> {
        if stamp.is_repeated && self.slot_seconds.is_some() {
            stamp = self.as_own_time(stamp).ok_or_else(|| Fault::RepeatedTime(text.to_owned()))?;
        }
        let fits_one_slot = match (stamp.precision, self.every.unit) {
            (Precision::Quarter, unit) => matches!(unit, Unit::Quarter | Unit::Year),
            (Precision::Month, unit) => matches!(unit, Unit::Month | Unit::Quarter | Unit::Year),
            (Precision::Week, unit) => unit == Unit::Week,
            _ => true,
        };
        if !fits_one_slot {
            return Err(Fault::NotADate(text.to_owned()));
        }
        let value = self.slot(stamp, self.tolerance, text)?;
        Ok(ParsedId {
            value,
            style: self.style_of(stamp),
            stamp: Some(stamp),
            ..ParsedId::default()
        })
    }

    #[inline]
    fn style_of(&self, stamp: Stamp) -> Style {
        let is_timed = self.slot_seconds.is_some();
        Style {
            has_seconds: is_timed && stamp.precision == Precision::Second,
            has_offset: is_timed && stamp.offset.is_some(),
            has_local_time: is_timed && stamp.offset.is_none(),
            ..Style::default()
        }
    }

    /// A time that its zone showed twice, as a local time, if this clock's zone did the same.
    #[cold]
    fn as_own_time(&self, stamp: Stamp) -> Option<Stamp> {
        let offsets = self.zone.as_ref()?.to_ambiguous_timestamp(civil(stamp.local)?).offset();
        let AmbiguousOffset::Fold { before, .. } = offsets else { return None };
        (Some(before.seconds()) == stamp.offset).then_some(Stamp { offset: None, ..stamp })
    }

    /// The first and the last slot that `text` covers: a date stands for all of its hours.
    pub(crate) fn extent(&self, text: &str) -> Result<(i128, i128), Fault> {
        let stamp = Stamp::read(text, self.format.as_deref(), self.day_first)?;
        let days_in = |months: i8| {
            let first = civil(stamp.local)?.date();
            let month = |later| Date::new(first.year(), first.month() + later, 1).ok();
            (0..months).map(|later| Some(i64::from(month(later)?.days_in_month()))).sum()
        };
        let days = match stamp.precision {
            Precision::Month if text.len() == 4 => days_in(12),
            Precision::Quarter => days_in(3),
            Precision::Month => days_in(1),
            Precision::Week => Some(7),
            Precision::Day => Some(1),
            _ => None,
        };
        let Some(days) = days else {
            return self.slot(stamp, self.tolerance, text).map(|slot| (slot, slot));
        };
        // Some zones skip midnight, and their day starts an hour later.
        let slot_at = |local: i64| {
            let at = |local| self.slot(Stamp { local, ..stamp }, 0, text);
            at(local).or_else(|_| at(local + HOUR))
        };
        let after = stamp.local + days * DAY;
        let last = match self.slot_seconds {
            Some(_) => slot_at(after)? - 1,
            None => slot_at(after - 1)?,
        };
        Ok((slot_at(stamp.local)?, last))
    }

    /// The slot of the time that comes `delay` nanoseconds after `stamp`.
    fn slot(&self, stamp: Stamp, delay: i64, text: &str) -> Result<i128, Fault> {
        let out_of_range = || Fault::NotADate(text.to_owned());
        let nanos = i64::from(stamp.nanos) + delay;
        if self.slot_seconds.is_none() {
            let slot = |local| calendar_slot(local + nanos / NANOS, self.every.unit);
            return self.wall_time(stamp).and_then(slot).map(i128::from).ok_or_else(out_of_range);
        }
        let offset = match (stamp.offset, &self.zone) {
            (Some(offset), _) => offset,
            (None, None) => 0,
            (None, Some(zone)) => {
                match zone
                    .to_ambiguous_timestamp(civil(stamp.local).ok_or_else(out_of_range)?)
                    .offset()
                {
                    AmbiguousOffset::Unambiguous { offset }
                    | AmbiguousOffset::Fold { before: offset, .. } => offset.seconds(),
                    AmbiguousOffset::Gap { .. } => return Err(Fault::SkippedTime(text.to_owned())),
                }
            }
        };
        let instant = stamp.local - i64::from(offset) + nanos / NANOS;
        self.short_slot(instant, nanos % NANOS).ok_or_else(out_of_range)
    }

    /// The slot of an instant, where slots are shorter than a day.
    fn short_slot(&self, instant: i64, nanos: i64) -> Option<i128> {
        let length = self.slot_seconds?;
        // Slots start where the zone's clock shows a multiple of their length, as hours at +05:30
        // do. Only that remainder of the offset is added, so a change of the clocks by whole slots
        // leaves them numbered without a break.
        let phase = self.offset_at(instant)?.rem_euclid(length);
        let slot = i128::from((instant + phase).div_euclid(length));
        // Both factors are at most 10^9, so the product is below 2^63.
        let part = nanos * self.slots_per_second / NANOS;
        Some(slot * i128::from(self.slots_per_second) + i128::from(part))
    }

    /// The first and the last slot from one time on the wall clock until just before another. Where
    /// slots are days, that is the day of the first.
    pub(super) fn slots_between(&self, start: i64, end: i64) -> Option<(i128, i128)> {
        if self.slot_seconds.is_none() {
            return Some((start.div_euclid(DAY).into(), start.div_euclid(DAY).into()));
        }
        let instant = |local: i64| match &self.zone {
            Some(zone) => Some(zone.to_timestamp(civil(local)?).ok()?.as_second()),
            None => Some(local),
        };
        Some((self.short_slot(instant(start)?, 0)?, self.short_slot(instant(end)? - 1, NANOS - 1)?))
    }

    /// The day, from 1970, on which a slot of a day or less starts.
    pub(super) fn day_of(&self, slot: i128) -> Option<i64> {
        let local = match self.slot_seconds {
            Some(length) => self.start(slot, length)?.0,
            None => civil(i64::try_from(slot).ok()?.checked_mul(DAY)?)?,
        };
        Some(Offset::UTC.to_timestamp(local).ok()?.as_second().div_euclid(DAY))
    }

    /// The slot that is under way at `now`, and the one for which a time of `now` counts. Without a
    /// zone, the times are taken to be those of `own_zone`.
    pub(crate) fn slots_at(&self, now: Timestamp, own_zone: &TimeZone) -> Option<[i128; 2]> {
        let offset = self.zone.as_ref().unwrap_or(own_zone).to_offset(now).seconds();
        let mut stamp =
            Stamp::of_instant(now.as_second(), now.subsec_nanosecond() as u32, Some(offset));
        stamp.offset = stamp.offset.filter(|_| self.zone.is_some());
        Some([self.slot(stamp, 0, "").ok()?, self.slot(stamp, self.tolerance, "").ok()?])
    }

    #[inline]
    pub(super) fn wall_time(&self, stamp: Stamp) -> Option<i64> {
        stamp.wall_time(self.zone.as_ref())
    }

    fn offset_at(&self, instant: i64) -> Option<i64> {
        let timestamp = Timestamp::from_second(instant).ok()?;
        Some(self.zone.as_ref().map_or(0, |zone| zone.to_offset(timestamp).seconds().into()))
    }

    /// The local second in which a short slot starts, and its offset.
    fn start(&self, slot: i128, length: i64) -> Option<(DateTime, i64)> {
        let slot = i64::try_from(slot.div_euclid(self.slots_per_second.into())).ok()?;
        let near = slot.checked_mul(length)?;
        // This undoes the phase that `slot` adds.
        let instant = near - self.offset_at(near)?.rem_euclid(length);
        let offset = self.offset_at(instant)?;
        Some((civil(instant + offset)?, offset))
    }

    /// Whether a time without an offset can mean two slots.
    pub(crate) fn can_repeat(&self) -> bool {
        self.zone.is_some() && self.slot_seconds.is_some()
    }

    /// The later slot with the same local time, if the clocks went back after `slot`.
    pub(crate) fn repetition_of(&self, slot: i128) -> Option<i128> {
        let length = self.slot_seconds?;
        let (local, offset) = self.start(slot, length)?;
        match self.zone.as_ref()?.to_ambiguous_timestamp(local).offset() {
            AmbiguousOffset::Fold { before, after } if i64::from(before.seconds()) == offset => {
                let later = (offset - i64::from(after.seconds())) / length;
                (later > 0).then_some(slot + i128::from(later * self.slots_per_second))
            }
            _ => None,
        }
    }

    /// Appends the name of `slot`; `None` if it lies beyond the calendar.
    pub(crate) fn spell(&self, slot: i128, style: Style, out: &mut String) -> Option<()> {
        if let Some(length) = self.slot_seconds {
            let (local, offset) = self.start(slot, length)?;
            let has_seconds = style.has_seconds || length % 60 != 0 || self.zone.is_some();
            let format = if has_seconds { "%Y-%m-%dT%H:%M:%S" } else { "%Y-%m-%dT%H:%M" };
            write!(out, "{}", local.strftime(format)).ok()?;
            self.spell_fraction(slot, out);
            return match self.zone {
                Some(_) => out.write_str(&spell_offset(offset)).ok(),
                None => out.write_str(if style.has_offset { "Z" } else { "" }).ok(),
            };
        }
        let slot = i64::try_from(slot).ok()?;
        let day = |day: i64| Some(civil(day.checked_mul(DAY)?)?.date());
        let first_of =
            |year: i64, month: i64| Date::new(year.try_into().ok()?, month as i8, 1).ok();
        let (date, format) = match self.every.unit {
            Unit::Week => (day(slot.checked_mul(7)?)?, "%G-W%V"),
            Unit::Month => (first_of(slot.div_euclid(12), slot.rem_euclid(12) + 1)?, "%Y-%m"),
            Unit::Quarter => (first_of(slot.div_euclid(4), slot.rem_euclid(4) * 3 + 1)?, "%Y-Q%q"),
            Unit::Year => (first_of(slot, 1)?, "%Y"),
            _ if usize::from(style.width) == COMPACT => (day(slot)?, "%Y%m%d"),
            _ => (day(slot)?, "%Y-%m-%d"),
        };
        write!(out, "{}", date.strftime(format)).ok()
    }

    /// Appends three, six or nine decimals, if slots are shorter than a second.
    fn spell_fraction(&self, slot: i128, out: &mut String) {
        let places = match self.every.unit {
            Unit::Millisecond => 3,
            Unit::Microsecond => 6,
            Unit::Nanosecond => 9,
            _ => return,
        };
        let part = slot.rem_euclid(self.slots_per_second.into()) as i64;
        let nanos = part * (NANOS / self.slots_per_second);
        out.push_str(&format!(".{nanos:09}")[..=places]);
    }
}

/// Such as `+05:30`.
pub(super) fn spell_offset(seconds: i64) -> String {
    let sign = if seconds < 0 { '-' } else { '+' };
    let minutes = seconds.abs() / 60;
    format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60)
}

/// The number of the day, or of the longer `unit`, in which a clock shows `local`.
pub(super) fn calendar_slot(local: i64, unit: Unit) -> Option<i64> {
    let date = civil(local)?;
    Some(match unit {
        Unit::Week => (local.div_euclid(DAY) + DAYS_FROM_MONDAY).div_euclid(7),
        Unit::Month => i64::from(date.year()) * 12 + i64::from(date.month() - 1),
        Unit::Quarter => i64::from(date.year()) * 4 + i64::from(date.month() - 1) / 3,
        Unit::Year => date.year().into(),
        _ => local.div_euclid(DAY),
    })
}

/// What a clock shows this many seconds after it showed the start of 1970.
pub(super) fn civil(local: i64) -> Option<DateTime> {
    Some(Offset::UTC.to_datetime(Timestamp::from_second(local).ok()?))
}
