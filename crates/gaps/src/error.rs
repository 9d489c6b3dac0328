use std::path::PathBuf;
use std::{fmt, io};

use hardnut_budget::Stop;
use hardnut_input::{Message, Setting, message, printable, quoted};

/// Why there is no answer. It displays with the command's flags; [`message`](Self::message) leaves
/// their spelling to a front end.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A file is wrong, or could not be read or written.
    File(hardnut_input::Error),
    /// A limit ran out.
    Stopped(Stop),
    /// A temporary file could not be made, written or read.
    TemporaryFile {
        /// Where temporary files go.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// An option has a value that cannot be used.
    Option {
        /// Its name, with hyphens between the words.
        option: &'static str,
        /// Its value.
        value: String,
        /// What is wrong, and what would work.
        cause: String,
    },
    /// Two options that exclude each other.
    Conflict(&'static str, &'static str),
    /// An option that means nothing without another.
    Needs(&'static str, &'static str),
    /// No column of a table is clearly the one with the ids.
    ColumnUnclear {
        /// The table.
        file: String,
        /// The names of its columns, or their numbers if it has no header.
        columns: Vec<String>,
        /// Those that could be the sequence.
        candidates: Vec<String>,
        /// Whether it may be no table, but ids side by side.
        may_all_be_ids: bool,
    },
    /// Nothing was read, and nothing says what should have been.
    NoIds {
        /// The lines and rows that held no id.
        passed_over: u64,
    },
    /// There are rows, and none meets the conditions.
    NoRowPasses {
        /// How many rows there are.
        filtered: u64,
    },
    /// Hours were given for times with offsets, and no zone to place them in.
    HoursNeedZone,
    /// The inputs held other rows when they were read again.
    InputChanged,
    /// Dates such as `03/04/2026`, with no row that settles their order.
    DateOrderUnclear(String),
    /// Dates such as `03/04/26`, whose fields may come in any order.
    YearUnclear(String),
    /// Times that keep no obvious rhythm.
    RhythmUnclear(String),
    /// Times of which only some carry an offset.
    ZoneUnclear,
    /// A summary took one run of digits for the counter, and all the ids together suggest another.
    CounterUnclear {
        /// One such id.
        example: String,
        /// The run that was taken, from 1.
        chosen: usize,
        /// The run with more distinct values, from 1.
        rival: usize,
    },
    /// The input can be read in several ways, or in no way that would show a gap.
    #[non_exhaustive]
    ReadingUnclear {
        /// What is unclear. It is printable.
        doubt: String,
        /// The settings that would settle it, each with what it finds if that is known.
        choices: Vec<Message>,
    },
    /// A series that depends on the order of its rows is in two inputs that have no order.
    SeriesInTwoSummaries(String),
    /// A count or a counter has outgrown its limit.
    TooManyRows,
    /// Stored ids do not follow their format.
    Malformed,
}

impl Error {
    /// What it says, for a front end to word.
    pub fn message(&self) -> Message {
        let named = Setting::named;
        match self {
            Self::File(error) => error.message(),
            Self::Stopped(stop) => stop.into(),
            Self::TemporaryFile { folder, cause } => message!(
                "cannot use a temporary file in ",
                printable(&folder.to_string_lossy()),
                ": {cause}; free some space, point TMPDIR elsewhere, or raise ",
                named("memory")
            ),
            Self::Option { option, value, cause } => {
                message!(setting_with_value(option, value), ": {cause}")
            }
            Self::Conflict(one, other) => {
                message!(setting_of(one), " cannot be combined with ", setting_of(other))
            }
            Self::Needs(one, other) => message!(setting_of(one), " needs ", setting_of(other)),
            Self::ColumnUnclear { file, columns, candidates, may_all_be_ids } => {
                ask_for_column(file, columns, candidates, *may_all_be_ids)
            }
            Self::NoIds { passed_over } => ask_for_ids(*passed_over),
            Self::NoRowPasses { filtered } => {
                message!("no ids were read: ", named("where"), " leaves out all {filtered} rows")
            }
            Self::HoursNeedZone => message!(
                "the times carry offsets; name the zone of ",
                named("hours"),
                " with ",
                named("tz"),
                ", such as America/New_York or UTC"
            ),
            Self::InputChanged => {
                "the input changed while it was being read; try a copy of it".into()
            }
            Self::DateOrderUnclear(date) => message!(
                "the rows do not show whether ",
                quoted(date),
                " has the day or the month first; add ",
                named("date_format"),
                ", such as '%d/%m/%Y' or '%m/%d/%Y'"
            ),
            Self::YearUnclear(date) => message!(
                quoted(date),
                " looks like a date with a year of two digits; add ",
                named("date_format"),
                ", such as '%d/%m/%y' or '%m/%d/%y', or ",
                named("counter"),
                " if it is no date"
            ),
            Self::RhythmUnclear(time) => message!(
                "the ids are times, such as ",
                quoted(time),
                "; say how often one is due, as in ",
                Setting::text("every", "hour")
            ),
            Self::ZoneUnclear => message!(
                "some times carry an offset and some do not; name the zone of the latter with ",
                named("tz")
            ),
            Self::CounterUnclear { example, chosen, rival } => message!(
                "in ids like ",
                quoted(example),
                ", run {chosen} of the digits was taken for the counter, but run {rival} varies \
                 more; choose with ",
                Setting::number("counter", *chosen as u64),
                " or ",
                Setting::number("counter", *rival as u64)
            ),
            Self::ReadingUnclear { doubt, choices } => {
                message!("{doubt}; add ", Message::join(choices.iter().cloned(), " or "))
            }
            Self::SeriesInTwoSummaries(series) => message!(
                "the series ",
                quoted(series),
                " is in a summary and in another input, but a counter that wraps or restarts must \
                 be read in order; partition by series"
            ),
            Self::TooManyRows => {
                "the input has more rows, wraps or restarts than can be counted".into()
            }
            Self::Malformed => "the stored ids are malformed".into(),
        }
    }

    /// The `cause` is plain text, so it must not mention another setting.
    pub(crate) fn option(option: &'static str, value: impl ToString, cause: impl ToString) -> Self {
        Self::Option { option, value: value.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn in_file(file: &str, cause: impl Into<Message>) -> Self {
        Self::File(hardnut_input::Error::invalid(file, cause))
    }

    /// The value of `option` does not fit `file`.
    pub(crate) fn option_in_file(option: &'static str, file: &str, cause: String) -> Self {
        Self::in_file(file, Message::from(cause).blaming(setting_of(option).name))
    }

    pub(crate) fn on_line(file: &str, line: u64, cause: impl Into<Message>) -> Self {
        Self::File(hardnut_input::Error::invalid(file, cause).at_line(line))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().with_flags())
    }
}

impl std::error::Error for Error {}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<hardnut_input::Error> for Error {
    fn from(error: hardnut_input::Error) -> Self {
        error.stop().map_or(Self::File(error), Self::Stopped)
    }
}

/// The setting that [`Error::Option`], [`Error::Conflict`] and [`Error::Needs`] call `option`.
fn setting_of(option: &'static str) -> Setting {
    match option {
        "every weekday" => Setting::text("every", "weekday"),
        "input-format" => Setting::named("input_format"),
        "save-only" => Setting::on("save_only"),
        "time-column" => Setting::named("time_column"),
        "order-by" => Setting::named("order_by"),
        "expected-sheet" => Setting::named("expected_sheet"),
        "allow-sheet" => Setting::named("allow_sheet"),
        "voided-sheet" => Setting::named("voided_sheet"),
        "holidays-sheet" => Setting::named("holidays_sheet"),
        "fail" | "rows" => Setting::on(option),
        one_word => Setting::named(one_word),
    }
}

/// The same with the `value` that it was given, which is a number where the setting takes one.
fn setting_with_value(option: &'static str, value: &str) -> Setting {
    let name = setting_of(option).name;
    match (name, value.parse::<u64>()) {
        ("counter" | "radix" | "restart" | "step" | "wrap", Ok(number)) => {
            Setting::number(name, number)
        }
        _ => Setting::text(name, value),
    }
}

fn ask_for_column(
    file: &str,
    columns: &[String],
    candidates: &[String],
    may_all_be_ids: bool,
) -> Message {
    const MOST_OFFERED: usize = 5;
    let mut question = message!(
        printable(file),
        ": no single column is clearly the sequence; choose one with ",
        Setting::named("column"),
        ". "
    );
    if !candidates.is_empty() {
        question.push(format!("It may be {}. ", list(candidates, " or ")));
    }
    question.push(format!("The columns are {}", list(columns, ", ")));
    if !candidates.is_empty() {
        let offers = candidates.iter().take(MOST_OFFERED).map(|name| Setting::text("column", name));
        question.push(message!(". Add ", Message::join(offers, " or ")));
    }
    if candidates.len() > MOST_OFFERED {
        question.push(" or the like");
    }
    if may_all_be_ids {
        let pattern = Setting::text("pattern", "-?[0-9]+");
        question.push(message!(". If every number is an id, use ", pattern));
    }
    question
}

fn ask_for_ids(passed_over: u64) -> Message {
    let mut question = Message::from("no ids were read");
    if passed_over > 0 {
        question.push(format!(" (lines without one: {passed_over})"));
    }
    let [column, pattern, from, to, expected] =
        ["column", "pattern", "from", "to", "expected"].map(Setting::named);
    question.push(message!("; check ", column, " or ", pattern));
    question.push(message!(", or say what should be there with ", from, " and ", to));
    question.push(message!(", or ", expected));
    question
}

/// The first of `names`, in quotes.
pub(crate) fn list(names: &[String], separator: &str) -> String {
    const MOST: usize = 50;
    let shown: Vec<String> = names.iter().take(MOST).map(|name| quoted(name)).collect();
    shown.join(separator) + if names.len() > MOST { " and more" } else { "" }
}
