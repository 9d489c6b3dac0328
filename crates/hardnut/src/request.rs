//! The one shape that the command, the Python package and the page all speak.

use std::fmt;
use std::io::Write;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::{
    Budget, Error, Files, Message, Stop, Style, check, contest, cover, gadget, game, gaps,
    printable,
};

/// A question. Its fields are the command's flags, under the same names in JSON.
pub trait Request: DeserializeOwned + Send + 'static {
    /// What it yields.
    type Answer: Answer;

    /// The forms in which the answer can be written; the first is the default.
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json];

    /// Answers within `budget`, reading and writing only through `files`.
    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Self::Answer, Error>;

    /// The same for an answer that will be written in `format`, which may show more than the others
    /// and so need more work.
    fn answer_for(
        &self,
        format: Format,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Self::Answer, Error> {
        let _ = format;
        self.answer(files, budget)
    }
}

/// The reply to a [`Request`].
pub trait Answer: Send + 'static {
    /// Writes it in one of the request's [formats](Request::FORMATS); any other is an error.
    /// A long list may be computed as it is written.
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error>;

    /// How the question ended. Ask after [`write`](Self::write), which a limit may cut short.
    fn verdict(&self) -> Verdict;

    /// Remarks that are no part of the result, such as how a file was read. Each is printable.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// The same remarks, for a front end that spells settings otherwise than as flags.
    fn messages(&self) -> Vec<Message> {
        self.notes().into_iter().map(Message::from).collect()
    }

    /// What its output in `format` is worth if a limit has cut the run short.
    fn when_cut_short(&self, format: Format) -> WhenCutShort {
        match format {
            Format::Text | Format::Json => WhenCutShort::SaysSo,
            _ => WhenCutShort::TrueButSilent,
        }
    }
}

/// What an output is worth when a limit has cut its run short. An [`Output`](crate::Output) acts on
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhenCutShort {
    /// It says that it is not complete, so it may replace an earlier file.
    SaysSo,
    /// All that it says is true, as of a team that is not proved best. It may become a new file.
    TrueButSilent,
    /// What it leaves out reads as an answer, as "nothing is missing" does. It becomes no file.
    Misleads,
}

impl WhenCutShort {
    /// For an answer whose output is a bare list in every format but these.
    pub(crate) fn misleads_unless(format: Format, is_one_of: &[Format]) -> Self {
        if is_one_of.contains(&format) { Self::SaysSo } else { Self::Misleads }
    }
}

/// How a question ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It was answered. "You lose" and "no team exists" are answers.
    Answered,
    /// It asked for a check, and the check failed.
    Failed,
    /// The proof is not complete: for this reason, or at a bound that the request itself set.
    Incomplete(Option<Stop>),
}

impl Verdict {
    /// The limit that cut the work short, if one did.
    pub fn stop(self) -> Option<Stop> {
        if let Self::Incomplete(stop) = self { stop } else { None }
    }

    pub(crate) fn unless_stopped(self, stop: Option<Stop>) -> Self {
        stop.map_or(self, |stop| Self::Incomplete(Some(stop)))
    }
}

/// A form of output. Each request has its own [choice](Request::FORMATS).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// For people: the answer, then the reason
    Text,
    /// One JSON object, with exact numbers
    Json,
    /// A table that opens safely in a spreadsheet
    Csv,
    /// One chosen name a line
    Names,
    /// One missing id a line
    Ids,
    /// An OEIS b-file
    Bfile,
    /// A Graphviz graph
    Dot,
    /// A LaTeX formula
    Latex,
    /// A CNF for SAT solvers
    Dimacs,
    /// An Excel workbook, which is not text
    Xlsx,
    /// A Boolean formula for each output
    Expression,
    /// A PLA file, as Espresso reads it
    Pla,
}

impl Format {
    /// Refuses a format that `R` lacks. Every [`Answer::write`] begins with this.
    pub(crate) fn require<R: Request>(self) -> Result<(), Error> {
        if R::FORMATS.contains(&self) {
            Ok(())
        } else {
            Err(no_format(&self.to_string(), R::FORMATS))
        }
    }
}

fn no_format(name: &str, formats: &[Format]) -> Error {
    let choices: Vec<_> = formats.iter().map(Format::to_string).collect();
    let choices = choices.join(", ");
    let name = printable(name);
    Error::invalid(format!("this command has no format {name}; it has {choices}"))
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A [`Request`] whose type is known only at run time.
pub trait AnyRequest: Send {
    /// The format that was `wanted` if this request has it, or its default if none was.
    fn choose_format(&self, wanted: Option<Format>) -> Result<Format, Error>;

    /// Its formats; see [`Request::FORMATS`].
    #[doc(hidden)]
    fn formats(&self) -> &'static [Format] {
        &[Format::Text, Format::Json]
    }

    /// The format of this request that is called `name`. The error lists its formats alone.
    #[doc(hidden)]
    fn format_named(&self, name: &str) -> Result<Format, Error> {
        let format = self.formats().iter().find(|format| format.to_string() == name);
        format.copied().ok_or_else(|| no_format(name, self.formats()))
    }

    /// The format of this request that an output called `file` must have: a workbook, by its name.
    #[doc(hidden)]
    fn format_of_file(&self, file: &str) -> Option<Format> {
        let is_workbook = file.to_ascii_lowercase().ends_with(".xlsx");
        Some(Format::Xlsx).filter(|format| is_workbook && self.formats().contains(format))
    }

    /// See [`Request::answer_for`].
    fn answer_any_for(
        &self,
        format: Format,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Box<dyn Answer>, Error> {
        let _ = format;
        self.answer_any(files, budget)
    }

    /// See [`Request::answer`].
    fn answer_any(&self, files: &dyn Files, budget: &Budget) -> Result<Box<dyn Answer>, Error>;
}

impl<R: Request> AnyRequest for R {
    fn choose_format(&self, wanted: Option<Format>) -> Result<Format, Error> {
        wanted.map_or(Ok(R::FORMATS[0]), |format| self.format_named(&format.to_string()))
    }

    fn formats(&self) -> &'static [Format] {
        R::FORMATS
    }

    fn answer_any(&self, files: &dyn Files, budget: &Budget) -> Result<Box<dyn Answer>, Error> {
        Ok(Box::new(self.answer(files, budget)?))
    }

    fn answer_any_for(
        &self,
        format: Format,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Box<dyn Answer>, Error> {
        Ok(Box::new(self.answer_for(format, files, budget)?))
    }
}

/// The request of a command, such as `game solve`, from a JSON object of its fields.
pub fn parse_request(command: &str, json: &str) -> Result<Box<dyn AnyRequest>, Error> {
    fn parse<R: Request>(json: &str) -> Result<Box<dyn AnyRequest>, Error> {
        let mut json = serde_json::Deserializer::from_str(json);
        let request: R = serde_path_to_error::deserialize(&mut json).map_err(|error| {
            // The caller wrote fields, not JSON, so the field's name helps and a column does not.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Error::invalid(cause)
        })?;
        json.end().map_err(Error::invalid)?;
        Ok(Box::new(request))
    }
    #[derive(Deserialize)]
    struct WithBatch {
        #[serde(rename = "batch")]
        _file: IgnoredAny,
    }
    #[derive(Deserialize)]
    struct WithNetworks {
        #[serde(rename = "networks")]
        _list: IgnoredAny,
    }
    match command {
        "game solve" if serde_json::from_str::<WithBatch>(json).is_ok() => {
            parse::<game::Batch>(json)
        }
        "game solve" => parse::<game::Solve>(json),
        "game position" => parse::<game::Show>(json),
        "game values" => parse::<game::Values>(json),
        "game guess" => parse::<game::Guess>(json),
        "game quotient" => parse::<game::Quotient>(json),
        "game period" => parse::<game::Period>(json),
        "game survey" => parse::<game::Survey>(json),
        "game list" => parse::<game::List>(json),
        "cover" => parse::<cover::Cover>(json),
        "cover read" => parse::<cover::Read>(json),
        "gaps" => parse::<gaps::Gaps>(json),
        "gadget find" => parse::<gadget::Find>(json),
        "gadget eval" if serde_json::from_str::<WithNetworks>(json).is_ok() => {
            parse::<gadget::Mark>(json)
        }
        "gadget eval" => parse::<gadget::Eval>(json),
        "gadget classify" => parse::<gadget::Classify>(json),
        "gadget encode" => parse::<gadget::Encode>(json),
        "gadget reduce" => parse::<gadget::Reduce>(json),
        "check" => parse::<check::Check>(json),
        "contest nut-chocolate" => parse::<contest::NutChocolate>(json),
        "contest spring-cleaning" => parse::<contest::SpringCleaning>(json),
        "contest headmaster" => parse::<contest::Headmaster>(json),
        _ => Err(Error::invalid(format!("there is no command {command:?}"))),
    }
}
