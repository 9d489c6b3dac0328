//! Keeps the libraries that read a workbook within the budget, and turns their failures into
//! errors.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use hardnut_budget::{Budget, Stop};

use crate::{Error, Message, Store, printable};

/// A workbook's bytes. Reading fails once the budget has run out, which ends any library's loop.
pub(super) type Bytes = BufReader<Watched>;

#[derive(Clone)]
pub(super) struct Guard {
    pub(super) file: String,
    pub(super) budget: Budget,
}

impl Guard {
    pub(super) fn watch(&self, store: &Store) -> Bytes {
        let mut store = store.clone();
        store.rewind().expect("a store seeks without the system");
        BufReader::new(Watched { store, budget: self.budget.clone() })
    }

    /// Runs a step of calamine, which panics on some damaged files.
    pub(super) fn run<T, E: Display>(
        &self,
        step: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, Error> {
        let outcome = catch_quietly(step).ok_or_else(|| self.damaged("a record is garbled"))?;
        outcome.map_err(|error| self.damaged(error))
    }

    pub(super) fn check_memory(&self, bytes: u64) -> Result<(), Error> {
        self.budget.check_memory(bytes).map_err(|stop| self.stopped(stop))
    }

    pub(super) fn stopped(&self, stop: Stop) -> Error {
        Error::stopped(&self.file, stop)
    }

    pub(super) fn invalid(&self, cause: impl Into<Message>) -> Error {
        Error::invalid(&self.file, cause)
    }

    /// Blames the file, unless it was the budget that made reading fail.
    pub(super) fn damaged(&self, cause: impl Display) -> Error {
        if let Err(stop) = self.budget.check() {
            return self.stopped(stop);
        }
        self.invalid(format!(
            "the workbook is damaged or cut short ({}); if a spreadsheet opens it, save it again",
            printable(&cause.to_string())
        ))
    }

    pub(super) fn too_large(&self, limit: impl Display) -> Error {
        self.invalid(format!(
            "a part of the workbook unpacks to more than the limit of {limit}; save the table as CSV"
        ))
    }
}

/// The result of `step`, or `None` if it panics. Other panics are reported as they were before.
fn catch_quietly<T>(step: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    if cfg!(panic = "abort") {
        // It cannot be caught, so its report is all that would be left of it.
        return Some(step());
    }
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                report(panic);
            }
        }));
    });
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(step));
    IS_CATCHING.set(false);
    outcome.ok()
}

pub(super) struct Watched {
    store: Store,
    budget: Budget,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.store.read(buffer)
    }
}

impl Seek for Watched {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.store.seek(to)
    }
}
