//! Bytes to text to rows, with errors that say where. It never knows what the rows mean.
//!
//! A front end's [`Files`] turns a name into a [`Source`]. [`Source::unpacked`] undoes compression
//! and [`Source::text`] decodes; [`Lines`], [`Numbers`] and [`table`] cut the text up.
#![forbid(unsafe_code)]

pub mod calendar;
#[cfg(feature = "sqlite")]
pub mod database;
mod decode;
mod end_mark;
mod error;
mod files;
mod folder;
mod foreign;
mod lines;
mod message;
mod metered;
mod numbers;
mod printable;
mod source;
mod store;
pub mod table;
pub mod zstandard;

pub use error::{Cause, Error};
pub use files::{Draft, Files, InMemory};
pub use folder::Folder;
pub use foreign::refuse_footer;
pub use lines::{Line, Lines, MAX_LINE_BYTES};
pub use message::{Message, Refusal, Setting, SettingValue};
pub use metered::{Held, Metered, hold, timed};
pub use numbers::Numbers;
pub use printable::{is_control, printable, quoted, shortened};
pub use source::{Decoding, Source};
pub use store::Store;
