use std::convert::Infallible;

use hardnut_budget::Stop;

use crate::search::SearchError;

/// Why a question about a game has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A game, a position or a move is wrong: the message says how, and what would work.
    #[error(transparent)]
    Invalid(Box<dyn std::error::Error + Send + Sync>),
    /// A file is wrong, or could not be read.
    #[error(transparent)]
    File(hardnut_input::Error),
    /// The checker does not confirm the solver, which is a fault of this program.
    #[error("the checker does not confirm the answer, which is a fault in hardnut: {0}")]
    Disagreement(String),
    /// A limit ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Error {
    /// From a message, or from a game's own type of error.
    pub(crate) fn invalid(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Invalid(cause.into())
    }
}

impl From<hardnut_input::Error> for Error {
    fn from(error: hardnut_input::Error) -> Self {
        error.stop().map_or(Self::File(error), Self::Stopped)
    }
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

impl<E: Into<Error>> From<SearchError<E>> for Error {
    fn from(error: SearchError<E>) -> Self {
        match error {
            SearchError::Stopped(stop) => stop.into(),
            SearchError::Game(error) => error.into(),
        }
    }
}
