//! Counting the work on a table, to check the budget and report progress now and then.

use hardnut_budget::{Budget, Stop};

/// A few milliseconds.
const CYCLES_BETWEEN_CHECKS: usize = 1 << 22;

pub(super) struct Pace<'a> {
    budget: &'a Budget,
    progress: &'a dyn Fn(usize),
    cycles: usize,
}

impl<'a> Pace<'a> {
    pub fn new(budget: &'a Budget, progress: &'a dyn Fn(usize)) -> Self {
        Self { budget, progress, cycles: 0 }
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Records roughly `cycles` of work, after which `done` heaps have values.
    #[inline]
    pub fn spend(&mut self, cycles: usize, done: usize) -> Result<(), Stop> {
        self.cycles += cycles;
        if self.cycles < CYCLES_BETWEEN_CHECKS {
            return Ok(());
        }
        self.cycles = 0;
        (self.progress)(done);
        self.budget.check()
    }
}
