//! Whether a column of dates or numbers rises with the ids, as it does where they are handed out in
//! turn. An invoice that is dated before the one it follows has been backdated.
//!
//! A cell such as `03/04/2026` or `1,234` has two *readings*: the day or the month first, a decimal
//! point or a comma. Both are kept, until another row rules one out.

use hardnut_input::table::{DecimalMark, Number};
use hardnut_input::{Message, Setting, message, quoted};
use smallvec::SmallVec;

use crate::Error;
use crate::ids::{Recipe, Style};
use crate::run::Run;
use crate::spill::{Records, Scratch};
use crate::tape::{Shelf, Tape};
use crate::time::{self, BEFORE_TIME_OF_DAY, DateReader};

/// Numbers are compared to so many decimals, which leaves room for 26 digits before the point.
const DECIMALS: u32 = 12;
const READING_BYTES: usize = size_of::<i128>();

/// A cell as something that can be compared. It has at least one reading.
#[derive(Clone, Copy)]
pub(super) struct Ordinal {
    is_time: bool,
    readings: [Option<i128>; 2],
}

/// Each thread has its own.
#[derive(Clone)]
pub(super) struct OrdinalReader {
    dates: DateReader,
    has_format: bool,
}

impl OrdinalReader {
    pub(super) fn new(recipe: &Recipe) -> Self {
        Self { dates: DateReader::new(recipe), has_format: recipe.format_beside_ids.is_some() }
    }

    pub(super) fn read(&mut self, cell: &[u8]) -> Option<Ordinal> {
        let text = str::from_utf8(cell).ok()?.trim();
        // Digits alone may be a year or Unix time, but rise in the same way as numbers. `4.2026`
        // may be a month.
        let digits = text.trim_start_matches('-').replacen(['.', ','], "", 1);
        let is_number = !self.has_format && digits.bytes().all(|byte| byte.is_ascii_digit());
        let time = if is_number { None } else { self.time(text) };
        time.or_else(|| Self::number(text).filter(|_| !self.has_format))
    }

    fn time(&mut self, text: &str) -> Option<Ordinal> {
        let mut of = |text: &str| {
            let readings = [true, false].map(|order| self.dates.instant(text.as_bytes(), order));
            readings.iter().any(Option::is_some).then_some(Ordinal { is_time: true, readings })
        };
        of(text).or_else(|| {
            time::is_time_of_day(text)
                .then(|| of(&format!("1970-01-01{BEFORE_TIME_OF_DAY}{text}")))?
        })
    }

    fn number(text: &str) -> Option<Ordinal> {
        let scaled = |mark| {
            let Number { negative, digits, scale, .. } = Number::parse(text, Some(mark)).ok()?;
            let digits = i128::try_from(digits).ok()?;
            let size = match DECIMALS.checked_sub(scale) {
                Some(lacking) => digits.checked_mul(10i128.pow(lacking))?,
                None => 10i128.checked_pow(scale - DECIMALS).map_or(0, |unit| digits / unit),
            };
            Some(if negative { -size } else { size })
        };
        let readings = [DecimalMark::Point, DecimalMark::Comma].map(scaled);
        readings.iter().any(Option::is_some).then_some(Ordinal { is_time: false, readings })
    }
}

/// What all the rows together show of the column.
pub(super) struct Order {
    column: String,
    skips_bad: bool,
    /// That of the first cell.
    is_time: Option<bool>,
    /// Whether every cell so far has each reading.
    is_open: [bool; 2],
    /// The first cell whose readings differ.
    doubtful: Option<String>,
    /// The rows without a cell to compare.
    left_out: u64,
}

impl Order {
    pub(super) fn new(column: &str, skips_bad: bool) -> Self {
        let column = column.to_owned();
        Self { column, skips_bad, is_time: None, is_open: [true; 2], doubtful: None, left_out: 0 }
    }

    /// The payload under which the next `cell` of the input is sorted, unless it is left out: its
    /// first reading, and its second if that differs.
    pub(super) fn admit(
        &mut self,
        cell: &[u8],
        ordinal: Option<Ordinal>,
        file: &str,
        line: u64,
    ) -> Result<Option<SmallVec<[u8; 2 * READING_BYTES]>>, Error> {
        let still_open =
            |it: &Ordinal| [0, 1].map(|at| self.is_open[at] && it.readings[at].is_some());
        let fits = |it: &Ordinal| {
            self.is_time.is_none_or(|is_time| is_time == it.is_time) && still_open(it) != [false; 2]
        };
        let Some(fitting) = ordinal.filter(fits) else {
            self.left_out += 1;
            let is_passed_over = cell.is_empty() || self.skips_bad;
            return if is_passed_over {
                Ok(None)
            } else {
                Err(self.misfit(cell, ordinal, file, line))
            };
        };
        self.is_open = still_open(&fitting);
        self.is_time = Some(fitting.is_time);
        let mut readings: SmallVec<[i128; 2]> = fitting.readings.into_iter().flatten().collect();
        readings.dedup();
        if readings.len() > 1 && self.doubtful.is_none() {
            self.doubtful = Some(String::from_utf8_lossy(cell).into_owned());
        }
        Ok(Some(readings.iter().flat_map(|reading| reading.to_le_bytes()).collect()))
    }

    fn misfit(&self, cell: &[u8], ordinal: Option<Ordinal>, file: &str, line: u64) -> Error {
        let place = format!(
            "{} in column {}",
            quoted(&String::from_utf8_lossy(cell)),
            quoted(&self.column)
        );
        let cause = match ordinal {
            Some(_) => message!("{place} is not written like the cells before it"),
            None => message!(
                "{place} is no number, and no date in a known form; describe a date with ",
                Setting::named("date_format")
            ),
        };
        Error::on_line(file, line, cause)
    }

    /// A tape of the ids at which the column falls, and a note on the rows that it leaves out.
    ///
    /// An id that has several rows counts with its least cell. The count of each id on the tape is
    /// its distance from the id that it is compared with: the one before it that has such a cell.
    pub(super) fn falls(
        &self,
        mut records: Records,
        scratch: &Scratch,
    ) -> Result<(Tape, Option<Message>), Error> {
        let mut tape = Shelf::new(scratch).writer();
        let mut series: Option<Vec<u8>> = None;
        let mut previous: Option<(i128, [i128; 2])> = None;
        let mut offset = 0;
        while let Some(first) = records.at(offset)? {
            if series.as_deref() != Some(first.name) {
                tape.begin_series(first.name, Style::default())?;
                series = Some(first.name.to_vec());
                previous = None;
            }
            let value = first.value;
            let mut least = [i128::MAX; 2];
            while let Some(row) = records.at(offset)?
                && (Some(row.name), row.value) == (series.as_deref(), value)
            {
                let readings = [row.payload.first_chunk(), row.payload.last_chunk()];
                for (least, reading) in least.iter_mut().zip(readings) {
                    *least = i128::from_le_bytes(*reading.ok_or(Error::Malformed)?).min(*least);
                }
                offset = row.next;
            }
            if let Some((before, theirs)) = previous.replace((value, least))
                && self.is_fall(theirs, least)?
            {
                let distance = u64::try_from(value - before).map_err(|_| Error::TooManyRows)?;
                tape.push(Run::single(value, distance))?;
            }
        }
        let note = (self.left_out > 0).then(|| {
            let column = quoted(&self.column);
            message!(
                "rows whose order was not checked, for lack of a value in {column}: ",
                self.left_out
            )
        });
        Ok((tape.finish()?, note))
    }

    /// It fails if both readings are open, and disagree.
    fn is_fall(&self, before: [i128; 2], after: [i128; 2]) -> Result<bool, Error> {
        let falls = [0, 1].map(|reading| after[reading] < before[reading]);
        let example = || self.doubtful.clone().unwrap_or_default();
        match self.is_open {
            [false, _] => Ok(falls[1]),
            [_, false] => Ok(falls[0]),
            _ if falls[0] == falls[1] => Ok(falls[0]),
            _ if self.is_time == Some(true) => Err(Error::DateOrderUnclear(example())),
            _ => {
                let cause =
                    format!("the mark in {} may set off thousands or decimals", quoted(&example()));
                Err(Error::option("order-by", &self.column, cause))
            }
        }
    }
}
