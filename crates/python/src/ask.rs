//! One request, answered on a worker while the calling thread watches for Ctrl-C.

use std::collections::HashMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use hardnut::{Answer, Budget, Error, Format, Message, Style, parse_request};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::files::{Content, ObjectsThenDisk};
use crate::limits::Limits;
use crate::pins::Pins;
use crate::wording::Worded;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const SCREEN_WIDTH: usize = 80;
const WORKER_STACK_BYTES: usize = 8 << 20;

#[derive(FromPyObject)]
pub(crate) struct Question {
    command: String,
    inputs: HashMap<String, Content>,
    stamps: HashMap<String, String>,
    kept: Vec<String>,
    format: Option<String>,
    output: Option<String>,
    wants_csv: bool,
    limits: Limits,
}

#[derive(IntoPyObject)]
pub(crate) struct Reply {
    json: String,
    text: String,
    csv: Option<String>,
    notes: Vec<Worded>,
    kept: HashMap<String, Vec<u8>>,
    /// The limit that cut the answer short, in words.
    stop: Option<String>,
    copies: HashMap<String, Vec<u8>>,
    stamps: HashMap<String, String>,
}

/// Answers a question, whose fields are the JSON in `request`, without holding the GIL.
#[pyfunction]
pub(crate) fn ask(py: Python<'_>, question: Question, request: &str) -> PyResult<Reply> {
    let budget = question.limits.budget()?;
    let outcome = py.detach(|| interruptibly(&budget, || answer(question, request, &budget)))?;
    outcome.map_err(|error| exception(py, error))
}

fn answer(question: Question, request: &str, budget: &Budget) -> Result<Reply, Error> {
    let request = parse_request(&question.command, request)?;
    let wanted = question.format.map(|name| request.format_named(&name)).transpose()?;
    let named = question.output.as_deref().and_then(|name| request.format_of_file(name));
    let format = request.choose_format(wanted.or(named))?;
    if format == Format::Xlsx && question.output.is_none() {
        let cause = r#"a workbook is no text; write it with output="NAME.xlsx""#;
        return Err(Error::Invalid(cause.into()));
    }
    let pins = Pins::new(question.stamps);
    let files = ObjectsThenDisk::new(question.inputs, question.kept, pins.clone(), budget);
    let output = question.output.map(|name| files.output(&name)).transpose()?;
    let mut answer = request.answer_any_for(format, &files, budget)?;
    // Text that is only there to be looked at may cut long lists short, as on a screen.
    let mut screen = Style::default();
    screen.screen_width = Some(SCREEN_WIDTH);
    let mut note_on_output = None;
    let (format, style) = match (output, wanted) {
        (Some(output), _) => {
            let delivery = output.deliver(&mut *answer, format, Style::default())?;
            // An answer that calls itself complete would hide that its file is not.
            if let (Some(stop), None) = (delivery.verdict.stop(), answer.verdict().stop()) {
                return Err(stop.into());
            }
            note_on_output = delivery.note;
            (request.choose_format(None)?, screen)
        }
        (None, Some(_)) => (format, Style::default()),
        (None, None) => (format, screen),
    };
    let json = written(&mut *answer, Format::Json, Style::default())?;
    let text = written(&mut *answer, format, style)?;
    let csv = question.wants_csv.then(|| written(&mut *answer, Format::Csv, Style::default()));
    let csv = csv.transpose()?;
    let inputs = pins.take();
    let announcements = budget.take_announcements().into_iter().map(Message::from);
    let notes = announcements.chain(answer.messages()).chain(note_on_output.map(Message::from));
    Ok(Reply {
        json,
        text,
        csv,
        notes: notes.map(Worded).collect(),
        kept: files.kept_outputs(),
        stop: answer.verdict().stop().map(|stop| stop.to_string()),
        copies: inputs.copies,
        stamps: inputs.stamps,
    })
}

fn written(answer: &mut dyn Answer, format: Format, style: Style) -> Result<String, Error> {
    let mut bytes = Vec::new();
    answer.write(format, style, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Only the main thread sees signals, so it stays free to cancel the work when one raises.
fn interruptibly<T: Send>(budget: &Budget, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    thread::scope(|scope| {
        let (working, finished) = mpsc::channel::<()>();
        let worker = thread::Builder::new().stack_size(WORKER_STACK_BYTES);
        let worker = worker.spawn_scoped(scope, move || {
            let _working = working;
            work()
        })?;
        while finished.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals()).inspect_err(|_| budget.cancel())?;
        }
        Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
