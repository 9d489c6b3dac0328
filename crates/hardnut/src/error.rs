use std::io;

use hardnut_budget::Stop;
use hardnut_input::{Cause, Refusal};

use crate::gaps::GapsError;
use crate::{FileError, Message};

/// Why a request has no answer. A limit that leaves something to report is an answer instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request itself is wrong: the message says how, and what would work.
    #[error(transparent)]
    Invalid(Box<dyn std::error::Error + Send + Sync>),
    /// A named file is wrong, or could not be read or written.
    #[error(transparent)]
    File(FileError),
    /// The system failed on something without a name, such as the output or a temporary file.
    #[error(transparent)]
    Io(io::Error),
    /// A limit ran out before anything was known.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Error {
    /// From a message, or from an engine's error.
    pub(crate) fn invalid(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Invalid(cause.into())
    }

    /// From a message that mentions settings.
    pub(crate) fn refusal(message: impl Into<Message>) -> Self {
        Self::invalid(Refusal(message.into()))
    }

    /// Lays a fault of the request on this field of it. One of a file or a limit stays as it is.
    pub(crate) fn blaming(self, field: &'static str) -> Self {
        match self {
            Self::Invalid(_) => Self::refusal(self.message().blaming(field)),
            other => other,
        }
    }

    /// What it says, for a front end that spells settings otherwise than as flags.
    pub fn message(&self) -> Message {
        match self {
            Self::Invalid(cause) => message_of(cause.as_ref()),
            Self::File(error) => error.message(),
            Self::Io(error) => error.get_ref().map_or(error.into(), |cause| message_of(cause)),
            Self::Stopped(stop) => stop.into(),
        }
    }

    /// The system's own error, if the fault is not in the request or in a file's content.
    pub fn io(&self) -> Option<&io::Error> {
        match self {
            Self::Io(error) => Some(error),
            Self::File(error) => match error.cause() {
                Cause::Io(error) => Some(error),
                _ => None,
            },
            Self::Invalid(_) | Self::Stopped(_) => None,
        }
    }
}

/// Finds the settings again in an error that was boxed.
fn message_of(cause: &(dyn std::error::Error + 'static)) -> Message {
    if let Some(Refusal(message)) = cause.downcast_ref() {
        message.clone()
    } else if let Some(error) = cause.downcast_ref::<GapsError>() {
        error.message()
    } else {
        cause.into()
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        error.stop().map_or(Self::File(error), Self::Stopped)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast::<FileError>().map_or_else(Self::Io, Self::from)
    }
}
