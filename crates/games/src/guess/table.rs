//! The positions that a guess must explain: a line, a square or a cube of them.

use hardnut_budget::{Budget, Lease, Stop, steps};

use super::formula::Formula;
use super::subject::Subject;
use crate::Error;
use crate::rules::Entry;
use crate::search::Outcome;
use crate::support::advance;

pub(super) const MOST_VARIABLES: usize = 3;

/// The values of the variables, and then zeros.
pub(super) type Point = [i64; MOST_VARIABLES];

/// By the number of variables: the side of a table of up to a million positions. A square is
/// smaller, since its positions mostly have hundreds of moves.
const LONGEST_SIDES: [u64; MOST_VARIABLES] = [1_000_001, 501, 101];

/// Likewise, the side below which almost anything would pass the test.
const SHORTEST_SIDES: [u64; MOST_VARIABLES] = [20, 8, 6];

/// Likewise, the side that is fitted, unless the table is small or the rules hold a large number.
const FITTED_SIDES: [u64; MOST_VARIABLES] = [1001, 101, 31];

/// Positions with cycles are solved a hundred times more slowly, and their work is not counted.
const MOST_POSITIONS_WITH_CYCLES: usize = 1 << 13;

/// What a formula is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Topic {
    Values,
    /// It gives 1 for a lost position, and otherwise 0.
    Lost,
}

impl Topic {
    pub fn of_value(self, value: u64) -> i64 {
        if self == Self::Values { value as i64 } else { (value == 0).into() }
    }
}

#[derive(Debug)]
pub(super) struct Table {
    pub variables: usize,
    pub from: u64,
    /// How many values each variable takes.
    side: u64,
    fitted_side: u64,
    /// Laid out for the side that was hoped for, the last variable varying fastest. It grows with
    /// the side, since to fill a large one at once would outlast a time limit.
    entries: Vec<Entry>,
    stride: u64,
    with_cycles: usize,
    /// Whether the next position does not exist, or its rules are at fault.
    pub ends_in_a_fault: bool,
    _lease: Lease,
}

pub(super) fn point(values: &[u64]) -> Point {
    std::array::from_fn(|at| values.get(at).map_or(0, |&value| value as i64))
}

/// Of a table that leaves most of the memory to the game's own tables and to the search.
fn usual_side(variables: usize, budget: &Budget) -> u64 {
    let most_entries = budget.memory_left() / 4 / size_of::<Entry>() as u64;
    let mut side = LONGEST_SIDES[variables - 1];
    while side > 1 && side.pow(variables as u32) > most_entries {
        side = side * 3 / 4;
    }
    side
}

impl Table {
    /// With no `to`, it grows until the subject's allowance of work is spent. A fault of the game
    /// or a lack of memory ends it too, and then there is a remark.
    pub fn of(
        subject: &mut Subject,
        from: u64,
        to: Option<u64>,
        budget: &Budget,
    ) -> Result<(Self, Option<String>), Error> {
        let variables = subject.variables.len();
        let last = match to {
            Some(to) => to,
            None => subject.reach(
                from,
                from.saturating_add(usual_side(variables, budget) - 1),
                budget,
            )?,
        };
        let stride = last.min(i64::MAX as u64) - from + 1;
        let count = stride.checked_pow(variables as u32).ok_or(Stop::Memory)?;
        let _lease = Lease::new(budget, count.saturating_mul(size_of::<Entry>() as u64))?;
        let entries = Vec::with_capacity(count as usize);
        let mut table = Self {
            variables,
            from,
            side: 0,
            fitted_side: 0,
            entries,
            stride,
            with_cycles: 0,
            ends_in_a_fault: false,
            _lease,
        };
        let mut ending = Ok(());
        while ending.is_ok()
            && table.side < stride
            && (to.is_some() || table.with_cycles < MOST_POSITIONS_WITH_CYCLES)
        {
            ending = table.add_shell(subject, budget);
        }
        budget.check()?;
        table.ends_in_a_fault = !matches!(ending, Ok(()) | Err(Error::Stopped(_)));
        let remark = match ending {
            Ok(()) => None,
            Err(Error::Stopped(Stop::Time)) if table.is_large_enough() => None,
            Err(Error::Stopped(Stop::Time)) => Some("The positions take too long to solve.".into()),
            Err(error) if to.is_some() || !table.is_large_enough() => return Err(error),
            Err(error) => Some(format!("The table ends at {}: {error}.", table.last())),
        };
        // At least three times as many positions are left for the test.
        let most = if variables == 1 { table.side / 4 } else { table.side / 2 };
        // A period that comes from a number in the rules should show several times over.
        let constants =
            subject.constants.iter().map(|constant| constant.unsigned_abs().saturating_mul(8));
        table.fitted_side = constants.fold(FITTED_SIDES[variables - 1], u64::max).min(most);
        Ok((table, remark))
    }

    /// Adds the positions in which some variable has the next value.
    fn add_shell(&mut self, subject: &mut Subject, budget: &Budget) -> Result<(), Error> {
        let next = self.from + self.side;
        if self.variables > 1 || self.side.is_power_of_two() || self.side.is_multiple_of(1 << 10) {
            budget.check()?;
            budget.report(format!("tabulating to {next}"), None);
        }
        let corner = self.index(point(&[next; MOST_VARIABLES][..self.variables]));
        self.entries.resize(corner + 1, Entry::Value(0));
        let mut values = [self.from; MOST_VARIABLES];
        let last = self.variables - 1;
        loop {
            let first = if values[..last].contains(&next) { self.from } else { next };
            for value in first..=next {
                values[last] = value;
                let entry = subject.entry(&values[..=last], budget)?;
                let index = self.index(point(&values));
                self.entries[index] = entry;
                self.with_cycles += usize::from(entry.value().is_none());
            }
            if !advance(&mut values[..last], self.from, next) {
                self.side += 1;
                return Ok(());
            }
        }
    }

    pub fn last(&self) -> u64 {
        (self.from + self.side).saturating_sub(1)
    }

    pub fn fitted_to(&self) -> u64 {
        (self.from + self.fitted_side).saturating_sub(1)
    }

    pub fn fitted_count(&self) -> usize {
        self.fitted_side.pow(self.variables as u32) as usize
    }

    pub fn is_fitted(&self, point: Point) -> bool {
        point.iter().all(|&value| value as u64 <= self.fitted_to())
    }

    pub fn is_large_enough(&self) -> bool {
        self.side >= SHORTEST_SIDES[self.variables - 1]
    }

    pub fn has_cycles(&self) -> bool {
        self.with_cycles > 0
    }

    pub fn has_draws(&self) -> bool {
        self.entries.contains(&Entry::Endless(Outcome::Draw))
    }

    /// Whether a table that went on for ever would hold this point.
    #[inline]
    pub fn may_hold(&self, point: Point) -> bool {
        point[..self.variables].iter().all(|&value| value as u64 >= self.from)
    }

    /// The Grundy value at a point, if the table has it.
    #[inline]
    pub fn value(&self, point: Point) -> Option<i64> {
        let holds = self.may_hold(point) && point.iter().all(|&value| value as u64 <= self.last());
        holds.then(|| self.entries[self.index(point)].value())?.map(|value| value as i64)
    }

    /// What a formula should give at one of its points.
    #[inline]
    pub fn target(&self, point: Point, topic: Topic) -> i64 {
        match self.entries[self.index(point)] {
            Entry::Value(value) => topic.of_value(value),
            Entry::Endless(outcome) | Entry::Misere(outcome) => (outcome == Outcome::Loss).into(),
        }
    }

    /// In the order of a dictionary.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let variables = self.variables;
        let from = self.from as i64;
        let last = self.last() as i64;
        let first = point(&[self.from; MOST_VARIABLES][..variables]);
        std::iter::successors(Some(first), move |&(mut point)| {
            advance(&mut point[..variables], from, last).then_some(point)
        })
    }

    /// The first point at which a formula is wrong. If there is none, a recurrence is right by
    /// induction too, since it looks only at earlier points.
    pub fn counterexample(
        &self,
        formula: &Formula,
        topic: Topic,
        budget: &Budget,
    ) -> Result<Option<Point>, Stop> {
        let mut meter = budget.meter();
        for point in self.points() {
            meter.spend(steps::RECORD)?;
            if formula.value_in(point, self) != Some(self.target(point, topic).into()) {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        let offsets = point[..self.variables].iter().map(|&value| value as u64 - self.from);
        offsets.fold(0, |index, offset| index * self.stride + offset) as usize
    }
}
