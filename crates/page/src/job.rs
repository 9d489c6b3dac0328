//! The body of a question, and the line that replies to it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use hardnut::{
    Answer, Budget, Error, FileError, Format, InMemory, Message, Stop, Style, parse_request,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::pieces::{Piece, pieces};

const ANSWER_MEGABYTES: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question<'a> {
    /// The command's flags.
    #[serde(borrow)]
    request: &'a RawValue,
    /// Everything that a name in the request can mean.
    #[serde(default)]
    files: BTreeMap<String, Upload>,
    /// Forms of the answer to send beside its JSON. A workbook is sent in base64.
    #[serde(default)]
    formats: Vec<String>,
    /// Names that the request writes to, whose content is to be sent back.
    #[serde(default)]
    outputs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Upload {
    Text(String),
    Base64(String),
}

/// An answer, or why there is none.
#[derive(Debug, Serialize)]
pub struct Reply(Outcome);

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Outcome {
    Answered {
        answer: Box<RawValue>,
        notes: Vec<String>,
        /// The same notes, for the page to word.
        note_pieces: Vec<Vec<Piece>>,
        formats: BTreeMap<String, String>,
        outputs: BTreeMap<String, String>,
        /// The limit that cut the work short, in words. The user's own stop is none.
        limit: Option<String>,
    },
    Refused {
        error: String,
        /// The same error, for the page to word.
        error_pieces: Vec<Piece>,
        /// The field of the request that is at fault, or that would settle a doubt.
        field: Option<&'static str>,
        file: Option<String>,
        line: Option<u64>,
        column: Option<u64>,
        /// Whether a limit or a stop is the cause, and not the question.
        stopped: bool,
    },
}

impl Reply {
    /// An error for which no field and no file is to blame.
    pub fn refusal(message: &str) -> Self {
        Self(Outcome::Refused {
            error: message.to_owned(),
            error_pieces: pieces(&message.into()),
            field: None,
            file: None,
            line: None,
            column: None,
            stopped: false,
        })
    }

    /// Whether it holds no answer.
    pub fn is_error(&self) -> bool {
        matches!(self.0, Outcome::Refused { .. })
    }

    /// One line of JSON, with its line feed.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a reply has only string keys") + "\n"
    }
}

/// Answers `command`, such as `game solve`, from the JSON in `body`. A reply of more than 64 MB is
/// refused.
pub fn run(command: &str, body: &[u8], budget: &Budget) -> Reply {
    Reply(answer(command, body, budget).unwrap_or_else(|error| refused(&error)))
}

fn refused(error: &Error) -> Outcome {
    let place = if let Error::File(cause) = error { Some(cause) } else { None };
    let line = place.and_then(FileError::line);
    let message = error.message();
    // A fault on a line of a file is the file's, whatever setting might get round it.
    let remedy = message.first_setting().filter(|_| line.is_none());
    Outcome::Refused {
        error: error.to_string(),
        error_pieces: pieces(&message),
        field: message.culprit().or(remedy),
        file: place.map(|place| place.file().to_owned()),
        line,
        column: place.and_then(FileError::column),
        stopped: matches!(error, Error::Stopped(_)),
    }
}

fn answer(command: &str, body: &[u8], budget: &Budget) -> Result<Outcome, Error> {
    let question: Question = serde_json::from_slice(body).map_err(io::Error::from)?;
    let request = parse_request(command, question.request.get())?;
    let wanted = question.formats.iter().map(|name| request.format_named(name));
    let wanted: Vec<Format> = wanted.collect::<Result<_, _>>()?;
    let files = uploaded(question.files)?;
    let fullest = if wanted.contains(&Format::Xlsx) { Format::Xlsx } else { Format::Json };
    let mut answer = request.answer_any_for(fullest, &files, budget)?;

    let mut sent = Capped::default();
    let json = sent.written(&mut *answer, Format::Json)?;
    // Other formats add notes on what they leave out, which the JSON does have.
    let announcements = budget.take_announcements();
    let messages = announcements.iter().map(Message::from).chain(answer.messages());
    let note_pieces = messages.map(|message| pieces(&message)).collect();
    let notes = [announcements, answer.notes()].concat();
    let mut formats = BTreeMap::new();
    for format in wanted {
        formats.insert(format.to_string(), sent.written(&mut *answer, format)?);
    }
    let mut outputs = BTreeMap::new();
    for name in question.outputs {
        if let Some(bytes) = files.bytes(&name) {
            sent.write_all(&bytes)?;
            outputs.insert(name, sent.take());
        }
    }
    let limit = answer.verdict().stop().filter(|&stop| stop != Stop::Cancelled);
    let limit = limit.map(|stop| stop.to_string());
    // The reply must be one line. In JSON a line feed can only be white space between values.
    let answer = RawValue::from_string(json.replace('\n', " ")).map_err(io::Error::from)?;
    Ok(Outcome::Answered { answer, notes, note_pieces, formats, outputs, limit })
}

fn uploaded(uploads: BTreeMap<String, Upload>) -> Result<InMemory, FileError> {
    uploads.into_iter().try_fold(InMemory::new(), |files, (name, upload)| {
        let bytes = match upload {
            Upload::Text(text) => text.into_bytes(),
            Upload::Base64(code) => {
                BASE64_STANDARD.decode(code).map_err(|error| FileError::invalid(&name, error))?
            }
        };
        Ok(files.with(&name, bytes))
    })
}

/// Collects the parts of a reply, and refuses once together they pass the cap.
#[derive(Default)]
struct Capped {
    part: Vec<u8>,
    total: usize,
}

impl Capped {
    fn written(&mut self, answer: &mut dyn Answer, format: Format) -> Result<String, Error> {
        answer.write(format, Style::default(), self)?;
        Ok(match format {
            Format::Xlsx => BASE64_STANDARD.encode(std::mem::take(&mut self.part)),
            _ => self.take(),
        })
    }

    fn take(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.part)).into_owned()
    }
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.total += bytes.len();
        if self.total > ANSWER_MEGABYTES << 20 {
            return Err(io::Error::other(format!(
                "the answer is over the page's limit of {ANSWER_MEGABYTES} MB; the command has none"
            )));
        }
        self.part.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
