use hardnut_budget::{Budget, Meter, Stop};

/// One thread's count of its work, in steps of roughly a nanosecond.
///
/// The solver shares out its time by this count and never by the clock, so that a run on one
/// thread can be repeated exactly.
#[derive(Clone, Debug)]
pub(super) struct Effort {
    meter: Meter,
    spent: u64,
    end_of_turn: u64,
    stop: Option<Stop>,
}

impl Effort {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { meter: budget.meter(), spent: 0, end_of_turn: u64::MAX, stop: None }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) {
        self.spent += steps as u64;
        if let Err(stop) = self.meter.spend(steps as u64) {
            self.halt(stop);
        }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn start_turn(&mut self, steps: u64) {
        self.end_of_turn = self.spent.saturating_add(steps);
    }

    /// Whether work that can be resumed should now give way.
    pub(super) fn turn_is_over(&self) -> bool {
        self.spent >= self.end_of_turn || self.stop.is_some()
    }

    pub(super) fn halt(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
    }

    /// Why all work must end, if it must.
    pub(super) fn stop(&self) -> Option<Stop> {
        self.stop
    }
}
