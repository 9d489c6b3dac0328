//! Sums that always end, and that no theory covers.

use std::collections::BTreeSet;

use hardnut_budget::Stop;

use super::conclusion;
use super::shared::Handle;
use crate::Error;
use crate::part::{Walk, nim_pieces, nim_sum};
use crate::search::{Outcome, Solver};
use crate::sum::analysis::Method;
use crate::sum::pool::Pool;
use crate::sum::{Reason, Sum, VisitMoves};

/// A search of the whole sum, in which one Nim heap may be of any size.
pub(super) struct Search<'a> {
    sum: &'a Sum,
    solver: Handle<Solver<Pool>>,
    is_lost: bool,
}

/// A sum as Nim heaps, and the pool's numbers of its other pieces.
#[derive(Clone)]
struct Split {
    heaps: Vec<u64>,
    pieces: Vec<u32>,
}

impl<'a> Search<'a> {
    pub(super) fn find(sum: &'a Sum) -> Result<Self, Error> {
        let solver = sum.shared.search(true, &sum.budget);
        let mut search = Self { sum, solver, is_lost: false };
        search.is_lost = search.is_lost(search.split(sum)?)?;
        Ok(search)
    }

    /// Like [`find`](Self::find), unless it takes more than `steps`. A later search goes on from
    /// there.
    pub(super) fn within(steps: u64, sum: &'a Sum) -> Result<Option<Self>, Error> {
        let solver = sum.shared.search(true, &sum.budget);
        solver.borrow_mut().allow(steps);
        let found = Self::find(sum);
        solver.borrow_mut().allow(u64::MAX);
        match found {
            Err(Error::Stopped(Stop::Time)) => Ok(sum.budget.check().map(|()| None)?),
            found => found.map(Some),
        }
    }

    /// A smaller size for the largest Nim heap, with which the sum would be lost.
    pub(super) fn winning_size(&mut self) -> Result<Option<u64>, Error> {
        let mut split = self.split(self.sum)?;
        split.heaps.sort_unstable();
        let Some(below) = split.heaps.pop().and_then(|largest| largest.checked_sub(1)) else {
            return Ok(None);
        };
        self.losing_size(split, below)
    }

    fn split(&self, sum: &Sum) -> Result<Split, Error> {
        let mut heaps = Vec::new();
        let mut pieces = Vec::new();
        for part in &sum.parts {
            match part.nim_heaps() {
                Some(own) => heaps.extend(own),
                None => pieces.extend(part.pieces()?),
            }
        }
        Ok(Split { heaps, pieces: self.solver.borrow().game().numbers(pieces)? })
    }

    /// Whether the largest Nim heap has the one size that loses, so a huge one is never searched.
    fn is_lost(&mut self, mut split: Split) -> Result<bool, Error> {
        split.heaps.sort_unstable();
        let largest = split.heaps.pop().unwrap_or(0);
        Ok(self.losing_size(split, largest)? == Some(largest))
    }

    /// The size of a further Nim heap that makes `rest` lost, if it is at most `up_to`.
    ///
    /// There cannot be two, since the larger could move to the smaller. It is seldom large.
    fn losing_size(&mut self, rest: Split, up_to: u64) -> Result<Option<u64>, Error> {
        for size in 0..=up_to {
            let heaps = nim_pieces(&[&rest.heaps[..], &[size]].concat())?;
            let mut pieces: Vec<u32> = self.solver.borrow().game().numbers(heaps)?;
            pieces.extend(&rest.pieces);
            if self.solver.borrow_mut().outcome(&pieces)? == Outcome::Loss {
                return Ok(Some(size));
            }
        }
        Ok(None)
    }

    /// The values to which winning moves take a part that is Nim on `own` heaps.
    fn winning_values(&mut self, own: &[u64], highest_raise: u64) -> Result<BTreeSet<u64>, Error> {
        let whole = self.split(self.sum)?;
        let mut values = BTreeSet::new();
        for &heap in BTreeSet::from_iter(own) {
            let mut rest = whole.clone();
            let place = rest.heaps.iter().position(|&size| size == heap);
            rest.heaps.swap_remove(place.expect("the sum has the heaps of its part"));
            for size in 0..heap.max(highest_raise + 1) {
                let mut after = rest.clone();
                after.heaps.push(size);
                // At most one size is lost, so the first is the only one.
                if self.is_lost(after)? {
                    values.insert(nim_sum(own.iter().copied()) ^ heap ^ size);
                    break;
                }
            }
        }
        Ok(values)
    }
}

impl Method for Search<'_> {
    fn outcome(&self) -> Outcome {
        Outcome::of_finite(self.is_lost)
    }

    fn reason(&self) -> Result<Reason, Error> {
        let step = "Grundy values do not decide misère play, so the whole position was searched.";
        Ok(Reason::new(vec![step.into()], conclusion(self.sum, self.outcome())?))
    }

    fn best_moves(&mut self, visit: VisitMoves<'_>) -> Walk {
        let sum = self.sum;
        for (index, part) in sum.parts.iter().enumerate() {
            let values =
                part.nim_heaps().map(|own| self.winning_values(&own, part.highest_raise()));
            let visit = &mut |option| {
                sum.budget.check()?;
                let after = self.split(&sum.after(index, &option))?;
                if self.is_lost(after)? { visit(index, option) } else { Ok(()) }
            };
            match values.transpose()? {
                Some(values) => values
                    .into_iter()
                    .try_for_each(|value| part.moves_to(value, &sum.budget, visit))?,
                None => part.moves(&sum.budget, visit)?,
            }
        }
        Ok(())
    }
}
