use crate::{Budget, Stop};

/// Counts work in an inner loop, and checks its [`Budget`] once in every 65,536 steps.
///
/// That is often enough even where each step takes a thousand times as long as it should.
#[derive(Clone, Debug)]
pub struct Meter {
    budget: Budget,
    steps_until_check: u64,
}

impl Meter {
    const STEPS_BETWEEN_CHECKS: u64 = 1 << 16;

    pub(crate) fn new(budget: Budget) -> Self {
        Self { budget, steps_until_check: Self::STEPS_BETWEEN_CHECKS }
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
}
