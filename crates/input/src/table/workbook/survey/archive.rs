//! The parts of a workbook's zip archive.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};

use hardnut_budget::format_size;
use zip::ZipArchive;

use crate::table::workbook::guard::{Bytes, Guard};
use crate::{Error, Store};

pub(super) struct Archive {
    pub(super) guard: Guard,
    zip: ZipArchive<Bytes>,
    indices: HashMap<Vec<u8>, usize>,
}

impl Archive {
    pub(super) fn open(store: &Store, guard: &Guard) -> Result<Self, Error> {
        let zip = ZipArchive::new(guard.watch(store)).map_err(|error| guard.damaged(error))?;
        let indices = zip.file_names_raw().map(folded).zip(0..).collect();
        Ok(Self { guard: guard.clone(), zip, indices })
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.indices.contains_key(&folded(path.as_bytes()))
    }

    /// The part at `path`, which may unpack to `limit` bytes. One that is missing is empty.
    pub(super) fn part(&mut self, path: &str, limit: u64) -> Result<Box<dyn BufRead + '_>, Error> {
        let Some(&index) = self.indices.get(&folded(path.as_bytes())) else {
            return Ok(Box::new(std::io::empty()));
        };
        let part = self.zip.by_index(index).map_err(|error| self.guard.damaged(error))?;
        // `zip` fails if there is more than the stated size, and at the end on a wrong checksum.
        if part.size() > limit {
            return Err(self.guard.too_large(format_size(limit)));
        }
        Ok(Box::new(BufReader::new(part)))
    }
}

/// Writers differ in case and in slashes, and spreadsheets do not mind.
fn folded(path: &[u8]) -> Vec<u8> {
    path.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() }).collect()
}
