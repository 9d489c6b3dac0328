//! The Grundy values of a heap game, as far as they have been asked for.

use hardnut_budget::{Budget, Lease, Meter, Stop};
use hardnut_proof::Certificate;
use hardnut_proof::period::{Claim, Proof};

use super::game::HeapGame;
use super::pace::Pace;
use super::table::{GrundyTable, with_cells};
use super::{period, plain, sieve};
use crate::support::{Lookout, Periodicity};

/// Beside the table there is a mirrored half of it, and a second copy while it grows.
const COPIES_OF_TABLE: u64 = 3;

/// A growing table of one game's values, which ends where it proves a period.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub(super) game: HeapGame,
    pub(super) table: GrundyTable,
    /// How many values count as computed. A resumed table may hold more.
    known: usize,
    lookout: Lookout,
    /// Of the table alone. Its copies come and go.
    lease: Lease,
}

impl Sequence {
    /// Nothing is computed yet.
    pub fn new(game: HeapGame) -> Self {
        Self {
            game,
            table: GrundyTable::new(),
            known: 0,
            lookout: Lookout::default(),
            lease: Lease::default(),
        }
    }

    /// The game whose values these are.
    pub fn game(&self) -> &HeapGame {
        &self.game
    }

    /// Computes values up to `heap`, or until they prove a period. After a stop it can go on.
    ///
    /// Time is linear in `heap` for sparse octal games and finite subtraction sets, and at worst
    /// quadratic. Every call reads the whole table, so ask for the largest heap first.
    pub fn reach(&mut self, heap: u64, budget: &Budget) -> Result<(), Stop> {
        self.reach_reporting(heap, budget, |done| {
            let share = (heap < u64::MAX).then(|| done as f64 / heap as f64);
            budget.report(format!("heap {done}"), share);
        })
    }

    /// Like [`reach`](Self::reach), but it is `progress` that hears how many heaps are done.
    pub(super) fn reach_reporting(
        &mut self,
        heap: u64,
        budget: &Budget,
        progress: impl Fn(usize),
    ) -> Result<(), Stop> {
        let end = usize::try_from(heap).unwrap_or(usize::MAX).saturating_add(1);
        let mut pace = Pace::new(budget, &progress);
        while self.periodicity().is_none() && self.known < end {
            let goal = self.lookout.next_look().min(end);
            let outcome = self.extend(goal, &mut pace);
            // The last value counts only once the look at it is over, so that no look is skipped.
            self.known = self.table.len().min(goal - 1);
            outcome?;
            self.look_for_period(goal, &mut budget.meter())?;
            self.known = goal;
        }
        Ok(())
    }

    /// The value of `heap`, if it has been computed or follows from the period. O(1).
    #[inline]
    pub fn value(&self, heap: u64) -> Option<u64> {
        let heap = if heap < self.computed() { heap } else { self.periodicity()?.fold(heap) };
        self.table.get(heap as usize).map(|value| value as u64)
    }

    /// The value of `heap`, which is computed if need be. Heaps may be asked for in any order.
    pub(crate) fn value_within(&mut self, heap: u64, budget: &Budget) -> Result<u64, Stop> {
        if self.value(heap).is_none() {
            if !self.game.period_can_be_proved() {
                budget.check_memory(heap)?;
            }
            // Growing by a factor, all the calls together read the table only a few times.
            self.reach(heap.max(self.computed() + self.computed() / 8), budget)?;
        }
        self.value(heap).ok_or(Stop::Memory)
    }

    /// How many heaps, from 0 up, have been computed.
    #[inline]
    pub fn computed(&self) -> u64 {
        self.known as u64
    }

    /// The period, once the values have proved it.
    pub fn periodicity(&self) -> Option<Periodicity> {
        self.lookout.proved()
    }

    /// A repetition that fills the later part of the table. It proves nothing. O(n).
    pub fn observed_periodicity(&self) -> Option<Periodicity> {
        with_cells!(&self.table, cells => period::observed(&cells[..self.known]))
    }

    /// The largest value so far; of all heaps, once the period is proved. O(n).
    pub fn largest(&self) -> u64 {
        with_cells!(&self.table, cells => cells[..self.known].iter().max().map_or(0, |&v| v.into()))
    }

    /// A certificate of the period, once it is proved.
    pub fn certificate(&self) -> Option<Certificate<Claim>> {
        let Periodicity { period, preperiod } = self.periodicity()?;
        let heaps = 0..(preperiod + period) as usize;
        let values = heaps.filter_map(|heap| Some(self.table.get(heap)? as u32)).collect();
        let claim = Claim { period, preperiod };
        Some(Certificate { problem: self.game.stated(), claim, proof: Proof { values } })
    }

    fn extend(&mut self, goal: usize, pace: &mut Pace<'_>) -> Result<(), Stop> {
        let takes = self.game.takes(goal);
        while self.table.len() < goal {
            let bytes = (goal * self.table.cell_bytes()) as u64;
            pace.budget()
                .check_memory((COPIES_OF_TABLE * bytes).saturating_sub(self.lease.bytes()))?;
            self.lease.renew(pace.budget(), bytes)?;
            self.table.reserve(goal)?;
            let table = &mut self.table;
            match sieve::first_heap(&takes) {
                Some(first) if table.len() >= first => sieve::extend(table, &takes, goal, pace),
                Some(first) => plain::extend(table, &takes, first.min(goal), pace),
                None => plain::extend(table, &takes, goal, pace),
            }?;
        }
        Ok(())
    }

    fn look_for_period(&mut self, count: usize, meter: &mut Meter) -> Result<(), Stop> {
        debug_assert!(count <= self.table.len() && count <= self.lookout.next_look());
        let Self { game, table, .. } = &*self;
        let candidate =
            with_cells!(table, cells => period::candidate(game, &cells[..count], meter))?;
        self.lookout.note(count, candidate);
        Ok(())
    }
}
