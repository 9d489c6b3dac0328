//! The flags of `gaps`.

use std::num::NonZeroUsize;

#[cfg(feature = "clap")]
use clap::ArgAction::Append;
use serde::{Deserialize, Deserializer};

use crate::repeats::{Flag, Repeats, text_or_number};

#[cfg(feature = "clap")]
mod headings {
    pub(super) const PLACE: &str = "Where the ids are";
    pub(super) const ROWS: &str = "Which rows count";
    pub(super) const COUNTING: &str = "How they count";
    pub(super) const DEMAND: &str = "What should be there";
}
#[cfg(feature = "clap")]
use headings::{COUNTING, DEMAND, PLACE, ROWS};

/// Find the missing and repeated ids in files of any size
///
/// Ids may be numbers, codes such as INV-0042, or dates, in any order. Columns, headers, series
/// and padding are found, and what was chosen is said on standard error. Where the file can be read
/// in two ways with different answers, you are asked. A COLUMN or a SHEET is a name, or a number
/// from 1.
///
/// Formats: text, json, csv (a row for each finding), ids (every missing id, one a line), and xlsx
/// (a workpaper with the rows behind the findings; -o NAME.xlsx chooses it too).
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(remote = "Self", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Gaps {
    // These come first, to see their flags before `by`, `from` and `to` consume them.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(rename = "by")]
    pub(super) more_by: Repeats<By>,
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(rename = "from")]
    pub(super) more_from: Repeats<First>,
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(rename = "to")]
    pub(super) more_to: Repeats<Last>,
    /// Lists, tables, workbooks, logs, saved summaries, or folders of them [default: stdin]
    #[cfg_attr(feature = "clap", arg(value_name = "FILE"))]
    pub files: Vec<String>,
    /// The column with the ids: a name, a number from 1, or a dotted path into JSON Lines
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "text_or_number")]
    pub column: Option<String>,
    /// Take the ids from any text: the first group is the id, or name the groups n and series
    #[cfg_attr(feature = "clap", arg(long, value_name = "REGEX", allow_hyphen_values = true))]
    pub pattern: Option<String>,
    /// Check each value of this column, or group of the pattern, on its own; year:COLUMN, month:
    /// and day: take part of a date; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", action = Append))]
    #[serde(skip)]
    pub by: Option<String>,
    /// The ids are times, due every minute, hour, day, weekday, week, month, quarter, year, 15min,
    /// 100ms…
    #[cfg_attr(feature = "clap", arg(long, value_name = "PERIOD"))]
    pub every: Option<String>,
    /// The first id that should be there: a bare number for every series, an id for its own, or
    /// GROUP=ID; may be repeated
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "ID", action = Append, allow_negative_numbers = true)
    )]
    #[serde(skip)]
    pub from: Option<String>,
    /// The last id, likewise; now is the last period that has ended; may be repeated
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "ID", action = Append, allow_negative_numbers = true)
    )]
    #[serde(skip)]
    pub to: Option<String>,
    /// A file of ids and ranges, such as 100-300, that may be absent; or the CSV of an earlier
    /// run's findings, so that only new ones count
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub allow: Option<String>,
    /// Show the rows behind each finding, and those that were skipped
    #[cfg_attr(feature = "clap", arg(long))]
    pub rows: bool,
    /// Exit 1 if any id is missing, repeated, out of place or out of order, or any row was skipped
    #[cfg_attr(feature = "clap", arg(long))]
    pub fail: bool,

    /// The column with the time of day, where --column has only the date
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = PLACE))]
    #[serde(deserialize_with = "text_or_number")]
    pub time_column: Option<String>,
    /// The sheet of a workbook
    #[cfg_attr(feature = "clap", arg(long, help_heading = PLACE))]
    #[serde(deserialize_with = "text_or_number")]
    pub sheet: Option<String>,
    /// The table of an SQLite file
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = PLACE))]
    pub table: Option<String>,
    /// Take the names of the files in this folder as the ids; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "FOLDER", help_heading = PLACE))]
    pub names: Vec<String>,
    /// lines, csv, tsv, jsonl, xlsx (any workbook), parquet, summary, or raw integers: i64le, u64le
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", help_heading = PLACE))]
    pub input_format: Option<String>,
    /// What separates the cells: a character, tab, space or none
    #[cfg_attr(feature = "clap", arg(long, value_name = "CHARACTER", help_heading = PLACE))]
    pub delimiter: Option<String>,
    /// The encoding of the text, such as windows-1250
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = PLACE))]
    pub encoding: Option<String>,

    /// Read only the rows with this value, or with != all others; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN=VALUE", help_heading = ROWS))]
    pub r#where: Vec<String>,
    /// Pass over each row whose first filled cell is this, such as Total; may be repeated
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = ROWS)
    )]
    pub ignore_row: Vec<String>,
    /// Count the rows whose id is empty, and go on
    #[cfg_attr(feature = "clap", arg(long, help_heading = ROWS))]
    pub skip_blank: bool,
    /// Count the rows that cannot be read, and go on
    #[cfg_attr(feature = "clap", arg(long, help_heading = ROWS))]
    pub skip_bad: bool,

    /// Which run of digits in an id is its counter, from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = COUNTING))]
    pub counter: Option<usize>,
    /// The base of the counter, such as 16 for hexadecimal
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = COUNTING))]
    pub radix: Option<u32>,
    /// Ignore what follows the counter, as in 0001_init.sql
    #[cfg_attr(feature = "clap", arg(long, help_heading = COUNTING))]
    pub ignore_suffix: bool,
    /// Ignore all of an id but its counter
    #[cfg_attr(feature = "clap", arg(long, help_heading = COUNTING))]
    pub one_series: bool,
    /// The distance between neighbouring ids, counted from --from or from the first id
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = COUNTING))]
    pub step: Option<u64>,
    /// The counter goes back to 0 on reaching N, such as 65536
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = COUNTING))]
    pub wrap: Option<u64>,
    /// A fall of more than N starts a new run
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = COUNTING))]
    pub restart: Option<u64>,
    /// A time this close before the start of a period counts for that period, as in 5s
    #[cfg_attr(feature = "clap", arg(long, value_name = "TIME", help_heading = COUNTING))]
    #[serde(deserialize_with = "text_or_number")]
    pub tolerance: Option<String>,
    /// The time zone, such as Europe/Paris
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "ZONE", allow_hyphen_values = true, help_heading = COUNTING)
    )]
    pub tz: Option<String>,
    /// How the dates are written, such as '%d/%m/%Y'
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", help_heading = COUNTING))]
    pub date_format: Option<String>,

    /// A file of the ids that should be there, in place of a range
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = DEMAND))]
    pub expected: Option<String>,
    /// A file of ids and ranges that must be absent
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = DEMAND))]
    pub voided: Option<String>,
    /// A file of dates and ranges on which nothing is due
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = DEMAND))]
    pub holidays: Option<String>,
    /// Nothing is due outside these hours, as in 'Mon-Fri 09:30-16:00'; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "HOURS", help_heading = DEMAND))]
    pub hours: Vec<String>,
    /// The sheet of the workbook that --expected names
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHEET", help_heading = DEMAND))]
    #[serde(deserialize_with = "text_or_number")]
    pub expected_sheet: Option<String>,
    /// The sheet of the workbook that --allow names
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHEET", help_heading = DEMAND))]
    #[serde(deserialize_with = "text_or_number")]
    pub allow_sheet: Option<String>,
    /// The sheet of the workbook that --voided names
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHEET", help_heading = DEMAND))]
    #[serde(deserialize_with = "text_or_number")]
    pub voided_sheet: Option<String>,
    /// The sheet of the workbook that --holidays names
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHEET", help_heading = DEMAND))]
    #[serde(deserialize_with = "text_or_number")]
    pub holidays_sheet: Option<String>,
    /// Report where this column of dates or numbers falls from one id to the next
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = DEMAND))]
    #[serde(deserialize_with = "text_or_number")]
    pub order_by: Option<String>,
    /// Repeats are counted, but are no findings
    #[cfg_attr(feature = "clap", arg(long, help_heading = DEMAND))]
    pub allow_duplicates: bool,

    /// Also write a summary, which merges exactly with others when it is given as a FILE
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = "Summaries"))]
    pub save: Option<String>,
    /// Write the summary and look for no gaps; an input without ids is then no error
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Summaries"))]
    pub save_only: bool,
    /// Read the ids exactly as those of this summary were, inferring nothing
    #[cfg_attr(feature = "clap", arg(long, value_name = "SUMMARY", help_heading = "Summaries"))]
    pub like: Option<String>,

    /// Like --rows, with only these columns
    #[cfg_attr(feature = "clap", arg(long, value_name = "A,B,...", help_heading = "Output"))]
    pub show: Vec<String>,
    /// List at most N findings of each kind in a series [default: all; on a terminal, 20]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Output"))]
    pub max_ranges: Option<usize>,
    /// List at most N series, leaving out first those without findings [default: likewise]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Output"))]
    pub max_series: Option<usize>,
    /// Show where the gaps lie, as the share missing in each of N parts of a series
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Output"))]
    pub strip: Option<NonZeroUsize>,
    /// Also report the numbers read and written, and the temporary files used
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Output"))]
    pub stats: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct By;
#[derive(Clone, Debug, Default)]
pub(super) struct First;
#[derive(Clone, Debug, Default)]
pub(super) struct Last;

impl Flag for By {
    const FIELD: &'static str = "by";
}

impl Flag for First {
    const FIELD: &'static str = "from";
}

impl Flag for Last {
    const FIELD: &'static str = "to";
}

impl<'de> Deserialize<'de> for Gaps {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // This is the derived function, which `remote = "Self"` has made an inherent one.
        let mut request = Self::deserialize(deserializer)?;
        request.by = request.more_by.take_first();
        request.from = request.more_from.take_first();
        request.to = request.more_to.take_first();
        Ok(request)
    }
}

impl Gaps {
    /// Adds a key after the one in [`by`](Self::by), as repeating `--by` does.
    pub fn add_by(&mut self, key: impl Into<String>) {
        self.more_by.0.push(key.into());
    }

    /// Adds a first id to the one in [`from`](Self::from), as repeating `--from` does.
    pub fn add_from(&mut self, id: impl Into<String>) {
        self.more_from.0.push(id.into());
    }

    /// Adds a last id to the one in [`to`](Self::to), as repeating `--to` does.
    pub fn add_to(&mut self, id: impl Into<String>) {
        self.more_to.0.push(id.into());
    }
}
