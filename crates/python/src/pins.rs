//! What a question read, so that asking it again reads the same or fails.
//!
//! Small files are kept. A larger one is known by its size and time, and an array by a checksum.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hardnut::{FileError, Source};

/// For all files of a question together, since an answer holds them for as long as it lives.
const MOST_BYTES_KEPT: u64 = 1 << 20;
/// The stamp of what can be read only once.
const PIPE: &str = "pipe";

#[derive(Clone)]
pub(crate) struct Pins(Arc<Mutex<Inputs>>);

#[derive(Default)]
pub(crate) struct Inputs {
    pub(crate) copies: HashMap<String, Vec<u8>>,
    pub(crate) stamps: HashMap<String, String>,
    /// The stamps of the first time, if this is the second.
    earlier: HashMap<String, String>,
}

impl Pins {
    pub(crate) fn new(earlier: HashMap<String, String>) -> Self {
        Self(Arc::new(Mutex::new(Inputs { earlier, ..Inputs::default() })))
    }

    /// Notes the file at `path`, which `open` opens.
    pub(crate) fn file(
        &self,
        path: &str,
        open: impl FnOnce() -> Result<Source, FileError>,
    ) -> Result<Source, FileError> {
        if self.inputs().earlier.get(path).is_some_and(|stamp| stamp == PIPE) {
            return Err(unrepeatable(path, "this could be read only once"));
        }
        let source = open()?;
        let Some(size) = source.store().map(|store| store.size()) else {
            let is_empty_file = std::fs::metadata(path).is_ok_and(|facts| facts.is_file());
            self.stamp(path, if is_empty_file { "empty" } else { PIPE }.to_owned())?;
            return Ok(source);
        };
        let kept: usize = self.inputs().copies.values().map(Vec::len).sum();
        let is_first_time = self.inputs().earlier.is_empty();
        if is_first_time && kept as u64 + size <= MOST_BYTES_KEPT {
            let name = source.name().to_owned();
            let bytes = source.into_bytes(u64::MAX)?;
            let bytes = self.inputs().copies.entry(path.to_owned()).or_insert(bytes).clone();
            return Ok(Source::from_bytes(name, bytes));
        }
        let stamp = match std::fs::metadata(path).and_then(|facts| facts.modified()) {
            Ok(time) => format!("{size} bytes of {time:?}"),
            // Standard input has no path.
            Err(_) => PIPE.to_owned(),
        };
        self.stamp(path, stamp).map(|()| source)
    }

    /// Notes what `name` holds, which must be what it held the first time.
    pub(crate) fn stamp(&self, name: &str, stamp: String) -> Result<(), FileError> {
        let mut inputs = self.inputs();
        if inputs.earlier.get(name).is_some_and(|earlier| *earlier != stamp) {
            return Err(unrepeatable(name, "this has changed since the answer was found"));
        }
        inputs.stamps.entry(name.to_owned()).or_insert(stamp);
        Ok(())
    }

    pub(crate) fn take(&self) -> Inputs {
        std::mem::take(&mut self.inputs())
    }

    fn inputs(&self) -> MutexGuard<'_, Inputs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn unrepeatable(name: &str, cause: &str) -> FileError {
    let advice = "to have a certificate, plot or summary of it, ask for that in the first call";
    FileError::invalid(name, format!("{cause}; {advice}"))
}
