//! Holds the whole process to the cap on memory.

use hardnut::Budget;

/// Under a higher cap, reusing freed memory saves more time than it wastes room.
const TIGHT_CAP: u64 = 1 << 30;

pub(crate) fn hold_to(budget: &Budget) {
    hardnut_budget::watch_process(budget, resident_bytes);
    if budget.memory() <= TIGHT_CAP {
        return_freed_memory();
    }
}

fn resident_bytes() -> Option<u64> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as u64)
}

/// Left to itself, glibc comes to keep up to 64 MiB of freed memory for each thread.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn return_freed_memory() {
    // SAFETY: these take no pointer, and the run has not yet started a thread that allocates.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn return_freed_memory() {}
