//! Exact answers to four hard combinatorial questions, with proofs that can be checked.
//!
//! | The question | Start from |
//! |---|---|
//! | Who wins this impartial game, and how? | [`game::Position`] |
//! | What is the cheapest team that holds every skill often enough? | [`cover::Problem`] |
//! | Which numbers are missing? | [`gaps::missing()`] |
//! | Can these constraints express that one? | [`gadget::Problem`] |
//!
//! These take values, and give an answer with its [`Certificate`] if one is wanted.
//!
//! To read users' files, each command of `hardnut` is a [`Request`] whose fields are its flags.
//! A request names its inputs and outputs, and [`Files`] resolve the names:
//! on [`Disk`], or [`InMemory`].
#![forbid(unsafe_code)]

mod attachment;
mod certificate;
pub mod check;
pub mod contest;
pub mod cover;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod error;
pub mod gadget;
pub mod game;
pub mod gaps;
mod repeats;
mod request;
mod view;

pub use certificate::Certificate;
#[cfg(not(target_family = "wasm"))]
pub use disk::{Delivery, Disk, Output};
pub use error::Error;
pub use hardnut_budget::{Budget, Progress, Stop, parse_size};
pub use hardnut_input::{
    Cause as FileErrorCause, Draft, Error as FileError, Files, InMemory, Lines, Message, Setting,
    SettingValue, Source, printable,
};
pub use request::{Answer, AnyRequest, Format, Request, Verdict, WhenCutShort, parse_request};
pub use view::Style;
