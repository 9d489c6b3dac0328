//! What is missing: a [`Summary`] held against a [`Scope`].

mod bounds;
mod clock_hint;
mod earlier_findings;
mod falls;
mod list_reader;
mod lists;
mod ranges;
mod repeated_times;
mod schedule;
mod scope;
mod second_look;
mod series;
mod sweep;
mod walk;

use std::fmt;

use hardnut_input::Message;

use bounds::Bounds;
pub use earlier_findings::{FINDING_COLUMNS, SKIPPED};
use lists::Lists;
use schedule::Schedule;
use second_look::SecondLook;
pub use series::{Counts, Series};
pub use sweep::{Finding, Kind};
pub use walk::{MAX_BUCKETS, Walk};

use crate::audit::Fetched;
use crate::ids::{SeriesName, Style};
use crate::read::Account;
use crate::tape::Tape;
use crate::time::Clock;
use crate::{Error, Rows, Scope, Summary};

/// The missing, repeated and stray ids of every series. Its lists can be read any number of times.
pub struct Report {
    summary: Summary,
    /// The tape of `summary`, but with the hour that came twice spread over both, or with one empty
    /// series if only the bounds name one.
    seen: Tape,
    expected: Option<Tape>,
    /// Whether the expected ids have no groups, and so are expected of each.
    expects_of_each_group: bool,
    clock: Option<Clock>,
    from: Bounds,
    to: Bounds,
    schedule: Schedule,
    lists: Lists,
    totals: Counts,
    series_count: u64,
    rows: Option<Fetched>,
}

impl Report {
    /// Counts every series, in time linear in the runs of `summary`.
    ///
    /// The lists of allowed and voided ids and of holidays are held in memory; the expected ids need not fit.
    pub fn new(mut summary: Summary, scope: Scope) -> Result<Self, Error> {
        let Scope { from, to, now, allow, voided, holidays, expected } = scope;
        let recipe = &summary.recipe;
        let ordered = [("wrap", recipe.wrap), ("restart", recipe.restart)];
        match ordered.iter().find(|(_, value)| value.is_some()) {
            Some((option, _)) if expected.is_some() => {
                return Err(Error::Conflict("expected", option));
            }
            Some(("wrap", _)) if allow.is_some() => return Err(Error::Conflict("allow", "wrap")),
            Some(("wrap", _)) if voided.is_some() => return Err(Error::Conflict("voided", "wrap")),
            _ => {}
        }
        let expected = expected.map(|list| summary.read_expected(list)).transpose()?;
        if summary.tape.is_empty() && expected.is_none() {
            let Account { passed_over, filtered, .. } = summary.account;
            if from.is_empty() || to.is_empty() {
                let is_filtered = filtered > 0;
                return Err(if is_filtered {
                    Error::NoRowPasses { filtered }
                } else {
                    Error::NoIds { passed_over }
                });
            }
            let bounds = from.iter().chain(&to).map(String::as_str);
            summary.recipe.infer(&Vec::from_iter(bounds.filter(|it| !scope::is_now(it))), true)?;
        }
        let syntax = summary.recipe.syntax()?;
        let mut report = Self {
            seen: summary.tape.clone(),
            expects_of_each_group: expected.as_ref().map_or(Ok(false), has_no_groups)?,
            expected,
            clock: syntax.clock.clone(),
            from: Bounds::default(),
            to: Bounds::default(),
            schedule: Schedule::default(),
            lists: Lists::default(),
            totals: Counts::default(),
            series_count: 0,
            rows: None,
            summary,
        };
        report.read_bounds(&from, &to, now, &syntax)?;
        report.settle_times(holidays.is_some())?;
        report.read_lists(allow, voided, holidays, &syntax)?;
        report.count().map(|()| report)
    }

    /// What it reports on. Its notes include those of the report.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The counts of all series together.
    pub fn totals(&self) -> &Counts {
        &self.totals
    }

    /// How many series there are.
    pub fn series_count(&self) -> u64 {
        self.series_count
    }

    /// A place before the first series.
    pub fn walk(&self) -> Result<Walk<'_>, Error> {
        Walk::new(self)
    }

    /// A place before the first of the rows behind its findings, if those were fetched.
    pub fn rows(&self) -> Option<Rows<'_>> {
        self.rows.as_ref().map(Fetched::rows)
    }

    pub(crate) fn add_rows(&mut self, rows: Fetched, note: Option<Message>) {
        self.rows = Some(rows);
        self.summary.account.always_note(note);
    }

    fn count(&mut self) -> Result<(), Error> {
        self.seen.bytes.scratch.budget().report("counting", None);
        let mut totals = Counts::default();
        let mut series_count = 0;
        let mut walk = self.walk()?;
        let mut second_look = SecondLook::default();
        while let Some(series) = walk.next_series()? {
            totals.absorb(&series.counts);
            series_count += 1;
            second_look.add(&series);
        }
        drop(walk);
        // A narrower scope hides values of the counter, and so proves nothing against it.
        let Summary { recipe, joinings, account, .. } = &mut self.summary;
        if joinings.is_none() && recipe.counter.is_none() && totals.stray_count() == 0 {
            second_look.confirm_counters()?;
        }
        let mut doubt = None;
        if self.expected.is_none() {
            second_look.refuse_if_blind(
                &totals,
                recipe,
                joinings.as_deref().unwrap_or_default(),
            )?;
            doubt = second_look.doubt(&totals);
        }
        account.always_note(second_look.slip().or(second_look.advice()).or(doubt));
        if totals.missing_count + totals.duplicate_count > 0 {
            account.always_note(clock_hint::on(&self.seen, recipe)?);
        }
        self.totals = totals;
        self.series_count = series_count;
        Ok(())
    }

    fn for_each_name(&self, mut visit: impl FnMut(&SeriesName<'_>, Style)) -> Result<(), Error> {
        for mut cursor in self.expected.iter().chain([&self.seen]).map(Tape::cursor) {
            while let Some(heading) = cursor.next_series()? {
                visit(&SeriesName::decode(&heading.name)?, heading.style);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("summary", &self.summary)
            .field("totals", &self.totals)
            .field("series_count", &self.series_count)
            .finish_non_exhaustive()
    }
}

fn has_no_groups(tape: &Tape) -> Result<bool, Error> {
    let mut cursor = tape.cursor();
    while let Some(heading) = cursor.next_series()? {
        if walk::family_of(&heading.name) != b"\0" {
            return Ok(false);
        }
    }
    Ok(true)
}
