use crate::{Budget, Stop};

/// Counts work in an inner loop, and checks its [`Budget`] once in every 65,536 steps.
///
/// That is often enough even where each step takes a thousand times as long as it should.
#[derive(Clone, Debug)]
pub struct Meter {
    budget: Budget,
    steps_until_check: u64,
    /// `None` if there is no allowance.
    intervals_allowed: Option<u64>,
}

impl Meter {
    const STEPS_BETWEEN_CHECKS: u64 = 1 << 16;

    pub(crate) fn new(budget: Budget) -> Self {
        Self { budget, steps_until_check: Self::STEPS_BETWEEN_CHECKS, intervals_allowed: None }
    }

    /// From now on, it fails with [`Stop::Time`] after about this many steps, whatever the clock
    /// says. So work that may be cut off anywhere ends at the same point in every run.
    /// `u64::MAX` lifts the allowance.
    pub fn allow(&mut self, steps: u64) {
        self.steps_until_check = Self::STEPS_BETWEEN_CHECKS;
        self.intervals_allowed = (steps < u64::MAX).then_some(steps / Self::STEPS_BETWEEN_CHECKS);
    }

    /// Records `steps` of work, each of about a nanosecond. Once it fails, it always fails.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps_until_check = self.steps_until_check.saturating_sub(steps);
        if self.steps_until_check == 0 { self.check(steps) } else { Ok(()) }
    }

    /// The budget that it checks.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The last `steps` may have been many intervals at once.
    #[cold]
    fn check(&mut self, steps: u64) -> Result<(), Stop> {
        self.budget.check()?;
        if let Some(allowed) = &mut self.intervals_allowed {
            let left = allowed.checked_sub((steps / Self::STEPS_BETWEEN_CHECKS).max(1));
            *allowed = left.unwrap_or(0);
            left.ok_or(Stop::Time)?;
        }
        self.steps_until_check = Self::STEPS_BETWEEN_CHECKS;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_a_cancellation_within_one_interval_and_remembers_it() {
        let budget = Budget::new();
        let mut meter = budget.meter();
        assert_eq!(meter.spend(u64::MAX), Ok(()));
        budget.cancel();
        assert_eq!(meter.spend(Meter::STEPS_BETWEEN_CHECKS), Err(Stop::Cancelled));
        assert_eq!(meter.spend(1), Err(Stop::Cancelled));
    }

    #[test]
    fn large_pieces_of_work_count_in_full_against_an_allowance() {
        let mut meter = Budget::new().meter();
        meter.allow(1 << 26);
        assert_eq!((0..).take_while(|_| meter.spend(1 << 24).is_ok()).count(), 4);
        assert_eq!(meter.spend(1), Err(Stop::Time));
    }

    #[test]
    fn an_allowance_runs_out_and_can_be_renewed() {
        let mut meter = Budget::new().meter();
        for _ in 0..2 {
            meter.allow(1 << 20);
            let spent = (0..).take_while(|_| meter.spend(1 << 10).is_ok()).count() << 10;
            assert!((1 << 20..1 << 21).contains(&spent), "{spent}");
        }
    }
}
