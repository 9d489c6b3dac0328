use std::fmt;
use std::ops::ControlFlow;

use crate::Rejection;

/// What a checker tells its watcher.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Report<'a> {
    /// It is still working, and has done this share of the work, if that can be known.
    Progress(Option<f64>),
    /// It is about to do something slow, as the text explains.
    Warning(&'a str),
    /// It is about to hold this many bytes of tables, with the parsed certificate.
    Memory(u64),
}

/// Counts a checker's work, and lets a watcher follow it and end it.
pub struct Watch<'a> {
    watcher: Box<dyn FnMut(Report<'_>) -> ControlFlow<()> + 'a>,
    steps: u64,
    next_report: u64,
    expected_steps: Option<u64>,
    /// The bytes of the parsed certificate, which count in every report of memory.
    held: u64,
}

impl fmt::Debug for Watch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch")
            .field("steps", &self.steps)
            .field("expected_steps", &self.expected_steps)
            .field("held", &self.held)
            .finish_non_exhaustive()
    }
}

impl<'a> Watch<'a> {
    const STEPS_BETWEEN_REPORTS: u64 = 1 << 18;

    /// Calls `watcher` many times a second; if it breaks, the check ends as stopped.
    pub fn new(watcher: impl FnMut(Report<'_>) -> ControlFlow<()> + 'a) -> Self {
        let next_report = Self::STEPS_BETWEEN_REPORTS;
        Self { watcher: Box::new(watcher), steps: 0, next_report, expected_steps: None, held: 0 }
    }

    /// Lets the check run to its end.
    pub fn none() -> Self {
        Self::new(|_| ControlFlow::Continue(()))
    }

    /// Declares how many more steps the check will take, so that progress can be a share.
    pub(crate) fn expect(&mut self, steps: u64) {
        self.expected_steps = Some(self.steps.saturating_add(steps));
    }

    /// Records `steps` of work, each of about a nanosecond or a few.
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Rejection> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < self.next_report {
            return Ok(());
        }
        self.next_report = self.steps.saturating_add(Self::STEPS_BETWEEN_REPORTS);
        let share = self.expected_steps.map(|all| (self.steps as f64 / all as f64).min(1.0));
        self.report(Report::Progress(share))
    }

    /// Declares the `bytes` that stay taken for the whole check.
    pub(crate) fn hold(&mut self, bytes: u64) -> Result<(), Rejection> {
        self.held = bytes;
        self.report(Report::Memory(0))
    }

    /// Declares that this many numbers of 64 bits are held, unless they are too few to matter.
    pub(crate) fn expect_numbers(&mut self, count: usize) -> Result<(), Rejection> {
        const FEW: usize = 1 << 16;
        if count < FEW { Ok(()) } else { self.report(Report::Memory(8 * count as u64)) }
    }

    pub(crate) fn report(&mut self, mut report: Report<'_>) -> Result<(), Rejection> {
        if let Report::Memory(bytes) = &mut report {
            *bytes = bytes.saturating_add(self.held);
        }
        (self.watcher)(report).continue_value().ok_or(Rejection::Stopped)
    }
}
