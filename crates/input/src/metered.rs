//! Files whose reading and writing end with a budget, so that no reader or writer can forget to.

use std::fmt;
use std::io::{self, BufWriter, Read, Write};

use hardnut_budget::{Budget, Lease, Overtime, Stop, format_size};

use crate::{Draft, Error, Files, Source};

/// The overtime is checked only when the buffer is written out, so small writes cost no check.
const BUFFER_BYTES: usize = 64 << 10;

/// The [`Files`] of one request. Each byte that is read or unpacked is a step of its budget, and
/// what is created may be written for a little [`Overtime`].
pub struct Metered<'a> {
    files: &'a dyn Files,
    budget: &'a Budget,
}

impl<'a> Metered<'a> {
    /// The same names as in `files`.
    pub fn new(files: &'a dyn Files, budget: &'a Budget) -> Self {
        Self { files, budget }
    }
}

impl fmt::Debug for Metered<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Metered").finish_non_exhaustive()
    }
}

impl Files for Metered<'_> {
    fn open(&self, name: &str) -> Result<Source, Error> {
        Ok(self.files.open(name)?.with_meter(Some(self.budget.meter())))
    }

    fn exists(&self, name: &str) -> bool {
        self.files.exists(name)
    }

    fn is_empty(&self, name: &str) -> Result<bool, Error> {
        self.files.is_empty(name)
    }

    fn list(&self, folder: &str) -> Result<Option<Vec<String>>, Error> {
        self.files.list(folder)
    }

    fn create(&self, name: &str) -> Result<Box<dyn Draft>, Error> {
        Ok(timed(self.files.create(name)?, name, self.budget))
    }

    /// What a later run continues is worth the wait, so it is never cut.
    fn update(&self, name: &str) -> Result<Box<dyn Draft>, Error> {
        self.files.update(name)
    }
}

/// `draft`, which fails with a [stop](Error::stop) once its overtime is over.
pub fn timed(draft: Box<dyn Draft>, name: &str, budget: &Budget) -> Box<dyn Draft> {
    let overtime = Overtime::new(budget, Overtime::FOR_A_FILE);
    let timed = Timed { draft, name: name.to_owned(), overtime, cut: None };
    Box::new(BufWriter::with_capacity(BUFFER_BYTES, timed))
}

/// A draft that takes writes until its overtime is over.
struct Timed {
    draft: Box<dyn Draft>,
    /// What the error calls the file.
    name: String,
    overtime: Overtime,
    /// Why the writing has ended, if it has. It is never cleared, so `draft` always holds a prefix
    /// of the output: no later write can succeed and leave a hole.
    cut: Option<Stop>,
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cut.is_none() {
            let Err(stop) = self.overtime.check() else { return self.draft.write(bytes) };
            self.cut = Some(stop);
            // A pipe keeps what it has been given, and half of an id would read as another id.
            let line_end = memchr::memchr(b'\n', bytes).map_or(0, |at| at + 1);
            self.draft.write_all(&bytes[..line_end])?;
        }
        Err(Error::stopped(&self.name, self.cut.expect("it was set above")).into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Draft for BufWriter<Timed> {
    fn commit(self: Box<Self>) -> Result<(), Error> {
        let name = self.get_ref().name.clone();
        let timed = self.into_inner().map_err(|failure| Error::io(&name, failure.into_error()))?;
        timed.draft.commit()
    }
}

/// Bytes that count against a budget for as long as they live.
#[derive(Debug)]
pub struct Held {
    bytes: Vec<u8>,
    /// For exactly `bytes.len()`. Dropping it gives them back to the budget.
    _lease: Lease,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// All the remaining bytes of `source`.
///
/// More than `limit` bytes are bad input; more than the budget has room for are a stop.
pub fn hold(mut source: Source, limit: u64, budget: &Budget) -> Result<Held, Error> {
    /// Each block is counted after it is read, so either limit is overrun by at most this much.
    const BLOCK_BYTES: u64 = 1 << 20;
    let mut bytes = Vec::new();
    let mut lease = Lease::empty(budget);
    loop {
        let count = source.by_ref().take(BLOCK_BYTES).read_to_end(&mut bytes);
        let count = count.map_err(|error| Error::io(source.name(), error))? as u64;
        if bytes.len() as u64 > limit {
            let limit = format_size(limit);
            return Err(source.invalid(format!("the content is larger than the limit of {limit}")));
        }
        lease.grow(count).map_err(|stop| Error::stopped(source.name(), stop))?;
        // `read_to_end` stops short of the block only at the end of the source.
        if count < BLOCK_BYTES {
            return Ok(Held { bytes, _lease: lease });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::sync::{Arc, Mutex};
    use std::time::Duration;

    use super::*;
    use crate::InMemory;

    /// Its clock moves on by 100 ms whenever it is read.
    fn hurried(limit: Duration) -> Budget {
        let readings = AtomicU64::new(0);
        let now = move || Duration::from_millis(100 * readings.fetch_add(1, Relaxed));
        Budget::from_clock(now).with_time_limit(limit)
    }

    /// Keeps all that it is given, as a pipe does.
    #[derive(Clone, Default)]
    struct Pipe(Arc<Mutex<Vec<u8>>>);

    impl Write for Pipe {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.lock().unwrap().write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Draft for Pipe {
        fn commit(self: Box<Self>) -> Result<(), Error> {
            Ok(())
        }
    }

    #[test]
    fn what_a_tiny_archive_unpacks_to_is_counted() {
        let packed = zstd::encode_all(io::repeat(b'\n').take(50 << 20), 1).unwrap();
        assert!(packed.len() < 10_000);
        let files = InMemory::new().with("a", packed);
        let budget = hurried(Duration::from_secs(1));
        let mut text = Metered::new(&files, &budget).open("a").unwrap().text(None).unwrap();
        let error = io::copy(&mut text, &mut io::sink()).unwrap_err();
        assert_eq!(Error::io("a", error).stop(), Some(Stop::Time));
    }

    #[test]
    fn a_small_file_is_read_and_written_even_after_the_stop() {
        let files = InMemory::new().with("a", "small");
        let budget = hurried(Duration::ZERO);
        let metered = Metered::new(&files, &budget);
        let mut draft = metered.create("b").unwrap();
        io::copy(&mut metered.open("a").unwrap(), &mut draft).unwrap();
        draft.commit().unwrap();
        assert_eq!(files.bytes("b").unwrap(), b"small");
    }

    #[test]
    fn a_long_output_is_cut_at_the_end_of_a_line() {
        let pipe = Pipe::default();
        let mut draft = timed(Box::new(pipe.clone()), "a", &hurried(Duration::ZERO));
        let endless = std::iter::repeat("123456\n").flat_map(str::bytes);
        let error = endless.map(|byte| draft.write_all(&[byte])).find_map(Result::err).unwrap();
        assert_eq!(Error::io("a", error).stop(), Some(Stop::Time));
        assert_eq!(draft.commit().unwrap_err().stop(), Some(Stop::Time));
        let written = pipe.0.lock().unwrap();
        assert!(!written.is_empty() && written.chunks(7).all(|line| line == b"123456\n"));
    }

    #[test]
    fn holding_tells_the_fixed_limit_from_the_memory() {
        let endless = || Source::from_reader("a", io::repeat(b'1'));
        let budget = Budget::new().with_memory(4 << 20);
        assert_eq!(hold(endless(), u64::MAX, &budget).unwrap_err().stop(), Some(Stop::Memory));
        let error = hold(endless(), 2 << 20, &budget).unwrap_err();
        assert_eq!(error.to_string(), "a: the content is larger than the limit of 2M");
        let held = hold(Source::from_bytes("a", "abc"), 3, &budget).unwrap();
        assert_eq!((held.as_ref(), budget.memory_left()), (&b"abc"[..], (4 << 20) - 3));
    }
}
