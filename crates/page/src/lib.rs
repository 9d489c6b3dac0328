//! One question from the page, answered from its uploads alone.
//!
//! `hardnut serve` calls [`run`] for each request. The static site calls it in a worker of the
//! browser, as WebAssembly. Both send back the same [`Reply`].

#[cfg(target_family = "wasm")]
mod browser;
mod job;
mod pieces;

pub use job::{Reply, run};
