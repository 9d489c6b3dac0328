//! The end of every reader: it takes parsed blocks in the order of the input, deals with their bad
//! rows, and counts their ids.

use hardnut_input::{Setting, message, quoted};

use super::Account;
use super::sink::{Harvest, Outcome, Passed, Receiver};
use crate::Error;
use crate::audit::Examination;
use crate::ids::{Arrivals, Batch, Fault, Intake, Recipe, Syntax};
use crate::spill::Scratch;
use crate::tally::Collector;
use crate::tape::Tape;
use crate::time::Timing;

/// A text is read in turn, so more threads would only wait.
const MOST_THREADS: usize = 6;
/// Two threads may run under any cap, and one more for each this many bytes of it.
const MEMORY_PER_EXTRA_THREAD: u64 = 16 << 20;
/// A higher cap buys more threads, whose buffers the allowance beyond the cap could not hold.
const MOST_FOR_THREADS: u64 = 12 << 20;

/// The helpers together get one part of the cap in so many. Each needs a bitmap of the whole range,
/// so they suit only ids that would fit many times over.
const PARTS_FOR_ONE_OF_HELPERS: u64 = 8;
/// With less, a helper's directory and parked blocks would outweigh its ids.
const LEAST_FOR_A_HELPER: u64 = 8 << 20;

/// What the positions of wrapping series may take beyond their three quarters of the cap.
const GRACE_FOR_POSITIONS: u64 = 12 << 20;

/// A trial ends early once it has this many bad rows, and fewer good ones. That spares a hopeless
/// reading the rest of a huge file; a lower number would give up on files that only start badly.
const BAD_ROWS_OF_A_LOST_TRIAL: u64 = 100_000;

/// What becomes of a row that cannot be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BadRows {
    /// It ends the scan.
    Fail,
    /// It is counted, and the first is kept as an objection to this reading.
    Object,
    /// It is counted, and the first gets a note.
    Skip,
}

/// Where a block lies.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub file: &'a str,
    /// That on which it starts.
    pub line: u64,
    /// How much of the file has been read at its end.
    pub share: Option<f64>,
}

/// The counts that one thread keeps to itself, if there is memory for that.
pub(super) struct Helper(Option<Collector>);

/// The state of one scan, across all its inputs.
pub(super) struct Accumulator {
    /// The first bad row. Only [`BadRows::Object`] sets it.
    pub objection: Option<Error>,
    pub timing: Timing,
    /// It takes the rows in place of the collector.
    pub examination: Option<Examination>,
    collector: Collector,
    /// Those that have been made, and are not lent.
    helpers: Vec<Collector>,
    /// The cap of each; `None` if there may be none.
    helper_memory: Option<u64>,
    most_threads: usize,
    /// Where each series stands, if counters wrap or restart.
    arrivals: Option<Arrivals>,
    bad_rows: BadRows,
    scratch: Scratch,
}

impl Helper {
    pub(super) fn has_room(&self) -> bool {
        self.0.as_ref().is_some_and(Collector::has_room)
    }

    /// Counts a batch that has been [entered](Accumulator::enter). It must have had room.
    pub(super) fn count(&mut self, batch: &Batch) -> Result<(), Error> {
        self.0.as_mut().expect("only a helper with a collector has room").add(batch)
    }
}

impl Accumulator {
    pub(super) fn new(
        recipe: &Recipe,
        bad_rows: BadRows,
        examination: Option<Examination>,
        scratch: &Scratch,
    ) -> Self {
        let arrivals = Arrivals::new(recipe.wrap, recipe.restart);
        let budget = scratch.budget();
        let left = budget.memory_left();
        let affordable = 2 + budget.memory() / MEMORY_PER_EXTRA_THREAD;
        let most_threads = budget.threads().min(affordable.min(MOST_THREADS as u64) as usize);
        // Only memory beyond the first thread's pays for more threads, and most of it is for ids.
        let for_threads = MOST_FOR_THREADS.min(left.saturating_sub(MEMORY_PER_EXTRA_THREAD) / 4);
        let is_order_free = arrivals.is_none() && examination.is_none();
        let helper_memory = Some(left / PARTS_FOR_ONE_OF_HELPERS / most_threads as u64)
            .filter(|&memory| is_order_free && most_threads > 1 && memory >= LEAST_FOR_A_HELPER);
        let for_helpers = helper_memory.unwrap_or(0) * most_threads as u64;
        // The positions of wrapping series cannot spill, and ids can, so the ids get a quarter.
        let memory = if is_order_free { left - for_threads - for_helpers } else { left / 4 };
        Self {
            objection: None,
            timing: Timing::default(),
            examination,
            collector: Collector::new(scratch, memory),
            helpers: Vec::new(),
            helper_memory,
            most_threads,
            arrivals,
            bad_rows,
            scratch: scratch.clone(),
        }
    }

    /// A sink for one thread.
    pub(super) fn receiver<'a>(&self, syntax: &'a Syntax) -> Receiver<'a> {
        let witness = self.examination.as_ref().map(Examination::witness);
        Receiver { intake: Intake::new(syntax), witness }
    }

    /// One for each thread that is to read an input of so many `pieces`, and at least one.
    pub(super) fn lend(&mut self, pieces: u64) -> Vec<Helper> {
        let threads = pieces.clamp(1, self.most_threads as u64);
        let memory = self.helper_memory.filter(|_| threads > 1);
        let mut collector =
            |memory| self.helpers.pop().unwrap_or_else(|| Collector::new(&self.scratch, memory));
        (0..threads).map(|_| Helper(memory.map(&mut collector))).collect()
    }

    pub(super) fn take_back(&mut self, helpers: Vec<Helper>) {
        self.helpers.extend(helpers.into_iter().filter_map(|Helper(collector)| collector));
    }

    /// Enters a block in the account, and counts its ids.
    pub(super) fn add(
        &mut self,
        place: Place<'_>,
        passed: &Passed,
        Harvest { batch, sightings }: &Harvest,
        account: &mut Account,
    ) -> Result<(), Error> {
        self.enter(place, passed, batch, account)?;
        if let Some(arrivals) = &self.arrivals {
            // The positions fit in three quarters of the cap if four thirds of them fit in all of it.
            let bytes = arrivals.bytes().saturating_sub(GRACE_FOR_POSITIONS);
            self.scratch.budget().check_memory(bytes / 3 * 4)?;
        }
        match (&mut self.examination, &mut self.arrivals) {
            (Some(examination), arrivals) => {
                examination.add(place.file, place.line, batch, sightings, arrivals.as_mut())
            }
            (None, Some(arrivals)) => self.collector.add(arrivals.straighten(batch)?),
            (None, None) => self.collector.add(batch),
        }
    }

    /// Enters a block in the account, and leaves its ids for a [`Helper`] to count.
    pub(super) fn enter(
        &mut self,
        place: Place<'_>,
        passed: &Passed,
        batch: &Batch,
        account: &mut Account,
    ) -> Result<(), Error> {
        debug_assert_eq!(passed.first_fault.is_some(), passed.faults > 0);
        self.scratch.budget().check()?;
        if let Some((offset, fault)) = &passed.first_fault {
            self.meet_bad_row(place.file, place.line + offset, fault, account)?;
        }
        let ids = batch.len() as u64;
        account.rows = account.rows.checked_add(ids).ok_or(Error::TooManyRows)?;
        for (total, rows) in [
            (&mut account.skipped, passed.faults),
            (&mut account.passed_over, passed.count(Outcome::WithoutId)),
            (&mut account.filtered, passed.count(Outcome::Filtered)),
            (&mut account.blank, passed.count(Outcome::Blank)),
            (&mut account.ignored, passed.count(Outcome::Ignored)),
        ] {
            *total = total.saturating_add(rows);
        }
        self.timing.absorb(&batch.timing);
        self.scratch.count_reads(ids);
        let verb = if self.examination.is_some() { "read again" } else { "read" };
        self.scratch.budget().report(format!("{} ids {verb}", account.rows), place.share);
        Ok(())
    }

    fn meet_bad_row(
        &mut self,
        file: &str,
        line: u64,
        fault: &Fault,
        account: &mut Account,
    ) -> Result<(), Error> {
        if self.bad_rows == BadRows::Skip {
            if account.skipped == 0 {
                let first = Error::on_line(file, line, fault.message()).message();
                account.always_note([message!("the first row to be skipped was ", first)]);
            }
            return Ok(());
        }
        let column = account.column.as_deref().filter(|_| account.columns.len() > 1);
        let place = column.map(|name| format!("the ids are in column {}; ", quoted(name)));
        let place = place.unwrap_or_default();
        let skip_bad = Setting::on("skip_bad");
        let cause = message!(fault.message(), " ({place}", skip_bad, " passes over such rows)");
        let error = Error::on_line(file, line, cause);
        let is_lost = account.skipped >= BAD_ROWS_OF_A_LOST_TRIAL.max(account.rows);
        if self.bad_rows == BadRows::Fail || is_lost {
            return Err(error);
        }
        self.objection.get_or_insert(error);
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Tape, Error> {
        self.scratch.budget().report("sorting", None);
        drop(self.arrivals);
        self.collector.finish_with(self.helpers)
    }
}
