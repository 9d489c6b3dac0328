//! The places where the order falls in one series, but for those that are known already.

use hardnut_budget::{Meter, steps};

use super::lists::Layers;
use super::sweep::{Finding, Kind, run_from};
use crate::Error;
use crate::run::Run;
use crate::tape::Cursor;

pub(super) struct Falls<'a> {
    /// On a tape that `audit` wrote: the count of an id is its distance from the one before.
    cursor: Option<&'a mut Cursor>,
    /// What is left of the run that was last read.
    rest: Option<Run>,
    known: Layers<'a>,
    meter: &'a mut Meter,
}

impl<'a> Falls<'a> {
    pub(super) fn new(
        cursor: Option<&'a mut Cursor>,
        known: Layers<'a>,
        meter: &'a mut Meter,
    ) -> Self {
        Self { cursor, rest: None, known, meter }
    }

    pub(super) fn next_fall(&mut self) -> Result<Option<Finding>, Error> {
        let Some(cursor) = &mut self.cursor else { return Ok(None) };
        while let Some(run) =
            self.rest.take().map_or_else(|| cursor.next_run(), |run| Ok(Some(run)))?
        {
            self.meter.spend(steps::LOOKUP)?;
            let last = run.first;
            self.rest = (last < run.last).then_some(Run { first: last + 1, ..run });
            if self.known.iter().all(|runs| run_from(runs, last).first > last) {
                let first = last - i128::from(run.times);
                let kind = Kind::OutOfOrder;
                return Ok(Some(Finding {
                    kind,
                    first,
                    last,
                    ids: 1,
                    times: 1,
                    is_due: true,
                    is_voided: false,
                }));
            }
        }
        Ok(None)
    }
}
