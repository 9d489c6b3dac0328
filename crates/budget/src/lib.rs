//! What a computation may spend, and how it tells a watcher where it stands.
//!
//! An engine polls its [`Budget`] and returns a [`Stop`] as a value. A front end keeps a clone,
//! to cancel the work and to poll its [`Progress`].
//!
//! | To | Use |
//! |---|---|
//! | Notice a stop in an inner loop | A [`Meter`], which counts [`steps`] |
//! | Share out work, or give it up after so much | An [`Effort`], in the same steps |
//! | Hold memory while other phases run | A [`Lease`] |
//! | Take memory for a moment | [`Budget::check_memory`] |
//! | Write a result after the stop | [`Overtime`] |
#![forbid(unsafe_code)]

mod clock;
mod effort;
mod gauge;
mod lease;
mod machine;
mod meter;
mod overtime;
mod size;
pub mod steps;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

pub use effort::{Effort, TurnEnd, unless_spent};
pub use gauge::{stop_watching_process, watch_process};
pub use lease::{ALLOCATION_OVERHEAD, Lease};
pub use meter::Meter;
pub use overtime::{Overtime, Unsaved};
pub use size::{SizeError, format_size, parse_size};

use clock::Clock;
use gauge::Gauge;
use lease::MemoryAccount;

/// Why a computation ended before its answer was complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The deadline passed.
    #[error("the time limit ran out")]
    Time,
    /// The work cannot go on within the memory cap.
    #[error("the memory limit was reached")]
    Memory,
    /// [`Budget::cancel`] was called.
    #[error("the run was interrupted")]
    Cancelled,
    /// There is more to number than a table can, whatever the memory.
    #[error("the fixed limit on the entries of one table was reached; more memory would not help")]
    TableSize,
    /// A position has more moves than a certificate can list, whatever the memory.
    #[error("a position has more moves than the fixed limit of a certificate, about 4 million")]
    CertificateSize,
}

/// Where a computation stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// One short line, such as `best 431, lower bound 428`.
    pub message: String,
    /// The share that is done, from 0 to 1, where it can be known.
    pub fraction: Option<f64>,
}

/// Limits on time, memory and threads. Clones share their cancellation, their progress, and the
/// memory that they hold.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// On the shared clock.
    deadline: Option<Duration>,
    account: Arc<MemoryAccount>,
    threads: Option<usize>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    clock: Clock,
    gauge: OnceLock<Gauge>,
    /// See [`watch_from_within`].
    watcher: OnceLock<fn(&Budget)>,
    cancelled: AtomicBool,
    /// How many [`Unsaved`] marks are alive.
    unsaved: AtomicUsize,
    progress: Mutex<Option<Progress>>,
    announcements: Mutex<Vec<String>>,
}

impl Budget {
    /// No deadline, half of the machine's memory, and all of its cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Like [`new`](Self::new), on a platform or in a test that has a clock of its own.
    ///
    /// `now` gives the time since any fixed moment. It is called often, and must not run backwards.
    pub fn from_clock(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        let shared = Shared { clock: Clock::new(now), ..Shared::default() };
        Self { shared: Arc::new(shared), ..Self::default() }
    }

    /// Ends the work `limit` from now, or at the present deadline if that is sooner.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        let deadline = self.shared.clock.now().checked_add(limit);
        self.deadline = self.deadline.into_iter().chain(deadline).min();
        self
    }

    /// Lifts the deadline. The budget is still cancelled together with its clones.
    #[must_use]
    pub fn without_time_limit(mut self) -> Self {
        self.deadline = None;
        self
    }

    /// Caps working memory at `bytes`, which it shares only with clones that are made later.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.account = Arc::new(MemoryAccount::capped(bytes));
        self
    }

    /// Uses at most `threads` threads, and at least one.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.max(1));
        self
    }

    /// The cap on working memory, in bytes.
    pub fn memory(&self) -> u64 {
        self.account.cap()
    }

    /// The bytes of the cap that no work holds at present.
    #[doc(hidden)]
    pub fn memory_left(&self) -> u64 {
        self.memory().saturating_sub(self.account.held())
    }

    /// How many threads may work at once; at least one.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(machine::cores)
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.shared.clock.now()))
    }

    /// Whether the work may go on. It reads the clock, so inner loops use a [`Meter`].
    pub fn check(&self) -> Result<(), Stop> {
        self.check_time()?;
        self.shared.gauge.get().map_or(Ok(()), |gauge| gauge.check(self.shared.clock.now()))
    }

    fn check_time(&self) -> Result<(), Stop> {
        if let Some(watcher) = self.shared.watcher.get() {
            watcher(self);
        }
        if self.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Whether `bytes` of working memory are within the cap, beside what other work holds.
    pub fn check_memory(&self, bytes: u64) -> Result<(), Stop> {
        self.account.check(bytes)
    }

    /// A counter of work that checks this budget now and then.
    pub fn meter(&self) -> Meter {
        Meter::new(self.clone())
    }

    /// Asks the work to stop. It is safe to call from any thread.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called on this budget or a clone.
    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed)
    }

    /// Replaces the latest [`Progress`].
    pub fn report(&self, message: impl Into<String>, fraction: Option<f64>) {
        *lock(&self.shared.progress) = Some(Progress { message: message.into(), fraction });
    }

    /// The latest report, if there was one.
    pub fn progress(&self) -> Option<Progress> {
        lock(&self.shared.progress).clone()
    }

    /// Says something that cannot wait for the answer, such as "this will take an hour".
    pub fn announce(&self, message: impl Into<String>) {
        lock(&self.shared.announcements).push(message.into());
    }

    /// The announcements since the last call, oldest first.
    pub fn take_announcements(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.shared.announcements))
    }
}

/// Has every [check](Budget::check) of `budget` and its clones call `watcher` first.
///
/// Without a second thread, as in a browser, only the work itself can show its progress or learn
/// that it is to stop. The watcher must be quick, and must not check the budget.
pub fn watch_from_within(budget: &Budget, watcher: fn(&Budget)) {
    budget.shared.watcher.get_or_init(|| watcher);
}

/// Every update is one assignment or push, so a poisoned value is still whole.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_cancels_and_watches_the_original() {
        let budget = Budget::new();
        let watcher = budget.clone();
        budget.report("half way", Some(0.5));
        budget.announce("slow");
        assert_eq!(budget.check(), Ok(()));
        watcher.cancel();
        assert_eq!(budget.check(), Err(Stop::Cancelled));
        assert_eq!(watcher.progress().unwrap().message, "half way");
        assert_eq!(watcher.take_announcements(), ["slow"]);
        assert!(watcher.take_announcements().is_empty());
    }

    #[test]
    fn a_watcher_within_the_work_can_end_it_at_the_same_check() {
        let budget = Budget::new();
        watch_from_within(&budget, |budget| {
            if budget.progress().is_some() {
                budget.cancel();
            }
        });
        assert_eq!(budget.check(), Ok(()));
        budget.report("enough", None);
        assert_eq!(budget.clone().check(), Err(Stop::Cancelled));
    }

    #[test]
    fn a_later_limit_never_extends_the_deadline() {
        let budget = Budget::new().with_time_limit(Duration::ZERO).with_time_limit(Duration::MAX);
        assert_eq!(budget.check(), Err(Stop::Time));
        assert_eq!(budget.without_time_limit().check(), Ok(()));
    }

    #[test]
    fn a_clock_of_its_own_decides_when_the_time_is_up() {
        let readings = AtomicUsize::new(0);
        let tick = move || Duration::from_secs(readings.fetch_add(1, Ordering::Relaxed) as u64);
        let budget = Budget::from_clock(tick).with_time_limit(Duration::from_secs(3));
        assert_eq!(budget.time_left(), Some(Duration::from_secs(2)));
        assert_eq!([budget.check(), budget.check()], [Ok(()), Err(Stop::Time)]);
    }

    #[test]
    fn memory_is_refused_only_above_the_cap() {
        let budget = Budget::new().with_memory(100);
        assert_eq!(budget.check_memory(100), Ok(()));
        assert_eq!(budget.check_memory(101), Err(Stop::Memory));
    }
}
