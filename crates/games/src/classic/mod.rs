//! Games with a closed form.

mod bachet;
mod fibonacci;
mod lasker;
mod moore;
mod nim;
mod poisoned_chocolate;
mod reverse_nim;
mod staircase;
mod wythoff;

pub(crate) use bachet::Bachet;
pub(crate) use fibonacci::{FibonacciNim, FibonacciValues};
pub(crate) use lasker::Lasker;
pub(crate) use moore::Moore;
pub(crate) use nim::Nim;
pub(crate) use poisoned_chocolate::PoisonedChocolate;
pub(crate) use reverse_nim::ReverseNim;
pub(crate) use staircase::Staircase;
pub(crate) use wythoff::{Wythoff, WythoffValues};
