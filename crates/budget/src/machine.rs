//! The defaults that depend on the machine.

use std::sync::OnceLock;

use sysinfo::System;

const MEMORY_WHEN_UNKNOWN: u64 = 2 << 30;

/// Half of the machine's memory, or of its container's if that is less.
pub(crate) fn default_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| total_memory().map_or(MEMORY_WHEN_UNKNOWN, |bytes| bytes / 2))
}

fn total_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    Some(system.cgroup_limits().map_or(machine, |limits| limits.total_memory.min(machine)))
}

pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}
