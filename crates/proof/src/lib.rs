//! Certificates of hardnut's answers, and their checkers.
//!
//! This crate is all that a sceptic must trust. It links no solver, and it has its own move
//! generators and its own arithmetic, so that one fault cannot fool both sides.
#![forbid(unsafe_code)]

mod certificate;
pub mod cover;
pub mod gadget;
pub mod game;
mod loading;
pub mod logic;
pub mod period;
pub mod plan;
pub mod quotient;
pub mod rules;
mod watch;

pub use certificate::{Certificate, Claim};
pub use watch::{Report, Watch};

use certificate::Envelope;

/// Why a certificate was not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// The text is not a certificate that this version can read, so nothing was checked.
    #[error("{0}")]
    Unreadable(String),
    /// The watcher ended the check, so nothing is known.
    #[error("the check was stopped")]
    Stopped,
    /// A part of the certificate does not have the shape that its kind requires.
    #[error("the {part} is malformed: {cause}")]
    Malformed {
        /// `problem`, `claim` or `proof`.
        part: &'static str,
        /// What is wrong with it.
        cause: serde_json::Error,
    },
    /// The proof does not support the claim. Each checker has its own type of flaw.
    #[error("{0}")]
    Flawed(Box<dyn std::error::Error + Send + Sync>),
}

impl Rejection {
    pub(crate) fn flawed(flaw: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Flawed(Box::new(flaw))
    }
}

fn require<F>(holds: bool, flaw: impl FnOnce() -> F) -> Result<(), F> {
    if holds { Ok(()) } else { Err(flaw()) }
}

/// Verifies a certificate, and says in words what it proves.
///
/// Time depends on the kind; every checker reports to `watch` as it goes, and stops when told.
pub fn check(text: &str, watch: &mut Watch<'_>) -> Result<String, Rejection> {
    let envelope = Envelope::read(text)?;
    watch.spend(text.len() as u64)?;
    let cause = match (envelope.kind.as_str(), envelope.version) {
        (cover::Claim::KIND, 1 | 3) => return envelope.check::<cover::Claim>(watch),
        (plan::Claim::KIND, 2) => return envelope.check::<plan::Claim>(watch),
        (gadget::Claim::KIND, 1) => return envelope.check::<gadget::Claim>(watch),
        (logic::Claim::KIND, 1) => return envelope.check::<logic::Claim>(watch),
        (game::Claim::KIND, 1 | 2) => return envelope.check::<game::Claim>(watch),
        (period::Claim::KIND, 1) => return envelope.check::<period::Claim>(watch),
        (quotient::Claim::KIND, 1) => return envelope.check::<quotient::Claim>(watch),
        (kind, 1) => format!("{kind:?} is not a known kind of certificate"),
        (kind, version) => {
            let known = match kind {
                cover::Claim::KIND => "1 to 3",
                game::Claim::KIND => "1 and 2",
                _ => "1",
            };
            format!("the certificate has version {version}; this hardnut reads {known}")
        }
    };
    Err(Rejection::Unreadable(cause))
}
