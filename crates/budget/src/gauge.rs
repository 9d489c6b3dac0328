//! Holds the estimates to the truth, where a run has a process to itself.
//!
//! A lease is an estimate, and libraries and the allocator take memory that no lease counts. So the
//! command also watches what the system says that it holds.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::{Budget, Stop};

/// What a process may hold beyond the cap: its code, its buffers, and the errors of estimates.
const ALLOWANCE: u64 = 32 << 20;

/// The part of the allowance that is left for what is taken between a reading and the stop.
const BRAKING_BYTES: u64 = 4 << 20;

/// Fresh memory cannot be filled much faster, so a run that is far from its cap is seldom measured.
const MOST_BYTES_A_NANOSECOND: u64 = 4;

/// A reading takes about a hundredth of this.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(1);

/// Makes `budget` and its clones run out when the whole process nears the cap plus 32 MiB.
///
/// `resident_bytes` measures the process. Only a front end with one run at a time may ask this.
pub fn watch_process(budget: &Budget, resident_bytes: fn() -> Option<u64>) {
    let gauge = Gauge {
        resident_bytes,
        ceiling: budget.memory().saturating_add(ALLOWANCE - BRAKING_BYTES),
        next_reading: AtomicU64::new(0),
        has_tripped: AtomicBool::new(false),
    };
    budget.shared.gauge.get_or_init(|| gauge);
}

/// Undoes [`watch_process`], for work that spills to disk. It keeps to the cap by itself, and to end
/// it for a megabyte too many would only lose it.
pub fn stop_watching_process(budget: &Budget) {
    budget.shared.gauge.get().inspect(|gauge| gauge.next_reading.store(u64::MAX, Relaxed));
}

#[derive(Debug)]
pub(crate) struct Gauge {
    resident_bytes: fn() -> Option<u64>,
    ceiling: u64,
    /// In nanoseconds of the budget's clock.
    next_reading: AtomicU64,
    /// It stays tripped, so that every thread and every later phase gives the same reason.
    has_tripped: AtomicBool,
}

impl Gauge {
    pub(crate) fn check(&self, now: Duration) -> Result<(), Stop> {
        let now = now.as_nanos() as u64;
        if now >= self.next_reading.load(Relaxed) {
            let resident = (self.resident_bytes)().unwrap_or(0);
            self.has_tripped.fetch_or(resident > self.ceiling, Relaxed);
            let safe_time = self.ceiling.saturating_sub(resident) / MOST_BYTES_A_NANOSECOND;
            let interval = safe_time.max(SHORTEST_INTERVAL.as_nanos() as u64);
            self.next_reading.fetch_max(now.saturating_add(interval), Relaxed);
        }
        if self.has_tripped.load(Relaxed) { Err(Stop::Memory) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_no_lease_counts_ends_the_run_within_the_allowance() {
        static MILLISECONDS: AtomicU64 = AtomicU64::new(0);
        static READINGS: AtomicU64 = AtomicU64::new(0);
        let cap = 1000 << 20;
        let budget = Budget::from_clock(|| Duration::from_millis(MILLISECONDS.load(Relaxed)));
        let budget = budget.with_memory(cap);
        // It grows by 2 MiB a millisecond.
        watch_process(&budget, || {
            READINGS.fetch_add(1, Relaxed);
            Some(MILLISECONDS.load(Relaxed) << 21)
        });
        while budget.check().is_ok() {
            MILLISECONDS.fetch_add(1, Relaxed);
        }
        assert!((cap..cap + ALLOWANCE).contains(&(MILLISECONDS.load(Relaxed) << 21)));
        assert!(READINGS.load(Relaxed) < 20);
        assert_eq!(budget.clone().with_memory(u64::MAX).check(), Err(Stop::Memory));
    }

    #[test]
    fn work_that_spills_is_not_ended() {
        let budget = Budget::new().with_memory(1);
        watch_process(&budget, || Some(u64::MAX));
        stop_watching_process(&budget);
        assert_eq!(budget.check(), Ok(()));
    }
}
