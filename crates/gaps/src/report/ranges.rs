//! Findings as a person would list them: neighbours joined, and cut where the counter wraps.

use hardnut_budget::{Meter, steps};

use super::series::Series;
use super::sweep::{Finding, Kind, Sweep};
use crate::Error;

pub(super) struct Ranges<'a> {
    pub sweep: Sweep<'a>,
    pub series: &'a Series,
    /// The kind to list; all if there is none.
    pub only: Option<Kind>,
    pub meter: &'a mut Meter,
    /// The range that the next finding may still extend.
    pub growing: Option<Finding>,
    /// The rest of a range that was cut at a wrap. It comes before `growing`.
    pub past_the_wrap: Option<Finding>,
}

impl Ranges<'_> {
    #[inline]
    pub(super) fn next_range(&mut self) -> Result<Option<Finding>, Error> {
        let Some(wrap) = self.series.wrap.map(i128::from) else { return self.next_joined() };
        self.meter.spend(steps::LOOKUP)?;
        let whole = match self.past_the_wrap.take() {
            None => self.next_joined()?,
            rest => rest,
        };
        let Some(whole) = whole else { return Ok(None) };
        let grid = self.series.grid_of(whole.kind);
        // The first point of the turn after the one in which the range starts.
        let after = grid.rank((whole.first.div_euclid(wrap) + 1) * wrap);
        if grid.point(after) > whole.last {
            return Ok(Some(whole));
        }
        let ids = (after - grid.rank(whole.first)) as u128;
        debug_assert!((1..whole.ids).contains(&ids));
        self.past_the_wrap =
            Some(Finding { first: grid.point(after), ids: whole.ids - ids, ..whole });
        Ok(Some(Finding { last: grid.point(after - 1), ids, ..whole }))
    }

    #[inline]
    fn next_joined(&mut self) -> Result<Option<Finding>, Error> {
        while let Some(mut next) = self.sweep.next_finding()? {
            self.meter.spend(steps::LOOKUP)?;
            if self.only == Some(Kind::VoidedPresent) && next.is_voided {
                next = Finding { kind: Kind::VoidedPresent, is_due: true, ..next };
            } else if self.only.is_some() {
                // It would only cut a range of another kind in two.
                next.is_voided = false;
            }
            if self.only.is_some_and(|only| only != next.kind) {
                continue;
            }
            let is_stray = !next.is_due && next.kind != Kind::OutOfRange;
            match &mut self.growing {
                // A stray row between two steps does not interrupt a range of missing ids.
                Some(growing) if is_stray && growing.kind == Kind::Missing => {
                    return Ok(Some(next));
                }
                Some(growing)
                    if is_alike(growing, &next)
                        && self.series.grid_of(next.kind).ceiling(growing.last + 1)
                            == next.first =>
                {
                    growing.last = next.last;
                    growing.ids += next.ids;
                }
                Some(_) => return Ok(self.growing.replace(next)),
                None => self.growing = Some(next),
            }
        }
        Ok(self.growing.take())
    }
}

#[inline]
fn is_alike(one: &Finding, other: &Finding) -> bool {
    let traits = |it: &Finding| (it.kind, it.times, it.is_due, it.is_voided);
    traits(one) == traits(other)
}
