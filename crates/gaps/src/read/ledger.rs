//! Where batches are entered, in the order of the input.

use hardnut_budget::Budget;
use hardnut_input::quoted;

use super::{Account, Passed};
use crate::Error;
use crate::ids::{Arrivals, Batch, Recipe};
use crate::spill::Scratch;
use crate::tally::Collector;
use crate::tape::Tape;

/// What the positions of wrapping series may take beyond their three quarters of the cap.
const GRACE_FOR_POSITIONS: u64 = 12 << 20;

pub(super) struct Ledger {
    collector: Collector,
    arrivals: Option<Arrivals>,
    skip_bad: bool,
    scratch: Scratch,
}

impl Ledger {
    pub(super) fn new(recipe: &Recipe, skip_bad: bool, scratch: &Scratch) -> Self {
        let arrivals = Arrivals::new(recipe.wrap, recipe.restart);
        let memory = scratch.budget().memory() / if arrivals.is_some() { 4 } else { 1 };
        Self {
            collector: Collector::new(scratch, memory),
            arrivals,
            skip_bad,
            scratch: scratch.clone(),
        }
    }

    pub(super) fn budget(&self) -> &Budget {
        self.scratch.budget()
    }

    /// Enters a block that starts on `line` of `file`, and ends at this `share` of it.
    pub(super) fn enter(
        &mut self,
        file: &str,
        line: u64,
        passed: &Passed,
        batch: &Batch,
        share: Option<f64>,
        account: &mut Account,
    ) -> Result<(), Error> {
        let budget = self.scratch.budget();
        budget.check()?;
        if let Some((offset, fault)) = &passed.first_fault {
            if !self.skip_bad {
                let column = account.column.as_deref().filter(|_| account.columns.len() > 1);
                let place = column.map(|name| format!("the ids are in column {}; ", quoted(name)));
                let place = place.unwrap_or_default();
                let cause = format!("{fault} ({place}--skip-bad passes over such rows)");
                return Err(Error::on_line(file, line + offset, cause));
            } else if account.skipped == 0 {
                let first = Error::on_line(file, line + offset, fault);
                account.notes.push(format!("the first row to be skipped was {first}"));
            }
        }
        account.rows = account.rows.checked_add(batch.len() as u64).ok_or(Error::TooManyRows)?;
        account.skipped = account.skipped.saturating_add(passed.faults);
        account.passed_over = account.passed_over.saturating_add(passed.passed_over);
        self.scratch.count_reads(batch.len() as u64);
        budget.report(format!("{} ids read", account.rows), share);
        let Some(arrivals) = &mut self.arrivals else { return self.collector.add(batch) };
        budget.check_memory(arrivals.bytes().saturating_sub(GRACE_FOR_POSITIONS) / 3 * 4)?;
        self.collector.add(arrivals.straighten(batch)?)
    }

    pub(super) fn finish(self) -> Result<Tape, Error> {
        self.budget().report("sorting", None);
        drop(self.arrivals);
        self.collector.finish()
    }
}
