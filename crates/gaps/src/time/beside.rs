//! Dates in a column beside the ids: one that groups them, or by which they should rise.

use jiff::tz::TimeZone;

use super::clock::{civil, zone};
use super::stamp::Precision;
use super::{KnownDays, NANOS, Stamp};
use crate::Error;
use crate::ids::{Fault, Recipe};

/// Reads such dates. Each thread has its own.
#[derive(Clone, Default)]
pub(crate) struct DateReader {
    format: Option<String>,
    /// With the month first, and with the day first.
    days: [KnownDays; 2],
}

impl DateReader {
    pub(crate) fn new(recipe: &Recipe) -> Self {
        let format = recipe.format_beside_ids.as_ref().or(recipe.date_format.as_ref());
        Self { format: format.cloned(), ..Self::default() }
    }

    fn read(&mut self, cell: &[u8], day_first: bool) -> Option<Stamp> {
        let format = self.format.as_deref();
        let quick = Stamp::iso(cell).filter(|_| format.is_none());
        let days = &mut self.days[usize::from(day_first)];
        quick.or_else(|| days.read(cell, format, Some(day_first))).or_else(|| {
            let text = str::from_utf8(cell).ok()?.trim();
            // A format may be that of the ids.
            let usual =
                || Stamp::read(text, None, Some(day_first)).ok().filter(|_| format.is_some());
            Stamp::read(text, format, Some(day_first)).ok().or_else(usual)
        })
    }

    /// The nanoseconds from 1970 to the time in `cell`.
    pub(crate) fn instant(&mut self, cell: &[u8], day_first: bool) -> Option<i128> {
        let stamp = self.read(cell, day_first)?;
        let seconds = stamp.local - i64::from(stamp.offset.unwrap_or(0));
        Some(i128::from(seconds) * i128::from(NANOS) + i128::from(stamp.nanos))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Year,
    Month,
    Day,
}

impl Part {
    /// The part and the column that a key such as `year:Date` names.
    pub(crate) fn within(key: &str) -> Option<(Self, &str)> {
        let (part, column) = key.split_once(':')?;
        let part = match &*part.to_ascii_lowercase() {
            "year" => Self::Year,
            "month" => Self::Month,
            "day" => Self::Day,
            _ => return None,
        };
        Some((part, column))
    }
}

/// Turns a date into its year, month or day: `2026`, `2026-04` or `2026-04-13`.
#[derive(Clone)]
pub(crate) struct DatePart {
    /// While it is not known, only a date that has the same part either way is read.
    pub day_first: Option<bool>,
    part: Part,
    reader: DateReader,
    /// That on whose calendar a time with an offset is placed.
    zone: Option<TimeZone>,
    /// The last year, month and day, with zeros for what the part leaves out, and their text.
    last: ([i16; 3], String),
}

impl DatePart {
    pub(crate) fn new(part: Part, recipe: &Recipe) -> Result<Self, Error> {
        Ok(Self {
            day_first: recipe.day_first_in_keys,
            part,
            reader: DateReader::new(recipe),
            zone: recipe.tz.as_deref().map(zone).transpose()?.map(|(_, zone)| zone),
            last: Default::default(),
        })
    }

    /// Whether the day comes first, if one of the `cells` is a date in just one order.
    pub(crate) fn order_shown_by(&mut self, cells: &[String]) -> Option<bool> {
        cells.iter().find_map(|cell| {
            let [with_day, with_month] =
                [true, false].map(|order| self.reader.read(cell.as_bytes(), order).is_some());
            (with_day != with_month).then_some(with_day)
        })
    }

    pub(crate) fn of(&mut self, cell: &[u8]) -> Result<&str, Box<Fault>> {
        let text = || String::from_utf8_lossy(cell).into_owned();
        let fields = match self.day_first.filter(|_| self.part != Part::Year) {
            Some(day_first) => self.fields(cell, day_first),
            None => match (self.fields(cell, true), self.fields(cell, false)) {
                (Some(one), Some(other)) if one != other => {
                    return Err(Fault::AmbiguousDate(text()).into());
                }
                (one, other) => one.or(other),
            },
        };
        let fields = fields.ok_or_else(|| Fault::NoDateToGroupBy(text()))?;
        if self.last.0 != fields || self.last.1.is_empty() {
            let [year, month, day] = fields;
            let spelled = match self.part {
                Part::Year => format!("{year:04}"),
                Part::Month => format!("{year:04}-{month:02}"),
                Part::Day => format!("{year:04}-{month:02}-{day:02}"),
            };
            self.last = (fields, spelled);
        }
        Ok(&self.last.1)
    }

    fn fields(&mut self, cell: &[u8], day_first: bool) -> Option<[i16; 3]> {
        let stamp = self.reader.read(cell, day_first)?;
        let date = civil(stamp.wall_time(self.zone.as_ref())?)?;
        let is_whole_day = stamp.precision >= Precision::Day;
        // A year alone is read as its first month.
        let is_whole_month =
            is_whole_day || (stamp.precision == Precision::Month && cell.len() > 4);
        match self.part {
            Part::Year => Some([date.year(), 0, 0]),
            Part::Month => is_whole_month.then(|| [date.year(), date.month().into(), 0]),
            Part::Day => {
                is_whole_day.then(|| [date.year(), date.month().into(), date.day().into()])
            }
        }
    }
}
