//! Values of one variable that are spelled out as a list: those of a period, or the first few.

use std::ops::Range;

use hardnut_budget::Stop;

use super::Shapes;
use crate::guess::bank::Grammar;
use crate::guess::formula::Formula::{self, Number, Variable};
use crate::guess::table::{Point, Topic};
use crate::heaps::Periodicity;
use crate::rulesets::rule_file::Binary;

/// A period and its preperiod may be this long together, which still reads as a formula.
const LONGEST_PERIOD: u64 = 128;

/// So many values may come before an expression holds, as they do before `g(n / 18)`.
const LONGEST_START: usize = 32;

impl Shapes<'_> {
    /// One expression, and a list of the values up to the last for which it fails.
    pub(super) fn after_a_long_start(
        &self,
        grammar: &Grammar<'_>,
        bank_size: usize,
    ) -> Result<Option<Formula>, Stop> {
        let start: Vec<_> = self.table.points().take(LONGEST_START).collect();
        let later = self.examples.iter().copied().filter(|example| !start.contains(&example.point));
        let Some(core) = self.search(&later.collect::<Vec<_>>(), grammar, bank_size)? else {
            return Ok(None);
        };
        let fails = |&point: &Point| {
            core.value_in(point, self.table) != Some(self.table.target(point, self.topic).into())
        };
        Ok(start.into_iter().rfind(fails).map(|last| self.spelled_out_before(last[0] + 1, core)))
    }

    /// The values spelled out, if the fitted ones repeat soon.
    pub(super) fn period(&self) -> Option<Formula> {
        let fitted = self.table.points().take(self.table.fitted_count());
        let values: Vec<u32> =
            fitted.map(|point| self.table.target(point, self.topic) as u32).collect();
        let from = self.table.from as i64;
        let Periodicity { period, preperiod } = Periodicity::observed_in(&values, 0)?;
        if period + preperiod > LONGEST_PERIOD {
            return None;
        }
        let start = from + preperiod as i64;
        let period = period as i64;
        let residue = Variable(0).with(Binary::Remainder, Number(period));
        let cycle = self.spelled_out(residue, 0..period, |residue| {
            start + (residue - start).rem_euclid(period)
        });
        Some(if preperiod == 0 { cycle } else { self.spelled_out_before(start, cycle) })
    }

    /// A list for the heaps before `end`, and a formula for the rest.
    pub(super) fn spelled_out_before(&self, end: i64, rest: Formula) -> Formula {
        let early = self.spelled_out(Variable(0), self.table.from as i64..end, |heap| heap);
        self.chain(vec![(Variable(0).with(Binary::Less, Number(end)), early)], rest)
    }

    /// For each of the `values` of a key, the target of a `heap` that has it.
    fn spelled_out(&self, key: Formula, values: Range<i64>, heap: impl Fn(i64) -> i64) -> Formula {
        let target = |value: i64| self.table.target([heap(value), 0, 0], self.topic);
        let targets: Vec<i64> = values.clone().map(target).collect();
        match self.topic {
            _ if targets.iter().all(|&own| own == targets[0]) => Number(targets[0]),
            Topic::Lost => key.among(values.filter(|&value| target(value) == 1).collect()),
            Topic::Values => Formula::Item(targets, Box::new(key.plus(-values.start))),
        }
    }
}
