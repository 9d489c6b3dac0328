//! What a language can express, read off the operations that preserve it.
//!
//! Geiger (1968) and Bodnarchuk, Kaluzhnin, Kotov and Romov (1969): a relation can be built, with
//! equality, exactly when every operation that preserves the language preserves the relation.
//! Post (1941) lists the sets of operations that can occur, so a short list of tests decides.

mod classify;
mod obstacle;
mod operation;
mod polymorphisms;
mod violation;

pub use classify::{Class, Classification, Failure, classify};
pub use obstacle::Obstacle;
pub(crate) use obstacle::obstacle;
pub(crate) use operation::column_of;
pub use operation::{Breach, Operation};
pub(crate) use polymorphisms::Polymorphisms;
pub(crate) use violation::separating_constraint;
