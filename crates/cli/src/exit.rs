//! How the process ends.

use std::io::ErrorKind;

use hardnut::{Error, Verdict};

use crate::terminal;

#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Answered = 0,
    CheckFailed = 1,
    BadInput = 2,
    Incomplete = 3,
    Interrupted = 130,
}

impl Exit {
    /// The exit for an answer; says why if it is incomplete.
    pub(crate) fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Answered => Self::Answered,
            Verdict::Failed => Self::CheckFailed,
            Verdict::Incomplete(Some(stop)) => {
                terminal::note(&format!("Not complete: {stop}."));
                Self::Incomplete
            }
            _ => Self::Incomplete,
        }
    }

    /// The exit for an error, which it prints.
    pub(crate) fn report(error: &Error) -> Self {
        match error {
            Error::Stopped(stop) => Self::of(Verdict::Incomplete(Some(*stop))),
            _ if is_closed_pipe(error) => Self::Answered,
            _ => {
                terminal::error(error);
                Self::BadInput
            }
        }
    }
}

pub(crate) fn is_closed_pipe(error: &Error) -> bool {
    error.io().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
