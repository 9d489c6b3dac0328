//! Covering problems as people have them: with names and decimal costs, in their own files.
//!
//! [`Problem::read`] turns any [`InputFormat`] into an [`Instance`](crate::Instance) with its
//! labels, and [`Problem::explain`] gives the reasons for a team.

mod costs;
mod earlier;
mod explain;
mod footprint;
mod format;
mod json;
mod names;
mod numbered;
mod problem;
mod read;
mod roster;
mod settings;
mod spelling;
mod suites;
mod tables;
mod whole;

pub use explain::{Explanation, LeftOut, Member};
pub use format::InputFormat;
pub use hardnut_proof::cover::Decimal;
pub use json::Document;
pub use numbered::HeadmasterCases;
pub use problem::Problem;
pub use settings::{Axis, Settings};

#[cfg(test)]
mod tests;
