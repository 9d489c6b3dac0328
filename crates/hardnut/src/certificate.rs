//! A proof as a value.

use std::{fmt, io};

use hardnut_proof::Claim;

use crate::check::{Checked, verify};
use crate::{Budget, Error};

/// A problem, its answer, and the proof of that answer: the JSON that `--certificate` writes.
///
/// It displays as that JSON. Holding one proves nothing until it is
/// [checked](Self::check).
#[derive(Clone, PartialEq, Eq)]
pub struct Certificate {
    json: String,
}

impl Certificate {
    /// One that was stored, or that someone sent. It is not looked at until it is checked.
    pub fn from_json(json: impl Into<String>) -> Self {
        Self { json: json.into() }
    }

    pub(crate) fn of<C: Claim>(proof: &hardnut_proof::Certificate<C>) -> Result<Self, Error> {
        Self::written_by(|out| proof.write(out))
    }

    pub(crate) fn written_by(
        write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> Result<Self, Error> {
        let mut json = Vec::new();
        write(&mut json)?;
        Ok(Self::from_json(String::from_utf8(json).expect("JSON is written in UTF-8")))
    }

    /// The JSON, which `hardnut check` reads.
    pub fn as_json(&self) -> &str {
        &self.json
    }

    /// Verifies it with no solver code. It is an error only if the text is no certificate.
    ///
    /// The time depends on its kind. It takes four to seven times its size in memory.
    pub fn check(&self, budget: &Budget) -> Result<Checked, Error> {
        verify(&self.json, budget).map_err(Error::invalid)
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.json)
    }
}

/// Only its size, since it may have hundreds of megabytes.
impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Certificate").field("bytes", &self.json.len()).finish_non_exhaustive()
    }
}
