use std::str::FromStr;

use hardnut_input::Source;
use hardnut_input::table::Delimiter;

use crate::{Error, Every, Tolerance};

/// How to read ids. What is left out is found from the input, or taken from a summary.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The form of the inputs that are not summaries.
    pub input_format: Option<InputFormat>,
    /// The sheet of a workbook, by name or by number from 1.
    pub sheet: Option<String>,
    /// The encoding of a text, as a WHATWG label.
    pub encoding: Option<String>,
    /// What separates the cells of a text.
    pub delimiter: Option<Delimiter>,
    /// The column with the ids: a name, a number from 1, or a dotted path into JSON Lines.
    pub column: Option<String>,
    /// The column with the time of day, where `column` has only the date.
    pub time_column: Option<String>,
    /// The table of an SQLite file.
    pub table: Option<String>,
    /// Folders whose files' names are ids.
    pub names: Vec<String>,
    /// Columns, groups of the pattern, or parts of dates such as `year:Date`. Each combination of
    /// their values has series of its own.
    pub by: Vec<String>,
    /// Each is `COLUMN=VALUE` or `COLUMN!=VALUE`. Only the rows that meet them are read.
    pub conditions: Vec<String>,
    /// A row whose first filled cell is one of these is passed over.
    pub ignored_rows: Vec<String>,
    /// Whether an empty id is counted, and not an error.
    pub skip_blank: bool,
    /// A column of dates or numbers that should not fall from one id to the next.
    pub order_by: Option<String>,
    /// Whether the rows will be [fetched](crate::fetch_rows), so that the inputs must be kept.
    pub keeps_rows: bool,
    /// A regular expression that finds the ids in each line, or in each cell of `column`.
    pub pattern: Option<String>,
    /// Whether a row that cannot be read is counted, and not an error.
    pub skip_bad: bool,
    /// Which run of digits in an id is its counter, from 1.
    pub counter: Option<usize>,
    /// The base in which the counter is written, from 2 to 36.
    pub radix: Option<u32>,
    /// Whether to ignore what follows the counter in an id.
    pub ignore_suffix: bool,
    /// Whether to ignore all of an id but its counter.
    pub one_series: bool,
    /// The distance between neighbouring ids.
    pub step: Option<u64>,
    /// The number of values after which the counter starts again at 0.
    pub wrap: Option<u64>,
    /// A counter that falls further than this below its highest value has started a new run.
    pub restart: Option<u64>,
    /// How often a date or a time is due.
    pub every: Option<Every>,
    /// How early a time may come for its period.
    pub tolerance: Option<Tolerance>,
    /// When times are due at all, each like `Mon-Fri 09:30-16:00`.
    pub hours: Vec<String>,
    /// The IANA name of the time zone, or an offset such as `+02:00`.
    pub tz: Option<String>,
    /// How dates are written, in the notation of `strptime`.
    pub date_format: Option<String>,
    /// Whether the ids are a part of the whole, or will be held against a list. That their series
    /// look broken then says nothing, and none are joined unasked.
    pub is_part: bool,
    /// The name of a summary whose reading is imposed, so that nothing is inferred.
    pub like: Option<String>,
}

/// What should be there. Without any of it, each series runs from its first id to its last.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Scope {
    /// The first ids: a number or a date for every series, an id for its own, and either after
    /// `GROUP=` for those of one group.
    pub from: Vec<String>,
    /// The last ids, likewise. `now` is the last period that has ended.
    pub to: Vec<String>,
    /// What `now` means, if not the present.
    pub now: Option<jiff::Timestamp>,
    /// A list of ids and ranges that may be absent, or of the findings of an earlier run.
    pub allow: Option<List>,
    /// A list of ids and ranges that must be absent.
    pub voided: Option<List>,
    /// A list of dates and ranges on which nothing is due.
    pub holidays: Option<List>,
    /// The ids that should be there, in place of a range.
    pub expected: Option<List>,
}

/// A file of ids beside the inputs.
#[derive(Debug)]
pub struct List {
    /// Its content.
    pub source: Source,
    /// Its sheet, if it is a workbook: by name, or by number from 1.
    pub sheet: Option<String>,
}

impl From<Source> for List {
    fn from(source: Source) -> Self {
        Self { source, sheet: None }
    }
}

/// The form of an input. Any of them may be compressed with gzip or zstd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// One id a line.
    Lines,
    /// Delimited text, with commas or whatever else is found.
    Csv,
    /// Text delimited by tabs.
    Tsv,
    /// One JSON object a line.
    Jsonl,
    /// A workbook: xlsx, xlsb, xls or ods.
    Xlsx,
    /// Apache Parquet, with the `parquet` feature.
    Parquet,
    /// What [`Summary::save`](crate::Summary::save) wrote.
    Summary,
    /// Raw signed 64-bit integers, little-endian.
    I64Le,
    /// Raw unsigned 64-bit integers, little-endian.
    U64Le,
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "lines" | "text" => Self::Lines,
            "csv" => Self::Csv,
            "tsv" => Self::Tsv,
            "jsonl" | "ndjson" | "json" => Self::Jsonl,
            "xlsx" | "xlsb" | "xls" | "ods" => Self::Xlsx,
            "parquet" => Self::Parquet,
            "summary" => Self::Summary,
            "i64le" => Self::I64Le,
            "u64le" => Self::U64Le,
            _ => {
                let known = "lines, csv, tsv, jsonl, xlsx, parquet, summary, i64le and u64le";
                return Err(Error::option(
                    "input-format",
                    name,
                    format!("the formats are {known}"),
                ));
            }
        })
    }
}
