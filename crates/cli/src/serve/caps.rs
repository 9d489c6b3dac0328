//! What the requests to the server may spend.

use std::time::Duration;

use hardnut::Budget;

use crate::limits::Limits;

pub(super) const CONCURRENT_JOBS: usize = 8;
/// Long enough for jobs that were just cancelled to give up their places.
pub(super) const WAIT_FOR_A_PLACE: Duration = Duration::from_secs(2);
pub(super) const UPLOAD_MEGABYTES: usize = 128;
pub(super) const UPLOAD_TIME: Duration = Duration::from_secs(30);

const USUAL_TIME: Duration = Duration::from_secs(60);
const USUAL_MEMORY: u64 = 1 << 30;

/// The limits of one job.
#[derive(Clone, Copy)]
pub(super) struct Caps {
    time: Duration,
    memory: u64,
    threads: usize,
}

impl Caps {
    pub(super) fn new(limits: &Limits) -> Self {
        let machine = limits.budget();
        Self {
            time: limits.time_limit.unwrap_or(USUAL_TIME),
            memory: limits.memory.unwrap_or(USUAL_MEMORY.min(machine.memory())),
            threads: machine.threads(),
        }
    }

    pub(super) fn budget(&self) -> Budget {
        Budget::new().with_time_limit(self.time).with_memory(self.memory).with_threads(self.threads)
    }
}
