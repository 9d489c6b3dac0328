//! Unnamed temporary files, which the system removes however the process ends.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hardnut_budget::Budget;
use hardnut_input::{Source, Store};
use serde::Serialize;

use crate::Error;

/// Once a spool has a file, it writes whenever it holds more than this: enough that the system call
/// costs little beside the copy, and little enough for many spools to be open.
const WRITE_BYTES: usize = 64 << 10;

/// A browser has no temporary files, so there a spool stays in memory whatever its size.
const HAS_DISK: bool = !cfg!(target_family = "wasm");

/// The cost of a run, in numbers. A range that is stored as a whole counts as one number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// Numbers read, from the input and from temporary files.
    pub reads: u64,
    /// Numbers written to temporary files.
    pub writes: u64,
    /// The most temporary files that were open at once.
    pub peak_temp_files: u64,
}

/// The budget of a run, and the account of its temporary files. Clones share both.
#[derive(Clone)]
pub(crate) struct Scratch(Arc<Usage>);

/// The counters are only statistics and guard no other data, so relaxed ordering is enough.
#[derive(Default)]
struct Usage {
    budget: Budget,
    reads: AtomicU64,
    writes: AtomicU64,
    /// The number of [`OpenFile`]s that are alive.
    files: AtomicU64,
    peak_files: AtomicU64,
}

impl Scratch {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self(Arc::new(Usage { budget: budget.clone(), ..Usage::default() }))
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.0.budget
    }

    pub(crate) fn count_reads(&self, numbers: u64) {
        self.0.reads.fetch_add(numbers, Relaxed);
    }

    pub(crate) fn count_writes(&self, numbers: u64) {
        self.0.writes.fetch_add(numbers, Relaxed);
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats {
            reads: self.0.reads.load(Relaxed),
            writes: self.0.writes.load(Relaxed),
            peak_temp_files: self.0.peak_files.load(Relaxed),
        }
    }

    fn create_file(&self) -> io::Result<(File, OpenFile)> {
        let file = tempfile::tempfile()?;
        let open = self.0.files.fetch_add(1, Relaxed) + 1;
        self.0.peak_files.fetch_max(open, Relaxed);
        Ok((file, OpenFile(self.clone())))
    }
}

/// Keeps a file in the account for as long as it lives.
struct OpenFile(Scratch);

impl Drop for OpenFile {
    fn drop(&mut self) {
        self.0.0.files.fetch_sub(1, Relaxed);
    }
}

/// Bytes being appended: in memory while they are few, then in a temporary file.
pub(crate) struct Spool {
    /// What has not been written out. Append here, then call [`Spool::flush_if_full`].
    pub buffer: Vec<u8>,
    /// The caller's allowance until the first write, and [`WRITE_BYTES`] after it.
    most_buffered: usize,
    /// Made by the first write. The content is that of the file, followed by `buffer`.
    file: Option<(File, OpenFile)>,
    /// The length of the file.
    written: u64,
    scratch: Scratch,
}

impl Spool {
    /// It makes no file unless it comes to hold more than `memory` bytes.
    pub(crate) fn new(scratch: &Scratch, memory: usize) -> Self {
        let scratch = scratch.clone();
        Self { buffer: Vec::new(), most_buffered: memory, file: None, written: 0, scratch }
    }

    /// The offset that the next byte will have.
    pub(crate) fn position(&self) -> u64 {
        self.written + self.buffer.len() as u64
    }

    #[inline]
    pub(crate) fn flush_if_full(&mut self) -> Result<(), Error> {
        if HAS_DISK && self.buffer.len() > self.most_buffered { self.flush() } else { Ok(()) }
    }

    #[cold]
    fn flush(&mut self) -> Result<(), Error> {
        self.scratch.budget().check()?;
        let (file, _) = match &mut self.file {
            Some(open) => open,
            None => self.file.insert(self.scratch.create_file().map_err(failed)?),
        };
        file.write_all(&self.buffer).map_err(failed)?;
        self.written += self.buffer.len() as u64;
        self.most_buffered = WRITE_BYTES;
        self.buffer.clear();
        // Gives back a large first allowance, but keeps room for appends that overshoot the limit.
        self.buffer.shrink_to(4 * WRITE_BYTES);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Spooled, Error> {
        if self.file.is_some() {
            self.flush()?;
        }
        let (source, file) = match self.file {
            Some((file, open)) => (Source::from_file("", file), Some(Arc::new(open))),
            None => (Source::from_bytes("", self.buffer), None),
        };
        let store = source.store().cloned();
        let store = store.ok_or_else(|| failed(io::ErrorKind::NotSeekable.into()))?;
        Ok(Spooled { store, file, scratch: self.scratch })
    }
}

/// The bytes of a finished [`Spool`]. The last clone closes the file.
#[derive(Clone)]
pub(crate) struct Spooled {
    pub store: Store,
    file: Option<Arc<OpenFile>>,
    pub scratch: Scratch,
}

impl Spooled {
    /// All that is left of `source`.
    pub(crate) fn copy_of(mut source: Source, scratch: &Scratch) -> Result<Self, Error> {
        let mut spool = Spool::new(scratch, 4 * WRITE_BYTES);
        let mut block = vec![0; WRITE_BYTES];
        while let count @ 1.. = source.read_some(&mut block)? {
            spool.buffer.extend_from_slice(&block[..count]);
            spool.flush_if_full()?;
        }
        spool.finish()
    }

    pub(crate) fn size(&self) -> u64 {
        self.store.size()
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        self.file.is_some()
    }

    /// Replaces `buffer` with up to `most` bytes from `offset`.
    pub(crate) fn read(&self, offset: u64, most: usize, buffer: &mut Vec<u8>) -> Result<(), Error> {
        self.scratch.budget().check()?;
        buffer.resize(self.size().saturating_sub(offset).min(most as u64) as usize, 0);
        if self.store.read_at(offset, buffer).map_err(failed)? < buffer.len() {
            return Err(failed(io::ErrorKind::UnexpectedEof.into()));
        }
        Ok(())
    }
}

fn failed(cause: io::Error) -> Error {
    Error::TemporaryFile { folder: tempfile::env::temp_dir(), cause }
}
