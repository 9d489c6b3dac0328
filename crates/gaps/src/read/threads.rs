//! The threads that read one input, and their locks.

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;

/// About as long as it takes to read a block from the page cache.
const MOST_SPINS: u32 = 2000;

/// Runs `work` once for each of the `workers`, the first on this thread. They must share their
/// work, since the system may refuse a thread to any of the others.
pub(super) fn on_threads<W: Send>(workers: &mut [W], work: impl Fn(&mut W) + Sync) {
    let Some((first, others)) = workers.split_first_mut() else { return };
    thread::scope(|scope| {
        for worker in others {
            let _ = thread::Builder::new().spawn_scoped(scope, || work(worker));
        }
        work(first);
    });
}

/// These locks are held for less time than it takes to wake a thread, so it tries for a while before
/// it sleeps. A panic is passed on when the threads are joined, so poison needs no report.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..MOST_SPINS {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(TryLockError::Poisoned(_)) => break,
            Err(TryLockError::WouldBlock) => std::hint::spin_loop(),
        }
    }
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
