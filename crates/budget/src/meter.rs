use crate::{Budget, Stop};

/// Counts work in an inner loop, and checks its [`Budget`] once in every 65,536 steps.
///
/// That is often enough even where each step takes a thousand times as long as it should.
#[derive(Clone, Debug)]
pub struct Meter {
    budget: Budget,
    steps_until_check: u64,
    checks_allowed: u64,
}

impl Meter {
    const STEPS_BETWEEN_CHECKS: u64 = 1 << 16;

    pub(crate) fn new(budget: Budget) -> Self {
        Self { budget, steps_until_check: Self::STEPS_BETWEEN_CHECKS, checks_allowed: u64::MAX }
    }

    /// From now on, it fails with [`Stop::Time`] after about this many steps, whatever the clock
    /// says. So work that may be cut off anywhere ends at the same point in every run.
    pub fn allow(&mut self, steps: u64) {
        self.steps_until_check = Self::STEPS_BETWEEN_CHECKS;
        self.checks_allowed = steps / Self::STEPS_BETWEEN_CHECKS;
    }

    /// Records `steps` of work, each of about a nanosecond. Once it fails, it always fails.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps_until_check = self.steps_until_check.saturating_sub(steps);
        if self.steps_until_check == 0 { self.check() } else { Ok(()) }
    }

    /// The budget that it checks.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        self.checks_allowed = self.checks_allowed.checked_sub(1).ok_or(Stop::Time)?;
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
    fn an_allowance_runs_out_and_can_be_renewed() {
        let mut meter = Budget::new().meter();
        for _ in 0..2 {
            meter.allow(1 << 20);
            let spent = (0..).take_while(|_| meter.spend(1 << 10).is_ok()).count() << 10;
            assert!((1 << 20..1 << 21).contains(&spent), "{spent}");
        }
    }
}
