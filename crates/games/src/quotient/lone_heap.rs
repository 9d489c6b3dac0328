//! One heap of a game that never splits it. No sum arises, so outcomes alone decide misère play.

use std::rc::Rc;

use hardnut_budget::{Budget, Effort, Lease, TurnEnd};

use super::{HeapFamily, Outcomes};
use crate::support::{Lookout, Periodicity};

const LOST: u16 = 0;
const WON: u16 = 1;

/// A growing table of misère outcomes, which ends where it proves a period.
pub(crate) struct LoneHeap {
    family: Rc<dyn HeapFamily>,
    /// Of heaps 0, 1, 2 and so on.
    outcomes: Vec<u16>,
    lookout: Lookout,
    lease: Lease,
}

impl LoneHeap {
    /// No move of `family` may leave two heaps.
    pub(crate) fn new(family: Rc<dyn HeapFamily>, budget: &Budget) -> Self {
        debug_assert!(!family.splits());
        let lease = Lease::empty(budget);
        Self { family, outcomes: Vec::new(), lookout: Lookout::default(), lease }
    }

    /// Grows until it knows the outcome of `heap`, in O(moves) for each heap. It can go on later.
    pub(crate) fn reach(&mut self, heap: u64, effort: &mut Effort) -> Result<(), TurnEnd> {
        let Self { family, outcomes, lookout, lease } = self;
        while lookout.proved().is_none() && outcomes.len() as u64 <= heap {
            // It goes on to the next look, so that heaps that are asked for in turn share the
            // looks.
            let end = lookout.next_look();
            // The table is there twice while it moves.
            lease.resize((2 * end * size_of::<u16>()) as u64)?;
            outcomes.reserve_exact(end - outcomes.len());
            let takes = family.takes(end);
            for size in outcomes.len()..end {
                effort.try_spend(takes.leaving_one.len() + 4)?;
                let mut can_win = false;
                let moves = takes.options(size, |_, left| can_win |= outcomes[left] == LOST);
                outcomes.push(if can_win || moves == 0 { WON } else { LOST });
            }
            lookout.note(end, family.repetition(outcomes, &mut effort.budget().meter())?);
        }
        Ok(())
    }

    /// Whether a heap is lost, if that has been computed or follows from the period.
    pub(crate) fn is_lost(&self, heap: u64) -> Option<bool> {
        let heap = self.periodicity().map_or(heap, |proved| proved.fold(heap));
        Some(*self.outcomes.get(usize::try_from(heap).ok()?)? == LOST)
    }

    /// Those of all heaps, once they have proved a period.
    pub(crate) fn outcomes(&self) -> Option<Outcomes> {
        Some(Outcomes::new(self.outcomes.iter().map(|&it| it == LOST), self.periodicity()?))
    }

    /// The period of the outcomes, once they have proved it.
    pub(crate) fn periodicity(&self) -> Option<Periodicity> {
        self.lookout.proved()
    }
}
