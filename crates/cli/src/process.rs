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
    // A block this large is mapped on its own, and goes back to the system when it is freed.
    const MAPPED_BYTES: i32 = 256 << 10;
    // So much free memory at the end of a heap is kept, to spare small blocks a system call.
    const KEPT_BYTES: i32 = 1 << 20;
    // SAFETY: these take no pointer, and the run has not yet started a thread that allocates.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MAPPED_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, KEPT_BYTES);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn return_freed_memory() {}
