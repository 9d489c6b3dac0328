//! Games with a closed form.

mod disguised;
mod golden;
mod lasker;
mod moore;
mod staircase;

pub use disguised::{Bachet, PoisonedChocolate, ReverseNim};
pub use golden::{FibonacciNim, Wythoff};
pub use lasker::Lasker;
pub use moore::Moore;
pub use staircase::Staircase;
