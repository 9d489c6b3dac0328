//! One heap that never splits, by a table of outcomes.

use hardnut_budget::{Effort, TurnEnd};
use hardnut_proof::game::{Proof, Theorem};

use super::shared::Handle;
use super::{HeapTable, conclusion};
use crate::Error;
use crate::part::{FamilyHeaps, HeapFilter, Walk};
use crate::quotient::LoneHeap;
use crate::search::Outcome;
use crate::sum::analysis::Method;
use crate::sum::{Reason, Sum, VisitMoves};
use crate::support::Periodicity;

pub(super) struct ByOutcomes<'a> {
    sum: &'a Sum,
    table: Handle<LoneHeap>,
    heap: u64,
}

impl<'a> ByOutcomes<'a> {
    /// `heaps` are those of the sum's only part.
    pub(super) fn new(sum: &'a Sum, heaps: &FamilyHeaps) -> Option<Self> {
        let mut sizes = heaps.sizes.iter().filter(|&&size| size > 0);
        let (Some(&heap), None) = (sizes.next(), sizes.next()) else { return None };
        let table = || sum.shared.lone_heap(heaps.family.clone(), &sum.budget);
        (!heaps.family.splits()).then(|| Self { sum, table: table(), heap })
    }

    fn is_lost(&self, heap: u64) -> bool {
        self.table.borrow().is_lost(heap).expect("the table has reached the heap")
    }

    fn periodicity(&self) -> Option<Periodicity> {
        self.table.borrow().periodicity()
    }
}

impl HeapTable for ByOutcomes<'_> {
    fn advance(&mut self, effort: &mut Effort) -> Result<bool, TurnEnd> {
        self.table.borrow_mut().reach(self.heap, effort).map(|()| true)
    }

    fn proof(&self) -> Proof {
        Proof::MisereTheorem(match self.periodicity() {
            Some(Periodicity { period, preperiod }) => {
                Theorem { name: "periodic outcomes".into(), numbers: vec![period, preperiod] }
            }
            None => Theorem::named("outcomes"),
        })
    }
}

impl Method for ByOutcomes<'_> {
    fn outcome(&self) -> Outcome {
        Outcome::of_finite(self.is_lost(self.heap))
    }

    fn reason(&self) -> Result<Reason, Error> {
        let rule =
            "In misère play a single heap is won if it has no move, or a move to a lost heap.";
        let mut steps = vec![rule.to_owned()];
        if let Some(proved) = self.periodicity().filter(|proved| proved.fold(self.heap) < self.heap)
        {
            steps.push(format!(
                "From heap {} on, the outcomes provably repeat with period {}, so this heap has \
                 the outcome of heap {}.",
                proved.preperiod,
                proved.period,
                proved.fold(self.heap)
            ));
        }
        Ok(Reason::new(steps, conclusion(self.sum, self.outcome())?))
    }

    fn best_moves(&mut self, visit: VisitMoves<'_>) -> Walk {
        let accepts = &|_, [_, left]: [u64; 2]| self.is_lost(left);
        let filter = HeapFilter { accepts, periodicity: None };
        self.sum.parts[0].heap_moves(&filter, &self.sum.budget, &mut |option| visit(0, option))
    }
}
