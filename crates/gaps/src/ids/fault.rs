use hardnut_input::table::CellFault;
use hardnut_input::{Message, Setting, message, quoted};

use super::syntax::MAX_ID_BYTES;

/// Why one row cannot be read. Boxed where it is returned, so that good rows pay nothing.
///
/// It has no `Display`, which would flatten the settings in its [`message`](Self::message).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Empty,
    NoDigits(String),
    TooLarge(String),
    TooLong(String),
    Control(String),
    NotWhole(String),
    AmbiguousMark(String),
    NotPlain(String),
    Hexadecimal(String),
    NotInRadix(String, u32),
    NoSuchRun(String, usize),
    /// The value, and the highest that there may be.
    PastWrap(i128, u64),
    NotADate(String),
    /// The text, and the format.
    NotInFormat(String, String),
    AmbiguousDate(String),
    SkippedTime(String),
    RepeatedTime(String),
    NotATimeOfDay(String),
    HasOwnTime(String),
    TooManyCells(usize),
    NotJson(String),
    #[cfg(feature = "parquet")]
    RoundedFloat(String),
    #[cfg(feature = "parquet")]
    BeyondCalendar,
    Cell(CellFault),
    NoDateToGroupBy(String),
    /// The word with which a row of totals begins, and what is wrong with it as a row of data.
    Total(String, Box<Self>),
    /// What is wrong with a last line that has no newline.
    Unended(Box<Self>),
}

impl Fault {
    /// What is wrong with a row, and the setting that bears on it, if one does.
    pub(crate) fn message(&self) -> Message {
        let problem = self.problem();
        let named = Setting::named;
        match self {
            Self::Empty => message!("{problem}; if it may be, add ", Setting::on("skip_blank")),
            Self::Total(word, _) => {
                message!(
                    "{problem}; if the row is a total, add ",
                    Setting::text("ignore_row", word)
                )
            }
            Self::Unended(fault) => {
                message!(fault.message(), "; the line has no newline, so it may be half written")
            }
            Self::NoDateToGroupBy(text) if !text.is_empty() => {
                message!("{problem}; describe it with ", named("date_format"))
            }
            Self::NotWhole(_) => message!(
                "{problem}; if one run of its digits is a counter, name it with ",
                named("counter")
            ),
            Self::NotPlain(_) => {
                message!("{problem}; if it begins a series, add ", Setting::number("counter", 1))
            }
            Self::Hexadecimal(_) => message!("{problem}; add ", Setting::number("radix", 16)),
            Self::PastWrap(..) => message!("{problem}, as ", named("wrap"), " requires"),
            Self::NotADate(_) => message!("{problem}; describe it with ", named("date_format")),
            Self::NotInFormat(text, format) => {
                message!(quoted(text), " does not follow ", Setting::text("date_format", format))
            }
            Self::AmbiguousDate(_) => message!("{problem}; add ", named("date_format")),
            Self::SkippedTime(_) => message!("{problem}; check ", named("tz")),
            Self::RepeatedTime(_) => message!("{problem}; name that zone with ", named("tz")),
            Self::NotATimeOfDay(text) => {
                message!(quoted(text), " in ", named("time_column"), " is not a time of day")
            }
            Self::HasOwnTime(_) => {
                message!("{problem}, to which ", named("time_column"), " could add")
            }
            Self::NotJson(_) => message!("{problem}; for other text, use ", named("pattern")),
            _ => problem.into(),
        }
    }

    /// What is wrong, without any setting. That suits an id that the user has typed, whose remedy
    /// is to type it otherwise, and not to change how all the rows are read.
    pub(crate) fn problem(&self) -> String {
        let of = |text: &str, predicate: &str| format!("{} {predicate}", quoted(text));
        match self {
            Self::Empty => "the id is empty".to_owned(),
            Self::NoDigits(text) => of(text, "has no digits, so it is not an id"),
            Self::TooLarge(text) => of(text, "does not fit in 64 bits"),
            Self::TooLong(text) => {
                format!("{} is longer than the limit of {MAX_ID_BYTES} bytes", quoted(text))
            }
            Self::Control(text) => of(text, "holds a control character"),
            Self::NotWhole(text) => of(text, "is not a whole number"),
            Self::AmbiguousMark(text) => format!(
                "the mark in {} may set off thousands or decimals; write ids without it",
                quoted(text)
            ),
            Self::NotPlain(text) => of(text, "is not a plain number like the other ids"),
            Self::Hexadecimal(text) => {
                of(text, "is hexadecimal, and the other ids are read as decimal")
            }
            Self::NotInRadix(text, radix) => {
                format!("{} holds no number in base {radix}", quoted(text))
            }
            Self::NoSuchRun(text, runs) => {
                format!("{} has fewer than {runs} runs of digits", quoted(text))
            }
            Self::PastWrap(value, highest) => format!("{value} is not from 0 to {highest}"),
            Self::NotADate(text) => of(text, "is not a date or a time in a known form"),
            Self::NotInFormat(text, format) => {
                format!("{} does not follow the format {}", quoted(text), quoted(format))
            }
            Self::AmbiguousDate(text) => of(text, "may have the day or the month first"),
            Self::SkippedTime(text) => of(text, "was skipped by a change of the clocks"),
            Self::RepeatedTime(text) => of(text, "came twice in its zone"),
            Self::NotATimeOfDay(text) => of(text, "is not a time of day"),
            Self::HasOwnTime(text) => of(text, "is not the date of one day"),
            Self::TooManyCells(columns) => format!(
                "the row has more cells than the header's {columns}; quote any cell that holds \
                 the delimiter"
            ),
            Self::NotJson(cause) => format!("the line is not a JSON object ({cause})"),
            #[cfg(feature = "parquet")]
            Self::RoundedFloat(number) => format!(
                "the float {number} may have been rounded; store the column as integers or as text"
            ),
            #[cfg(feature = "parquet")]
            Self::BeyondCalendar => "the date lies outside the years -9999 to 9999".to_owned(),
            Self::Cell(fault) => fault.to_string(),
            Self::NoDateToGroupBy(text) if text.is_empty() => {
                "the date to group by is empty".to_owned()
            }
            Self::NoDateToGroupBy(text) => of(text, "is no date to group by, in a known form"),
            Self::Total(_, fault) | Self::Unended(fault) => fault.problem(),
        }
    }
}
