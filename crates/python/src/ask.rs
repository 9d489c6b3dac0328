//! One request, answered on a worker while the calling thread watches for Ctrl-C.

use std::collections::HashMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use hardnut::{Answer, Budget, Error, Files, Format, Style, parse_request};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::files::{Content, ObjectsThenDisk};
use crate::limits::Limits;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const SCREEN_WIDTH: usize = 80;
const WORKER_STACK_BYTES: usize = 8 << 20;

#[derive(FromPyObject)]
pub(crate) struct Question {
    command: String,
    inputs: HashMap<String, Content>,
    kept: Vec<String>,
    format: Option<String>,
    output: Option<String>,
    limits: Limits,
}

#[derive(IntoPyObject)]
pub(crate) struct Reply {
    json: String,
    text: String,
    notes: Vec<String>,
    kept: HashMap<String, Vec<u8>>,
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
    let format = request.choose_format(wanted)?;
    let files = ObjectsThenDisk::new(question.inputs, question.kept, budget);
    let output = question.output.map(|name| files.create(&name)).transpose()?;
    let mut answer = request.answer_any(&files, budget)?;
    // Text that is only there to be looked at may cut long lists short, as on a screen.
    let mut screen = Style::default();
    screen.screen_width = Some(SCREEN_WIDTH);
    let (format, style) = match (output, wanted) {
        (Some(mut output), _) => {
            answer.write(format, Style::default(), &mut output)?;
            output.commit()?;
            (request.choose_format(None)?, screen)
        }
        (None, Some(_)) => (format, Style::default()),
        (None, None) => (format, screen),
    };
    Ok(Reply {
        json: written(&mut *answer, Format::Json, Style::default())?,
        text: written(&mut *answer, format, style)?,
        notes: [budget.take_announcements(), answer.notes()].concat(),
        kept: files.kept_outputs(),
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
