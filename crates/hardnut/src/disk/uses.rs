//! Which files a run has read and written, so that a slip in a flag cannot destroy one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::FileError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Use {
    Read,
    Write,
    /// Written as the successor of what was read.
    Update,
}

#[derive(Debug, Default)]
pub(super) struct Uses(Mutex<HashMap<PathBuf, Vec<Use>>>);

impl Uses {
    /// Notes a use of the file `name`, unless it clashes with an earlier one.
    pub(super) fn admit(&self, name: &str, now: Use) -> Result<(), FileError> {
        let Some(path) = identity(name) else { return Ok(()) };
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = all.entry(path).or_default();
        if let Some(cause) = earlier.iter().find_map(|&before| clash(before, now)) {
            return Err(FileError::invalid(name, cause));
        }
        earlier.push(now);
        earlier.dedup();
        Ok(())
    }
}

fn clash(one: Use, other: Use) -> Option<&'static str> {
    match (one, other) {
        (Use::Read, Use::Write) | (Use::Write, Use::Read) => {
            Some("this input would be replaced by an output; give the output another name")
        }
        (Use::Write, _) | (_, Use::Write) => {
            Some("two outputs would go to this file; give one of them another name")
        }
        _ => None,
    }
}

/// The same for every spelling of a regular file's name, whether or not the file exists yet.
fn identity(name: &str) -> Option<PathBuf> {
    let path = Path::new(name);
    if name == "-" {
        None
    } else if path.exists() {
        path.canonicalize().ok().filter(|path| path.is_file())
    } else {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    }
}
