//! A pipe that is recorded as it is read, so that it can be read again.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hardnut_input::Source;

use crate::Error;
use crate::spill::{Scratch, Spool, Spooled};

/// A longer pipe is read only once, so that it cannot fill the disk.
pub(crate) const MOST_RECORDED_BYTES: u64 = 1 << 30;
/// This much of a recording stays in memory, and is kept even if no doubt is expected.
const BYTES_IN_MEMORY: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Pipe(Arc<Mutex<Recorder>>);

struct Recorder {
    source: Source,
    copy: Recording,
    /// A growing `copy` is dropped once it is longer than this.
    most_bytes: u64,
}

enum Recording {
    /// All that has been read so far.
    Growing(Spool),
    Whole(Spooled),
    /// It grew too long, or the disk was full. One scan needs no copy, so that is no error.
    Dropped,
}

impl Pipe {
    pub(super) fn new(source: Source, scratch: &Scratch) -> Self {
        let copy = Recording::Growing(Spool::new(scratch, BYTES_IN_MEMORY));
        Self(Arc::new(Mutex::new(Recorder { source, copy, most_bytes: MOST_RECORDED_BYTES })))
    }

    pub(super) fn expect_one_scan(&self) {
        self.lock().most_bytes = BYTES_IN_MEMORY as u64;
    }

    /// Says whether it can be read again.
    pub(super) fn rewind(&self) -> Result<bool, Error> {
        self.lock().finish()
    }

    fn lock(&self) -> MutexGuard<'_, Recorder> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn source(&self) -> Source {
        let recorder = self.lock();
        match &recorder.copy {
            Recording::Whole(bytes) => {
                Source::from_store(recorder.source.name(), bytes.store.clone())
            }
            _ => Source::from_reader(recorder.source.name(), self.clone()),
        }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut recorder = self.lock();
        let count = recorder.source.read(buffer)?;
        recorder.record(&buffer[..count]);
        Ok(count)
    }
}

impl Recorder {
    fn record(&mut self, bytes: &[u8]) {
        let Recording::Growing(spool) = &mut self.copy else { return };
        spool.buffer.extend_from_slice(bytes);
        if spool.position() > self.most_bytes || spool.flush_if_full().is_err() {
            self.copy = Recording::Dropped;
        }
    }

    /// Records what a scan that ended early has left, and says whether the copy is whole.
    fn finish(&mut self) -> Result<bool, Error> {
        let mut buffer = vec![0; 64 << 10];
        while matches!(self.copy, Recording::Growing(_))
            && let count @ 1.. = self.source.read_some(&mut buffer)?
        {
            self.record(&buffer[..count]);
        }
        self.copy = match std::mem::replace(&mut self.copy, Recording::Dropped) {
            Recording::Growing(spool) => {
                spool.finish().map_or(Recording::Dropped, Recording::Whole)
            }
            finished => finished,
        };
        Ok(matches!(self.copy, Recording::Whole(_)))
    }
}
