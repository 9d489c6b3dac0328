//! Covering problems as people have them: with names and decimal costs, in their own files.
//!
//! [`NamedInstance::read`] turns any [`InputFormat`] into an [`Instance`](crate::Instance) with its
//! labels, and [`NamedInstance::explain`] gives the reasons for a team.

mod costs;
mod dispatch;
mod earlier;
mod explain;
mod footprint;
mod format;
mod groups;
mod json;
mod named_instance;
mod named_terms;
mod names;
mod numbered;
mod read;
mod roster;
mod rules;
mod sets;
mod settings;
mod spelling;
mod spending;
mod suites;
mod tables;
mod units;
mod vocabulary;
mod whole;

pub use explain::{Explanation, LeftOut, Member};
pub use format::InputFormat;
pub use hardnut_proof::cover::Decimal;
pub use json::Document;
pub use named_instance::{Column, NamedInstance};
pub use named_terms::NamedTerms;
pub use numbered::HeadmasterCases;
pub use rules::{NamedRule, Quota};
pub use settings::{Axis, Settings};
pub use tables::{SiteMap, Spot};
pub use vocabulary::Vocabulary;

#[cfg(test)]
mod tests;
