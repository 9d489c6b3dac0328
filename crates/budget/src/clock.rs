//! Where the time comes from.

use std::fmt;
use std::sync::OnceLock;
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

#[cfg(target_family = "wasm")]
use web_time::Instant;

/// A clock that never runs backwards, from any origin.
pub(crate) struct Clock(Box<dyn Fn() -> Duration + Send + Sync>);

impl Clock {
    pub(crate) fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Box::new(now))
    }

    pub(crate) fn now(&self) -> Duration {
        self.0()
    }
}

/// The system's. It is not touched until it is read, as some platforms have none.
impl Default for Clock {
    fn default() -> Self {
        static ORIGIN: OnceLock<Instant> = OnceLock::new();
        Self::new(|| ORIGIN.get_or_init(Instant::now).elapsed())
    }
}

impl fmt::Debug for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Clock")
    }
}

// A budget may be taken across `catch_unwind`, and nothing here can be left half changed.
impl std::panic::RefUnwindSafe for Clock {}
impl std::panic::UnwindSafe for Clock {}
