//! Games whose values fill a table from the smallest position up.

mod nut_chocolate;
mod take_and_break;
mod term;
#[cfg(test)]
mod tests;

pub use nut_chocolate::NutChocolate;
pub use take_and_break::TakeAndBreak;
pub use term::Term;
