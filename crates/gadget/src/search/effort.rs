use hardnut_budget::{Budget, Meter, Stop};

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Its fixed amount of work is done. The command goes on without it.
    Spent,
    /// The whole command must end.
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// The outcome of work that is only worth so much effort.
pub(crate) fn unless_spent<T>(outcome: Result<T, Halt>) -> Result<Option<T>, Stop> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Spent) => Ok(None),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

/// An amount of work, counted in steps of about a nanosecond so that results never vary.
#[derive(Clone)]
pub(crate) struct Effort {
    meter: Meter,
    steps_left: u64,
}

impl Effort {
    pub fn new(steps: u64, budget: &Budget) -> Self {
        Self { meter: budget.meter(), steps_left: steps }
    }

    pub fn unlimited(budget: &Budget) -> Self {
        Self::new(u64::MAX, budget)
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps_left = self.steps_left.saturating_sub(steps as u64);
        if self.steps_left == 0 {
            return Err(Halt::Spent);
        }
        Ok(self.meter.spend(steps as u64)?)
    }

    /// Gives at most `steps` of it to `work`. Running out of those is `None`.
    pub fn lend<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        let kept = self.steps_left.saturating_sub(steps);
        self.steps_left -= kept;
        let outcome = unless_spent(work(self))?;
        self.steps_left += kept;
        self.spend(1).map(|()| outcome)
    }

    pub fn budget(&self) -> &Budget {
        self.meter.budget()
    }
}
