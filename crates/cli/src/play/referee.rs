//! Answers the requests of one game, each within its own time.

use std::time::Duration;

use hardnut::{Budget, Disk, Draft, Error, FileError, Files, InMemory, Request, Source};
use hardnut_input::hold;

use crate::progress;

pub(super) struct Referee {
    untimed: Budget,
    time_limit: Option<Duration>,
    /// Every turn reads the position's files again, and a pipe can be read only once.
    pipes: InMemory,
}

impl Referee {
    pub(super) fn new(untimed: &Budget, time_limit: Option<Duration>) -> Self {
        Self { untimed: untimed.clone(), time_limit, pipes: InMemory::new() }
    }

    /// Answers a request that only applies the rules, however long that takes.
    pub(super) fn ask<R: Request>(&self, request: &R) -> Result<R::Answer, Error> {
        progress::watching(&self.untimed, || request.answer(self, &self.untimed))
    }

    /// Answers a request that searches, within the time limit.
    pub(super) fn think<R: Request>(&self, request: &R) -> Result<R::Answer, Error> {
        let budget = self.untimed.clone().with_time_limit(self.time_limit.unwrap_or(Duration::MAX));
        let answer = progress::watching(&budget, || request.answer(self, &budget));
        self.untimed.check()?;
        answer
    }
}

impl Files for Referee {
    fn open(&self, name: &str) -> Result<Source, FileError> {
        if name == "-" {
            return Err(FileError::invalid(
                "stdin",
                "the moves are read from here, so name a file",
            ));
        }
        if !self.pipes.exists(name) {
            let source = Disk::new(&self.untimed).open(name)?;
            if source.store().is_some() {
                return Ok(source);
            }
            // Clones share their content.
            let _ = self.pipes.clone().with(name, hold(source, u64::MAX, &self.untimed)?);
        }
        self.pipes.open(name)
    }

    fn exists(&self, name: &str) -> bool {
        Disk::new(&self.untimed).exists(name)
    }

    fn create(&self, name: &str) -> Result<Box<dyn Draft>, FileError> {
        Disk::new(&self.untimed).create(name)
    }
}
