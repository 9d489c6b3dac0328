//! What may still be done once the time has run out: handing over the best that is known.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::{Budget, Stop};

/// A little time beyond a deadline or a cancellation, in which to write a result.
///
/// It runs from when the stop is first noticed here. So a small result is never lost, even if the
/// process was suspended across its deadline.
#[derive(Clone, Debug)]
pub struct Overtime {
    budget: Budget,
    length: Duration,
    /// When it ends, once it has begun.
    end: Option<Duration>,
}

impl Overtime {
    /// For one file. A certificate and an answer together stay within a second.
    pub const FOR_A_FILE: Duration = Duration::from_millis(330);

    /// For a list that can end early and say so, which must do that before its file is cut.
    pub const FOR_A_LIST: Duration = Duration::from_millis(220);

    /// Overtime of this `length`, which has not begun.
    pub fn new(budget: &Budget, length: Duration) -> Self {
        Self { budget: budget.clone(), length, end: None }
    }

    /// Whether writing may go on. It takes no memory, so only time counts.
    pub fn check(&mut self) -> Result<(), Stop> {
        let Err(stop) = self.budget.check_time() else { return Ok(()) };
        let now = self.budget.shared.clock.now();
        if now < *self.end.get_or_insert(now + self.length) { Ok(()) } else { Err(stop) }
    }
}

/// While one lives, the run holds work that would be lost if its process were ended by force, such
/// as the best team of a long search. Its holder answers for ending in time.
#[derive(Debug)]
pub struct Unsaved(Budget);

impl Unsaved {
    /// Marks the run of `budget`.
    pub fn new(budget: &Budget) -> Self {
        budget.shared.unsaved.fetch_add(1, Relaxed);
        Self(budget.clone())
    }

    /// Whether the run of `budget` is marked.
    pub fn is_any(budget: &Budget) -> bool {
        budget.shared.unsaved.load(Relaxed) > 0
    }
}

impl Drop for Unsaved {
    fn drop(&mut self) {
        self.0.shared.unsaved.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicU64;

    use super::*;

    #[test]
    fn it_runs_from_when_the_stop_is_noticed() {
        let seconds = Arc::new(AtomicU64::new(0));
        let hand = Arc::clone(&seconds);
        let budget = Budget::from_clock(move || Duration::from_secs(hand.load(Relaxed)));
        let budget = budget.with_time_limit(Duration::from_secs(10));
        let mut overtime = Overtime::new(&budget, Duration::from_secs(2));
        let outcomes = [9, 500, 501, 502].map(|now| {
            seconds.store(now, Relaxed);
            overtime.check()
        });
        assert_eq!(outcomes, [Ok(()), Ok(()), Ok(()), Err(Stop::Time)]);
    }
}
